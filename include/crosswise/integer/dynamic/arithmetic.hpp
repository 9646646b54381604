// Sums and products of signs and magnitudes, into a store. In every function an operand may be
// out's own value.
#pragma once

#include <concepts>
#include <utility>

#include "../../algorithm/product/multiply.hpp"
#include "store.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

template <bool Signed>
CROSSWISE_INLINE constexpr void check_sign(bool negative) {
  if (!Signed && negative) fail_below_zero();
}

// out = |a| + |b| with this sign, where a is at least as long as b.
template <class Store>
CROSSWISE_NOINLINE constexpr void add_magnitudes(Store& out, const limb* a, size_t an,
                                                 const limb* b, size_t bn, bool negative) {
  if (an >= most_dyn_limbs) check_dyn_bits(significant_bits(a, an) + 1);
  if (an >= out.capacity()) [[unlikely]] {
    // The top limbs can rule out a carry.
    if (an > out.capacity() || a[an - 1] >= ~(bn == an ? b[bn - 1] : 0))
      return build_anew(out, an + 1, [=](Store& r) { add_magnitudes(r, a, an, b, bn, negative); });
  }
  limb* const r = out.room();
  const bool has_room = an < out.capacity();
  const limb carry = sum_unequal<sum_op::add>(r, a, an, b, bn);
  if (has_room) r[an] = carry;
  set_exact_size(out, an + carry, negative && an != 0);
}

// out = |a| - |b| with this sign, where |a| >= |b|.
template <class Store>
CROSSWISE_NOINLINE constexpr void sub_magnitudes(Store& out, const limb* a, size_t an,
                                                 const limb* b, size_t bn, bool negative) {
  if (an > out.capacity()) [[unlikely]] {
    return build_anew(out, an, [=](Store& r) { sub_magnitudes(r, a, an, b, bn, negative); });
  }
  no_carry(sum_unequal<sum_op::sub>(out.room(), a, an, b, bn));
  set_size(out, an, negative);
}

template <bool Signed, class Store>
CROSSWISE_INLINE constexpr void dyn_add(Store& out, signed_span a, signed_span b) {
  // Separate calls, since swapping the operands would send them through memory.
  if (a.negative == b.negative) {
    check_sign<Signed>(a.negative && (a.size | b.size) != 0);
    if (a.size < b.size) return add_magnitudes(out, b.data, b.size, a.data, a.size, a.negative);
    return add_magnitudes(out, a.data, a.size, b.data, b.size, a.negative);
  }
  const int order = compare_limbs(a.data, a.size, b.data, b.size);
  check_sign<Signed>(order < 0 ? b.negative : order > 0 && a.negative);
  if (order < 0) return sub_magnitudes(out, b.data, b.size, a.data, a.size, b.negative);
  sub_magnitudes(out, a.data, a.size, b.data, b.size, a.negative);
}

template <bool Signed, class Store>
CROSSWISE_INLINE constexpr void dyn_sub(Store& out, signed_span a, signed_span b) {
  dyn_add<Signed>(out, a, b.negated());
}

// out = |a| +- |b| with this sign, where a is the greater if Op subtracts, and otherwise no
// shorter. It makes no call, and so needs no frame. False if the lengths do not suit that.
template <sum_op Op>
CROSSWISE_INLINE constexpr bool sum_similar(dyn_store& out, const dyn_store& a, const dyn_store& b,
                                            bool negative) noexcept {
  const size_t n = a.size;
  const size_t shorter = b.size;
  if (std::is_constant_evaluated() || n - shorter > most_uneven_similar_sum ||
      shorter >= shortest_dispatched_sum || n > out.capacity())
    return false;
  const limb* const x = a.data();
  const limb* const y = b.data();
  // The top limbs can rule out a carry.
  if (Op == sum_op::add && n == out.capacity() && x[n - 1] >= ~(shorter == n ? y[n - 1] : 0))
    return false;
  limb* const r = out.room();
  limb carry = scalar_sum<Op>(r, x, y, shorter, 0);
  for (size_t i = shorter; i < n; ++i) {
    const limb before = x[i];
    r[i] = Op == sum_op::add ? before + carry : before - carry;
    carry = Op == sum_op::add ? r[i] < carry : before < carry;
  }
  if constexpr (Op == sum_op::add) {
    if (carry != 0) r[n] = 1;
    set_exact_size(out, n + carry, negative);
  } else {
    set_size(out, n, negative);
  }
  return true;
}

constexpr void check_product_bits(signed_span a, signed_span b) {
  if (a.size + b.size > most_dyn_limbs) check_dyn_bits(a.bits() + b.bits());
}

// r[a.size + b.size] = |a b|, for operands that are not zero.
template <bool Huge>
constexpr void multiply_magnitudes(limb* r, signed_span a, signed_span b, arena space) {
  if (a.data == b.data && a.size == b.size) {
    square_span<timing::variable, Huge>(r, a.data, a.size, space);
  } else {
    multiply_spans<timing::variable, Huge>(r, a.data, a.size, b.data, b.size, space);
  }
}

// Returns use(a b), with the product in scratch memory. `use` may divide it by n limbs.
template <class Store = dyn_store, class Use>
constexpr auto with_product(signed_span a, signed_span b, Use use,
                            const executor_ref* threads = nullptr, size_t n = 0) {
  check_product_bits(a, b);
  return with_block(block_for(max_of(max_of(a.size, b.size), n)), threads, [&](arena space) {
    const size_t size = a.size == 0 || b.size == 0 ? 0 : a.size + b.size;
    const scratch product(space, size);
    if (size != 0) multiply_magnitudes<Store::longest == never>(product, a, b, space);
    return use(signed_span{product, significant_limbs(product, size), a.negative != b.negative},
               space);
  });
}

// For products that take scratch memory, or that cannot be formed where they belong.
template <class = void>
CROSSWISE_NOINLINE constexpr void general_product(dyn_store& out, signed_span a, signed_span b) {
  const size_t n = a.size + b.size;
  const size_t block = block_for(a.size);
  const auto fill = [=](dyn_store& r) {
    with_block(block, nullptr,
               [&](arena space) { multiply_magnitudes<true>(r.room(), a, b, space); });
    set_size(r, n, a.negative != b.negative);
  };
  if (n > out.capacity()) {
    check_product_bits(a, b);
    build_anew(out, n, fill);
  } else if (out.room() != a.data && out.room() != b.data &&
             fails_cleanly(a.size, b.size, a.data == b.data && a.size == b.size, block)) {
    fill(out);
  } else {
    with_product(a, b, [&](signed_span product, arena) { assign_span<true>(out, product); });
  }
}

// Records a product of n limbs, of which only the top one can be zero.
CROSSWISE_INLINE constexpr void set_product_size(dyn_store& out, size_t n, bool negative) noexcept {
  set_exact_size(out, out.room()[n - 1] == 0 ? n - 1 : n, negative);
}

// out = |a| |b| with this sign, for operands of N limbs and room for 2N. It works in registers.
template <size_t N>
CROSSWISE_INLINE constexpr void short_product(dyn_store& out, const limb* a, const limb* b,
                                              bool negative) noexcept {
  limb product[2 * N];
  base_multiply(product, a, fixed<N>{}, b, fixed<N>{});
  limb* const r = out.room();
  for_each_index(fixed<2 * N>{},
                 [&](size_t i) CROSSWISE_LAMBDA { store_scalar(r, i, product[i]); });
  set_product_size(out, 2 * N, negative);
}

static_assert(thresholds.square.recursive >= thresholds.product.recursive,
              "a base product has a base square");

// The same for any an >= bn.
template <class = void>
CROSSWISE_NOINLINE constexpr void multiply_into(dyn_store& out, const limb* a, size_t an,
                                                const limb* b, size_t bn, bool negative) {
  if (bn == 0) return set_size(out, 0, false);
  const size_t n = an + bn;
  limb* const r = out.room();
  const bool in_place = n <= min_of(out.capacity(), most_dyn_limbs);
  if (in_place && an == bn && an == 3) return short_product<3>(out, a, b, negative);
  if (in_place && an == bn && an == 4) return short_product<4>(out, a, b, negative);
  if (in_place && bn == 1) {
    r[an] = dispatched_mul_limb(r, a, an, b[0]);
  } else if (in_place && is_base_product(an, bn) && r != a && r != b && dispatched(an) == nullptr) {
    a == b&& an == bn ? shared_base_square(r, a, an) : shared_base_multiply(r, a, an, b, bn);
  } else {
    return general_product(out, {a, an, negative}, {b, bn, false});
  }
  set_product_size(out, n, negative);
}

template <bool Signed, std::same_as<dyn_store> Store>
CROSSWISE_INLINE constexpr void dyn_mul(Store& out, signed_span a, signed_span b) {
  const bool negative = a.negative != b.negative;
  check_sign<Signed>(negative && a.size != 0 && b.size != 0);
  // At run time every store has room for these two.
  if (a.size == b.size && !std::is_constant_evaluated()) {
    if (a.size == 1) return short_product<1>(out, a.data, b.data, negative);
    if (a.size == 2) return short_product<2>(out, a.data, b.data, negative);
  }
  if (a.size < b.size) std::swap(a, b);
  multiply_into(out, a.data, a.size, b.data, b.size, negative);
}

template <bool Signed, class Store>
constexpr void dyn_add_mul(Store& out, signed_span a, signed_span b) {
  if (a.size < b.size) std::swap(a, b);
  const bool negative = a.negative != b.negative;
  // One row, added in place where it only makes the magnitude greater.
  if (b.size == 1 && negative == out.negative && out.size > 2 &&
      max_of(out.size, a.size + 1) < min_of(out.capacity(), most_dyn_limbs)) {
    const limb factor = b.data[0];
    const size_t n = max_of(out.size, a.size + 1) + 1;
    limb* const r = padded_room(out, n);
    const limb carry = sum_mul_limb<sum_op::add>(r, a.data, a.size, factor);
    no_carry(sum_limb<sum_op::add, timing::variable>(r + a.size, r + a.size, n - a.size, carry));
    return set_size(out, n, negative);
  }
  if (b.size != 0 && a.size + b.size <= longest_local_operand) {
    limb product[longest_local_operand];
    const size_t n = a.size + b.size;
    shared_base_multiply(product, a.data, a.size, b.data, b.size);
    return dyn_add<Signed>(out, span_of(out), {product, product[n - 1] == 0 ? n - 1 : n, negative});
  }
  with_product<Store>(
      a, b, [&](signed_span product, arena) { dyn_add<Signed>(out, span_of(out), product); });
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

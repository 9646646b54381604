// Sums and products of signs and magnitudes, into a store. In every function an operand may be
// out's own value.
#pragma once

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
  const limb carry = shared_sum<sum_op::add>(r, a, an, b, bn);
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
  no_carry(shared_sum<sum_op::sub>(out.room(), a, an, b, bn));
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

constexpr void check_product_bits(signed_span a, signed_span b) {
  if (size_t{a.size} + b.size > most_dyn_limbs) check_dyn_bits(a.bits() + b.bits());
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
    const size_t size = a.size == 0 || b.size == 0 ? 0 : size_t{a.size} + b.size;
    const scratch product(space, size);
    if (size != 0) multiply_magnitudes<Store::longest == never>(product, a, b, space);
    return use(signed_span{product, significant_limbs(product, size), a.negative != b.negative},
               space);
  });
}

// For a.size >= b.size >= 1.
template <class = void>
CROSSWISE_NOINLINE constexpr void general_product(dyn_store& out, signed_span a, signed_span b) {
  const size_t n = size_t{a.size} + b.size;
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

static_assert(thresholds.square.recursive >= thresholds.product.recursive,
              "a base product has a base square");

template <bool Signed>
constexpr void dyn_mul(dyn_store& out, signed_span a, signed_span b) {
  if (a.size < b.size) std::swap(a, b);
  if (b.size == 0) return set_low(out, {}, 0, false);
  check_sign<Signed>(a.negative != b.negative);
  general_product(out, a, b);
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
  if (b.size != 0 && size_t{a.size} + b.size <= longest_local_product) {
    limb product[longest_local_product];
    const size_t n = a.size + b.size;
    shared_base_multiply(product, a.data, a.size, b.data, b.size);
    return dyn_add<Signed>(out, span_of(out), {product, product[n - 1] == 0 ? n - 1 : n, negative});
  }
  with_product<Store>(
      a, b, [&](signed_span product, arena) { dyn_add<Signed>(out, span_of(out), product); });
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

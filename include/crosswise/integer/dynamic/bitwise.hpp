// Shifts and bitwise operations on signs and magnitudes. A negative value acts as its two's
// complement, with ones above it without end. An operand may be out's own value.
#pragma once

#include "../fixed/bitwise.hpp"
#include "arithmetic.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Gives the limbs of a value's two's complement, from the lowest, and goes on past its end.
// The same recurrence turns a two's complement back into a magnitude.
class complementer {
 public:
  constexpr explicit complementer(bool negative) noexcept
      : mask_(negative ? limb_max : 0), carry_(negative ? 1 : 0) {}

  constexpr limb next(limb x) noexcept {
    const limb result = (x ^ mask_) + carry_;
    carry_ &= static_cast<limb>(result == 0);
    return result;
  }

  // Whether every limb so far has been zero, in a negative value.
  [[nodiscard]] constexpr bool carries() const noexcept { return carry_ != 0; }

 private:
  limb mask_;
  limb carry_;
};

// The three operations as one formula, so that they share their code.
class bit_combiner {
 public:
  constexpr explicit bit_combiner(bit_op op) noexcept
      : both_(op != bit_op::one ? limb_max : 0), one_(op != bit_op::both ? limb_max : 0) {}

  CROSSWISE_INLINE constexpr limb operator()(limb x, limb y) const noexcept {
    return (x & y & both_) | ((x ^ y) & one_);
  }

 private:
  limb both_;
  limb one_;
};

// r[n] = a[n] op b[n]. r may be a or b.
CROSSWISE_INLINE constexpr void combine_limbs(limb* r, const limb* a, const limb* b, size_t n,
                                              bit_op op) noexcept {
  const bit_combiner combined(op);
  const size_t singles = n < 2 * longest_register_sum ? n : n % 4;
  for (size_t i = n - singles; i < n; ++i) r[i] = opaque(combined(a[i], b[i]));
  // A block is read before it is written, which lets a compiler make it a vector.
  for (size_t i = 0; i < n - singles; i += 4) {
    limb block[4];
    for_each_index(fixed<4>{}, [&](size_t k) { block[k] = combined(a[i + k], b[i + k]); });
    for_each_index(fixed<4>{}, [&](size_t k) { r[i + k] = block[k]; });
  }
}

// For a.size >= b.size. In place, it takes the time of the shorter operand and of a carry.
template <class = void>
CROSSWISE_NOINLINE constexpr void combine_signed(dyn_store& out, signed_span a, signed_span b,
                                                 bool is_signed, bit_op op) {
  const bit_combiner combined(op);
  const bool negative = combined(a.negative ? 1 : 0, b.negative ? 1 : 0) != 0;
  if (negative && !is_signed) fail_below_zero();
  // Whether b's sign alone settles the limbs above it.
  const bool absorbs = op == bit_op::both ? !b.negative : op == bit_op::either && b.negative;
  const size_t n = absorbs ? b.size : a.size + (negative ? 1 : 0);
  if (n > most_dyn_limbs) check_dyn_bits(a.bits() + 1);
  build(out, n, [=](dyn_store& store) {
    limb* const r = store.room();
    complementer x(a.negative);
    complementer y(b.negative);
    complementer result(negative);
    size_t i = 0;
    for (; i < b.size; ++i) r[i] = result.next(combined(x.next(a.data[i]), y.next(b.data[i])));
    for (; i < n && x.carries() != result.carries(); ++i) {
      r[i] = result.next(combined(x.next(i < a.size ? a.data[i] : 0), y.next(0)));
    }
    // Once the two carries agree, the complements cancel, and the rest is a's magnitude.
    const size_t end = max_of(i, min_of(n, a.size));
    if (r != a.data && i != end) copy_limbs(r + i, a.data + i, end - i);
    set_size(store, end, negative);
  });
}

// shift_left and shift_right, which run-time dispatch can replace.
CROSSWISE_INLINE constexpr limb shift_span_left(limb* r, const limb* a, size_t n,
                                                size_t shift) noexcept {
  const kernel_table* best = dispatched(n);
  const auto by = static_cast<unsigned>(shift);
  return best != nullptr ? best->shift_left(r, a, n, by) : shared_shift_left(r, a, n, by);
}

CROSSWISE_INLINE constexpr void shift_span_right(limb* r, const limb* a, size_t n,
                                                 size_t shift) noexcept {
  const kernel_table* best = dispatched(n);
  const auto by = static_cast<unsigned>(shift);
  best != nullptr ? best->shift_right(r, a, n, by) : shared_shift_right(r, a, n, by);
}

template <class Store>
constexpr void dyn_shift_left(Store& out, signed_span a, size_t count) {
  if (a.size == 0) return set_size(out, 0, false);
  check_dyn_bits(count);
  check_dyn_bits(a.bits() + count);
  const size_t whole = count / limb_bits;
  const size_t n = limbs_for(a.bits() + count);
  build(out, n, [=](Store& r) {
    const limb top = shift_span_left(r.room() + whole, a.data, a.size, count % limb_bits);
    if (top != 0) r.room()[n - 1] = top;
    fill_limbs(r.room(), whole, 0);
    set_size(r, n, a.negative);
  });
}

// Rounds down, so the magnitude of a negative value rounds up.
template <class Store>
constexpr void dyn_shift_right(Store& out, signed_span a, size_t count) {
  const size_t kept = excess(a.size, count / limb_bits);
  const bool round_up = a.negative && trailing_zero_bits(a) < count;
  // Rounding up can add a limb only to a value that has lost one.
  const size_t n = min_of(kept + (round_up ? 1 : 0), a.size);
  build(out, n, [=](Store& r) {
    if (kept != 0) shift_span_right(r.room(), a.data + (a.size - kept), kept, count % limb_bits);
    if (n > kept) r.room()[kept] = 0;
    if (round_up) no_carry(sum_limb<sum_op::add, timing::variable>(r.room(), r.room(), n, 1));
    set_size(r, n, a.negative);
  });
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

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

// In place, it takes the time of the shorter operand and of a carry.
template <bool Signed, bit_op Op>
constexpr void dyn_bitwise(dyn_store& out, signed_span a, signed_span b) {
  if (a.size < b.size) std::swap(a, b);
  const bool negative = combine<Op>(a.negative ? 1 : 0, b.negative ? 1 : 0) != 0;
  check_sign<Signed>(negative);
  // Whether b's sign alone settles the limbs above it.
  const bool absorbs = Op == bit_op::both ? !b.negative : Op == bit_op::either && b.negative;
  const size_t n = absorbs ? b.size : a.size + (negative ? 1 : 0);
  if (n > most_dyn_limbs) check_dyn_bits(a.bits() + 1);
  build(out, n, [=](dyn_store& store) {
    limb* const r = store.room();
    complementer x(a.negative);
    complementer y(b.negative);
    complementer result(negative);
    size_t i = 0;
    // A block is read before it is written, which lets a compiler make it a vector.
    for (; !a.negative && !b.negative && i + 4 <= b.size; i += 4) {
      limb block[4];
      for_each_index(fixed<4>{},
                     [&](size_t k) { block[k] = combine<Op>(a.data[i + k], b.data[i + k]); });
      for_each_index(fixed<4>{}, [&](size_t k) { r[i + k] = block[k]; });
    }
    for (; i < b.size; ++i) r[i] = result.next(combine<Op>(x.next(a.data[i]), y.next(b.data[i])));
    for (; i < n && x.carries() != result.carries(); ++i) {
      r[i] = result.next(combine<Op>(x.next(i < a.size ? a.data[i] : 0), y.next(0)));
    }
    // Once the two carries agree, the complements cancel, and the rest is a's magnitude.
    const size_t end = max_of(i, min_of(n, a.size));
    if (r != a.data && i != end) copy_limbs(r + i, a.data + i, end - i);
    set_size(store, end, negative);
  });
}

template <bool Signed>
inline constexpr auto dyn_and = dyn_bitwise<Signed, bit_op::both>;
template <bool Signed>
inline constexpr auto dyn_or = dyn_bitwise<Signed, bit_op::either>;
template <bool Signed>
inline constexpr auto dyn_xor = dyn_bitwise<Signed, bit_op::one>;

template <class Store>
constexpr void dyn_shift_left(Store& out, signed_span a, size_t count) {
  if (a.size == 0) return set_size(out, 0, false);
  check_dyn_bits(count);
  check_dyn_bits(a.bits() + count);
  const size_t whole = count / limb_bits;
  const size_t n = limbs_for(a.bits() + count);
  build(out, n, [=](Store& r) {
    const auto shift = static_cast<unsigned>(count % limb_bits);
    const kernel_table* best = dispatched(a.size);
    const limb top = best != nullptr ? best->shift_left(r.room() + whole, a.data, a.size, shift)
                                     : shift_left(r.room() + whole, a.data, a.size, shift);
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
    if (const kernel_table* best = dispatched(kept)) {
      best->shift_right(r.room(), a.data + (a.size - kept), kept, count % limb_bits);
    } else if (kept != 0) {
      shift_right(r.room(), a.data + (a.size - kept), kept, count % limb_bits);
    }
    if (n > kept) r.room()[kept] = 0;
    if (round_up) no_carry(sum_limb<sum_op::add, timing::variable>(r.room(), r.room(), n, 1));
    set_size(r, n, a.negative);
  });
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

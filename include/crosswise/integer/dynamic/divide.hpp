// Division of signs and magnitudes, into stores.
#pragma once

#include "../../algorithm/division/divide.hpp"
#include "../fixed/divide.hpp"
#include "bitwise.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Tries for q[an - bn + 1] = a / b from the top limbs alone, and almost always succeeds. With q'
// and r' from those, a - q' b exceeds (r' - q') B^ignored. So q' is right if r' >= q'.
template <size_t Longest>
constexpr bool try_quotient_from_top(limb* q, limb* r, signed_span a, signed_span b, arena space) {
  const size_t qn = a.size - b.size + 1;
  const size_t kept = qn + 2;
  const size_t ignored = b.size - kept;
  divide_spans<Longest>(q, r, a.data + ignored, a.size - ignored, b.data + ignored, kept, space);
  return significant_limbs(r, kept) > qn;
}

enum class wanted_part { quotient, remainder, both };

// An output that is not wanted may be any store. If both are, the quotient is no operand. b is not
// zero.
template <class Store>
constexpr void divide_into(wanted_part wanted, Store& quotient, Store& remainder, signed_span a,
                           signed_span b, arena space) {
  const size_t qn = excess(a.size + 1, b.size);
  const scratch q(space, qn);
  const scratch r(space, qn == 0 ? 0 : b.size);
  const bool may_estimate =
      qn != 0 && wanted == wanted_part::quotient && has_short_quotient(qn, b.size);
  const bool estimated = may_estimate && try_quotient_from_top<Store::longest>(q, r, a, b, space);
  if (qn != 0 && !estimated) {
    // Under the divisor's low zero limbs, the dividend's own are the remainder's.
    const size_t zeros = trailing_zero_bits(b) / limb_bits;
    const size_t an = a.size - zeros;
    const size_t bn = b.size - zeros;
    if (zeros != 0) copy_limbs(r, a.data, zeros);
    divide_spans<Store::longest>(q, r + zeros, a.data + zeros, an, b.data + zeros, bn, space);
  }
  if (wanted != wanted_part::remainder)
    assign_span<true>(quotient, {q, qn, a.negative != b.negative});
  if (wanted != wanted_part::quotient)
    assign_span<true>(remainder, qn == 0 ? a : signed_span{r, b.size, a.negative});
}

// The magnitude of a modulo a limb that is not zero.
constexpr limb magnitude_modulo(signed_span a, limb d) noexcept {
  if (a.size == 0) return 0;
  if ((d & (d - 1)) == 0) return a.data[0] & (d - 1);
  return a.size == 1 ? a.data[0] % d : remainder_by_limb(a.data, a.size, one_limb_divisor(d));
}

// out = |a| / d with this sign, in out's own limbs; returns the remainder.
template <class Store>
constexpr limb divide_magnitude(Store& out, signed_span a, limb d, bool negative) {
  limb rest = 0;
  if ((d & (d - 1)) == 0 || a.size == 0) {
    rest = magnitude_modulo(a, d);
    dyn_shift_right(out, a.absolute(), trailing_zeros(d));
    out.negative = negative && out.size != 0;
  } else {
    build(out, a.size, [&](Store& q) {
      rest = divide_long_by_limb(q.room(), a.data, a.size, d);
      set_size(q, a.size, negative);
    });
  }
  return rest;
}

// |a| / |b| from one limb of b and two of a, for |b| >= B; or 0 if the quotient is long, or
// those leave doubt. The argument is that of try_quotient_from_top.
constexpr limb one_limb_quotient(signed_span a, signed_span b) noexcept {
  const size_t position = b.bits() - limb_bits;
  if (a.bits() + 4 > position + 2 * limb_bits) return 0;
  limb rest = bits_at(a.data, a.size, position + limb_bits);
  const one_limb_divisor top(bits_at(b.data, b.size, position));
  const limb quotient = top.step(rest, bits_at(a.data, a.size, position));
  return rest >= quotient ? quotient : 0;
}

// Every store has room for that.
template <class Store>
CROSSWISE_INLINE constexpr void set_limb(Store& out, limb value, bool negative) noexcept {
  out.room()[0] = value;
  set_size(out, 1, negative);
}

// divide_into for short operands, which need no arena.
template <class Store>
CROSSWISE_NOINLINE constexpr void divide_locally(wanted_part wanted, Store& quotient,
                                                 Store& remainder, const signed_span& a,
                                                 const signed_span& b) {
  limb q[longest_local_operand];
  limb rest[longest_local_operand + 1];
  with_fixed<2, longest_straight_divisor>(b.size, [&]<size_t N>(fixed<N>) CROSSWISE_LAMBDA {
    shared_divide_by_short<N>(q, rest, a.data, a.size, b.data, rest);
  });
  const size_t n = b.size;
  const bool negative = a.negative;
  if (wanted != wanted_part::remainder)
    assign_span<true>(quotient, {q, a.size - n + 1, negative != b.negative});
  if (wanted != wanted_part::quotient) assign_span<true>(remainder, {rest, n, negative});
}

template <bool Signed, class Store>
constexpr void dyn_divide(wanted_part wanted, Store& quotient, Store& remainder, signed_span a,
                          signed_span b, const executor_ref* threads = nullptr) {
  check_division<Signed>(a, b);
  if (b.size == 1 && (wanted == wanted_part::remainder || Store::longest == never ||
                      a.size <= quotient.capacity())) {
    const limb d = b.data[0];
    const limb rest = wanted == wanted_part::remainder
                          ? magnitude_modulo(a, d)
                          : divide_magnitude(quotient, a, d, a.negative != b.negative);
    if (wanted != wanted_part::quotient) set_limb(remainder, rest, a.negative);
    return;
  }
  if (wanted != wanted_part::both && b.size >= 2 && a.size - b.size < 2) {
    const limb q = one_limb_quotient(a, b);
    if (q != 0 && wanted == wanted_part::quotient)
      return set_limb(quotient, q, a.negative != b.negative);
    if (q != 0 && remainder.room() != b.data) {
      return build(remainder, b.size, [=](Store& r) {
        if (r.room() != a.data) copy_limbs(r.room(), a.data, b.size);
        sum_mul_limb<sum_op::sub>(r.room(), b.data, b.size, q);
        set_size(r, b.size, a.negative);
      });
    }
  }
  if (b.size <= a.size && b.size >= 2 && b.size <= longest_straight_divisor &&
      a.size <= longest_local_operand)
    return divide_locally(wanted, quotient, remainder, a, b);
  with_block(block_for(a.size), threads,
             [&](arena space) { divide_into(wanted, quotient, remainder, a, b, space); });
}

template <bool Signed, class Store>
constexpr void dyn_div(Store& out, signed_span a, signed_span b) {
  dyn_divide<Signed>(wanted_part::quotient, out, out, a, b);
}

template <bool Signed, class Store>
constexpr void dyn_rem(Store& out, signed_span a, signed_span b) {
  // A power of two divides the weight of every limb above its own.
  if (b.size > 1 && is_single_bit(b)) a.size = significant_limbs(a.data, min_of(a.size, b.size));
  dyn_divide<Signed>(wanted_part::remainder, out, out, a, b);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

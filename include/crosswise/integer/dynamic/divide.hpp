// Division of signs and magnitudes, into stores.
#pragma once

#include "../../algorithm/division/divide.hpp"
#include "../fixed/divide.hpp"
#include "bitwise.hpp"
#include "short.hpp"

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

// As dyn_divide, with an arena. b is not zero.
template <class Store>
constexpr void divide_into(wanted_part wanted, Store& quotient, Store& remainder, signed_span a,
                           signed_span b, arena space) {
  const size_t qn = excess(a.size + 1, b.size);
  if constexpr (Store::longest == never) {
    if (wanted == wanted_part::quotient && !has_short_quotient(qn, b.size) && b.data[0] != 0 &&
        takes_estimated_quotient(qn, b.size)) {
      const scratch q(space, qn + 1);
      estimate_quotient(q, a.data, a.size, b.data, b.size, space);
      return assign_span<true>(quotient, {q + 1, qn, a.negative != b.negative});
    }
  }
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
  return a.size == 1 ? a.data[0] % d : long_remainder_by_limb(a.data, a.size, d);
}

// out = |a| / d with this sign, in out's own limbs; returns the remainder.
template <class Store>
CROSSWISE_INLINE constexpr limb divide_magnitude(Store& out, signed_span a, limb d, bool negative) {
  limb rest = 0;
  if ((d & (d - 1)) == 0 || a.size == 0) {
    rest = magnitude_modulo(a, d);
    dyn_shift_right(out, a.absolute(), trailing_zeros(d));
    out.negative = negative && out.size != 0;
  } else {
    write_result(out, a.size, negative, [&](limb* q) CROSSWISE_LAMBDA {
      rest = divide_long_by_limb(q, a.data, a.size, d);
      return a.size - size_t{q[a.size - 1] == 0};
    });
  }
  return rest;
}

// |a| / |b| from one limb of b and two of a, for |b| >= B; or 0 if the quotient is long, or
// those leave doubt. The argument is that of try_quotient_from_top.
CROSSWISE_INLINE constexpr limb one_limb_quotient(signed_span a, signed_span b) noexcept {
  const size_t position = b.bits() - limb_bits;
  if (a.bits() + 4 > position + 2 * limb_bits) return 0;
  limb rest = bits_at(a.data, a.size, position + limb_bits);
  const limb next = bits_at(a.data, a.size, position);
  const limb top = bits_at(b.data, b.size, position);
  const limb quotient = has_quick_divide() ? divide_directly(rest, next, top)
                                           : one_limb_divisor(top).step(rest, next);
  return rest >= quotient ? quotient : 0;
}

// Every store has room for that.
template <class Store>
CROSSWISE_INLINE constexpr void set_limb(Store& out, limb value, bool negative) noexcept {
  out.room()[0] = value;
  set_size(out, 1, negative);
}

template <class Store>
CROSSWISE_INLINE constexpr void set_pair(Store& out, limb_pair value) noexcept {
  out.room()[0] = value.low;
  out.room()[1] = value.high;
  set_size(out, 2, false);
}

// divide_into for short operands, which need no arena.
template <class Store>
CROSSWISE_NOINLINE constexpr void divide_locally(wanted_part wanted, Store& quotient,
                                                 Store& remainder, signed_span a, signed_span b) {
  limb q[longest_local_dividend];
  limb rest[longest_local_dividend + 1];
  const size_t n = b.size;
  const size_t qn = a.size - n + 1;
  divide_short_spans(q, rest, a.data, a.size, b.data, n, wanted != wanted_part::quotient);
  if (wanted != wanted_part::remainder)
    assign_span<true>(quotient, {q, qn, a.negative != b.negative});
  if (wanted != wanted_part::quotient) assign_span<true>(remainder, {rest, n, a.negative});
}

template <class Store>
CROSSWISE_NOINLINE constexpr void divide_in_block(wanted_part wanted, Store& quotient,
                                                  Store& remainder, signed_span a, signed_span b,
                                                  const executor_ref* threads) {
  with_block(block_for(a.size), threads,
             [&](arena space) { divide_into(wanted, quotient, remainder, a, b, space); });
}

template <class Store>
CROSSWISE_INLINE constexpr void divide_here(wanted_part wanted, Store& quotient, Store& remainder,
                                            signed_span a, signed_span b,
                                            const executor_ref* threads) {
  check_division<true>(a, b);
  if (b.size == 1 && (wanted == wanted_part::remainder || Store::longest == never ||
                      a.size <= quotient.capacity())) {
    const limb d = b.data[0];
    const limb rest = wanted == wanted_part::remainder
                          ? magnitude_modulo(a, d)
                          : divide_magnitude(quotient, a, d, a.negative != b.negative);
    if (wanted != wanted_part::quotient) set_limb(remainder, rest, a.negative);
    return;
  }
  if (wanted != wanted_part::both && b.size > 2 && a.size - b.size < 2) {
    const limb q = one_limb_quotient(a, b);
    if (q != 0 && wanted == wanted_part::quotient)
      return set_limb(quotient, q, a.negative != b.negative);
    if (q != 0 && remainder.room() != b.data) {
      return write_result(remainder, b.size, a.negative, [=](limb* r) CROSSWISE_LAMBDA {
        if (r != a.data) copy_limbs(r, a.data, b.size);
        sum_mul_limb<sum_op::sub>(r, b.data, size_t{b.size}, q);
        return significant_limbs(r, b.size);
      });
    }
  }
  if (b.size <= a.size && b.size >= 2 && is_short_division(a.size, b.size))
    return divide_locally(wanted, quotient, remainder, a, b);
  divide_in_block(wanted, quotient, remainder, a, b, threads);
}

// out = a / b or a % b, where b has two limbs, a has more, and out has room for a quotient. Each
// limb is shifted as it is read, before the quotient's can take its place.
template <bool Quotient>
CROSSWISE_NOINLINE constexpr void divide_by_pair(dyn_store& out, const dyn_store& a,
                                                 const dyn_store& b) noexcept {
  const limb_pair y{b.split.low[0], b.split.low[1]};
  const unsigned shift = leading_zeros(y.high);
  const two_limb_divisor divisor({y.low << shift, funnel_left(y.high, y.low, shift)});
  const bool negative = a.negative != (Quotient && b.negative);
  const limb* const x = a.data();
  const auto shifted = [=](size_t i) CROSSWISE_LAMBDA {
    return funnel_left(x[i], i != 0 ? x[i - 1] : 0, shift);
  };
  size_t qn = a.size - 1;
  limb_pair rest{shifted(qn), funnel_left(0, x[qn], shift)};
  if (x[qn] < y.high) rest = {shifted(--qn), rest.low};
  limb* const q = out.room();
  for (size_t i = qn; i-- != 0;) {
    const limb digit = divisor.step(rest, shifted(i));
    if (Quotient) q[i] = digit;
  }
  if (Quotient) return record(out, q, qn - size_t{q[qn - 1] == 0}, negative);
  set_short<true>(out, {funnel_right(rest.high, rest.low, shift), rest.high >> shift}, negative);
}

// An output that is not wanted may be any store. If both are, the quotient is no operand.
template <bool Signed, class Store>
CROSSWISE_NOINLINE constexpr void dyn_divide(wanted_part wanted, Store& quotient, Store& remainder,
                                             signed_span a, signed_span b,
                                             const executor_ref* threads = nullptr) {
  check_division<Signed>(a, b);
  divide_here(wanted, quotient, remainder, a, b, threads);
}

// A power of two divides the weight of every limb above its own.
CROSSWISE_INLINE constexpr signed_span without_multiples_of(signed_span a, signed_span b) noexcept {
  return b.size > 1 && is_single_bit(b) ? a.low_limbs(b.size) : a;
}

template <bool Signed, class Store>
constexpr void dyn_div(Store& out, signed_span a, signed_span b) {
  dyn_divide<Signed>(wanted_part::quotient, out, out, a, b);
}

template <bool Signed, class Store>
constexpr void dyn_rem(Store& out, signed_span a, signed_span b) {
  dyn_divide<Signed>(wanted_part::remainder, out, out, without_multiples_of(a, b), b);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

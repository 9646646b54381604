// Schoolbook division of limb spans, one quotient limb per reciprocal step. Variable-time.
// After Knuth 1998, section 4.3.1, Algorithm D, with the step of Möller and Granlund 2011.
#ifndef CROSSWISE_KERNEL_SCHOOLBOOK_DIVIDE_HPP
#define CROSSWISE_KERNEL_SCHOOLBOOK_DIVIDE_HPP

#include "../linear/add.hpp"
#include "../linear/compare.hpp"
#include "limb_divisor.hpp"
#include "multiply.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// One step in the case that a reciprocal cannot take: the top two limbs of a[n + 1] are those of
// d[n]. Then the quotient limb is B - 1.
template <class = void>
CROSSWISE_COLD constexpr void subtract_largest_multiple(limb* a, const limb* d, size_t n) noexcept {
  portable::sum_mul_limb<sum_op::sub>(a, d, n, limb_max);
}

template <class = void>
CROSSWISE_COLD constexpr limb add_back(limb* a, const limb* d, size_t n) noexcept {
  return portable::sum_mul_limb<sum_op::add>(a, d, n, 1);
}

// A long divisor with the complement of each limb beside it. Adding a multiple of the complement
// takes one instruction less for each limb than subtracting one of the divisor.
struct complemented {
  const limb* limbs;
  const limb* complement;

  constexpr operator const limb*() const noexcept { return limbs; }
  [[nodiscard]] constexpr complemented from(size_t i) const noexcept {
    return {limbs + i, complement + i};
  }
};

// a[n] -= d[n] * y; returns the limb that is still to be subtracted above.
template <class Length>
CROSSWISE_INLINE constexpr limb subtract_multiple(limb* a, const limb* d, Length n,
                                                  limb y) noexcept {
  return sum_mul_limb<sum_op::sub>(a, d, n, y);
}

// y (~d + 1) is y B^n - y d.
CROSSWISE_INLINE constexpr limb subtract_multiple(limb* a, complemented d, size_t n,
                                                  limb y) noexcept {
  return y - sum_mul_limb<sum_op::add>(a, d.complement, n, y, y);
}

// One limb of the quotient of (rest, a[below + 1]) by (top, d[below]), where rest is below top. It
// leaves the remainder in (rest, a[below]).
template <class Divisor, class Length>
CROSSWISE_INLINE constexpr limb quotient_step(limb_pair& rest, limb* a, Divisor d, Length below,
                                              const two_limb_divisor& top) noexcept {
  // The top three limbs give one that is right or, rarely, one too large.
  limb digit = top.step(rest, a[below]);
  const limb_pair owed{subtract_multiple(a, d, below, digit), 0};
  const limb high_before = rest.high;
  rest = sub_pairs(rest, owed);
  if (rest.high > high_before) [[unlikely]] {
    rest = add_pairs(add_pairs(rest, top.value()), {add_back(a, d, below), 0});
    --digit;
  }
  return digit;
}

// q[qn] = a[n + qn] / d[n], with the remainder left in a[n]. d is normalised, n >= 2, `top` holds
// its top two limbs, and the top n limbs of a are below d.
template <class Divisor, class Length>
CROSSWISE_INLINE constexpr void divide_schoolbook(limb* q, limb* a, size_t qn, Divisor d, Length n,
                                                  const two_limb_divisor top) noexcept {
  CROSSWISE_ASSERT(n >= 2 && sign_mask(d[n - 1]) != 0 && compare_limbs(a + qn, d, n) < 0);
  const auto below = n - fixed<2>{};
  limb_pair rest{a[qn + below], a[qn + below + 1]};
  while (qn-- != 0) {
    limb* const window = a + qn;
    if (rest.high == top.value().high && rest.low == top.value().low) [[unlikely]] {
      window[below + 1] = rest.low;
      subtract_largest_multiple(window, d, n);
      rest = {window[below], window[below + 1]};
      q[qn] = limb_max;
      continue;
    }
    q[qn] = quotient_step(rest, window, d, below, top);
  }
  a[below] = rest.low;
  a[below + 1] = rest.high;
}

// The quotient alone, for n >= 3, in about half the products: no row reaches below limb n - 3 of a.
// That leaves the remainder too large by less than qn B^(n - 2), so the quotient is right unless
// the remainder's top limb is zero. Then this returns false. It uses a up.
template <class = void>
CROSSWISE_NOINLINE constexpr bool try_truncated_rows(limb* q, limb* a, size_t qn, complemented d,
                                                     size_t n,
                                                     const two_limb_divisor& divisor) noexcept {
  const two_limb_divisor top = divisor;
  const size_t below = n - 2;
  limb_pair rest{a[qn + below], a[qn + below + 1]};
  while (qn-- != 0) {
    if (rest.high == top.value().high && rest.low == top.value().low) return false;
    const size_t skipped = excess(below, qn + 1);
    q[qn] = quotient_step(rest, a + qn + skipped, d.from(skipped), below - skipped, top);
  }
  return rest.high != 0;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

// One level of Karatsuba's multiplication, in its subtractive form. With a = a0 + a1 B^h and b
// likewise, the middle term is a0 b0 + a1 b1 - (a0 - a1)(b0 - b1), so no operand grows by a carry.
// Karatsuba and Ofman 1962; Knuth 1998, section 4.3.3, part A.
#ifndef CROSSWISE_ALGORITHM_PRODUCT_KARATSUBA_HPP
#define CROSSWISE_ALGORITHM_PRODUCT_KARATSUBA_HPP

#include "../../kernel/linear/add.hpp"
#include "../../kernel/linear/compare.hpp"
#include "../../kernel/schoolbook/multiply.hpp"
#include "../resources/scratch.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// r[xn] = |x[xn] - y[yn]|, for xn >= yn; returns all ones if x < y, and zero otherwise.
template <timing Timing>
constexpr limb distance(limb* r, const limb* x, size_t xn, const limb* y, size_t yn) noexcept {
  if constexpr (Timing == timing::constant) {
    const limb negative = mask_of(sum_unequal<sum_op::sub, Timing>(r, x, xn, y, yn));
    negate_if(r, r, xn, negative);
    return negative;
  } else {
    if (significant_limbs(x + yn, xn - yn) != 0 || compare_limbs(x, y, yn) >= 0) {
      sum_unequal<sum_op::sub>(r, x, xn, y, yn);
      return 0;
    }
    sub_limbs(r, y, x, yn);
    fill_limbs(r + yn, xn - yn, 0);
    return limb_max;
  }
}

// r[rn] holds a0 b0 in its first 2h limbs and a1 b1 in the rest; adds the middle term at limb h.
// cross[2h] is |a0 - a1| |b0 - b1|, to be subtracted if the mask is all ones, and is overwritten.
template <timing Timing>
constexpr void add_middle_term(limb* r, size_t rn, size_t h, limb* cross, limb subtract) noexcept {
  limb top = 0;  // The limb above cross. It may pass through -1, but ends as 0 or 1.
  if constexpr (Timing == timing::constant) {
    top = add_limbs(cross, r, flipped{cross, subtract}, 2 * h, subtract & 1) + subtract;
  } else if (subtract != 0) {
    top -= sub_limbs(cross, r, cross, 2 * h);
  } else {
    top = add_limbs(cross, r, cross, 2 * h);
  }
  top += sum_unequal<sum_op::add, Timing>(cross, cross, 2 * h, r + 2 * h, rn - 2 * h);
  top += add_limbs(r + h, r + h, cross, 2 * h);
  no_carry(sum_limb<sum_op::add, Timing>(r + 3 * h, r + 3 * h, rn - 3 * h, top));
}

// Whether operands of an >= bn limbs are even enough for both to split at one place.
constexpr bool karatsuba_fits(size_t an, size_t bn) noexcept { return bn > ceil_div(an, 2); }

// r[an + bn] = a[an] * b[bn], for an >= bn that fit. r overlaps neither.
// `multiply` takes (r, a, an, b, bn, arena) with an >= bn.
template <timing Timing, class Multiply>
constexpr void karatsuba_multiply(limb* r, const limb* a, size_t an, const limb* b, size_t bn,
                                  arena space, Multiply multiply) {
  CROSSWISE_ASSERT(an >= bn && karatsuba_fits(an, bn));
  const size_t h = ceil_div(an, 2);
  const scratch cross(space, 2 * h);
  const limb a_sign = distance<Timing>(r, a, h, a + h, an - h);
  const limb b_sign = distance<Timing>(r + h, b, h, b + h, bn - h);
  multiply(cross, r, h, r + h, h, space);
  multiply(r, a, h, b, h, space);
  multiply(r + 2 * h, a + h, an - h, b + h, bn - h, space);
  add_middle_term<Timing>(r, an + bn, h, cross, ~(a_sign ^ b_sign));
}

// r[2n] = a[n]^2, for n >= 4. `square` takes (r, a, n, arena).
template <timing Timing, class Square>
constexpr void karatsuba_square(limb* r, const limb* a, size_t n, arena space, Square square) {
  CROSSWISE_ASSERT(n >= 4);
  const size_t h = ceil_div(n, 2);
  const scratch cross(space, 2 * h);
  distance<Timing>(r, a, h, a + h, n - h);
  square(cross, r, h, space);
  square(r, a, h, space);
  square(r + 2 * h, a + h, n - h, space);
  add_middle_term<Timing>(r, 2 * n, h, cross, limb_max);
}

// r[2N] = a[N] * b[N], down to the base case with straight-line sums. Constant-time.
//
// With the two plain products as l0 + l1 B^h and u0 + u1 B^h, both middle quarters of the result
// gain l1 + u0, which saves a sixth of the sums.
template <size_t N>
CROSSWISE_NOINLINE void straight_karatsuba(limb* r, const limb* a, const limb* b) noexcept {
  if constexpr (!splits_straight(N)) {
    base_multiply(r, a, fixed<N>{}, b, fixed<N>{});
  } else {
    constexpr fixed<N / 2> h;
    const auto distance_of_halves = [=](limb* out, const limb* x) CROSSWISE_LAMBDA {
      const limb negative = mask_of(sub_limbs(out, x, x + h, h));
      negate_if(out, out, h, negative);
      return negative;
    };
    const limb subtract = ~(distance_of_halves(r, a) ^ distance_of_halves(r + h, b));
    limb cross[N];
    straight_karatsuba<h>(cross, r, r + h);
    straight_karatsuba<h>(r, a, b);
    straight_karatsuba<h>(r + N, a + h, b + h);
    limb* const top = r + N + h;
    const limb shared = add_limbs(r + N, r + h, r + N, h);
    limb carry = add_limbs(r + N, r + N, top, h, add_limbs(r + h, r + N, r, h));
    carry += add_limbs(r + h, r + h, flipped{cross, subtract}, fixed<N>{}, subtract & 1) + subtract;
    carry += add_limbs(r + N, r + N, repeated{0}, h, shared) + shared;
    no_carry(sum_limb<sum_op::add, timing::constant>(top, top, h, carry));
  }
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

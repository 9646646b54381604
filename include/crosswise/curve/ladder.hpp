// Montgomery's ladder on the curve y^2 = x^3 + A x^2 + x, over any field. Constant-time.
#pragma once

#include "montgomery.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// k times the point with x-coordinate u. bit_of(i) gives bit i of k as a condition of F, for
// i < bits. a24 is (A - 2) / 4, as anything that multiplies an F.
template <field F, class Constant, class BitOf>
constexpr curve::x_point<F> ladder(const F& u, const Constant& a24, size_t bits, BitOf bit_of) {
  // The two points differ by the given one, and stay swapped until the next bit is known.
  curve::x_point<F> doubled{1, 0};
  curve::x_point<F> added{u, 1};
  typename F::condition swapped;
  for (size_t i = bits; i-- != 0;) {
    const typename F::condition bit = bit_of(i);
    const F sum = doubled.x + doubled.z;
    const F difference = doubled.x - doubled.z;
    const F other_sum = added.x + added.z;
    const F other_difference = added.x - added.z;
    // The sum of the points is the same in either order, so only the doubling has to choose.
    const typename F::condition exchange = bit ^ swapped;
    swapped = bit;
    const F left = other_difference * sum;
    const F right = other_sum * difference;
    const F sum_squared = square(select(exchange, other_sum, sum));
    const F both = left + right;
    const F difference_squared = square(select(exchange, other_difference, difference));
    const F cross = square(left - right);
    const F gap = sum_squared - difference_squared;
    const F scaled = add_multiple(sum_squared, gap, a24);
    overwrite(added.x, [&]() CROSSWISE_LAMBDA { return square(both); });
    overwrite(added.z, [&]() CROSSWISE_LAMBDA { return u * cross; });
    overwrite(doubled.z, [&]() CROSSWISE_LAMBDA { return gap * scaled; });
    overwrite(doubled.x, [&]() CROSSWISE_LAMBDA { return sum_squared * difference_squared; });
  }
  return {select(swapped, added.x, doubled.x), select(swapped, added.z, doubled.z)};
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

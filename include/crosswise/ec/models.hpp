// The six Montgomery models of one curve over F(i), in three pairs of A and -A. Constant-time.
#pragma once

#include <array>
#include <optional>

#include "montgomery.hpp"
#include "roots.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Three quotients for one inverse.
template <class F>
std::array<F, 3> quotients_of(const std::array<curve::x_point<F>, 3>& parts) {
  const auto& [a, b, c] = parts;
  const F first_two = a.z * b.z;
  const F all = inverse(first_two * c.z);
  const F without_third = all * c.z;
  return {a.x * b.z * without_third, b.x * a.z * without_third, c.x * first_two * all};
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::curve::inline CROSSWISE_TARGET {

// One A of each pair. `quarter` is a point of order 4 that does not lie above (0, 0), or a theta
// null point: the two differ by one of the maps that are tried here.
template <detail::gaussian_field F>
[[nodiscard]] std::array<F, 3> coefficients_from(const x_point<F>& quarter) {
  const auto fraction = [](const F& x, const F& z) {
    const F upper = square(square(x));
    const F lower = square(square(z));
    return x_point<F>{upper + upper + lower + lower, upper - lower};
  };
  const auto& [x, z] = quarter;
  const F turned(-z.imag, z.real);
  return detail::quotients_of<F>(
      {fraction(x, z), fraction(x + z, x - z), fraction(x + turned, x - turned)});
}

// The largest of all six, by imaginary part and then by real part.
template <detail::gaussian_field F>
[[nodiscard]] CROSSWISE_NOINLINE F largest_coefficient(const x_point<F>& quarter) {
  using rank = uint<2 * F::modulus.bits>;
  const auto rank_of = [](const F& a) {
    return rank{a.imag.value()} << F::modulus.bits | a.real.value();
  };
  F largest;
  for (const F& a : coefficients_from(quarter)) {
    for (const F& candidate : {a, -a})
      largest = select(choice(rank_of(largest) < rank_of(candidate)), candidate, largest);
  }
  return largest;
}

// A^2 for each pair, where the points of order 2 are rational. Moving the root r of x^2 + A x + 1
// to the origin gives A^2 = (2r^2 - 1)^2 / (r^2 (r^2 - 1)).
template <detail::gaussian_field F>
[[nodiscard]] std::array<F, 3> squared_coefficients(const F& a) {
  const F root = principal_root(square(a) - 4);
  const auto fraction = [](const F& r) {
    const F rr = square(r);
    return x_point<F>{square(rr + rr - 1), rr * (rr - 1)};
  };
  return detail::quotients_of<F>(
      {x_point<F>{square(a), 1}, fraction(halve(root - a)), fraction(halve(-root - a))});
}

// A point's image on another model of the same curve, by way of the short Weierstrass forms. It is
// empty for j = 0 and j = 1728, where the isomorphism is not unique.
template <field F>
[[nodiscard]] std::optional<x_point<F>> on_model(const F& from, const F& to,
                                                 const x_point<F>& point) {
  const auto linear_term = [](const F& a) { return 3 - square(a); };
  const auto constant_term = [](const F& a) { return a * (square(a) + square(a) - 9); };
  const F upper = constant_term(to) * linear_term(from);
  const F lower = constant_term(from) * linear_term(to);
  if (detail::reveal(is_zero(upper * lower))) return std::nullopt;
  const F z = point.z * lower;
  return x_point<F>{(point.x + point.x + point.x + from * point.z) * upper - to * z, z + z + z};
}

}  // namespace crosswise::curve::inline CROSSWISE_TARGET

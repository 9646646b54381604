// Tate pairings of 2-power order, by the cubical ladder of Robert 2024 and Pope et al., and
// the coordinates of points that they give. Constant-time.
#pragma once

#include "../edwards.hpp"
#include "logarithm.hpp"
#include "matrix.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The ladder's result depends on the scale of its points, and is right if z is a square.
template <class F>
curve::x_point<F> with_square_scale(const curve::x_point<F>& point) {
  const F scale = select(is_zero(point.z), point.x, point.z);
  return {point.x * scale, point.z * scale};
}

// The reduced pairings of order 2^exponent of one point with Count others, on an affine curve.
template <size_t Count, class F>
CROSSWISE_NOINLINE std::array<F, Count> pairings_of(
    const F& a24, const F& d, const edwards_point<F>& point,
    const std::array<edwards_point<F>, Count>& others, size_t exponent) {
  // The first is 2^k P, and each of the rest is 2^k P + R.
  constexpr auto step = [](auto& at, const auto& on, const auto& reciprocal_xs) {
    const auto of_p = sum_and_difference(at[0].x, at[0].z);
    for (size_t i = 0; i < Count; ++i) {
      const auto of_q = sum_and_difference(at[i + 1].x, at[i + 1].z);
      const auto joined =
          sum_and_difference(of_q.sum * of_p.difference, of_q.difference * of_p.sum);
      at[i + 1] = {square(joined.sum) * reciprocal_xs[i], square(joined.difference)};
    }
    const auto upper = square(of_p.sum);
    set_double(on, at[0], upper, square(of_p.difference));
  };
  const auto addend = edwards_addend<F>::of(as_fractions(point), d);
  std::array<curve::x_point<F>, Count + 1> points{with_square_scale(x_of(point))};
  std::array<F, Count> values;
  for (size_t i = 0; i < Count; ++i) {
    const edwards_fractions<F> sum = addend.added_to(as_fractions(others[i]), false);
    points[i + 1] = with_square_scale<F>({sum.f + sum.h, sum.f - sum.h});
    values[i] = x_of(others[i]).z / x_of(others[i]).x;
  }
  iterate(exponent - 1, step, points, affine_curve<F>{a24}, values);

  // The last doubling is a translation by the point of order 2 that was reached.
  using group = group_exponent<F>;
  const auto& [a, b] = points[0];
  const F scale = square(a) - square(b);
  for (size_t i = 0; i < Count; ++i) {
    const F value = conjugate(b * points[i + 1].x - a * points[i + 1].z) * scale;
    const F unit = square(value) * inverse(norm(value));
    values[i] = unit_squares(pow<group::odd>(unit), group::twos - exponent);
  }
  return values;
}

template <class F>
void check_pairing_order(size_t exponent) {
  if (exponent == 0 || exponent > group_exponent<F>::twos)
    fail<std::invalid_argument>(
        "crosswise: the order of a pairing must divide p + 1, and exceed 1");
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::curve::inline CROSSWISE_TARGET {

// The reduced Tate pairing of order 2^exponent of the two points. The order of the first divides
// that, and that of the second is above 4.
template <class F>
[[nodiscard]] F tate_pairing(const full_basis<F>& points, std::size_t exponent) {
  detail::check_pairing_order<F>(exponent);
  return detail::pairings_of<1>(affine(points.e).a24, points.d, points.p, {points.q}, exponent)[0];
}

// The matrix that takes 2^(f - exponent) times the basis to the points, where 2^f is the order of
// the basis and all of the twos in p + 1. The points' orders divide 2^exponent, and they need be no
// basis. Both pairs lie on one curve, with the same A.
template <std::size_t Bits, class F>
[[nodiscard]] CROSSWISE_NOINLINE torsion_matrix<Bits> coordinates_of(const full_basis<F>& points,
                                                                     const full_basis<F>& basis,
                                                                     std::size_t exponent = Bits) {
  detail::check_pairing_order<F>(exponent);
  full_basis<F> reference = basis;
  auto multiple = working_form(as_fractions(basis.p));
  for (std::size_t k = exponent; k < detail::group_exponent<F>::twos; ++k)
    detail::evaluate(detail::edwards_doubling, multiple);
  reference.e = affine(basis.e);
  reference.p = plain_form(multiple).joined();
  const logarithms<F, Bits> log(tate_pairing(reference, exponent), exponent);
  torsion_matrix<Bits> matrix;
  for (std::size_t j = 0; j < 2; ++j) {
    const auto [with_p, with_q] = detail::pairings_of<2>(
        reference.e.a24, basis.d, j == 0 ? points.p : points.q, {basis.p, basis.q}, exponent);
    matrix[j] = log.of(with_q);
    matrix[j + 2] = log.of(conjugate(with_p));
  }
  return matrix;
}

}  // namespace crosswise::curve::inline CROSSWISE_TARGET

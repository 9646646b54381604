// Between left ideals of O0 and isogenies from E0, by Deuring's correspondence. The steps on curves
// are constant-time, and those on integers are not.
#pragma once

#include "../ec/torsion/secret_matrix.hpp"
#include "../ec/torsion/special_curve.hpp"
#include "../isogeny/product_isogeny.hpp"
#include "norm_equation.hpp"

namespace crosswise::quaternion::inline CROSSWISE_TARGET {

template <class F>
using e0_matrix = curve::torsion_matrix<curve::special_curve<F>::exponent>;

// The end of an isogeny from E0. It takes E0's basis to `basis` transformed by `matrix`.
template <class F>
struct isogeny_image {
  curve::x_point<F> null{};  // the curve is with_theta_null of this
  curve::x_basis<F> basis{};
  e0_matrix<F> matrix;
};

// How an element of O0 acts on E0's basis.
template <class F, class Z>
[[nodiscard]] CROSSWISE_NOINLINE e0_matrix<F> action_of(const element<Z>& a) {
  using entry = typename e0_matrix<F>::value_type;
  const curve::special_curve<F>& e0 = curve::e0<F>();
  const auto of_gaussian = [&](const gaussian<Z>& g) {
    e0_matrix<F> m = curve::product(e0.i, static_cast<entry>(g.imag));
    m[0] += static_cast<entry>(g.real);
    m[3] += static_cast<entry>(g.real);
    return m;
  };
  e0_matrix<F> sum = of_gaussian(a.gaussian_part());
  const e0_matrix<F> rest = curve::product(of_gaussian(a.w), e0.omega);
  for (std::size_t k = 0; k < 4; ++k) sum[k] += rest[k];
  return sum;
}

// The ideal of the isogeny whose kernel a P + b Q spans, on E0's basis of order 2^Bits. One of the
// two is odd. If the kernel lies above (0, 0), the ideal's factor is 1 - i.
template <class F, class Z, std::size_t Bits>
[[nodiscard]] CROSSWISE_NOINLINE ideal<Z> kernel_ideal(const uint<Bits>& a, const uint<Bits>& b) {
  static_assert(Bits >= 2 && Bits <= curve::special_curve<F>::exponent);
  using matrix = curve::torsion_matrix<Bits>;
  if (!test_bit(a | b, 0))
    detail::fail<std::invalid_argument>("crosswise: the kernel's generator has too small an order");
  const matrix i = curve::resized<Bits>(curve::e0<F>().i);
  matrix kernel{a, 0, b, 0};
  const bool is_inert = test_bit(a, 0);
  if (!is_inert) {
    const matrix turned = curve::product(i, kernel);
    kernel = {(a - turned[0]) >> 1, 0, (b - turned[2]) >> 1, 0};
  }
  // K and i K are a basis, so one s makes s + (i + j) / 2 vanish on K.
  const matrix turned = curve::product(i, kernel);
  const matrix image = curve::product(curve::resized<Bits>(curve::e0<F>().omega), kernel);
  const matrix s = curve::product(
      curve::inverse_matrix(matrix{kernel[0], turned[0], kernel[2], turned[2]}), image);
  const Z n = Z{1} << (is_inert ? Bits : Bits - 1);
  return {n, mod(gaussian<Z>{-Z{s[0]}, -Z{s[2]}}, n), {1, is_inert ? 0 : -1}};
}

}  // namespace crosswise::quaternion::inline CROSSWISE_TARGET

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The chain from E0 x E0 for E0's basis and its image under `crossing`. Constant-time.
template <class F>
CROSSWISE_NOINLINE bool cross_from_e0(quaternion::isogeny_image<F>& image,
                                      const quaternion::e0_matrix<F>& crossing) {
  constexpr size_t length = curve::special_curve<F>::exponent - 2;
  const curve::full_basis<F>& start = curve::e0<F>().basis;
  const auto [p, q, difference] = curve::x_coordinates(start);
  curve::x_couple<F> points[] = {{p, {1, 0}}, {q, {1, 0}}, {difference, {1, 0}}};
  const auto [fault, nulls] = curve::product_isogeny<length, F>(
      start, curve::ct_transformed(start, crossing), length, points);
  image.null = nulls.first;
  image.basis = {points[0].first, points[1].first, points[2].first};
  return fault == curve::product_fault::none;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::quaternion::inline CROSSWISE_TARGET {

// The isogeny of an ideal of any norm. Two equivalent ideals, whose odd norms add up to 2^(f - 2),
// give isogenies to its curve, and Kani's lemma finds that from the endomorphism that they form.
// It is empty if solve_norm_equation is, or the chain meets a product: for a random ideal, with a
// chance of about 1 / sqrt(p). After Page and Robert 2023.
template <class F, class Z>
[[nodiscard]] CROSSWISE_NOINLINE std::optional<isogeny_image<F>> isogeny_of(const ideal<Z>& given) {
  using entry = typename e0_matrix<F>::value_type;
  isogeny_image<F> image;
  e0_matrix<F> crossing;
  if (const auto solution = solve_norm_equation(order<Z>(Z{F::modulus}), given, entry::bits - 2)) {
    const entry scale = curve::odd_inverse(static_cast<entry>(solution->degree));
    image.matrix = curve::product(action_of<F>(solution->first), scale);
    crossing = curve::product(action_of<F>(solution->crossing), scale);
  } else {
    return std::nullopt;
  }
  if (!detail::cross_from_e0(image, crossing)) return std::nullopt;
  return image;
}

}  // namespace crosswise::quaternion::inline CROSSWISE_TARGET

// The first step of a (2, 2)-chain, from a product of two curves to a Kummer surface.
// After Dartois et al. 2024. Constant-time, but for whether it fails.
#pragma once

#include "../ec/edwards.hpp"
#include "theta.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Theta coordinates on one curve, for points U and V of order 4: U is (1 : 0) and V is (1 : 1), so
// that adding 2U changes a sign and adding 2V swaps the two.
template <class F>
class theta_line {
 public:
  // From the points of order 8 above them.
  theta_line(const curve::montgomery<F>& e, const edwards_point<F>& p, const edwards_point<F>& q) {
    const curve::x_point<F> u = curve::doubled(e, x_of(p));
    const curve::x_point<F> v = curve::doubled(e, x_of(q));
    const curve::x_point<F> twice_u = curve::doubled(e, u);
    const curve::x_point<F> twice_v = curve::doubled(e, v);
    is_basis = reveal(curve::has_order(e, twice_u, 1) & curve::has_order(e, twice_v, 1) &
                      !curve::same_x(twice_u, twice_v));
    // U + 2V is the other point that adding 2U leaves in place, and is (0 : 1).
    const auto& [r, s] = twice_v;
    const curve::x_point<F> opposite =
        select_point<F>(is_zero(r), {u.z, u.x}, {r * u.x - s * u.z, s * u.x - r * u.z});
    const F first_scale = gap(u, v);
    const F second_scale = gap(opposite, v);
    first_zero_ = {opposite.x * first_scale, opposite.z * first_scale};
    second_zero_ = {u.x * second_scale, u.z * second_scale};
  }

  curve::x_point<F> operator()(const curve::x_point<F>& point) const {
    return {gap(first_zero_, point), gap(second_zero_, point)};
  }

  bool is_basis;

 private:
  static F gap(const curve::x_point<F>& p, const curve::x_point<F>& q) {
    return p.x * q.z - p.z * q.x;
  }

  curve::x_point<F> first_zero_ = {};
  curve::x_point<F> second_zero_ = {};
};

// For the kernel that four times p and q span, where each is a point on both curves. The codomain's
// dual null point ends in a zero.
template <class F>
class gluing {
 public:
  gluing(const curve::full_basis<F>& first, const curve::full_basis<F>& second,
         const edwards_pair<F>& p, const edwards_pair<F>& q)
      : lines_{theta_line<F>(first.e, p[0], q[0]), theta_line<F>(second.e, p[1], q[1])} {
    const theta_point<F> of_p = squares_of(x_of(p[0]), x_of(p[1]));
    const theta_point<F> of_q = squares_of(x_of(q[0]), x_of(q[1]));
    is_isotropic = reveal(is_zero(of_p[3]) & is_zero(of_q[3]));
    null = {of_p[0] * of_q[0], of_p[1] * of_q[0], of_p[0] * of_q[2], 0};
    inverse_null_ = {of_p[1] * of_q[2], null[2], null[1], 0};
    // The image of p is (x, x, y, y).
    const F y = of_p[2] * of_q[0];
    inverse_image_ = {y, y, null[2], null[2]};
    is_degenerate = reveal(is_zero(null[0] * inverse_null_[0] * y));
    for (size_t i = 0; i < 2; ++i) {
      shifts_[i] = extended_of(p[i]);
      shifts_[i][3] *= (i == 0 ? first : second).d;
    }
  }

  [[nodiscard]] bool has_bases() const { return lines_[0].is_basis && lines_[1].is_basis; }

  // In dual coordinates, for a point of order 16 or more on both curves. The zero in the null point
  // would lose a coordinate, so this goes by way of R + p and R - p, whose product has the
  // transform image(R) image(p).
  [[nodiscard]] theta_point<F> image(const edwards_pair<F>& point) const {
    curve::x_point<F> sums[2] = {};
    curve::x_point<F> differences[2] = {};
    for (size_t i = 0; i < 2; ++i) {
      const auto [xx, yy, zz, tt] = scaled(extended_of(point[i]), shifts_[i]);
      // y(R +- p) = (yy +- xx) / (zz -+ d tt), and x is (1 + y) / (1 - y).
      const F upper = zz + yy;
      const F lower = zz - yy;
      const F odd_upper = xx - tt;
      const F odd_lower = xx + tt;
      sums[i] = {upper + odd_upper, lower - odd_lower};
      differences[i] = {upper - odd_upper, lower + odd_lower};
    }
    const theta_point<F> product =
        scaled(coordinates(sums[0], sums[1]), coordinates(differences[0], differences[1]));
    return scaled(hadamard(product), inverse_image_);
  }

  // The same for a point that is infinity on one curve, whose image ends in a zero too.
  [[nodiscard]] theta_point<F> image(const curve::x_point<F>& first,
                                     const curve::x_point<F>& second) const {
    return scaled(squares_of(first, second), inverse_null_);
  }

  theta_point<F> null;
  bool is_isotropic;
  bool is_degenerate;

 private:
  // (x, y, z, x y / z), all times z.
  static theta_point<F> extended_of(const edwards_point<F>& p) {
    return {p.x * p.z, p.y * p.z, square(p.z), p.x * p.y};
  }

  // The combinations of the product's coordinates on which the whole kernel acts by signs.
  [[nodiscard]] theta_point<F> coordinates(const curve::x_point<F>& first,
                                           const curve::x_point<F>& second) const {
    const auto [a, b] = lines_[0](first);
    const auto [c, d] = lines_[1](second);
    const auto [ac, ad, bc, bd] = std::array{a * c, a * d, b * c, b * d};
    return {ac + bd, ad + bc, ac - bd, ad - bc};
  }

  [[nodiscard]] theta_point<F> squares_of(const curve::x_point<F>& first,
                                          const curve::x_point<F>& second) const {
    return hadamard(squared(coordinates(first, second)));
  }

  theta_line<F> lines_[2];
  theta_point<F> inverse_null_;
  theta_point<F> inverse_image_;
  theta_point<F> shifts_[2];
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

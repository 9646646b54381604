// The end of a chain of surfaces: from theta coordinates to a product of two curves, after Dartois
// et al. 2024. Constant-time, but for whether it fails.
#pragma once

#include <span>

#include "theta.hpp"

namespace crosswise::curve {

enum class product_fault {
  none,
  wrong_order,    // on one curve the points are no basis of the torsion
  not_isotropic,  // the Weil pairing is not trivial on the kernel
  degenerate,     // the chain meets a product, or a surface next to one, before its end
  no_split,       // the codomain is no product, or the points above the kernel are not Kani's
  bad_point,      // a point to push is infinity on neither curve
};

// A point on each of two curves.
template <field F>
struct x_couple {
  x_point<F> first;
  x_point<F> second;
};

// The codomain's curves, as theta null points (a : b).
template <field F>
struct product_result {
  product_fault fault;
  x_couple<F> nulls = {};
};

}  // namespace crosswise::curve

namespace crosswise::curve::inline CROSSWISE_TARGET {

// The model on which product_isogeny gives its images: A = 2 (a^4 + b^4) / (b^4 - a^4).
template <field F>
[[nodiscard]] montgomery<F> with_theta_null(const x_point<F>& null) {
  const F b = square(square(null.z));
  return {b, b - square(square(null.x))};
}

}  // namespace crosswise::curve::inline CROSSWISE_TARGET

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The points may be half-way, in theta coordinates. Each becomes (0 : 0), which is no point.
template <class F>
curve::product_result<F> refusal(curve::product_fault fault, std::span<curve::x_couple<F>> points) {
  for (curve::x_couple<F>& point : points) point = {};
  return {fault};
}

// On their way, the couples hold theta points.
template <class F>
curve::x_couple<F> as_couple(const theta_point<F>& p) {
  return {{p[0], p[1]}, {p[2], p[3]}};
}

template <class F>
theta_point<F> as_theta(const curve::x_couple<F>& p) {
  return {p.first.x, p.first.z, p.second.x, p.second.z};
}

// For Kani's kernels these sums are (a : b) times (c : d), as (ac, ad, bc, bd).
template <class F>
theta_point<F> as_product(const theta_point<F>& p) {
  return {p[0] + p[2], p[1] + p[3], p[1] - p[3], p[0] - p[2]};
}

template <class F>
curve::x_couple<F> factors_of(const theta_point<F>& p) {
  const auto starts_at_zero = is_zero(p[0]);
  return {select_point<F>(starts_at_zero & is_zero(p[2]), {p[1], p[3]}, {p[0], p[2]}),
          select_point<F>(starts_at_zero & is_zero(p[1]), {p[2], p[3]}, {p[0], p[1]})};
}

// The curves of the surface with this dual null point. The points go to their x-coordinates.
template <class F>
CROSSWISE_INLINE curve::product_result<F> split_surface(const theta_point<F>& dual_null,
                                                        std::span<curve::x_couple<F>> points) {
  const theta_point<F> product = as_product(dual_null);
  const curve::x_couple<F> nulls = factors_of(product);
  const auto is_curve = [](const curve::x_point<F>& null) {
    return !curve::is_singular(curve::with_theta_null(null));
  };
  if (!reveal(ct_equal(product[0] * product[3], product[1] * product[2]) & is_curve(nulls.first) &
              is_curve(nulls.second))) {
    return refusal(curve::product_fault::no_split, points);
  }
  const auto to_x = [](const curve::x_point<F>& null, const curve::x_point<F>& theta) {
    const F left = null.x * theta.z;
    const F right = null.z * theta.x;
    return curve::x_point<F>{left + right, left - right};
  };
  for (curve::x_couple<F>& point : points) {
    const curve::x_couple<F> thetas = factors_of(as_product(as_theta(point)));
    point = {to_x(nulls.first, thetas.first), to_x(nulls.second, thetas.second)};
  }
  return {curve::product_fault::none, nulls};
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

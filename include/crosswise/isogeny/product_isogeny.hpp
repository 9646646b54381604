// Isogenies of degree (2^n, 2^n) between products of two curves: a gluing, steps between Kummer
// surfaces, and a splitting, after Dartois et al. 2024. Constant-time, but for whether and where it
// fails.
#pragma once

#include "gluing.hpp"
#include "splitting.hpp"
#include "walk.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The models of chain_walk in dimension two: this for the theta steps, and one for the gluing.
template <class F, size_t Longest>
class surface_chain {
  using fault = curve::product_fault;
  using generators = std::array<theta_point<F>, 2>;

 public:
  // While the walk lasts, each of these holds a theta point. The first few move into lanes.
  explicit surface_chain(std::span<curve::x_couple<F>> points)
      : points_(points), in_lanes_(min_of(points.size(), most_in_lanes)) {}

  curve::product_result<F> run(const curve::full_basis<F>& first,
                               const curve::full_basis<F>& second, size_t length) {
    chain_walk<plan.most_kept> walk(length);
    const bool is_whole = glue(walk, first, second) && walk.take(*this, length - 1);
    return is_whole ? split() : refusal(fault_, points_);
  }

  static constexpr size_t first_part(size_t, size_t steps) { return plan.first_part[steps]; }

  CROSSWISE_NOINLINE void descend(size_t level, std::span<const size_t> steps) {
    constexpr auto find_inner = [](auto& r, const auto& null) {
      r = reciprocals(hadamard(squared(null)));
    };
    working_factor<theta_point<F>> inner{};
    evaluate(find_inner, inner, null_);
    if constexpr (!takes_lanes<F>) {
      if (steps[0] >= fewest_affine_steps) {
        const F both = inverse(inner[0] * outer_[0]);
        return descend_by(level, steps, affine_factor(inner, both * outer_[0]),
                          affine_factor(outer_, both * inner[0]));
      }
    }
    descend_by(level, steps, inner, outer_);
  }

  CROSSWISE_NOINLINE bool step(size_t level, bool needs_surface) {
    constexpr auto find_step = [](auto& inverse_null, auto& kernel) {
      for (auto& p : kernel) p = dual_squares(p);
      inverse_null = codomain_inverse_null(kernel[0], kernel[1]);
    };
    constexpr auto find_defect = [](auto& r, const auto& kernel, const auto& inverse_null) {
      r[0] = isotropy_defect(kernel[0], inverse_null);
    };
    constexpr auto find_null = [](auto& r, const auto& kernel) {
      r = codomain_null(kernel[0], kernel[1]);
    };
    constexpr auto push = [](auto& both, const auto& inverse_null) {
      for (auto& p : both) push_theta(p, inverse_null);
    };
    if (!std::exchange(is_dual_, true)) turn_dual(level);
    evaluate(find_step, outer_, kept_[level]);
    // A zero shows a surface that is, or is next to, a product of curves.
    if (has_zero(outer_)) return fail(fault::degenerate);
    // In the last step only the kernel itself is isotropic, as the step before has shown.
    if (level != 0) {
      working<std::array<F, 1>> defect{};
      evaluate(find_defect, defect, kept_[level], outer_);
      if (!has_zero(defect)) return fail(fault::not_isotropic);
    }
    if (needs_surface) evaluate(find_null, null_, kept_[level]);
    for (size_t i = 0; i < level; ++i) evaluate(push, kept_[i], outer_);
    if constexpr (takes_lanes<F>) {
      constexpr auto push_one = [](auto& p, const auto& inverse_null) {
        push_theta(p, inverse_null);
      };
      for (size_t i = 0; i < in_lanes_; ++i) evaluate(push_one, carried_[i], outer_);
    }
    if (points_.size() > in_lanes_) push_points(plain_form(outer_));
    return true;
  }

 private:
  // A doubling takes 8 products and 8 squares, and an image half of each.
  static constexpr strategy<Longest> plan{15, 8};
  static constexpr size_t most_in_lanes = takes_lanes<F> ? 3 : 0;  // a basis

  struct on_product {
    static constexpr size_t first_part(size_t, size_t steps) {
      return plan.first_part[steps] < fewest_glued_steps ? 1 : plan.first_part[steps];
    }
    static constexpr size_t levels(size_t steps) {
      return steps == 1 ? 1 : 1 + levels(first_part(0, steps));
    }

    void descend(size_t level, std::span<const size_t> steps) {
      for (size_t i = 1; i < steps.size(); ++i) {
        for (edwards_pair<F>& generator : kept[level + i] = kept[level + i - 1])
          double_both(generator, steps[i - 1] - steps[i]);
      }
    }

    bool step(size_t level, bool) {
      const gluing<F> map(first, second, kept[level][0], kept[level][1]);
      if (!map.has_bases()) return chain.fail(fault::wrong_order);
      if (!map.is_isotropic) return chain.fail(fault::not_isotropic);
      if (map.is_degenerate) return chain.fail(fault::degenerate);
      // Doubling cannot work in the gluing's dual coordinates, with their zero.
      for (size_t i = 0; i < level; ++i) {
        chain.kept_[i] = working_form(
            generators{hadamard(map.image(kept[i][0])), hadamard(map.image(kept[i][1]))});
      }
      for (curve::x_couple<F>& point : chain.points_) {
        if (!reveal(is_zero(point.first.z) | is_zero(point.second.z)))
          return chain.fail(fault::bad_point);
        point = as_couple(map.image(point.first, point.second));
      }
      for (size_t i = 0; i < chain.in_lanes_; ++i)
        chain.carried_[i] = working_form(as_theta(chain.points_[i]));
      chain.null_ = working_form(hadamard(map.null));
      evaluate([](auto& r, const auto& null) { r = reciprocals(null); }, chain.outer_, chain.null_);
      return true;
    }

    surface_chain& chain;
    const curve::full_basis<F>& first;
    const curve::full_basis<F>& second;
    std::array<edwards_pair<F>, 2> kept[levels(Longest)] = {};
  };

  template <class Walk>
  CROSSWISE_NOINLINE bool glue(Walk& walk, const curve::full_basis<F>& first,
                               const curve::full_basis<F>& second) {
    on_product model{*this, first, second};
    model.kept[0][0] = {first.p, second.p};
    model.kept[0][1] = {first.q, second.q};
    return walk.take(model, 1);
  }

  bool fail(fault found) { return fault_ = found, false; }

  // `scale` is 1 / p[0].
  static std::array<F, 3> affine_factor(const theta_point<F>& p, const F& scale) {
    return {p[1] * scale, p[2] * scale, p[3] * scale};
  }

  template <class Factor>
  void descend_by(size_t level, std::span<const size_t> steps, const Factor& inner,
                  const Factor& outer) {
    constexpr auto doubling = [](auto& both, const auto& by_inner, const auto& by_outer) {
      for (auto& p : both) double_theta(p, by_inner, by_outer);
    };
    for (size_t i = 1; i < steps.size(); ++i) {
      kept_[level + i] = kept_[level + i - 1];
      iterate(steps[i - 1] - steps[i], doubling, kept_[level + i], inner, outer);
    }
  }

  CROSSWISE_NOINLINE void turn_dual(size_t level) {
    constexpr auto transform = [](auto& both) {
      for (auto& p : both) p = hadamard(p);
    };
    for (size_t i = 0; i <= level; ++i) evaluate(transform, kept_[i]);
  }

  CROSSWISE_NOINLINE void push_points(const theta_point<F>& inverse_null) {
    for (curve::x_couple<F>& point : points_.subspan(in_lanes_)) {
      theta_point<F> p = as_theta(point);
      push_theta(p, inverse_null);
      point = as_couple(p);
    }
  }

  CROSSWISE_NOINLINE curve::product_result<F> split() {
    for (size_t i = 0; i < in_lanes_; ++i) points_[i] = as_couple(plain_form(carried_[i]));
    return split_surface(plain_form(null_), points_);
  }

  working<generators> kept_[plan.most_kept] = {};
  working<theta_point<F>> null_{};
  working_factor<theta_point<F>> outer_{};  // 1 / null_
  fault fault_ = fault::none;
  std::span<curve::x_couple<F>> points_;
  size_t in_lanes_;
  std::array<working<theta_point<F>>, most_in_lanes> carried_{};
  bool is_dual_ = false;
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::curve::inline CROSSWISE_TARGET {

// The isogeny whose kernel 4 (P1, P2) and 4 (Q1, Q2) span, for bases of order 2^(length + 2) and a
// length from 2 to Longest. The bases must be, as in Kani's lemma (Kani 1997), the images of one
// basis under isogenies whose odd degrees add up to 2^length. The codomain's first curve is then
// the source of those. Each of the points is infinity on one curve, and is replaced by its image.
// After any fault all their coordinates are zero.
template <std::size_t Longest = 0, class F>
[[nodiscard]] CROSSWISE_NOINLINE product_result<F> product_isogeny(
    const full_basis<F>& first, const full_basis<F>& second, std::size_t length,
    std::span<std::type_identity_t<x_couple<F>>> points = {}) {
  constexpr std::size_t longest = Longest != 0 ? Longest : F::modulus.bits;
  if (length < 2 || length > longest) return detail::refusal(product_fault::wrong_order, points);
  return detail::surface_chain<F, longest>(points).run(first, second, length);
}

}  // namespace crosswise::curve::inline CROSSWISE_TARGET

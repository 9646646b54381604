// Isogenies of degree 2^n between Montgomery curves, as chains of steps of degree 4, and a last one
// of degree 2 if n is odd. Each step leaves the kernel of its dual above (0, 0).
#pragma once

#include <span>

#include "montgomery.hpp"
#include "strategy.hpp"

namespace crosswise::curve::inline CROSSWISE_TARGET {

template <field F>
struct chain_result {
  montgomery<F> codomain;
  x_point<F> rest;          // the generator's image, if it had a surplus
  x_point<F> first_kernel;  // the kernel's point of order 2
  typename F::condition valid;
};

}  // namespace crosswise::curve::inline CROSSWISE_TARGET

namespace crosswise::detail::inline CROSSWISE_TARGET {

// For a kernel of order 2 other than (0, 0).
template <class F>
class two_isogeny {
 public:
  explicit two_isogeny(const curve::x_point<F>& generator)
      : sum_(generator.x + generator.z), difference_(generator.x - generator.z), z_(generator.z) {}

  [[nodiscard]] curve::montgomery<F> codomain() const {
    return {-(sum_ * difference_), square(z_)};
  }

  void push(curve::x_point<F>& point) const {
    const F left = (point.x - point.z) * sum_;
    const F right = (point.x + point.z) * difference_;
    point = {point.x * (left + right), point.z * (left - right)};
  }

 private:
  F sum_;
  F difference_;
  F z_;
};

// For a kernel of order 4 that does not lie above (0, 0).
template <class F>
class four_isogeny {
 public:
  explicit four_isogeny(const curve::x_point<F>& generator)
      : sum_(generator.x + generator.z),
        difference_(generator.x - generator.z),
        four_zz_(square(generator.z + generator.z)) {}

  // (z^4 - x^4 : z^4), times 16.
  [[nodiscard]] curve::montgomery<F> codomain() const {
    const F c24 = square(four_zz_);
    return {c24 - square(square(sum_ + difference_)), c24};
  }

  void push(curve::x_point<F>& point) const {
    const F sum = point.x + point.z;
    const F difference = point.x - point.z;
    const F left = sum * difference_;
    const F right = difference * sum_;
    const F both = sum * difference;
    const F upper = square(left + right);
    const F lower = square(left - right);
    const F shared = both * four_zz_;
    set_product(point.x, shared + upper, upper);
    set_product(point.z, shared - lower, lower);
  }

 private:
  F sum_;
  F difference_;
  F four_zz_;
};

// The step for any kernel of order 4. One above (0, 0) has x = 1 or x = -1, and the second case is
// the first on the curve with -A.
template <class F>
class any_four_isogeny {
 public:
  any_four_isogeny(const curve::montgomery<F>& e, const curve::x_point<F>& generator)
      : usual_(generator),
        mirrored_(is_zero(generator.x + generator.z)),
        above_origin_(mirrored_ | ct_equal(generator.x, generator.z)),
        a24_(select(mirrored_, e.c24 - e.a24, e.a24)),
        c24_(e.c24) {}

  [[nodiscard]] curve::montgomery<F> codomain() const {
    const curve::montgomery<F> usual = usual_.codomain();
    return {select(above_origin_, c24_, usual.a24), select(above_origin_, c24_ - a24_, usual.c24)};
  }

  void push(curve::x_point<F>& point) const {
    const F x = select(mirrored_, -point.x, point.x);
    const F upper = square(x + point.z);
    const F lower = square(x - point.z);
    const F gap = upper - lower;
    usual_.push(point);
    point = select_point(above_origin_,
                         {(gap * a24_ + lower * c24_) * upper, gap * (a24_ - c24_) * lower}, point);
  }

 private:
  four_isogeny<F> usual_;
  typename F::condition mirrored_;
  typename F::condition above_origin_;
  F a24_;
  F c24_;
};

template <class F>
class isogeny_walk {
 public:
  static constexpr size_t longest = F::modulus.bits;

  isogeny_walk(const curve::montgomery<F>& e, const curve::x_point<F>& generator, size_t length,
               size_t surplus, std::span<curve::x_point<F>> points)
      : e_(e), left_(length), surplus_(surplus), points_(points) {
    kept_[0] = {generator, length + surplus, ceil_div(length, 2) + (surplus != 0 ? 1 : 0)};
  }

  curve::chain_result<F> run() {
    auto valid = !curve::is_singular(e_);
    curve::x_point<F> first_kernel{1, 0};
    if (left_ != 0) {
      const curve::x_point<F>& generator = descend();
      first_kernel = curve::doubled(e_, generator, left_ == 1 ? 0 : 1);
      valid = valid & curve::has_order(e_, first_kernel, 1);
      const auto is_origin = is_zero(first_kernel.x);
      if (left_ == 1) {
        valid = valid & !is_origin;
      } else if (holds_anywhere(is_origin)) {
        take(any_four_isogeny<F>(e_, generator), 2);
      }
    } else {
      valid = valid & curve::has_order(e_, kept_[0].point, surplus_);
    }
    // The first step's check vouches for all the others.
    if (holds_anywhere(valid)) {
      while (left_ >= 2) take(four_isogeny<F>(descend()), 2);
      if (left_ == 1) take(two_isogeny<F>(descend()), 1);
    }
    return {e_, kept_[0].point, first_kernel, valid};
  }

 private:
  // Two doublings take 8 products and 4 squares, and an image 6 and 2.
  static constexpr strategy<longest / 2 + 2> plan{115, 80};

  // From about this many doublings, an inverse costs less than the products that it saves.
  static constexpr size_t affine_from =
      std::is_same_v<typename F::condition, choice> ? 56 : ~size_t{0};

  struct generator_state {
    curve::x_point<F> point;
    size_t order_bits;
    size_t steps;  // a surplus counts as one
  };

  // The next step's generator.
  const curve::x_point<F>& descend() {
    if (kept_[top_].order_bits >= affine_from) e_ = curve::affine(e_);
    for (; kept_[top_].steps > 1; ++top_) {
      const generator_state& from = kept_[top_];
      // A long surplus is shed once, and not on every return to the first generator.
      const size_t steps = top_ == 0 && surplus_ > 2 ? from.steps - 1 : plan.first_part[from.steps];
      generator_state& to = kept_[top_ + 1] = {from.point, min_of(2 * steps, left_), steps};
      double_in_place(e_, to.point, from.order_bits - to.order_bits);
    }
    return kept_[top_].point;
  }

  template <class Step>
  void take(const Step& step, size_t bits) {
    for (size_t i = 0; i < top_; ++i) {
      step.push(kept_[i].point);
      kept_[i].order_bits -= bits;
      --kept_[i].steps;
    }
    for (curve::x_point<F>& point : points_) step.push(point);
    left_ -= bits;
    top_ -= top_ != 0 ? 1 : 0;
    // Only doubling needs the curve.
    if (left_ == 0 || kept_[top_].steps > 1) e_ = step.codomain();
  }

  curve::montgomery<F> e_;
  size_t left_;
  size_t surplus_;
  std::span<curve::x_point<F>> points_;
  generator_state kept_[plan.most_kept + 1];
  size_t top_ = 0;
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::curve::inline CROSSWISE_TARGET {

// The isogeny of degree 2^length whose kernel 2^surplus times the generator spans. The points are
// replaced by their images. It is not valid, and the rest then means nothing, if the curve is
// singular, if the generator's order is not 2^(length + surplus), or if the whole kernel is (0, 0),
// which would take a square root.
template <field F>
[[nodiscard]] chain_result<F> isogeny_chain(
    const montgomery<F>& e, const x_point<F>& generator, std::size_t length,
    std::size_t surplus = 0, std::span<std::type_identity_t<x_point<F>>> points = {}) {
  using walk = detail::isogeny_walk<F>;
  if (length > walk::longest || surplus > walk::longest - length)
    return {e, generator, generator, {}};
  return walk(e, generator, length, surplus, points).run();
}

}  // namespace crosswise::curve::inline CROSSWISE_TARGET

// Doubling and differential addition on x-coordinates: Montgomery 1987, page 261. Constant-time.
#pragma once

#include "../field/lanes/formula.hpp"
#include "x_point.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// A curve whose c24 is 1. The formulas take any type with such members; a point without a z has 1.
template <class F>
struct affine_curve {
  F a24;
};

template <class F>
using x_pair = std::array<curve::x_point<F>, 2>;

template <class F, class Condition>
constexpr curve::x_point<F> select_point(const Condition& condition,
                                         const curve::x_point<F>& if_true,
                                         const curve::x_point<F>& if_false) {
  return {select(condition, if_true.x, if_false.x), select(condition, if_true.z, if_false.z)};
}

// Twice the point for which these are (x + z)^2 and (x - z)^2.
template <class Curve, class F, class Square>
CROSSWISE_INLINE constexpr void set_double(const Curve& e, curve::x_point<F>& r,
                                           const Square& upper, const Square& lower) {
  const auto gap = upper - lower;
  const auto finish = [&](const Square& scaled) CROSSWISE_LAMBDA {
    set_product(r.x, scaled, upper);
    set_product(r.z, add_multiple(scaled, gap, e.a24), gap);
  };
  if constexpr (requires { e.c24; }) {
    if (!e.is_affine) return finish(lower * e.c24);
  }
  finish(lower);
}

template <class Curve, class F>
constexpr void double_point(const Curve& e, curve::x_point<F>& p) {
  const auto upper = square(p.x + p.z);
  set_double(e, p, upper, square(p.x - p.z));
}

inline constexpr inlined x_doubling{[](auto& p, const auto& e) { double_point(e, p); }};

// (P, Q) becomes (2P, P + Q), given P - Q, which is neither infinity nor (0, 0). If a condition is
// given, then where it holds Q is doubled in place of P. Round 2 of SQIsign depends on the very
// coordinates that this gives, and not just on their ratio.
template <class Curve, class F, class Difference, class... Condition>
CROSSWISE_INLINE constexpr void ladder_step(const Curve& e, curve::x_point<F>& p,
                                            curve::x_point<F>& q, const Difference& apart,
                                            const Condition&... doubles_q) {
  const auto of_p = sum_and_difference(p.x, p.z);
  const auto of_q = sum_and_difference(q.x, q.z);
  const auto chosen_square = [&](const auto& for_q, const auto& for_p) CROSSWISE_LAMBDA {
    if constexpr (sizeof...(Condition) == 0) {
      return square(for_p);
    } else {
      return square(select(doubles_q..., for_q, for_p));
    }
  };
  // In this order, neighbours fill each other's waits.
  const auto left = of_q.sum * of_p.difference;
  const auto right = of_q.difference * of_p.sum;
  const auto upper = chosen_square(of_q.sum, of_p.sum);
  const auto joined = sum_and_difference(left, right);
  const auto& both = joined.sum;
  const auto lower = chosen_square(of_q.difference, of_p.difference);
  const auto cross = square(joined.difference);
  if constexpr (requires { apart.z; }) {
    set_product(q.x, square(both), apart.z);
  } else {
    overwrite(q.x, [&]() CROSSWISE_LAMBDA { return square(both); });
  }
  set_product(q.z, cross, apart.x);
  set_double(e, p, upper, lower);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

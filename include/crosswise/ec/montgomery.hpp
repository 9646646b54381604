// Arithmetic on the x-coordinates of a curve y^2 = x^3 + A x^2 + x, over any field. Scalars are
// public here. ladder.hpp has the multiplication for secret ones.
#pragma once

#include "../field/prime/powers.hpp"
#include "x_formulas.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Reveals whether a choice holds, or whether it does in any lane.
template <class Condition>
bool holds_anywhere(const Condition& condition) {
  if constexpr (std::is_same_v<Condition, choice>) {
    return reveal(condition);
  } else {
    return static_cast<bool>(any(condition));
  }
}

// One copy for all the ladders on plain values.
template <class Curve, class F>
constexpr void shared_ladder_step(const Curve& e, curve::x_point<F>& p, curve::x_point<F>& q,
                                  const curve::x_point<F>& apart) {
  ladder_step(e, p, q, apart);
}

template <class F>
curve::x_point<F> multiple_of(const curve::montgomery<F>& e, const curve::x_point<F>& point,
                              exponent_span k) {
  k = without_leading_zeros(k);
  curve::x_point<F> pair[2] = {{1, 0}, point};
  // Infinity and (0, 0) cannot be a difference, but their multiples need no ladder.
  const curve::x_point<F> short_cut = pair[k.size != 0 ? k.limbs[0] & 1 : 0];
  for (size_t i = significant_bits(k.limbs, k.size); i-- != 0;) {
    const limb bit = window_at(k, i, 1);
    shared_ladder_step(e, pair[bit], pair[1 - bit], point);
  }
  return select_point(is_zero(point.x * point.z), short_cut, pair[0]);
}

// P + k Q. bit_of(i) gives bit i of k, as a bool or for each lane. The curve is in its working
// form. The right-to-left ladder of Faz-Hernández et al. 2018; Jao et al. 2019, Algorithm 8.
template <class F, class Curve, class BitOf>
curve::x_point<F> three_point_ladder(const Curve& e, const curve::x_basis<F>& basis, size_t bits,
                                     BitOf bit_of) {
  // The first point is doubled, and added to the second: P for a 1, and P - Q for a 0.
  constexpr inlined step{
      [](auto& at, const auto& on) { shared_ladder_step(on, at[0], at[1], at[2]); }};
  constexpr auto exchange = [](auto& at) { std::swap(at[1], at[2]); };
  auto points = working_form(std::array{basis.q, basis.difference, basis.p});
  decltype(bit_of(0)) swapped{};
  const auto turn_to = [&](const decltype(swapped)& bit) {
    if constexpr (std::is_same_v<decltype(swapped), bool>) {
      if (bit != swapped) evaluate(exchange, points);
    } else {
      swap_if(bit ^ swapped, points[1].x, points[2].x);
      swap_if(bit ^ swapped, points[1].z, points[2].z);
    }
    swapped = bit;
  };
  for (size_t i = 0; i < bits; ++i) {
    turn_to(bit_of(i));
    evaluate(step, points, e);
  }
  turn_to({});
  return plain_form(points)[2];
}

// With m = a24 (a24 - c24), A^2 - 4 is 16 m / c24^2.
template <class F>
curve::x_point<F> j_fraction(const curve::montgomery<F>& e) {
  const F m = e.a24 * (e.a24 - e.c24);
  const F c = square(e.c24);
  const F base = m * F(16) + c;
  return {square(base) * base * F(16), square(c) * m};
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::curve::inline CROSSWISE_TARGET {

template <field F>
[[nodiscard]] montgomery<F> with_coefficient(const F& a) {
  return {halve(halve(a + 2)), 1, true};
}

// The same curve with c24 = 1, for the price of an inverse.
template <field F>
[[nodiscard]] montgomery<F> affine(const montgomery<F>& e) {
  return e.is_affine ? e : montgomery<F>{e.a24 / e.c24, 1, true};
}

// A.
template <field F>
[[nodiscard]] F coefficient(const montgomery<F>& e) {
  const F quarter = affine(e).a24;
  const F half = quarter + quarter;
  return half + half - 2;
}

template <class F>
[[nodiscard]] typename F::condition is_singular(const montgomery<F>& e) {
  return is_zero(e.a24 * (e.a24 - e.c24) * e.c24);
}

template <field F>
[[nodiscard]] F j_invariant(const montgomery<F>& e) {
  const x_point<F> j = detail::j_fraction(e);
  return j.x / j.z;
}

// (0 : 0) is no point, and equals none.
template <class F>
[[nodiscard]] typename F::condition same_x(const x_point<F>& p, const x_point<F>& q) {
  const auto is_void = [](const x_point<F>& r) { return is_zero(r.x) & is_zero(r.z); };
  return ct_equal(p.x * q.z, p.z * q.x) & !(is_void(p) | is_void(q));
}

template <field F>
[[nodiscard]] typename F::condition same_j_invariant(const montgomery<F>& e,
                                                     const montgomery<F>& other) {
  return same_x(detail::j_fraction(e), detail::j_fraction(other));
}

// 2^times P.
template <class F>
[[nodiscard]] x_point<F> doubled(const montgomery<F>& e, x_point<F> point, std::size_t times = 1) {
  detail::iterate(times, detail::x_doubling, point, e);
  return point;
}

// k P, for k >= 0.
template <field F, detail::any_integer K>
[[nodiscard]] x_point<F> multiple(const montgomery<F>& e, const x_point<F>& point, const K& k) {
  return detail::with_exponent(k, [&](detail::exponent_span limbs, std::size_t) {
    return detail::multiple_of(e, point, limbs);
  });
}

// P + k Q by the three-point ladder, for k >= 0. P and P - Q must have an order above 2, which no
// multiple of Q can cancel.
template <field F, detail::any_integer K>
[[nodiscard]] x_point<F> combination(const montgomery<F>& e, const x_basis<F>& basis, const K& k) {
  return detail::with_exponent(k, [&](detail::exponent_span limbs, std::size_t) {
    limbs = detail::without_leading_zeros(limbs);
    const std::size_t bits = detail::significant_bits(limbs.limbs, limbs.size);
    const auto bit_of = [&](std::size_t i) { return window_at(limbs, i, 1) != 0; };
    if constexpr (detail::takes_lanes<F>) {
      // A product by c24 would take each step a fourth vector product.
      return three_point_ladder(pack(detail::affine_curve<F>{affine(e).a24}), basis, bits, bit_of);
    } else {
      return detail::three_point_ladder(e, basis, bits, bit_of);
    }
  });
}

// Whether the order is exactly 2^exponent.
template <class F>
[[nodiscard]] typename F::condition has_order(const montgomery<F>& e, const x_point<F>& point,
                                              std::size_t exponent) {
  if (exponent == 0) return is_zero(point.z) & !is_zero(point.x);
  const x_point<F> last = doubled(e, point, exponent - 1);
  return is_zero(doubled(e, last).z) & !is_zero(last.z);
}

}  // namespace crosswise::curve::inline CROSSWISE_TARGET

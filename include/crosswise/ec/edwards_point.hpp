// Points with both coordinates, on the form -x^2 + y^2 = 1 + d x^2 y^2 of a Montgomery curve whose
// 4-torsion is rational. The formulas are those of Hisil et al. 2008. Constant-time.
//
// Some points of order 2 and 4 lie at infinity in this form. A sum or difference that is one of
// them gives a result that is no point, which a chain refuses.
#pragma once

#include "x_formulas.hpp"

namespace crosswise::detail {

// A full_basis holds two, so this too is one type under all flags.
template <class F>
struct edwards_point {
  F x;
  F y;
  F z;
};

template <class F>
using edwards_pair = std::array<edwards_point<F>, 2>;

}  // namespace crosswise::detail

namespace crosswise::detail::inline CROSSWISE_TARGET {

// x = e / g and y = h / f, as a sum or a doubling leaves them.
template <class F>
struct edwards_fractions {
  F e;
  F f;
  F g;
  F h;

  [[nodiscard]] constexpr edwards_point<F> joined() const { return {e * f, g * h, f * g}; }
};

template <class F>
edwards_fractions<F> as_fractions(const edwards_point<F>& p) {
  return {p.x, p.z, p.z, p.y};
}

template <class F>
curve::x_point<F> x_of(const edwards_point<F>& p) {
  return {p.z + p.y, p.z - p.y};
}

// Hisil et al. 2008, section 3.3.
template <class F>
constexpr edwards_fractions<F> twice(const edwards_point<F>& p) {
  const F xx = square(p.x);
  const F yy = square(p.y);
  const F zz = square(p.z);
  const F sum = xx + yy;
  const F difference = xx - yy;
  return {sum - square(p.x + p.y), zz + zz + difference, difference, sum};
}

inline constexpr auto edwards_doubling = [](auto& parts) {
  const auto half = parts.joined();
  overwrite(parts, [&]() CROSSWISE_LAMBDA { return twice(half); });
};

template <class F>
void double_both(edwards_pair<F>& points, size_t times) {
  constexpr auto doubling = [](auto& both) {
    for (auto& p : both) {
      const auto parts = twice(p);
      overwrite(p, [&]() CROSSWISE_LAMBDA { return parts.joined(); });
    }
  };
  iterate(times, doubling, points);
}

// A point that is ready to be added, or subtracted, many times. Hisil et al. 2008, section 3.1.
template <class F>
struct edwards_addend {
  static constexpr edwards_addend of(const edwards_fractions<F>& parts, const F& d) {
    const edwards_point<F> p = parts.joined();
    return {p.y - p.x, p.y + p.x, p.z + p.z, parts.e * parts.h * (d + d)};
  }

  [[nodiscard]] constexpr edwards_fractions<F> added_to(const edwards_fractions<F>& parts,
                                                        bool negated) const {
    const edwards_point<F> p = parts.joined();
    const F lower = (p.y - p.x) * (negated ? sum : difference);
    const F upper = (p.y + p.x) * (negated ? difference : sum);
    const F zz = p.z * z;
    const F tt = parts.e * parts.h * t;
    return {upper - lower, negated ? zz + tt : zz - tt, negated ? zz - tt : zz + tt, upper + lower};
  }

  // For a sign that is secret.
  template <class Condition>
  [[nodiscard]] constexpr edwards_fractions<F> added_or_taken(const edwards_fractions<F>& parts,
                                                              const Condition& negated) const {
    const auto [e, f, g, h] =
        edwards_addend{select(negated, sum, difference), select(negated, difference, sum), z, t}
            .added_to(parts, false);
    return {e, select(negated, g, f), select(negated, f, g), h};
  }

  F difference;
  F sum;
  F z;
  F t;
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

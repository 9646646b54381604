// E0: y^2 = x^3 + x, with SQIsign's basis of its 2-power torsion, and the action on that of its
// endomorphisms i (x, y) = (-x, i y), the Frobenius map j, and (i + j) / 2. All of it is public.
#pragma once

#include <tuple>

#include "pairing.hpp"

namespace crosswise::curve {

template <detail::gaussian_field F>
struct special_curve {
  static constexpr std::size_t exponent = detail::group_exponent<F>::twos;

  full_basis<F> basis;  // of order 2^exponent, with Q above (0, 0)
  torsion_matrix<exponent> i;
  torsion_matrix<exponent> omega;  // (i + j) / 2
};

}  // namespace crosswise::curve

namespace crosswise::detail::inline CROSSWISE_TARGET {

// F(s), where s^2 is no square in F. It holds the halves of the points of order 2^f.
template <class F>
struct quartic_field {
  struct element {
    F low;
    F high;  // times s

    element operator+(const element& b) const { return {low + b.low, high + b.high}; }
    element operator-(const element& b) const { return {low - b.low, high - b.high}; }
  };

  quartic_field() {
    for (int k = 1; has_root(ss); ++k) ss = F(k, 1);
  }

  [[nodiscard]] CROSSWISE_NOINLINE element times(const element& a, const element& b) const {
    return {a.low * b.low + a.high * b.high * ss, a.low * b.high + a.high * b.low};
  }
  [[nodiscard]] element over(const element& a, const element& b) const {
    const element other{b.low, -b.high};
    return times(times(a, other), {inverse(times(b, other).low), 0});
  }
  [[nodiscard]] element root(const F& a) const {
    return has_root(a) ? element{curve::principal_root(a), 0}
                       : element{0, curve::principal_root(a / ss)};
  }
  [[nodiscard]] element frobenius(const element& a) const {
    return {conjugate(a.low), conjugate(a.high) * pow(ss, F::modulus >> 1)};
  }

  F ss = 1;
};

template <class F>
class special_curve_builder {
  using group = group_exponent<F>;
  using point = edwards_point<F>;
  static constexpr auto cofactor = static_cast<unsigned>(group::odd);
  static_assert(group::twos >= 5 && group::odd < 1 << 16,
                "crosswise: E0 needs p = c 2^f - 1, with f >= 5 and c < 2^16");

 public:
  CROSSWISE_NOINLINE curve::special_curve<F> build() const {
    const curve::full_basis<F> basis = find_basis();
    const auto matrix_of = [&](auto map) {
      return curve::coordinates_of<group::twos, F>({e_, 1, map(basis.p), map(basis.q)}, basis);
    };
    return {basis, matrix_of([](const point& p) {
              return point{F(0, 1) * p.x * p.y, square(p.z), p.y * p.z};
            }),
            matrix_of([&](const point& p) { return omega_of(p); })};
  }

 private:
  [[nodiscard]] point from_montgomery(const F& x, const F& y) const {
    return {twist_ * x * (x + 1), (x - 1) * y, (x + 1) * y};
  }

  // The x of the point of order 2 below one of order 2^f.
  [[nodiscard]] F lowest_x(const curve::x_point<F>& p) const {
    const auto [x, z] = curve::doubled(e_, p, group::twos - 1);
    return x / z;
  }

  // The points have x = 1 + m i and the smaller y, and are multiplied by the odd part of their own
  // order. The first two that are independent serve.
  [[nodiscard]] curve::full_basis<F> find_basis() const {
    const auto rank = [](const F& y) { return std::tuple(y.real.value(), y.imag.value()); };
    curve::full_basis<F> found{e_, 1, {}, {}};
    curve::torsion_matrix<16> odd_parts{};
    F below[2];
    for (int m = 1, count = 0; count < 2; ++m) {
      if (m == 1024) fail<std::domain_error>("crosswise: E0 has no basis: is p prime?");
      const F x(1, m);
      if (!is_on_curve(F{}, x)) continue;
      const curve::x_point<F> odd_point = curve::doubled(e_, {x, 1}, group::twos);
      unsigned odd = 1;
      while (odd < cofactor && (cofactor % odd != 0 || curve::multiple(e_, odd_point, odd).z != 0))
        odd += 2;
      const curve::x_point<F> even_point = curve::multiple(e_, {x, 1}, odd);
      below[count] = lowest_x(even_point);
      if (!curve::has_order(e_, even_point, group::twos) || (count == 1 && below[1] == below[0]))
        continue;
      const F y = curve::principal_root((square(x) + 1) * x);
      (count == 0 ? found.p : found.q) = from_montgomery(x, rank(y) < rank(-y) ? y : -y);
      odd_parts[count++ == 0 ? 0 : 3] = odd;
    }
    auto& [a, b, c, d] = odd_parts;
    if (below[0] == 0) {
      odd_parts = {0, a, d, 0};
    } else if (below[1] != 0) {
      b = a;
    }
    return curve::transformed(found, odd_parts);
  }

  // i R + j R for a half R of the point, which is made from the roots of x, x - i and x + i.
  [[nodiscard]] point omega_of(const point& p) const {
    const quartic_field<F> k;
    using element = typename quartic_field<F>::element;
    const F x = (p.z + p.y) / (p.z - p.y);
    const element first = k.root(x);
    const element second = k.root(x - F(0, 1));
    const element third = k.over({twist_ * x * p.z / p.x, 0}, k.times(first, second));
    const element half_x = k.times(first + second, first + third);
    const element half_y = k.times(half_x, second + third);
    const element turned_x = element{} - half_x;
    const element turned_y = k.times(half_y, {F(0, 1), 0});
    const element other_x = k.frobenius(half_x);
    const element slope = k.over(k.frobenius(half_y) - turned_y, other_x - turned_x);
    const element sum_x = k.times(slope, slope) - turned_x - other_x;
    const element sum_y = k.times(slope, turned_x - sum_x) - turned_y;
    CROSSWISE_ASSERT(sum_x.high == 0 && sum_y.high == 0);
    return from_montgomery(sum_x.low, sum_y.low);
  }

  curve::montgomery<F> e_ = curve::with_coefficient(F{});
  F twist_ = curve::principal_root(F{-2});  // scales Edwards's x, so that d is 1
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::curve::inline CROSSWISE_TARGET {

// It is computed on the first call.
template <detail::gaussian_field F>
[[nodiscard]] const special_curve<F>& e0() {
  static const special_curve<F> known = detail::special_curve_builder<F>().build();
  return known;
}

}  // namespace crosswise::curve::inline CROSSWISE_TARGET

// Bases with both coordinates, and matrices that act on them. Only `transformed` is
// variable-time, in its matrix.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "edwards_point.hpp"
#include "models.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The width-5 non-adjacent form: k as a sum of digits[i] 2^i, where a digit is zero or odd, and of
// five in a row one at most is odd. After Hankerson et al. 2004, Algorithm 3.35.
template <size_t Bits>
std::array<std::int8_t, Bits + 1> non_adjacent_form(const uint<Bits>& k) {
  std::array<std::int8_t, Bits + 1> digits{};
  int carry = 0;
  for (size_t i = 0; i <= Bits; ++i) {
    const int window =
        static_cast<int>(bits_at(k.storage, k.limb_count, i) % (1U << signed_window)) + carry;
    if (window % 2 == 0) continue;
    carry = window >> (signed_window - 1);
    digits[i] = static_cast<std::int8_t>(window - (carry << signed_window));
    i += signed_window - 1;
  }
  return digits;
}

// Entry i becomes first + i step, ready to be added.
template <class Table, class F>
void fill_progression(Table& table, const F& d, const edwards_point<F>& first,
                      const edwards_fractions<F>& step) {
  constexpr auto prepare = [](auto& r, const auto& parts, const auto& on_d) {
    r = r.of(parts, on_d);
  };
  constexpr auto add = [](auto& parts, const auto& q) { parts = q.added_to(parts, false); };
  const working<F>& constant = working_form(d);
  working<edwards_addend<F>> addend{};
  evaluate(prepare, addend, working_form(step), constant);
  working<edwards_fractions<F>> multiple = working_form(as_fractions(first));
  for (size_t i = 0; i < table.size(); ++i) {
    if (i != 0) evaluate(add, multiple, addend);
    evaluate(prepare, table[i], multiple, constant);
  }
}

template <class F>
class odd_multiples {
  using fractions = edwards_fractions<F>;
  using addend = edwards_addend<F>;

 public:
  odd_multiples(const F& d, const edwards_point<F>& p) { fill_progression(table_, d, p, twice(p)); }

  void add_to(working<fractions>& sum, int digit) const {
    if (digit > 0) add<false>(sum, table_[static_cast<size_t>(digit) / 2]);
    if (digit < 0) add<true>(sum, table_[static_cast<size_t>(-digit) / 2]);
  }

 private:
  template <bool Negated>
  static void add(working<fractions>& sum, const working<addend>& point) {
    evaluate([](auto& parts, const auto& q) { parts = q.added_to(parts, Negated); }, sum, point);
  }

  std::array<working<addend>, size_t{1} << (signed_window - 2)> table_{};
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::curve {

// Two points with their signs.
template <detail::gaussian_field F>
struct full_basis {
  montgomery<F> e;
  F d;
  detail::edwards_point<F> p;
  detail::edwards_point<F> q;
};

}  // namespace crosswise::curve

namespace crosswise::curve::inline CROSSWISE_TARGET {

// Empty unless the three x-coordinates belong to rational points P, Q and P - Q of order above 4.
template <detail::gaussian_field F>
[[nodiscard]] CROSSWISE_NOINLINE std::optional<full_basis<F>> lift(const montgomery<F>& e,
                                                                   const x_basis<F>& basis) {
  const auto y_of = [](const x_point<F>& point) {
    return x_point<F>{point.x - point.z, point.x + point.z};
  };
  const x_point<F> apart = y_of(basis.difference);
  const auto [d, yp, yq] =
      detail::quotients_of<F>({x_point<F>{e.c24 - e.a24, e.a24}, y_of(basis.p), y_of(basis.q)});
  // x^2 = (y^2 - 1) / (d y^2 + 1), and y(P - Q) is a fraction that is linear in xP xQ.
  const F zp = d * square(yp) + 1;
  const F xp = principal_root((square(yp) - 1) * zp);
  const F both = yp * yq;
  const F xq = (both * apart.z - apart.x) * zp;
  const F zq = (apart.z + d * both * apart.x) * xp;
  const auto is_point = [](const F& x, const F& y, const F& z, const F& on_d) {
    return ct_equal(square(x) * (on_d * square(y) + 1), (square(y) - 1) * square(z)) & !is_zero(z);
  };
  if (detail::reveal(is_zero(d) | !(is_point(xp, yp, zp, d) & is_point(xq, yq, zq, d))))
    return std::nullopt;
  return full_basis<F>{e, d, {xp, yp * zp, zp}, {xq, yq * zq, zq}};
}

template <class F>
[[nodiscard]] x_basis<F> x_coordinates(const full_basis<F>& basis) {
  const auto& [e, d, p, q] = basis;
  const auto addend = detail::edwards_addend<F>::of(as_fractions(q), d);
  return {x_of(p), x_of(q), x_of(addend.added_to(as_fractions(p), true).joined())};
}

template <class F>
[[nodiscard]] full_basis<F> doubled(const full_basis<F>& basis, std::size_t times = 1) {
  detail::edwards_pair<F> points{basis.p, basis.q};
  double_both(points, times);
  return {basis.e, basis.d, points[0], points[1]};
}

// (a P + c Q, b P + d Q), for the matrix {a, b, c, d}.
// By interleaving: Hankerson et al. 2004, Algorithm 3.51.
template <class F, std::size_t Bits>
[[nodiscard]] CROSSWISE_NOINLINE full_basis<F> transformed(
    const full_basis<F>& basis, const std::array<uint<Bits>, 4>& matrix) {
  const detail::odd_multiples<F> of_p(basis.d, basis.p);
  const detail::odd_multiples<F> of_q(basis.d, basis.q);
  const auto column = [&](std::size_t j) {
    const auto upper = detail::non_adjacent_form(matrix[j]);
    const auto lower = detail::non_adjacent_form(matrix[j + 2]);
    auto sum = working_form(detail::edwards_fractions<F>{0, 1, 1, 1});
    for (std::size_t i = Bits + 1; i-- != 0;) {
      detail::evaluate(detail::edwards_doubling, sum);
      of_p.add_to(sum, upper[i]);
      of_q.add_to(sum, lower[i]);
    }
    return plain_form(sum).joined();
  };
  return {basis.e, basis.d, column(0), column(1)};
}

}  // namespace crosswise::curve::inline CROSSWISE_TARGET

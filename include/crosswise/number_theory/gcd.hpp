// Greatest common divisors and least common multiples. Variable-time.
#pragma once

#include "../integer/concepts.hpp"
#include "euclid.hpp"

namespace crosswise {

// gcd = a * x + b * y. The cofactors are signed, and have at least the two bits that 1 needs.
template <class T>
struct extended_gcd_result {
  using cofactor =
      std::conditional_t<std::is_same_v<make_unsigned_t<T>, uint<1>>, sint<2>, make_signed_t<T>>;

  T gcd;
  cofactor x;
  cofactor y;
};

}  // namespace crosswise

namespace crosswise::detail::inline CROSSWISE_TARGET {

template <class = void>
constexpr extended_gcd_result<dyn_int> extended_gcd_of(const dyn_int& a, const dyn_int& b) {
  if (!b) return {abs(a), a.is_negative() ? -1 : a ? 1 : 0, 0};
  gcd_and_cofactor found = gcd_with_cofactor(view(a), view(b));
  // Cofactors repeat with this period; the one nearest zero makes both of them smallest.
  const dyn_int period = abs(b) / found.gcd;
  dyn_int x = mod(found.cofactor, period);
  if (2 * x > period) x -= period;
  if (a.is_negative()) x = -std::move(x);
  dyn_int y = (found.gcd - a * x) / b;
  return {std::move(found.gcd), std::move(x), std::move(y)};
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// Never negative, and gcd(0, 0) is 0.
template <class A, class B>
[[nodiscard]] constexpr detail::common_t<A, B> gcd(const A& a, const B& b) {
  using T = detail::common_t<A, B>;
  const detail::view x(a);
  const detail::view y(b);
  if (detail::is_short_gcd(x, y)) return detail::short_gcd_as<T>(x, y);
  return detail::result_as<T>(detail::gcd_of(x, y));
}

// Never negative. Throws std::overflow_error if it does not fit.
template <class A, class B>
[[nodiscard]] constexpr detail::common_t<A, B> lcm(const A& a, const B& b) {
  const dyn_int x = detail::to_dyn(detail::view(a));
  const dyn_int y = detail::to_dyn(detail::view(b));
  if (!x) return 0;
  return detail::result_as<detail::common_t<A, B>>(abs(x / gcd(x, y) * y));
}

// The cofactors are the smallest: |x| <= |b| / (2 gcd) and |y| <= |a| / (2 gcd), or else they
// are 1.
template <class A, class B>
[[nodiscard]] constexpr extended_gcd_result<detail::common_t<A, B>> extended_gcd(const A& a,
                                                                                 const B& b) {
  using T = detail::common_t<A, B>;
  using cofactor = typename extended_gcd_result<T>::cofactor;
  auto exact = detail::extended_gcd_of(dyn_int(a), dyn_int(b));
  return {detail::result_as<T>(std::move(exact.gcd)),
          detail::result_as<cofactor>(std::move(exact.x)),
          detail::result_as<cofactor>(std::move(exact.y))};
}

}  // namespace crosswise::inline CROSSWISE_TARGET

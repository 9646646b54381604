// The Jacobi symbol. Variable-time.
#pragma once

#include "half_gcd.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

constexpr limb_pair low_pair(signed_span a) noexcept {
  return {a.size > 0 ? a.data[0] : 0, a.size > 1 ? a.data[1] : 0};
}

// For a > 0. It takes three numbers.
template <class Int>
CROSSWISE_NOINLINE constexpr int long_jacobi(signed_span a, signed_span n, workspace<Int> space) {
  jacobi_sign symbol(a.data[0], n.data[0]);
  euclid_pair<Int> pair{space.number(a), space.number(n), &symbol};
  shorten(pair, {}, 2, space);
  if (pair.longer() > 2) return 0;
  const limb_pair x = low_pair(view(pair.x));
  const limb_pair y = low_pair(view(pair.y));
  return (symbol.y_is_denominator() ? short_jacobi(x, y) : short_jacobi(y, x)) *
         (symbol.is_negated() ? -1 : 1);
}

template <class Int>
constexpr int jacobi_of(signed_span a, signed_span n, const workspace<Int>& space) {
  if (n.negative || !n.is_odd()) {
    fail<std::domain_error>("crosswise: the Jacobi symbol needs an odd, positive modulus");
  }
  const limb low = n.data[0];
  const int sign = a.negative && low % 4 == 3 ? -1 : 1;
  if (a.size <= 2 && n.size == a.size) return sign * short_jacobi(low_pair(a), low_pair(n));
  if (n.size == 1) return sign * short_jacobi({magnitude_modulo(a, low), 0}, {low, 0});
  if (a.size > 1) return sign * long_jacobi(a.absolute(), n, space);
  if (a.size == 0) return 0;
  // By reciprocity. Only n modulo 8 counts for the factors of two.
  const unsigned twos = trailing_zeros(a.data[0]);
  const limb odd = a.data[0] >> twos;
  const limb flips = (twos << 1 & (low ^ low >> 1)) ^ (odd & low);
  return ((flips & 2) != 0 ? -sign : sign) * short_jacobi({magnitude_modulo(n, odd), 0}, {odd, 0});
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// -1, 0 or 1. Throws std::domain_error unless n is odd and positive.
template <class A, class N>
  requires requires { typename detail::common_t<A, N>; }
[[nodiscard]] constexpr int jacobi(const A& a, const N& n) {
  detail::workspace_for<detail::common_t<A, N>, 3> space;
  return detail::jacobi_of(detail::view(a), detail::view(n), space);
}

}  // namespace crosswise::inline CROSSWISE_TARGET

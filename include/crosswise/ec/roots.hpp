// Square roots of a chosen sign in F(i), where i^2 = -1. Constant-time.
#pragma once

#include "../field/extension/fp2.hpp"

namespace crosswise::detail {

// The extension of a single prime field by a root of -1.
template <class F>
concept gaussian_field = field<F> && F::non_residue == -1 && over_prime<typename F::base> &&
                         std::is_same_v<typename F::condition, choice> && !has_run_time_modulus<F>;

}  // namespace crosswise::detail

namespace crosswise::detail::inline CROSSWISE_TARGET {

// For the primes of isogenies, (p + 1) / 4 is nearly all zeros, and so cheaper than Euler's
// exponent.
template <gaussian_field F>
bool has_root(const F& a) {
  const auto n = norm(a);
  return square(candidate_root(n)) == n;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::curve::inline CROSSWISE_TARGET {

// A root of a square, by two powers in the base field and no inverse: Aardal et al. 2024,
// Algorithm 3. Multiplying the operand by c^4, for c in the base field, multiplies it by c^2.
template <detail::gaussian_field F>
[[nodiscard]] CROSSWISE_NOINLINE F principal_root(const F& a) {
  const auto half = a.real + select(is_zero(a.imag), a.real, detail::candidate_root(norm(a)));
  const auto whole = half + half;
  const auto scale = pow<(F::modulus >> 2)>(whole);
  const auto first = half * scale;
  const auto second = a.imag * scale;
  return select(ct_equal(square(first + first), whole), F(first, second), F(second, -first));
}

// The root whose real part is even, or whose imaginary part is if that is zero.
template <detail::gaussian_field F>
[[nodiscard]] F even_root(const F& a) {
  const F root = principal_root(a);
  return select(is_odd(select(is_zero(root.real), root.imag, root.real)), -root, root);
}

}  // namespace crosswise::curve::inline CROSSWISE_TARGET

// The Gaussian integers, and sums of two squares. Variable-time.
//
// Here and in all of this folder, Z is dyn_int or checked<Bits>.
#pragma once

#include "checked.hpp"

namespace crosswise::quaternion::inline CROSSWISE_TARGET {

// The integer nearest to a / m, for m > 0. A tie goes toward zero, so a reduction by it ends.
template <class Z>
[[nodiscard]] CROSSWISE_NOINLINE Z nearest_quotient(const Z& a, const Z& m) {
  const Z half = test_bit(m, 0) ? m >> 1 : (m >> 1) - 1;
  return (a.is_negative() ? a - half : a + half) / m;
}

template <class Z>
struct gaussian {
  Z real{};
  Z imag{};

  friend bool operator==(const gaussian&, const gaussian&) = default;
  CROSSWISE_NOINLINE friend gaussian operator+(const gaussian& a, const gaussian& b) {
    return {a.real + b.real, a.imag + b.imag};
  }
  CROSSWISE_NOINLINE friend gaussian operator-(const gaussian& a, const gaussian& b) {
    return {a.real - b.real, a.imag - b.imag};
  }
  CROSSWISE_NOINLINE friend gaussian operator*(const gaussian& a, const gaussian& b) {
    return {a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real};
  }
  friend gaussian operator*(const gaussian& a, const Z& k) { return {a.real * k, a.imag * k}; }
  // For a k that divides both parts.
  friend gaussian operator/(const gaussian& a, const Z& k) { return {a.real / k, a.imag / k}; }

  friend gaussian conjugate(const gaussian& a) { return {a.real, -a.imag}; }
  friend gaussian times_i(const gaussian& a) { return {-a.imag, a.real}; }
  // The real part of a times the conjugate of b.
  CROSSWISE_NOINLINE friend Z dot(const gaussian& a, const gaussian& b) {
    return a.real * b.real + a.imag * b.imag;
  }
  friend Z norm(const gaussian& a) { return dot(a, a); }
  friend gaussian mod(const gaussian& a, const Z& m) { return {mod(a.real, m), mod(a.imag, m)}; }
  friend gaussian nearest_quotient(const gaussian& a, const Z& m) {
    return {nearest_quotient(a.real, m), nearest_quotient(a.imag, m)};
  }

  CROSSWISE_NOINLINE friend std::optional<gaussian> inverse_mod(const gaussian& a, const Z& m) {
    const gaussian reduced = mod(a, m);
    const std::optional<Z> scale = inverse_mod(norm(reduced), m);
    if (!scale) return std::nullopt;
    return mod(conjugate(reduced) * *scale, m);
  }

  // Up to a unit. Each step at least halves the norm.
  CROSSWISE_NOINLINE friend gaussian gcd(gaussian a, gaussian b) {
    while (b != gaussian{}) {
      a = a - b * nearest_quotient(a * conjugate(b), norm(b));
      std::swap(a, b);
    }
    return a;
  }
};

// x + y i of norm m, with 0 <= x <= y, if m is 2 or a prime that is 1 modulo 4. For nearly every
// other m it is empty, and costs no more than a test for primality. Cornacchia's algorithm, as in
// Aardal et al. 2026.
template <class Z>
[[nodiscard]] CROSSWISE_NOINLINE std::optional<gaussian<Z>> cornacchia(const Z& m) {
  if (m == 2) return gaussian<Z>{1, 1};
  if (m < 5 || !test_bit(m, 0) || test_bit(m, 1)) return std::nullopt;
  if (bit_width(m) <= 64
          ? !is_probable_prime(m)
          : detail::has_small_odd_factor<std::void_t<Z>>(detail::view(detail::unchecked(m))))
    return std::nullopt;
  // Each prime is a non-residue with a chance of a half, unless m is a square.
  int base = 2;
  while (jacobi(Z{base}, m) != -1) {
    if (++base == 4096) return std::nullopt;
  }
  Z smaller = pow_mod(Z{base}, m >> 2, m);
  if ((smaller * smaller + 1) % m != 0) return std::nullopt;
  const Z limit = isqrt(m);
  for (Z larger = m; smaller > limit; std::swap(smaller, larger)) larger = larger % smaller;
  const Z other = isqrt(m - smaller * smaller);
  gaussian<Z> found = other < smaller ? gaussian<Z>{other, smaller} : gaussian<Z>{smaller, other};
  if (norm(found) != m) return std::nullopt;
  return found;
}

}  // namespace crosswise::quaternion::inline CROSSWISE_TARGET

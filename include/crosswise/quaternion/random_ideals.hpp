// Random ideals and elements, drawn in the order of Aardal et al. 2026, whose algorithms are named.
// Each search has a bound, and is empty if it runs out. Variable-time.
#pragma once

#include <numeric>

#include "reduction.hpp"
#include "sampler.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// For searches in which a try succeeds with a chance of a tenth or more.
inline constexpr int likely_tries = 2048;

// A root of a square modulo an odd prime. Tonelli and Shanks's non-residue is drawn from the
// sampler, and decides the sign.
template <class Z>
CROSSWISE_NOINLINE std::optional<Z> sampled_root(const Z& a, const Z& prime,
                                                 quaternion::sampler& random) {
  if (test_bit(prime, 1)) return pow_mod(a, (prime + 1) >> 2, prime);
  size_t twos = 2;
  while (!test_bit(prime, twos)) ++twos;
  Z unit = 1;
  for (int tries = 0; jacobi(unit, prime) != -1; ++tries) {
    if (tries == likely_tries) return std::nullopt;
    unit = random.below(prime - 1, static_cast<size_t>(bit_width(prime)) + 2) + 1;
  }
  unit = pow_mod(unit, prime >> twos, prime);
  const Z half = pow_mod(a, prime >> (twos + 1), prime);
  Z root = half * a % prime;
  Z excess = half * root % prime;  // root^2 / a
  for (; twos > 1; --twos) {
    const bool is_needed = pow_mod(excess, Z{1} << (twos - 2), prime) != 1;
    if (is_needed) root = root * unit % prime;
    unit = unit * unit % prime;
    if (is_needed) excess = excess * unit % prime;
  }
  return root;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::quaternion::inline CROSSWISE_TARGET {

// A uniform inert ideal whose norm is this odd prime. `for_roots` serves only if that is 1 modulo
// 4. PrimeNormIdealInertSampling.
template <class Z>
[[nodiscard]] CROSSWISE_NOINLINE std::optional<ideal<Z>> random_prime_ideal(const order<Z>& o,
                                                                            const Z& prime,
                                                                            sampler& random,
                                                                            sampler& for_roots) {
  for (int tries = 0; tries < detail::likely_tries; ++tries) {
    const Z x = random.below(prime, static_cast<std::size_t>(bit_width(prime)) + 2);
    const Z wanted = mod(-((x * x << 2) + o.p), prime);
    if (jacobi(wanted, prime) < 0) continue;
    const std::optional<Z> root = detail::sampled_root(wanted, prime, for_roots);
    if (!root) break;
    const Z odd = test_bit(*root, 0) ? *root : *root + prime;
    ideal<Z> found{prime, {x, (random.below(Z{2}, 2) == 0 ? odd : prime + prime - odd) >> 1}};
    if (is_ideal(o, found)) return found;
  }
  return std::nullopt;
}

// An element a of the ideal for which suits(norm(a) / norm(I)) holds. Its coordinates on the
// reduced basis are coprime, and at most `radius`. EquivalentCoprimeIdeal.
template <class Z, class Suits>
[[nodiscard]] std::optional<element<Z>> random_short_element(const reduced_basis<Z>& basis,
                                                             int radius, sampler& random,
                                                             Suits suits) {
  if (radius < 1 || radius > 127)
    detail::fail<std::invalid_argument>("crosswise: the radius must be from 1 to 127");
  const int side = radius + 1;
  const Z count = 2 * radius + 1;
  for (int tries = side * side * side * side; tries != 0; --tries) {
    int c[4];
    for (int& x : c) x = static_cast<int>(detail::unchecked(random.below(count, 33))) - radius;
    const int common = std::gcd(std::gcd(c[0], c[1]), std::gcd(c[2], c[3]));
    if (common == 0) continue;
    const gaussian<Z> u{c[0] / common, c[1] / common};
    const gaussian<Z> v{c[2] / common, c[3] / common};
    if (suits(basis.relative_norm(u, v))) return u * basis.vectors[0] + v * basis.vectors[1];
  }
  return std::nullopt;
}

// A primitive element of Z[i, j] with this norm. It is likely to find one from about 2^16 p.
// RepresentInteger, after Kohel et al. 2014.
template <class Z>
[[nodiscard]] CROSSWISE_NOINLINE std::optional<element<Z>> represent_integer(const order<Z>& o,
                                                                             const Z& wanted,
                                                                             sampler& random) {
  const Z room = wanted / o.p;
  if (room < 2) return std::nullopt;
  const Z most = isqrt(room - 1);
  for (int tries = room < 1 << 20 ? static_cast<int>(detail::unchecked(room)) + 1 : 1 << 20;
       tries != 0; --tries) {
    const Z c = random.up_to(most);
    const Z rest = room - c * c;
    const Z d = random.up_to(isqrt(rest));
    const std::optional<gaussian<Z>> z = cornacchia(wanted - (c * c + d * d) * o.p);
    if (z && gcd(gcd(z->real, z->imag), gcd(c, d)) == 1)
      return element<Z>::of(z->real, z->imag, c, d);
  }
  return std::nullopt;
}

// A uniform primitive ideal of this odd norm, times `shift` on the right of its generator. The
// cofactor is what represent_integer needs. Both are coprime to n. RandomIdealGivenNorm.
template <class Z>
[[nodiscard]] CROSSWISE_NOINLINE std::optional<ideal<Z>> random_ideal(
    const order<Z>& o, const Z& n, const Z& cofactor, sampler& random,
    const element<Z>& shift = element<Z>::of(1, 0, 0, 0)) {
  const std::optional<element<Z>> generator = represent_integer(o, n * cofactor, random);
  for (int tries = 0; generator && tries < detail::likely_tries; ++tries) {
    Z c[4];
    for (Z& x : c) x = random.up_to(n);
    const element<Z> unit = element<Z>::of(c[0], c[1], c[2], c[3]);
    if (gcd(o.norm(unit), n) == 1)
      return detail::generated_ideal(o, o.product(o.product(*generator, unit), shift), n);
  }
  return std::nullopt;
}

}  // namespace crosswise::quaternion::inline CROSSWISE_TARGET

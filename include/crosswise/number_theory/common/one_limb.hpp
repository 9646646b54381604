// Powers, inverses and primality where the modulus is one limb. Variable-time.
#pragma once

#include <array>

#include "../../kernel/common/reciprocal.hpp"
#include "../../kernel/common/span.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Montgomery's reduction modulo an odd limb, with R = B.
class limb_ring {
 public:
  constexpr explicit limb_ring(limb m) noexcept : m_(m), inverse_(inverse_of_odd(m)) {}

  // t / B, in [0, m), for t < m B.
  [[nodiscard]] CROSSWISE_INLINE constexpr limb reduce(limb_pair t) const noexcept {
    const limb taken = mul_pair(t.low * inverse_, m_).high;
    return if_below(t.high, taken, t.high + m_, t.high) - taken;
  }
  [[nodiscard]] CROSSWISE_INLINE constexpr limb multiply(limb a, limb b) const noexcept {
    return reduce(mul_pair(a, b));
  }
  [[nodiscard]] CROSSWISE_INLINE constexpr limb twice(limb a) const noexcept {
    return if_below(a, m_ - a, a + a, a + a - m_);
  }

 private:
  limb m_;
  limb inverse_;
};

// x^e modulo an odd m > 1, for x < m. From the low bit up, the products do not wait for the
// squares.
constexpr limb power_modulo_odd(limb x, const limb* e, size_t bits, limb m) noexcept {
  const limb_ring ring(m);
  const one_limb_divisor divisor(m);
  limb square = x << divisor.shift();
  divisor.step(square, 0);
  square >>= divisor.shift();
  limb power = 1;  // plain, while the square is in Montgomery's form
  for (size_t i = 0; i < bits; ++i) {
    power = if_below(0, e[i / limb_bits] >> i % limb_bits & 1, ring.multiply(power, square), power);
    square = ring.multiply(square, square);
  }
  return power;
}

// The same for any m > 1, and an exponent above zero. The factors of two get a power of their own.
constexpr limb power_modulo_limb(limb x, const limb* e, size_t bits, limb m) noexcept {
  const unsigned twos = trailing_zeros(m);
  if (twos == 0) return power_modulo_odd(x, e, bits, m);
  // The order of an odd number divides 2^twos, and an even one vanishes by that power.
  const limb mask = (limb{1} << twos) - 1;
  limb wrapped = x % 2 != 0 || bits <= twos ? 1 : 0;
  limb square = x;
  for (limb left = e[0] & mask; left != 0; left /= 2, square *= square)
    wrapped *= if_below(0, left % 2, square, 1);
  const limb odd = m >> twos;
  const limb power = odd == 1 ? 0 : power_modulo_odd(x % odd, e, bits, odd);
  return power + odd * ((wrapped - power) * inverse_of_odd(odd) & mask);
}

// 1 / a modulo an odd m > 1, for a > 0; or 0 if there is none. The binary algorithm finds it times
// a power of two, which is then divided out: Kaliski 1995.
constexpr limb inverse_modulo_odd(limb a, limb m) noexcept {
  // With one sign for both, a v_factor = +-v 2^twos and a u_factor = -+u 2^twos. Neither exceeds m.
  size_t twos = trailing_zeros(a);
  limb u = m;
  limb v = a >> twos;
  limb u_factor = 0;
  limb v_factor = 1;
  limb negative = 0;
  while (u != v) {
    const unsigned shift = trailing_zeros(u - v);
    const limb smaller = if_below(u, v, u, v);
    const limb kept = if_below(u, v, u_factor, v_factor);
    negative ^= limb{u < v};
    u = if_below(u, v, v - u, u - v) >> shift;
    v = smaller;
    u_factor += v_factor;
    v_factor = kept << shift;
    twos += shift;
  }
  if (v != 1) return 0;
  const limb_ring ring(m);
  limb x = negative != 0 ? m - v_factor : v_factor;
  for (; twos >= limb_bits; twos -= limb_bits) x = ring.reduce({x, 0});
  return twos == 0 ? x : ring.multiply(x, limb{1} << (limb_bits - twos));
}

// The same for any m > 1, and a < m. For an even one, m y - 1 is a multiple of a if y is 1 / m
// modulo a.
constexpr limb inverse_modulo_limb(limb a, limb m) noexcept {
  if (a <= 1 || (a | m) % 2 == 0) return a == 1 ? 1 : 0;
  if (m % 2 != 0) return inverse_modulo_odd(a, m);
  const limb y = inverse_modulo_odd(m % a == 0 ? a : m % a, a);
  return y == 0 ? 0 : m - (m * y - 1) * inverse_of_odd(a);
}

// The strong test to base 2, and then to the six others that make it exact below 2^64 (Sinclair
// 2011). Those run side by side.
template <class = void>
constexpr bool is_prime_limb(limb n) noexcept {
  constexpr limb first_primes[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53};
  CROSSWISE_UNROLL(16)
  for (const limb p : first_primes) {
    if (n % p == 0) return n == p;
  }
  if (n < limb{59} * 59) return n != 1;

  const limb_ring ring(n);
  const unsigned twos = trailing_zeros(n - 1);
  const limb odd = n >> twos;
  const unsigned top = limb_bits - 1 - leading_zeros(odd);
  const limb one = (0 - n) % n;
  const auto passes = [&](limb x) {
    if (x == one) return true;
    for (unsigned left = twos - 1; left != 0 && x != n - one; --left) x = ring.multiply(x, x);
    return x == n - one;
  };
  limb x = ring.twice(one);
  for (unsigned i = top; i-- != 0;) {
    x = ring.multiply(x, x);
    x = if_below(0, odd >> i & 1, ring.twice(x), x);
  }
  if (!passes(x)) return false;

  limb r_squared = ring.twice(one);
  for (size_t bits = 1; bits < limb_bits; bits *= 2)
    r_squared = ring.multiply(r_squared, r_squared);
  std::array<limb, 6> bases{325, 9375, 28178, 450775, 9780504, 1795265022};
  for (limb& base : bases) base = ring.multiply(base, r_squared);
  std::array powers = bases;
  for (unsigned i = top; i-- != 0;) {
    for (limb& power : powers) power = ring.multiply(power, power);
    for (size_t k = 0; k < bases.size() && (odd >> i & 1) != 0; ++k)
      powers[k] = ring.multiply(powers[k], bases[k]);
  }
  for (size_t k = 0; k < bases.size(); ++k) {
    if (bases[k] != 0 && !passes(powers[k])) return false;
  }
  return true;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

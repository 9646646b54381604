// Primality, by the Baillie-PSW test. Variable-time.
#pragma once

#include <cstdint>

#include "jacobi.hpp"
#include "modular.hpp"
#include "powers.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

inline constexpr size_t trial_limit = 2048;

// The odd primes below trial_limit. A template, so that only files that use it compute it.
template <class = void>
inline constexpr auto odd_primes = [] {
  struct {
    std::uint16_t at[308];
  } table{};
  bool composite[trial_limit] = {};
  size_t count = 0;
  for (size_t p = 3; p < trial_limit; p += 2) {
    if (composite[p]) continue;
    table.at[count++] = static_cast<std::uint16_t>(p);
    for (size_t multiple = p * p; multiple < trial_limit; multiple += 2 * p)
      composite[multiple] = true;
  }
  return table;
}();

// The least odd prime below trial_limit that divides n, or 0. Each pass over n serves as many
// primes as one limb can hold the product of.
template <class Lazy = void>
constexpr limb small_odd_factor(const dyn_int& n) {
  const auto& primes = odd_primes<Lazy>.at;
  constexpr size_t count = std::extent_v<std::remove_reference_t<decltype(primes)>>;
  for (size_t first = 0, end = 0; first < count; first = end) {
    limb product = 1;
    while (end < count && mul_pair(product, primes[end]).high == 0) product *= primes[end++];
    const limb rest = low_limb(n % product);
    for (size_t i = first; i < end; ++i) {
      if (rest % primes[i] == 0) return primes[i];
    }
  }
  return 0;
}

// Miller and Rabin's strong test to base 2, for odd n > 2.
template <class = void>
constexpr bool passes_strong_test(const dyn_int& n) {
  const dyn_int minus_one = n - 1;
  const auto twos = countr_zero(minus_one);
  dyn_int x = pow_mod(2, minus_one >> twos, n);
  if (x == 1) return true;
  for (auto left = twos - 1; left != 0 && x != minus_one; --left) x = mul_mod(x, x, n);
  return x == minus_one;
}

// The strong Lucas test with Selfridge's parameters: P = 1 and Q = (1 - D) / 4, for the first D of
// 5, -7, 9, ... with (D / n) = -1. n is odd, and has no factor below trial_limit.
template <class = void>
constexpr bool passes_lucas_test(const dyn_int& n) {
  std::int64_t d = 5;
  for (int symbol = jacobi(d, n); symbol != -1; symbol = jacobi(d, n)) {
    // A square has no such D.
    if (symbol == 0 || (d == 17 && pow(isqrt(n), 2) == n)) return false;
    d = d < 0 ? 2 - d : -2 - d;
  }
  const std::int64_t q = (1 - d) / 4;
  const dyn_int plus_one = n + 1;
  const auto twos = countr_zero(plus_one);

  // V(k), V(k + 1) and Q^k, as k takes on the bits of n + 1's odd part. Remainders may be negative.
  dyn_int v = 2;
  dyn_int next = 1;
  dyn_int q_power = 1;
  for (auto i = bit_width(plus_one) - 1; i >= twos; --i) {
    dyn_int between = (v * next - q_power) % n;
    if (test_bit(plus_one, i)) {
      next = (next * next - 2 * q * q_power) % n;
      v = std::move(between);
      q_power = q_power * q_power * q % n;
    } else {
      v = (v * v - 2 * q_power) % n;
      next = std::move(between);
      q_power = q_power * q_power % n;
    }
  }
  if ((2 * next - v) % n == 0) return true;  // That is D U(k).
  for (auto left = twos - 1; left != 0 && v; --left) {
    v = (v * v - 2 * q_power) % n;
    q_power = q_power * q_power % n;
  }
  return !v;
}

template <class = void>
constexpr bool is_prime(const dyn_int& n) {
  if (n < 3 || low_limb(n) % 2 == 0) return n == 2;
  if (const limb factor = small_odd_factor(n)) return n == factor;
  return n < trial_limit * trial_limit || (passes_strong_test(n) && passes_lucas_test(n));
}

template <class = void>
constexpr dyn_int prime_after(const dyn_int& n) {
  if (n < 2) return 2;
  dyn_int candidate = (n + 1) | 1;
  while (!is_prime(candidate)) candidate += 2;
  return candidate;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// Never wrong below 2^64, and no composite is known that passes. Negative numbers are not prime.
template <detail::big_integer T>
[[nodiscard]] constexpr bool is_probable_prime(const T& n) {
  return detail::is_prime(dyn_int(n));
}

// The least probable prime above n. Throws std::overflow_error if the type has none.
template <detail::big_integer T>
[[nodiscard]] constexpr detail::common_t<T, int> next_prime(const T& n) {
  return detail::result_as<detail::common_t<T, int>>(detail::prime_after(dyn_int(n)));
}

}  // namespace crosswise::inline CROSSWISE_TARGET

// The remainders of a number by all the odd primes below a limit. Variable-time.
#pragma once

#include <cstdint>

#include "../../integer/dynamic/divide.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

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
  CROSSWISE_ASSERT(count == std::size(table.at));
  return table;
}();

// Calls visit(p) for the odd primes below a limit of at most trial_limit^2, until that returns
// true. Returns whether it did.
template <class Visit>
CROSSWISE_INLINE constexpr bool any_odd_prime(size_t limit, Visit& visit) noexcept {
  const auto& table = odd_primes<std::void_t<Visit>>.at;
  for (const limb p : table) {
    if (p >= limit) return false;
    if (visit(p)) return true;
  }
  return out_of_line([&] {
    constexpr size_t segment = 2 * trial_limit;
    for (size_t first = trial_limit + 1; first < limit; first += segment) {
      bool composite[segment / 2] = {};  // of the odd numbers from `first`
      for (const size_t p : table) {
        if (p * p >= first + segment) break;
        for (size_t i = ((ceil_div(first, p) | 1) * p - first) / 2; i < segment / 2; i += p)
          composite[i] = true;
      }
      for (size_t i = 0; i < segment / 2 && first + 2 * i < limit; ++i) {
        if (!composite[i] && visit(static_cast<limb>(first + 2 * i))) return true;
      }
    }
    return false;
  });
}

// The same for use(p, n % p). Each pass over n serves as many primes as one limb can hold the
// product of.
template <class Use>
CROSSWISE_NOINLINE constexpr bool any_remainder(signed_span n, size_t limit, Use use) noexcept {
  limb product = 1;
  limb primes[15] = {};
  size_t count = 0;
  const auto finish = [&] {
    const limb rest = magnitude_modulo(n, std::exchange(product, 1));
    while (count != 0) {
      const limb p = primes[--count];
      if (use(p, rest % p)) return true;
    }
    return false;
  };
  const auto add = [&](limb p) {
    if ((mul_pair(product, p).high != 0 || count == std::size(primes)) && finish()) return true;
    product *= primes[count++] = p;
    return false;
  };
  return any_odd_prime(limit, add) || finish();
}

// Whether an odd prime below trial_limit_for(n's bits) divides n.
template <class = void>
constexpr bool has_small_odd_factor(signed_span n) noexcept {
  return any_remainder(n, trial_limit_for(n.bits()), [](limb, limb rest) { return rest == 0; });
}

// Which of the odd numbers from n on have a small factor. n is odd, and longer than a limb.
class odd_sieve {
 public:
  template <class = void>
  constexpr explicit odd_sieve(signed_span n) noexcept : size(min_of(2 * n.bits(), most)) {
    any_remainder(n, sieve_limit_for(n.bits()), [this](limb p, limb rest) {
      // n + 2i is a multiple of p.
      for (size_t i = rest == 0 ? 0 : ((rest % 2 != 0 ? p : 2 * p) - rest) / 2; i < size; i += p)
        marks_[i / limb_bits] |= limb{1} << i % limb_bits;
      return false;
    });
  }

  [[nodiscard]] constexpr bool has_factor(size_t i) const noexcept {
    return (marks_[i / limb_bits] >> i % limb_bits & 1) != 0;
  }

  const size_t size;

 private:
  static constexpr size_t most = 1024;
  limb marks_[most / limb_bits] = {};
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

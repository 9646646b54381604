// Arithmetic modulo a prime that fits one word of 16, 32 or 64 bits, and no more than a limb.
// Values are below p, in Montgomery's form. Constant-time.
//
// R is 2^(the word's bits), but 2^n for the Mersenne primes 2^31 - 1 and 2^61 - 1. That is 1 modulo
// p, so their reduction is one sum.
#pragma once

#include <cstdint>

#include "../common/pair.hpp"
#include "../common/reciprocal.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

template <size_t Bits>
using word_for = std::conditional_t<Bits <= 16, std::uint16_t,
                                    std::conditional_t<Bits <= 32, std::uint32_t, limb>>;

constexpr size_t word_r_bits(std::uint64_t p) noexcept {
  if (p == 0x7fff'ffff) return 31;
  if (p == 0x1fff'ffff'ffff'ffff) return 61;
  return p >> 16 == 0 ? 16 : p >> 32 == 0 ? 32 : 64;
}

// This is also the form of word_lanes-inl.hpp with one lane.
template <limb P>
struct single_word {
  static constexpr size_t r_bits = word_r_bits(P);
  static constexpr size_t count = 1;
  using word = word_for<r_bits>;
  using type = limb;

  CROSSWISE_INLINE static constexpr limb load(const word* p) noexcept { return *p; }
  CROSSWISE_INLINE static constexpr void store(word* p, limb x) noexcept {
    *p = static_cast<word>(x);
  }

  // a and b may be p, if the difference is not.
  CROSSWISE_INLINE static constexpr limb subtract(limb a, limb b) noexcept {
    return if_below(a, b, a - b + P, a - b);
  }
  CROSSWISE_INLINE static constexpr limb add(limb a, limb b) noexcept { return subtract(a, P - b); }

  // a b / 2^Bits modulo p, for a b < 2^Bits p. Taking the quotient's multiple away, where
  // Montgomery 1985 adds it, leaves nothing to carry.
  template <size_t Bits>
  CROSSWISE_INLINE static constexpr limb montgomery(limb a, limb b) noexcept {
    constexpr limb inverse = inverse_of_odd(P);
    if constexpr (2 * Bits <= limb_bits) {
      const limb product = a * b;
      const limb quotient = product * inverse & ((limb{1} << Bits) - 1);
      return subtract(product >> Bits, quotient * P >> Bits);
    } else {
      const limb_pair product = mul_pair(a, b);
      return subtract(product.high, mul_pair(product.low * inverse, P).high);
    }
  }

  CROSSWISE_INLINE static constexpr limb multiply(limb a, limb b) noexcept {
    if constexpr (r_bits % 16 == 0) {
      return montgomery<r_bits>(a, b);
    } else {
      const limb_pair product = 2 * r_bits <= limb_bits ? limb_pair{a * b, 0} : mul_pair(a, b);
      return add(product.low & P, funnel_right(product.high, product.low, r_bits));
    }
  }
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

// Masks and optimisation barriers: how constant-time code makes a decision.
#pragma once

#include <type_traits>

#include "limb.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Whether a routine may let values choose its branches and addresses.
enum class timing { constant, variable };

// Returns x, and keeps the optimiser from knowing anything about it.
template <class T>
CROSSWISE_INLINE constexpr T opaque(T x) noexcept {
#ifdef __GNUC__
  if (!std::is_constant_evaluated()) asm("" : "+r"(x));
#endif
  return x;
}

// All ones for 1 and zero for 0. The barrier stops a compiler from turning its uses into a branch.
CROSSWISE_INLINE constexpr limb mask_of(limb bit) noexcept { return opaque(limb{0} - bit); }

// All ones if the top bit of x is set.
CROSSWISE_INLINE constexpr limb sign_mask(limb x) noexcept {
  return limb{0} - (x >> (limb_bits - 1));
}

// All ones if x is zero.
CROSSWISE_INLINE constexpr limb zero_mask(limb x) noexcept {
  return opaque(~sign_mask(opaque(x) | (0 - x)));
}

CROSSWISE_INLINE constexpr limb select(limb mask, limb if_set, limb if_clear) noexcept {
  return if_clear ^ (mask & (if_set ^ if_clear));
}

// True only if the compiler can prove that x is zero, so branching on it reveals nothing.
CROSSWISE_INLINE constexpr bool is_known_zero([[maybe_unused]] limb x) noexcept {
#ifdef __GNUC__
  return __builtin_constant_p(x) != 0 && x == 0;
#else
  return false;
#endif
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

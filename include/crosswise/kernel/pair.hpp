// Arithmetic on two limbs, for the steps of division and gcd, where latency is all that counts.
// GCC spills the carry of its own built-ins in such code, and branches where it should select.
#ifndef CROSSWISE_KERNEL_PAIR_HPP
#define CROSSWISE_KERNEL_PAIR_HPP

#include <type_traits>

#include "../base/mask.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// x + y modulo B^2.
CROSSWISE_INLINE constexpr limb_pair add_pairs(limb_pair x, limb_pair y) noexcept {
#if CROSSWISE_X86_ASM
  if (!std::is_constant_evaluated()) {
    asm("add %2, %0\n adc %3, %1" : "+&r"(x.low), "+r"(x.high) : "re"(y.low), "re"(y.high) : "cc");
    return x;
  }
#endif
  const limb low = x.low + y.low;
  return {low, x.high + y.high + static_cast<limb>(low < x.low)};
}

// x - y modulo B^2.
CROSSWISE_INLINE constexpr limb_pair sub_pairs(limb_pair x, limb_pair y) noexcept {
#if CROSSWISE_X86_ASM
  if (!std::is_constant_evaluated()) {
    asm("sub %2, %0\n sbb %3, %1" : "+&r"(x.low), "+r"(x.high) : "re"(y.low), "re"(y.high) : "cc");
    return x;
  }
#endif
  return {x.low - y.low, x.high - y.high - static_cast<limb>(x.low < y.low)};
}

// x * y, with all three in two's complement.
CROSSWISE_INLINE constexpr limb_pair mul_signed(limb x, limb y) noexcept {
#if CROSSWISE_X86_ASM
  if (!std::is_constant_evaluated()) {
    limb high;
    asm("imul %2" : "+a"(x), "=d"(high) : "r"(y) : "cc");
    return {x, high};
  }
#endif
#if CROSSWISE_LIMB_BITS == 32
  const auto product = static_cast<double_limb>(std::int64_t{static_cast<std::int32_t>(x)} *
                                                static_cast<std::int32_t>(y));
  return {static_cast<limb>(product), static_cast<limb>(product >> limb_bits)};
#else
  const limb_pair product = mul_pair(x, y);
  return {product.low, product.high - (opaque(sign_mask(x)) & y) - (opaque(sign_mask(y)) & x)};
#endif
}

CROSSWISE_INLINE constexpr limb_pair add_signed_product(limb_pair sum, limb x, limb y) noexcept {
#if CROSSWISE_ARMV7EM_ASM
  if (!std::is_constant_evaluated()) {
    asm("smlal %0, %1, %2, %3" : "+r"(sum.low), "+r"(sum.high) : "r"(x), "r"(y));
    return sum;
  }
#endif
  return add_pairs(sum, mul_signed(x, y));
}

CROSSWISE_INLINE constexpr bool pair_less(limb_pair x, limb_pair y) noexcept {
  return x.high < y.high || (x.high == y.high && x.low < y.low);
}

// All ones if x < y.
CROSSWISE_INLINE constexpr limb below_mask(limb x, limb y) noexcept {
  return mask_of(static_cast<limb>(x < y));
}

// x < y ? below : otherwise, for conditions that no branch can predict.
CROSSWISE_INLINE constexpr limb if_below(limb x, limb y, limb below, limb otherwise) noexcept {
#if CROSSWISE_X86_ASM
  if (!std::is_constant_evaluated()) {
    asm("cmp %2, %1\n cmovb %3, %0" : "+r"(otherwise) : "r"(x), "r"(y), "r"(below) : "cc");
    return otherwise;
  }
#endif
  return select(below_mask(x, y), below, otherwise);
}

// Returns |x - y|, and makes y the smaller of the two.
CROSSWISE_INLINE constexpr limb_pair distance_and_smaller(limb_pair x, limb_pair& y) noexcept {
  limb_pair forward = x;
  const limb_pair backward = sub_pairs(y, x);
#if CROSSWISE_X86_ASM
  if (!std::is_constant_evaluated()) {
    asm("sub %2, %0\n sbb %3, %1\n cmovb %4, %0\n cmovb %5, %1\n cmovb %6, %2\n cmovb %7, %3"
        : "+&r"(forward.low), "+&r"(forward.high), "+&r"(y.low), "+&r"(y.high)
        : "r"(backward.low), "r"(backward.high), "r"(x.low), "r"(x.high)
        : "cc");
    return forward;
  }
#endif
  if (!pair_less(x, y)) return sub_pairs(forward, y);
  y = x;
  return backward;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

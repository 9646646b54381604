// Arithmetic on two limbs, for the steps of division and gcd, where latency is all that counts.
// GCC spills the carry of its own built-ins in such code, and branches where it should select.
#ifndef CROSSWISE_KERNEL_COMMON_PAIR_HPP
#define CROSSWISE_KERNEL_COMMON_PAIR_HPP

#include <type_traits>

#include "../../base/mask.hpp"
#include "../../base/x86_syntax.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// x + y modulo B^2.
CROSSWISE_INLINE constexpr limb_pair add_pairs(limb_pair x, limb_pair y) noexcept {
#if CROSSWISE_X86_ASM
  if (!std::is_constant_evaluated()) {
    asm(CROSSWISE_OP(add, y0, x0) CROSSWISE_OP(adc, y1, x1)
        : [x0] "+&r"(x.low), [x1] "+r"(x.high)
        : [y0] "re"(y.low), [y1] "re"(y.high)
        : "cc");
    return x;
  }
#endif
  const limb low = x.low + y.low;
  return {low, x.high + y.high + static_cast<limb>(low < x.low)};
}

// (sum, top) += y.
CROSSWISE_INLINE constexpr void add_to_triple(limb_pair& sum, limb& top, limb_pair y) noexcept {
#if CROSSWISE_X86_ASM
  if (!std::is_constant_evaluated()) {
    asm(CROSSWISE_OP(add, y0, x0) CROSSWISE_OP(adc, y1, x1) CROSSWISE_OP_NUMBER(adc, 0, q, x2)
        : [x0] "+&r"(sum.low), [x1] "+&r"(sum.high), [x2] "+r"(top)
        : [y0] "r"(y.low), [y1] "r"(y.high)
        : "cc");
    return;
  }
#endif
  limb carry = 0;
  sum.low = add_carry(sum.low, y.low, carry);
  sum.high = add_carry(sum.high, y.high, carry);
  top += carry;
}

// x - y modulo B^2.
CROSSWISE_INLINE constexpr limb_pair sub_pairs(limb_pair x, limb_pair y) noexcept {
#if CROSSWISE_X86_ASM
  if (!std::is_constant_evaluated()) {
    asm(CROSSWISE_OP(sub, y0, x0) CROSSWISE_OP(sbb, y1, x1)
        : [x0] "+&r"(x.low), [x1] "+r"(x.high)
        : [y0] "re"(y.low), [y1] "re"(y.high)
        : "cc");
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

// The same as 0 or 1, for conditions that no branch can predict.
CROSSWISE_INLINE constexpr limb below_bit(limb_pair x, limb_pair y) noexcept {
  limb borrow = 0;
  sub_borrow(x.low, y.low, borrow);
  sub_borrow(x.high, y.high, borrow);
  return borrow;
}

// All ones if x < y.
CROSSWISE_INLINE constexpr limb below_mask(limb x, limb y) noexcept {
  return mask_of(static_cast<limb>(x < y));
}

// x < y ? below : otherwise, for conditions that no branch can predict.
CROSSWISE_INLINE constexpr limb if_below(limb x, limb y, limb below, limb otherwise) noexcept {
#if CROSSWISE_X86_ASM
  if (!std::is_constant_evaluated()) {
    asm(CROSSWISE_OP(cmp, y, x) CROSSWISE_OP(cmovb, below, result)
        : [result] "+r"(otherwise)
        : [x] "r"(x), [y] "r"(y), [below] "r"(below)
        : "cc");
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
    // clang-format off
    asm(CROSSWISE_OP(sub, y0, f0) CROSSWISE_OP(sbb, y1, f1)
        CROSSWISE_OP(cmovb, b0, f0) CROSSWISE_OP(cmovb, b1, f1)
        CROSSWISE_OP(cmovb, x0, y0) CROSSWISE_OP(cmovb, x1, y1)
        : [f0] "+&r"(forward.low), [f1] "+&r"(forward.high), [y0] "+&r"(y.low), [y1] "+&r"(y.high)
        : [b0] "r"(backward.low), [b1] "r"(backward.high), [x0] "r"(x.low), [x1] "r"(x.high)
        : "cc");
    // clang-format on
    return forward;
  }
#endif
  if (!pair_less(x, y)) return sub_pairs(forward, y);
  y = x;
  return backward;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

// The rows of Montgomery's reduction modulo P-256, whose p + 1 is 2^96 + T 2^192. Constant-time.
#ifndef CROSSWISE_KERNEL_X86_P256_HPP
#define CROSSWISE_KERNEL_X86_P256_HPP

#include "../../base/limb.hpp"
#include "../../base/x86_syntax.hpp"

// The lowest limb is its own quotient, and its register takes the new top one.
// clang-format off
#define CROSSWISE_P256_ROW(t, a, b, c)                                       \
  CROSSWISE_OP(mov, t, down) CROSSWISE_OP(mov, t, up)                        \
  CROSSWISE_MULX(top, low, t)                                                \
  CROSSWISE_OP_NUMBER(shl, 32, q, up) CROSSWISE_OP_NUMBER(shr, 32, q, down)  \
  CROSSWISE_OP(add, up, a) CROSSWISE_OP(adc, down, b) CROSSWISE_OP(adc, low, c) \
  CROSSWISE_OP_NUMBER(adc, 0, q, t)
// clang-format on

namespace crosswise::detail::inline CROSSWISE_TARGET::x86 {

// t[4] = t[4] / B^4 modulo p, and at most p.
CROSSWISE_INLINE void clear_p256_limbs(limb* t, const limb& top) noexcept {
  limb low;
  limb up;
  limb down;
  // clang-format off
  asm(CROSSWISE_P256_ROW(t0, t1, t2, t3) CROSSWISE_P256_ROW(t1, t2, t3, t0)
      CROSSWISE_P256_ROW(t2, t3, t0, t1) CROSSWISE_P256_ROW(t3, t0, t1, t2)
      : [t0] "+&r"(t[0]), [t1] "+&r"(t[1]), [t2] "+&r"(t[2]), [t3] "+&r"(t[3]), [low] "=&r"(low),
        [up] "=&r"(up), [down] "=&d"(down)
      : [top] "m"(top)
      : "cc");
  // clang-format on
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::x86

#undef CROSSWISE_P256_ROW

#endif

// The squares of single limbs, with mulx and ADX. Constant-time.
#ifndef CROSSWISE_KERNEL_X86_DIAGONAL_HPP
#define CROSSWISE_KERNEL_X86_DIAGONAL_HPP

#include "../../base/x86_syntax.hpp"
#include "memory.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::x86 {

CROSSWISE_INLINE limb_pair square_pair(limb x) noexcept {
  limb_pair product;
  CROSSWISE_ADX_ASM(
      CROSSWISE_MULX(x, low, high) : [low] "=r"(product.low), [high] "=r"(product.high) : [x] "d"(
                                                                  x));
  return product;
}

// r[2N] = 2 r[2N] + the squares of a[N] + carry; returns the carry out. Both are at most 2.
template <size_t N>
CROSSWISE_INLINE limb add_diagonal(limb* r, const limb* a, limb carry) noexcept {
  limb low;
  limb high;
  limb t;
  // The carry flag chains the doubling and the overflow flag the squares. No square ends in
  // 2^64 - 1 or 2^64 - 2, since neither is 0 or 1 modulo 4, so adding the carry to one cannot wrap.
  // clang-format off
  CROSSWISE_ADX_ASM(
      "xor %k[t], %k[t]\n .set .Lcrosswise_at, 0\n"
      ".rept %c[n]\n"
          "mov {.Lcrosswise_at(%[a]), %%rdx|rdx, [%[a]+.Lcrosswise_at]}\n"
          "mulx {%%rdx, %[low], %[high]|%[high], %[low], rdx}\n"
          ".if .Lcrosswise_at == 0\n" CROSSWISE_ADD_SCALED(carry, 1, low) ".endif\n"
          CROSSWISE_OP_AT(mov, "2*.Lcrosswise_at", r, t)
          CROSSWISE_OP(adcx, t, t) CROSSWISE_OP(adox, low, t)
          CROSSWISE_STORE(t, "2*.Lcrosswise_at", r)
          CROSSWISE_OP_AT(mov, "2*.Lcrosswise_at+8", r, t)
          CROSSWISE_OP(adcx, t, t) CROSSWISE_OP(adox, high, t)
          CROSSWISE_STORE(t, "2*.Lcrosswise_at+8", r)
          ".set .Lcrosswise_at, .Lcrosswise_at + 8\n"
      ".endr\n"
      CROSSWISE_OP_NUMBER(mov, 0, k, carry)
      CROSSWISE_OP(adox, carry, carry) CROSSWISE_OP_NUMBER(adc, 0, q, carry)
      : [low] "=&r"(low), [high] "=&r"(high), [t] "=&r"(t), [carry] "+&r"(carry),
        "+m"(block_at<2 * N>(r))
      : [r] "r"(r), [a] "r"(a), [n] "i"(N), "m"(block_at<N>(a))
      : "rdx", "cc");
  // clang-format on
  return carry;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::x86

#endif

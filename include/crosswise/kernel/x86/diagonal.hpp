// The squares of single limbs, with mulx and ADX. Constant-time.
#ifndef CROSSWISE_KERNEL_X86_DIAGONAL_HPP
#define CROSSWISE_KERNEL_X86_DIAGONAL_HPP

#include "memory.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::x86 {

CROSSWISE_INLINE limb_pair square_pair(limb x) noexcept {
  limb_pair product;
  asm("mulx %2, %0, %1" : "=r"(product.low), "=r"(product.high) : "d"(x));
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
  asm("xor %k[t], %k[t]\n .set .Lcrosswise_at, 0\n"
      ".rept %c[n]\n"
      "mov .Lcrosswise_at(%[a]), %%rdx\n mulx %%rdx, %[low], %[high]\n"
      ".if .Lcrosswise_at == 0\n lea (%[low],%[carry]), %[low]\n .endif\n"
      "mov 2*.Lcrosswise_at(%[r]), %[t]\n adcx %[t], %[t]\n adox %[low], %[t]\n"
      "mov %[t], 2*.Lcrosswise_at(%[r])\n"
      "mov 2*.Lcrosswise_at+8(%[r]), %[t]\n adcx %[t], %[t]\n adox %[high], %[t]\n"
      "mov %[t], 2*.Lcrosswise_at+8(%[r])\n"
      ".set .Lcrosswise_at, .Lcrosswise_at + 8\n"
      ".endr\n"
      "mov $0, %k[carry]\n adox %[carry], %[carry]\n adc $0, %[carry]"
      : [low] "=&r"(low), [high] "=&r"(high), [t] "=&r"(t), [carry] "+&r"(carry),
        "+m"(block_at<2 * N>(r))
      : [r] "r"(r), [a] "r"(a), [n] "i"(N), "m"(block_at<N>(a))
      : "rdx", "cc");
  return carry;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::x86

#endif

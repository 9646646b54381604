// Sums modulo p = T B^(N - 1) - 1 in one pass, for values below 2p. Constant-time.
#ifndef CROSSWISE_KERNEL_X86_FRIENDLY_SUM_HPP
#define CROSSWISE_KERNEL_X86_FRIENDLY_SUM_HPP

#include "../../base/mask.hpp"
#include "../operand.hpp"
#include "memory.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::x86 {

// r = a + b - q p or a - b + q p, for 3 <= T < 2^61. The top limbs alone choose q <= 2, since p of
// slack remains. The carry flag chains the operands, and the overflow flag the +-q that comes in
// below. r may be a or b.
template <sum_op Op, size_t N, limb T>
CROSSWISE_INLINE void friendly_sum(limb* r, const limb* a, const limb* b) noexcept {
  constexpr bool adds = Op == sum_op::add;
  const limb top = adds ? a[N - 1] + b[N - 1] : a[N - 1] - b[N - 1];
  const limb once = opaque(sign_mask(adds ? T - 1 - top : top - 1));
  const limb twice = opaque(sign_mask(adds ? 2 * T - 1 - top : top + (T - 2)));
  const limb multiple = (once & T) + (twice & T);
  // A difference adds ~b + 1, and -q with its sign in every limb.
  limb result_top = adds ? top - multiple : top + multiple - 1;
  limb x;
  asm("xor %k[x], %k[x]\n .if %c[sub]\n stc\n .endif\n .set .Lcrosswise_at, 0\n"
      ".rept %c[n]\n"
      "mov .Lcrosswise_at(%[b]), %[x]\n .if %c[sub]\n not %[x]\n .endif\n"
      "adcx .Lcrosswise_at(%[a]), %[x]\n"
      ".if .Lcrosswise_at == 0\n adox %[q], %[x]\n .else\n adox %[sign], %[x]\n .endif\n"
      "mov %[x], .Lcrosswise_at(%[r])\n .set .Lcrosswise_at, .Lcrosswise_at + 8\n"
      ".endr\n"
      "adox %[sign], %[top]\n adc $0, %[top]"
      : [x] "=&r"(x), [top] "+&r"(result_top), "=m"(block_at<N - 1>(r))
      : [r] "r"(r), [a] "r"(a), [b] "r"(b), [q] "r"(adds ? 0 - once - twice : once + twice),
        [sign] "r"(adds ? 0 : once), [n] "i"(N - 1), [sub] "i"(int{!adds}), "m"(block_at<N - 1>(a)),
        "m"(block_at<N - 1>(b))
      : "cc");
  r[N - 1] = result_top;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::x86

#endif  // CROSSWISE_KERNEL_X86_FRIENDLY_SUM_HPP

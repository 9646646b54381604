// Addition and subtraction as one unbroken adc or sbb chain, from memory to memory.
#ifndef CROSSWISE_KERNEL_X86_ADD_HPP
#define CROSSWISE_KERNEL_X86_ADD_HPP

#include "../../base/length.hpp"
#include "../portable/add.hpp"
#include "memory.hpp"

// One limb at byte offset .Lcrosswise_at, which then moves on. Only the carry flag changes hands.
#define CROSSWISE_SUM_STEP                            \
  "mov .Lcrosswise_at(%[a]), %[t]\n"                  \
  ".if %c[sub]\n sbb .Lcrosswise_at(%[b]), %[t]\n"    \
  ".else\n adc .Lcrosswise_at(%[b]), %[t]\n .endif\n" \
  "mov %[t], .Lcrosswise_at(%[r])\n .set .Lcrosswise_at, .Lcrosswise_at + 8\n"

namespace crosswise::detail::inline CROSSWISE_TARGET::x86 {

// r[N] = a[N] +- (b[N] + carry); returns the carry or borrow. r may be a or b. Constant-time.
template <sum_op Op, size_t N>
CROSSWISE_INLINE limb straight_sum(limb* r, const limb* a, const limb* b, limb carry) noexcept {
  bool carry_out;
  asm("neg %[t]\n .set .Lcrosswise_at, 0\n"
      ".rept %c[n]\n" CROSSWISE_SUM_STEP ".endr"
      : [t] "+&r"(carry), "=@ccc"(carry_out), "=m"(block_at<N>(r))
      : [r] "r"(r), [a] "r"(a), [b] "r"(b), [n] "i"(N), [sub] "i"(int{Op == sum_op::sub}),
        "m"(block_at<N>(a)), "m"(block_at<N>(b)));
  return static_cast<limb>(carry_out);
}

// The same as a loop: first the limbs that whole blocks leave over, counted only if n is not fixed,
// and then the blocks. dec and lea leave the carry alone.
template <sum_op Op, class Length>
CROSSWISE_INLINE limb looped_sum(limb* r, const limb* a, const limb* b, Length n,
                                 limb carry) noexcept {
  constexpr size_t block = is_fixed<Length> ? 16 : 8;
  const size_t singles = n % block;
  size_t count = singles + 1;
  size_t blocks = n / block + 1;
  bool carry_out;
  // clang-format off
  asm volatile(
      "neg %[t]\n .set .Lcrosswise_at, 0\n"
      ".rept %c[most_singles]\n"
          ".if %c[counted]\n dec %[count]\n jz 2f\n .endif\n" CROSSWISE_SUM_STEP
      ".endr\n"
      "2: dec %[blocks]\n jz 4f\n"
      "lea (%[a],%[singles],8), %[a]\n lea (%[b],%[singles],8), %[b]\n"
      "lea (%[r],%[singles],8), %[r]\n"
      ".p2align 4\n 3:\n .set .Lcrosswise_at, 0\n"
      ".rept %c[block]\n" CROSSWISE_SUM_STEP ".endr\n"
      "lea 8*%c[block](%[a]), %[a]\n lea 8*%c[block](%[b]), %[b]\n lea 8*%c[block](%[r]), %[r]\n"
      "dec %[blocks]\n jnz 3b\n 4:"
      : [t] "+&r"(carry), [r] "+&r"(r), [a] "+&r"(a), [b] "+&r"(b), [count] "+&r"(count),
        [blocks] "+&r"(blocks), "=@ccc"(carry_out)
      : [singles] "r"(singles), [sub] "i"(int{Op == sum_op::sub}), [block] "i"(block),
        [most_singles] "i"(at_most<Length> % block), [counted] "i"(int{!is_fixed<Length>})
      : "memory");
  // clang-format on
  return static_cast<limb>(carry_out);
}

// The same for operands that are computed on the way in, which disturbs the flags: between blocks
// of four limbs the carry waits in a register.
template <sum_op Op, class A, class B>
CROSSWISE_INLINE limb viewed_sum(limb* r, A a, B b, size_t n, limb carry) noexcept {
  const size_t singles = n % 4;
  carry = portable::sum<Op>(r, a, b, singles, carry);
  CROSSWISE_UNROLL(2)
  for (size_t i = singles; i + 4 <= n; i += 4) {
    limb x[4] = {a[i], a[i + 1], a[i + 2], a[i + 3]};
    asm("neg %4\n .if %c9\n sbb %5, %0\n sbb %6, %1\n sbb %7, %2\n sbb %8, %3\n"
        ".else\n adc %5, %0\n adc %6, %1\n adc %7, %2\n adc %8, %3\n .endif\n sbb %4, %4"
        : "+&r"(x[0]), "+&r"(x[1]), "+&r"(x[2]), "+&r"(x[3]), "+&r"(carry)
        : "re"(b[i]), "re"(b[i + 1]), "re"(b[i + 2]), "re"(b[i + 3]), "i"(int{Op == sum_op::sub})
        : "cc");
    for_each_index(fixed<4>{}, [&](size_t k) CROSSWISE_LAMBDA { store_scalar(r + i, k, x[k]); });
  }
  return carry & 1;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::x86

#undef CROSSWISE_SUM_STEP

#endif

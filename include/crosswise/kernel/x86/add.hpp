// Addition and subtraction as one unbroken adc or sbb chain, from memory to memory.
#ifndef CROSSWISE_KERNEL_X86_ADD_HPP
#define CROSSWISE_KERNEL_X86_ADD_HPP

#include "../../base/length.hpp"
#include "../../base/x86_syntax.hpp"
#include "../portable/add.hpp"
#include "memory.hpp"

// One limb at byte offset .Lcrosswise_at, which then moves on. Only the carry flag changes hands.
// clang-format off
#define CROSSWISE_SUM_STEP                                       \
  CROSSWISE_OP_AT(mov, ".Lcrosswise_at", a, t)                   \
  ".if %c[sub]\n" CROSSWISE_OP_AT(sbb, ".Lcrosswise_at", b, t)   \
  ".else\n" CROSSWISE_OP_AT(adc, ".Lcrosswise_at", b, t)         \
  ".endif\n"                                                     \
  CROSSWISE_STORE(t, ".Lcrosswise_at", r)                        \
  ".set .Lcrosswise_at, .Lcrosswise_at + 8\n"

// The same for `times` limbs from index i, which then moves on.
#define CROSSWISE_AT(base) ".Lcrosswise_at(%[" #base "],%[i],8)"
#define CROSSWISE_INTEL_AT(base) "[%[" #base "]+%[i]*8+.Lcrosswise_at]"
#define CROSSWISE_READ(name, base) \
  #name " {" CROSSWISE_AT(base) ", %[t]|%[t], " CROSSWISE_INTEL_AT(base) "}\n"
#define CROSSWISE_STEPS(times, adding, subtracting)                     \
  ".set .Lcrosswise_at, 0\n .rept " #times "\n" CROSSWISE_READ(mov, a)  \
  ".if %c[sub]\n" subtracting ".else\n" adding ".endif\n"               \
  "mov {%[t], " CROSSWISE_AT(r) "|" CROSSWISE_INTEL_AT(r) ", %[t]}\n"   \
  ".set .Lcrosswise_at, .Lcrosswise_at + 8\n .endr\n" CROSSWISE_OP_AT(lea, #times, i, i)
// clang-format on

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
      CROSSWISE_ADD_SCALED(singles, 8, a)
      CROSSWISE_ADD_SCALED(singles, 8, b)
      CROSSWISE_ADD_SCALED(singles, 8, r)
      ".p2align 4\n 3:\n .set .Lcrosswise_at, 0\n"
      ".rept %c[block]\n" CROSSWISE_SUM_STEP ".endr\n"
      CROSSWISE_OP_AT(lea, "8*%c[block]", a, a)
      CROSSWISE_OP_AT(lea, "8*%c[block]", b, b)
      CROSSWISE_OP_AT(lea, "8*%c[block]", r, r)
      "dec %[blocks]\n jnz 3b\n 4:"
      : [t] "+&r"(carry), [r] "+&r"(r), [a] "+&r"(a), [b] "+&r"(b), [count] "+&r"(count),
        [blocks] "+&r"(blocks), "=@ccc"(carry_out)
      : [singles] "r"(singles), [sub] "i"(int{Op == sum_op::sub}), [block] "i"(block),
        [most_singles] "i"(at_most<Length> % block), [counted] "i"(int{!is_fixed<Length>})
      : "memory");
  // clang-format on
  return static_cast<limb>(carry_out);
}

// r[an] = a[an] +- b[bn], for an >= bn. One index serves all three, so it needs few registers.
template <sum_op Op>
CROSSWISE_INLINE limb indexed_sum(limb* r, const limb* a, size_t an, const limb* b,
                                  size_t bn) noexcept {
  size_t i = 0;
  size_t count = bn % 4;
  limb t;
  bool carry;
  an -= bn;
  bn /= 4;
  // clang-format off
  asm volatile(
      "test %[count], %[count]\n jz 3f\n"
      "2:" CROSSWISE_STEPS(1, CROSSWISE_READ(adc, b), CROSSWISE_READ(sbb, b))
      "dec %[count]\n jnz 2b\n"
      "3: dec %[bn]\n js 5f\n"
      "4:" CROSSWISE_STEPS(4, CROSSWISE_READ(adc, b), CROSSWISE_READ(sbb, b))
      "dec %[bn]\n jns 4b\n"
      "5: dec %[an]\n js 7f\n"
      "6:" CROSSWISE_STEPS(1, CROSSWISE_OP_NUMBER(adc, 0, q, t), CROSSWISE_OP_NUMBER(sbb, 0, q, t))
      "dec %[an]\n jns 6b\n 7:"
      : [t] "=&r"(t), [i] "+&r"(i), [count] "+&r"(count), [an] "+&r"(an), [bn] "+&r"(bn),
        "=@ccc"(carry)
      : [r] "r"(r), [a] "r"(a), [b] "r"(b), [sub] "i"(int{Op == sum_op::sub})
      : "memory");
  // clang-format on
  return static_cast<limb>(carry);
}

// looped_sum for operands that are computed on the way in, which disturbs the flags: between blocks
// of four limbs the carry waits in a register.
template <sum_op Op, class A, class B>
CROSSWISE_INLINE limb viewed_sum(limb* r, A a, B b, size_t n, limb carry) noexcept {
  const size_t singles = n % 4;
  carry = portable::sum<Op>(r, a, b, singles, carry);
  CROSSWISE_UNROLL(2)
  for (size_t i = singles; i + 4 <= n; i += 4) {
    limb x[4] = {a[i], a[i + 1], a[i + 2], a[i + 3]};
    // clang-format off
    asm("neg %[carry]\n .if %c[sub]\n"
        CROSSWISE_OP(sbb, y0, x0) CROSSWISE_OP(sbb, y1, x1)
        CROSSWISE_OP(sbb, y2, x2) CROSSWISE_OP(sbb, y3, x3)
        ".else\n"
        CROSSWISE_OP(adc, y0, x0) CROSSWISE_OP(adc, y1, x1)
        CROSSWISE_OP(adc, y2, x2) CROSSWISE_OP(adc, y3, x3)
        ".endif\n sbb %[carry], %[carry]"
        : [x0] "+&r"(x[0]), [x1] "+&r"(x[1]), [x2] "+&r"(x[2]), [x3] "+&r"(x[3]),
          [carry] "+&r"(carry)
        : [y0] "re"(b[i]), [y1] "re"(b[i + 1]), [y2] "re"(b[i + 2]), [y3] "re"(b[i + 3]),
          [sub] "i"(int{Op == sum_op::sub})
        : "cc");
    // clang-format on
    for_each_index(fixed<4>{}, [&](size_t k) CROSSWISE_LAMBDA { store_scalar(r + i, k, x[k]); });
  }
  return carry & 1;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::x86

#undef CROSSWISE_SUM_STEP
#undef CROSSWISE_AT
#undef CROSSWISE_INTEL_AT
#undef CROSSWISE_READ
#undef CROSSWISE_STEPS

#endif

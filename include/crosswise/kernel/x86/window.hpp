// The running sum of a product, held in up to eight registers.
//
// A row adds a[Width] * y to the window, retires the lowest limb and slides the rest down. mulx
// writes each high half into the register that has just been read, so the window slides without a
// move, and a loop over rows needs no unrolling. All of it is constant-time.
#ifndef CROSSWISE_KERNEL_X86_WINDOW_HPP
#define CROSSWISE_KERNEL_X86_WINDOW_HPP

#include "../../base/length.hpp"
#include "../../base/mask.hpp"
#include "../../base/x86_syntax.hpp"
#include "../common/widths.hpp"
#include "memory.hpp"

// clang-format off
// The first row has nothing to add to, so one carry flag does.
#define CROSSWISE_FIRST_STEP(i, below)                       \
  ".if " #i " == 0\n" CROSSWISE_MULX_AT("0", a, out, w0)     \
  ".else\n" CROSSWISE_MULX_AT("8*" #i, a, low, w##i)         \
    ".if " #i " == 1\n" CROSSWISE_OP(add, low, below)        \
    ".else\n" CROSSWISE_OP(adc, low, below)                  \
    ".endif\n"                                               \
  ".endif\n"
#define CROSSWISE_FIRST_OPERAND(i, below) , [w##i] "=&r"(window[i])
#define CROSSWISE_FIRST_ROW(width, top)                                                 \
  CROSSWISE_ADX_ASM(                                                                  \
      CROSSWISE_UP_TO_##width(CROSSWISE_FIRST_STEP)                                     \
      ".if " #width " > 1\n" CROSSWISE_OP_NUMBER(adc, 0, q, top) ".endif"               \
      : [low] "=&r"(low), [out] "=&r"(out) CROSSWISE_UP_TO_##width(CROSSWISE_FIRST_OPERAND) \
      : [a] "r"(a), "d"(y), "m"(block_at<Width>(a))                                     \
      : "cc")

// The overflow flag chains the old window, and the carry flag the low halves.
#define CROSSWISE_NEXT_STEP(i, below)         \
  CROSSWISE_OP(adox, w##i, below)             \
  CROSSWISE_MULX_AT("8*" #i, a, low, w##i)    \
  CROSSWISE_OP(adcx, low, below)
#define CROSSWISE_NEXT_OPERAND(i, below) , [w##i] "+&r"(window[i])
#define CROSSWISE_NEXT_ROW(width, top)                                                  \
  CROSSWISE_ADX_ASM(                                                                  \
      "xor %k[low], %k[low]\n" CROSSWISE_UP_TO_##width(CROSSWISE_NEXT_STEP)             \
      CROSSWISE_OP_NUMBER(mov, 0, k, low)                                               \
      CROSSWISE_OP(adox, low, top) CROSSWISE_OP(adcx, low, top)                         \
      : [low] "=&r"(low), [out] "+&r"(out) CROSSWISE_UP_TO_##width(CROSSWISE_NEXT_OPERAND) \
      : [a] "r"(a), "d"(y), "m"(block_at<Width>(a))                                     \
      : "cc")

// With no addend, the lowest limb of the window starts the sum, and its register is free at once.
#define CROSSWISE_BARE_STEP(i, below)                               \
  ".if " #i " != 0\n" CROSSWISE_OP(adox, w##i, below) ".endif\n"    \
  CROSSWISE_MULX_AT("8*" #i, a, low, w##i)                          \
  CROSSWISE_OP(adcx, low, below)
#define CROSSWISE_BARE_ROW(width, top)                                                  \
  CROSSWISE_ADX_ASM(                                                                  \
      "xor %k[low], %k[low]\n" CROSSWISE_UP_TO_##width(CROSSWISE_BARE_STEP)             \
      ".if " #width " > 1\n"                                                            \
        CROSSWISE_OP_NUMBER(mov, 0, k, low) CROSSWISE_OP(adox, low, top)                \
      ".endif\n"                                                                        \
      CROSSWISE_OP_NUMBER(adc, 0, q, top)                                               \
      : [low] "=&r"(low), [out] "+&r"(out) CROSSWISE_UP_TO_##width(CROSSWISE_NEXT_OPERAND) \
      : [a] "r"(a), "d"(y), "m"(block_at<Width>(a))                                     \
      : "cc")

// The window does not slide here. Each product's halves go to the limb below and to its own.
#define CROSSWISE_STILL_STEP(i, below)     \
  CROSSWISE_MULX_AT("8*" #i, a, low, high) \
  CROSSWISE_OP(adcx, low, below) CROSSWISE_OP(adox, high, w##i)
#define CROSSWISE_STILL_ROW(width, top) CROSSWISE_ROW_CLEARING(low, width, top)
#define CROSSWISE_FRESH_ROW(width, top) CROSSWISE_ROW_CLEARING(top, width, top)
#define CROSSWISE_ROW_CLEARING(cleared, width, top)                                     \
  CROSSWISE_ADX_ASM(                                                                    \
      "xor %k[" #cleared "], %k[" #cleared "]\n"                                        \
      CROSSWISE_UP_TO_##width(CROSSWISE_STILL_STEP)                                     \
      CROSSWISE_OP_NUMBER(adc, 0, q, top)                                               \
      : [low] "=&r"(low), [high] "=&r"(high),                                           \
        [out] "+&r"(out) CROSSWISE_UP_TO_##width(CROSSWISE_NEXT_OPERAND)                \
      : [a] "r"(a), "d"(y), "m"(block_at<Width>(a))                                     \
      : "cc")
// clang-format on

namespace crosswise::detail::inline CROSSWISE_TARGET::x86 {

inline constexpr size_t widest_window = 8;

// Frees a limb's register for the next statement. If this were not volatile, all such limbs would
// be copies of one.
CROSSWISE_INLINE void undefine(limb& x) noexcept { asm volatile("" : "=r"(x)); }

// window[Width] B + result = a[Width] * y.
template <size_t Width>
CROSSWISE_INLINE limb first_row(limb* window, const limb* a, limb y) noexcept {
  limb low;
  limb out;
  CROSSWISE_FOR_WIDTH(CROSSWISE_FIRST_ROW);
  return out;
}

// window[Width] B + result = window[Width] + a[Width] * y + addend, which cannot overflow.
template <size_t Width>
CROSSWISE_INLINE limb next_row(limb* window, const limb* a, limb y, limb addend) noexcept {
  limb low;
  limb out = addend;
  if (is_known_zero(addend)) {
    out = window[0];
    undefine(window[0]);
    CROSSWISE_FOR_WIDTH(CROSSWISE_BARE_ROW);
  } else {
    CROSSWISE_FOR_WIDTH(CROSSWISE_NEXT_ROW);
  }
  return out;
}

// window[Width] B + result = window B + a[Width] * y + out, which must not overflow.
template <size_t Width>
CROSSWISE_INLINE limb still_row(limb* window, const limb* a, limb y, limb out) noexcept {
  limb low;
  limb high;
  if (is_known_zero(window[Width - 1])) {
    undefine(window[Width - 1]);
    CROSSWISE_FOR_WIDTH(CROSSWISE_FRESH_ROW);
  } else {
    CROSSWISE_FOR_WIDTH(CROSSWISE_STILL_ROW);
  }
  return out;
}

// window[Width] += top * out * B^(Width - 2), which must not overflow.
template <size_t Width>
CROSSWISE_INLINE void add_at_top(limb* window, const limb& top, limb out) noexcept {
  limb low;
  // clang-format off
  CROSSWISE_ADX_ASM(
      CROSSWISE_MULX(top, low, out) CROSSWISE_OP(add, low, below) CROSSWISE_OP(adc, out, above)
      : [low] "=&r"(low), [out] "+d"(out), [below] "+r"(window[Width - 2]),
        [above] "+r"(window[Width - 1])
      : [top] "m"(top)
      : "cc");
  // clang-format on
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::x86

#undef CROSSWISE_FIRST_STEP
#undef CROSSWISE_FIRST_OPERAND
#undef CROSSWISE_FIRST_ROW
#undef CROSSWISE_NEXT_STEP
#undef CROSSWISE_NEXT_OPERAND
#undef CROSSWISE_NEXT_ROW
#undef CROSSWISE_BARE_STEP
#undef CROSSWISE_BARE_ROW
#undef CROSSWISE_STILL_STEP
#undef CROSSWISE_STILL_ROW
#undef CROSSWISE_FRESH_ROW
#undef CROSSWISE_ROW_CLEARING

#endif

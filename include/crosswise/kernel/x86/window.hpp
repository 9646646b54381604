// The running sum of a product, held in up to eight registers.
//
// A row adds a[Width] * y to the window, retires the lowest limb and slides the rest down. mulx
// writes each high half into the register that has just been read, so the window slides without a
// move, and a loop over rows needs no unrolling. All of it is constant-time.
#ifndef CROSSWISE_KERNEL_X86_WINDOW_HPP
#define CROSSWISE_KERNEL_X86_WINDOW_HPP

#include "../../base/length.hpp"
#include "../../base/mask.hpp"
#include "memory.hpp"

// Applies F to each window register and the one below it.
#define CROSSWISE_UP_TO_1(F) F(0, out)
#define CROSSWISE_UP_TO_2(F) CROSSWISE_UP_TO_1(F) F(1, w0)
#define CROSSWISE_UP_TO_3(F) CROSSWISE_UP_TO_2(F) F(2, w1)
#define CROSSWISE_UP_TO_4(F) CROSSWISE_UP_TO_3(F) F(3, w2)
#define CROSSWISE_UP_TO_5(F) CROSSWISE_UP_TO_4(F) F(4, w3)
#define CROSSWISE_UP_TO_6(F) CROSSWISE_UP_TO_5(F) F(5, w4)
#define CROSSWISE_UP_TO_7(F) CROSSWISE_UP_TO_6(F) F(6, w5)
#define CROSSWISE_UP_TO_8(F) CROSSWISE_UP_TO_7(F) F(7, w6)

// clang-format off
#define CROSSWISE_FOR_WIDTH(ROW)          \
  if constexpr (Width == 1) ROW(1, w0);   \
  if constexpr (Width == 2) ROW(2, w1);   \
  if constexpr (Width == 3) ROW(3, w2);   \
  if constexpr (Width == 4) ROW(4, w3);   \
  if constexpr (Width == 5) ROW(5, w4);   \
  if constexpr (Width == 6) ROW(6, w5);   \
  if constexpr (Width == 7) ROW(7, w6);   \
  if constexpr (Width == 8) ROW(8, w7)

// The first row has nothing to add to, so one carry flag does.
#define CROSSWISE_FIRST_STEP(i, below)                                                        \
  ".if " #i " == 0\n mulx (%[a]), %[out], %[w0]\n .else\n"                                    \
  "mulx 8*" #i "(%[a]), %[low], %[w" #i "]\n"                                                 \
  ".if " #i " == 1\n add %[low], %[" #below "]\n .else\n adc %[low], %[" #below "]\n .endif\n" \
  ".endif\n"
#define CROSSWISE_FIRST_OPERAND(i, below) , [w##i] "=&r"(window[i])
#define CROSSWISE_FIRST_ROW(width, top)                                                 \
  asm(CROSSWISE_UP_TO_##width(CROSSWISE_FIRST_STEP)                                     \
      ".if " #width " > 1\n adc $0, %[" #top "]\n .endif"                               \
      : [low] "=&r"(low), [out] "=&r"(out) CROSSWISE_UP_TO_##width(CROSSWISE_FIRST_OPERAND) \
      : [a] "r"(a), "d"(y), "m"(block_at<Width>(a))                                     \
      : "cc")

// The overflow flag chains the old window, and the carry flag the low halves.
#define CROSSWISE_NEXT_STEP(i, below)         \
  "adox %[w" #i "], %[" #below "]\n"          \
  "mulx 8*" #i "(%[a]), %[low], %[w" #i "]\n" \
  "adcx %[low], %[" #below "]\n"
#define CROSSWISE_NEXT_OPERAND(i, below) , [w##i] "+&r"(window[i])
#define CROSSWISE_NEXT_ROW(width, top)                                                  \
  asm("xor %k[low], %k[low]\n" CROSSWISE_UP_TO_##width(CROSSWISE_NEXT_STEP)             \
      "mov $0, %k[low]\n adox %[low], %[" #top "]\n adcx %[low], %[" #top "]"           \
      : [low] "=&r"(low), [out] "+&r"(out) CROSSWISE_UP_TO_##width(CROSSWISE_NEXT_OPERAND) \
      : [a] "r"(a), "d"(y), "m"(block_at<Width>(a))                                     \
      : "cc")

// With no addend, the lowest limb of the window starts the sum, and its register is free at once.
#define CROSSWISE_BARE_STEP(i, below)                               \
  ".if " #i " != 0\n adox %[w" #i "], %[" #below "]\n .endif\n"     \
  "mulx 8*" #i "(%[a]), %[low], %[w" #i "]\n"                       \
  "adcx %[low], %[" #below "]\n"
#define CROSSWISE_BARE_ROW(width, top)                                                  \
  asm("xor %k[low], %k[low]\n" CROSSWISE_UP_TO_##width(CROSSWISE_BARE_STEP)             \
      ".if " #width " > 1\n mov $0, %k[low]\n adox %[low], %[" #top "]\n .endif\n"      \
      "adc $0, %[" #top "]"                                                             \
      : [low] "=&r"(low), [out] "+&r"(out) CROSSWISE_UP_TO_##width(CROSSWISE_NEXT_OPERAND) \
      : [a] "r"(a), "d"(y), "m"(block_at<Width>(a))                                     \
      : "cc")

// The window does not slide here. Each product's halves go to the limb below and to its own.
#define CROSSWISE_STILL_STEP(i, below) \
  "mulx 8*" #i "(%[a]), %[low], %[high]\n adcx %[low], %[" #below "]\n adox %[high], %[w" #i "]\n"
#define CROSSWISE_STILL_ROW(width, top)                                                 \
  asm("xor %k[low], %k[low]\n" CROSSWISE_UP_TO_##width(CROSSWISE_STILL_STEP)            \
      "adc $0, %[" #top "]"                                                             \
      : [low] "=&r"(low), [high] "=&r"(high),                                           \
        [out] "+&r"(out) CROSSWISE_UP_TO_##width(CROSSWISE_NEXT_OPERAND)                \
      : [a] "r"(a), "d"(y), "m"(block_at<Width>(a))                                     \
      : "cc")
// clang-format on

namespace crosswise::detail::inline CROSSWISE_TARGET::x86 {

inline constexpr size_t widest_window = 8;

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
    asm("" : "=r"(window[0]));
    CROSSWISE_FOR_WIDTH(CROSSWISE_BARE_ROW);
  } else {
    CROSSWISE_FOR_WIDTH(CROSSWISE_NEXT_ROW);
  }
  return out;
}

// window[Width] += (a[Width] * y + out) / B, which must not overflow.
template <size_t Width>
CROSSWISE_INLINE void still_row(limb* window, const limb* a, limb y, limb out) noexcept {
  limb low;
  limb high;
  CROSSWISE_FOR_WIDTH(CROSSWISE_STILL_ROW);
}

// next_row modulo B^Width, which leaves a window that is one limb narrower.
template <size_t Width>
CROSSWISE_INLINE limb closing_row(limb* window, const limb* a, limb y, limb addend) noexcept {
  const limb top = window[Width - 1] + a[Width - 1] * y;
  if constexpr (Width == 1) {
    return top + addend;
  } else {
    const limb out = next_row<Width - 1>(window, a, y, addend);
    window[Width - 2] += top;
    return out;
  }
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::x86

#undef CROSSWISE_UP_TO_1
#undef CROSSWISE_UP_TO_2
#undef CROSSWISE_UP_TO_3
#undef CROSSWISE_UP_TO_4
#undef CROSSWISE_UP_TO_5
#undef CROSSWISE_UP_TO_6
#undef CROSSWISE_UP_TO_7
#undef CROSSWISE_UP_TO_8
#undef CROSSWISE_FOR_WIDTH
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

#endif

// The rows that a register window is made of. A target supplies the first group, in assembly:
//
//   widest_window                     how many limbs of the running sum stay in registers
//   first_row<W>(window, a, y)        window B + result = a[W] y
//   next_row<W>(window, a, y, addend) window B + result = window + a[W] y + addend
//   still_row<W>(window, a, y, out)   window B + result = window B + a[W] y + out
//
// Only fused field products need still_row. x86-64 has its own forms of the rest too. All of it is
// constant-time.
#ifndef CROSSWISE_KERNEL_WINDOW_ROWS_HPP
#define CROSSWISE_KERNEL_WINDOW_ROWS_HPP

#include "../common/operand.hpp"
#include "../common/span.hpp"

#if CROSSWISE_X86_ASM
#include "../x86/diagonal.hpp"
#include "../x86/mul_limb.hpp"
#include "../x86/window.hpp"
#elif CROSSWISE_AARCH64_ASM
#include "../aarch64/window.hpp"
#elif CROSSWISE_ARMV7EM_ASM
#include "../armv7em/window.hpp"
#endif

namespace crosswise::detail::inline CROSSWISE_TARGET::strips {

#if CROSSWISE_X86_ASM
using namespace x86;
#elif CROSSWISE_AARCH64_ASM
using namespace aarch64;
#else
using armv7em::first_row;
using armv7em::next_row;
using armv7em::widest_window;
#endif

#if !CROSSWISE_X86_ASM
CROSSWISE_INLINE limb_pair square_pair(limb x) noexcept { return mul_pair(x, x); }

// window[Width] += top * out * B^(Width - 2), which must not overflow.
template <size_t Width>
CROSSWISE_INLINE void add_at_top(limb* window, limb top, limb out) noexcept {
  const limb_pair sum = mul_add(top, out, window[Width - 2]);
  window[Width - 2] = sum.low;
  window[Width - 1] += sum.high;
}

// Applies a[N] * y + carry to r[N]; returns the limb that belongs above. r - p is the complement of
// ~r + p.
template <product_use Use, size_t N>
CROSSWISE_INLINE limb limb_row(limb* r, const limb* a, limb y, limb carry) noexcept {
  constexpr limb flip = Use == product_use::sub ? limb_max : 0;
  limb window[N];
  for_each_index(fixed<N>{}, [&](size_t i) CROSSWISE_LAMBDA {
    window[i] = Use == product_use::store ? 0 : r[i] ^ flip;
  });
  r[0] = next_row<N>(window, a, y, carry) ^ flip;
  for_each_index(fixed<N - 1>{}, [&](size_t i) CROSSWISE_LAMBDA { r[i + 1] = window[i] ^ flip; });
  return window[N - 1];
}

// The same for any n. r may be a.
template <product_use Use, class Length>
CROSSWISE_INLINE limb mul_limb(limb* r, const limb* a, Length n, limb y, limb carry) noexcept {
  const auto singles = n % fixed<4>{};
  for_each_index(singles, [&](size_t i) CROSSWISE_LAMBDA {
    carry = limb_row<Use, 1>(r + i, a + i, y, carry);
  });
  for (size_t i = singles; i + 4 <= n; i += 4) carry = limb_row<Use, 4>(r + i, a + i, y, carry);
  return carry;
}
#endif

// next_row with no addend. Straight-line code slides the window for nothing, and on x86-64 a still
// row then ends sooner.
template <size_t Width>
CROSSWISE_INLINE limb straight_row(limb* window, const limb* a, limb y) noexcept {
#if CROSSWISE_X86_ASM
  const limb lowest = window[0];
  for_each_index(fixed<Width - 1>{}, [&](size_t i) CROSSWISE_LAMBDA { window[i] = window[i + 1]; });
  window[Width - 1] = 0;
  return still_row<Width>(window, a, y, lowest);
#else
  return next_row<Width>(window, a, y, 0);
#endif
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

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::strips

#endif

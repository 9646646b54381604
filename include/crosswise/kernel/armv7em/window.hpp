// The rows of a register window on ARMv7E-M, for lengths that get no generated routine;
// window/rows.hpp has their contract. Constant-time.
#ifndef CROSSWISE_KERNEL_ARMV7EM_WINDOW_HPP
#define CROSSWISE_KERNEL_ARMV7EM_WINDOW_HPP

#include "../../base/length.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::armv7em {

inline constexpr size_t widest_window = 4;

// Each UMAAL leaves its low word in the register below its own, which slides the window.
template <size_t Width>
CROSSWISE_INLINE limb next_row(limb* window, const limb* a, limb y, limb out) noexcept {
  for_each_index(fixed<Width>{}, [&](size_t i) CROSSWISE_LAMBDA {
    limb& below = i == 0 ? out : window[i - 1];
    const limb_pair sum = mul_add(a[i], y, below, window[i]);
    below = sum.low;
    window[i] = sum.high;
  });
  return out;
}

template <size_t Width>
CROSSWISE_INLINE limb first_row(limb* window, const limb* a, limb y) noexcept {
  for_each_index(fixed<Width>{}, [&](size_t i) CROSSWISE_LAMBDA { window[i] = 0; });
  return next_row<Width>(window, a, y, 0);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::armv7em

#endif  // CROSSWISE_KERNEL_ARMV7EM_WINDOW_HPP

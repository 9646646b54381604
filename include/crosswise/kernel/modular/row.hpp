// The one step that the reductions for special primes are made of. Constant-time.
#ifndef CROSSWISE_KERNEL_MODULAR_ROW_HPP
#define CROSSWISE_KERNEL_MODULAR_ROW_HPP

#include "../schoolbook/multiply.hpp"
#include "sums.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// r[N] = low[N] + high[N] * y + carry; returns the limb above. r may be `low`.
template <size_t N>
CROSSWISE_INLINE constexpr limb add_row(limb* r, const limb* low, const limb* high, limb y,
                                        limb carry) noexcept {
#if CROSSWISE_WINDOW
  if (has_window()) {
    if constexpr (N <= strips::widest_window) {
      limb window[N];
      for_each_limb<N>([&](size_t i) CROSSWISE_LAMBDA { window[i] = low[i]; });
      r[0] = strips::next_row<N>(window, high, y, carry);
      for_each_limb<N - 1>([&](size_t i) CROSSWISE_LAMBDA { store_scalar(r, i + 1, window[i]); });
      return window[N - 1];
    } else {
      constexpr size_t half = N / 2;
      carry = add_row<half>(r, low, high, y, carry);
      return add_row<N - half>(r + half, low + half, high + half, y, carry);
    }
  }
#endif
  move_limbs<N>(r, low);
  return portable::sum_mul_limb<sum_op::add>(r, high, N, y, carry);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

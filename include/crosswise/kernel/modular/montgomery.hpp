// Montgomery's reduction (Montgomery 1985), with R = B^n. Constant-time.
//
// Each form finds t / R modulo m, below t / R + m, and returns the bit above that.
#ifndef CROSSWISE_KERNEL_MODULAR_MONTGOMERY_HPP
#define CROSSWISE_KERNEL_MODULAR_MONTGOMERY_HPP

#include "row.hpp"

#if CROSSWISE_WINDOW
#include "../window/montgomery.hpp"
#endif

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Each row clears one limb, which then keeps the row's carry until all are added at once.
template <class Length>
CROSSWISE_INLINE constexpr limb reduce_by_rows(limb* t, const limb* m, Length n,
                                               limb minus_inverse) noexcept {
  for_each_index(fixed_up_to<longest_straight_scalar_product>(n), [&](size_t i) CROSSWISE_LAMBDA {
    t[i] = portable::sum_mul_limb<sum_op::add>(t + i, m, n, t[i] * minus_inverse);
  });
  return add_limbs(t + n, t + n, t, n);
}

// Into t's upper half, for any odd m[n], and minus_inverse = -1 / m modulo B.
template <class Length>
CROSSWISE_INLINE constexpr limb montgomery_reduce(limb* t, const limb* m, Length n,
                                                  limb minus_inverse) noexcept {
#if CROSSWISE_WINDOW
  if (has_window()) return strips::montgomery_reduce(t, m, n, minus_inverse);
  return out_of_line([=] { return reduce_by_rows(t, m, n, minus_inverse); });
#else
  return reduce_by_rows(t, m, n, minus_inverse);
#endif
}

// Into r[L], which may be that half, for m + 1 = top[L - Zeros] B^Zeros, with Zeros >= 1. Then each
// limb is its own quotient digit.
template <size_t L, size_t Zeros>
CROSSWISE_INLINE constexpr limb friendly_reduce(limb* r, limb* t, const limb* top) noexcept {
  if constexpr (Zeros + 1 == L) {
    // The rows are single products, and join into one chain. The first gives the last digit.
    const limb first = add_row<1>(t + Zeros, t + Zeros, t, top[0], 0);
    const limb last = add_row<Zeros>(r, t + L, t + 1, top[0], first);
    limb carry = 0;
    r[L - 1] = add_carry(t[2 * L - 1], last, carry);
    return carry;
  } else {
    for_each_limb<L>([&](size_t i) CROSSWISE_LAMBDA {
      t[i] = add_row<L - Zeros>(t + i + Zeros, t + i + Zeros, top, t[i], 0);
    });
    return add_limbs(r, t + L, t, fixed<L>{});
  }
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

// Montgomery's reduction in the register window, a strip of quotient limbs at a time, after
// Montgomery 1985. Constant-time.
#ifndef CROSSWISE_KERNEL_WINDOW_MONTGOMERY_HPP
#define CROSSWISE_KERNEL_WINDOW_MONTGOMERY_HPP

#include "../linear/add.hpp"
#include "multiply.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::strips {

// Finds the q[Width] for which t[Width] + q m[Width] ends in Width zero limbs, and leaves the limbs
// above those in the window.
template <size_t Width>
CROSSWISE_INLINE void clear_limbs(limb* window, limb* q, const limb* t, const limb* m,
                                  limb minus_inverse) noexcept {
  for_each_index(fixed<Width>{}, [&](size_t i) CROSSWISE_LAMBDA { window[i] = t[i]; });
  for_each_index(fixed<Width>{}, [&](size_t i) CROSSWISE_LAMBDA {
    const limb digit = window[0] * minus_inverse;
    store_scalar(q, i, digit);
    next_row<Width>(window, m, digit, 0);
  });
}

// Adds to t[n + Width] the multiple of m[n] that clears Width limbs, and `carry` at limb n; returns
// the carry out.
template <size_t Width>
CROSSWISE_NOINLINE limb montgomery_strip(limb* t, const limb* m, size_t n, limb minus_inverse,
                                         limb carry) noexcept {
  limb window[Width];
  limb q[Width];
  clear_limbs<Width>(window, q, t, m, minus_inverse);
  sweep<Width, strip::later>(t, window, q, m, Width, n - Width);
  return scalar_sum<sum_op::add>(t + n, window, t + n, fixed<Width>{}, carry);
}

// t[n .. 2n) = t[2n] / B^n modulo m[n]; returns the bit above.
template <class Length>
CROSSWISE_INLINE limb montgomery_reduce(limb* t, const limb* m, Length n,
                                        limb minus_inverse) noexcept {
  if constexpr (at_most<Length> <= widest_window) {
    limb window[Length::value];
    limb q[Length::value];
    clear_limbs<Length::value>(window, q, t, m, minus_inverse);
    return scalar_sum<sum_op::add>(t + n, window, t + n, fixed<Length::value>{}, 0);
  } else {
    limb carry = 0;
    with_odd_width(n, [&]<size_t Width>(fixed<Width>) CROSSWISE_LAMBDA {
      carry = montgomery_strip<Width>(t, m, n, minus_inverse, 0);
    });
    for (size_t i = odd_width(n); i < n; i += widest_window) {
      carry = montgomery_strip<widest_window>(t + i, m, n, minus_inverse, carry);
    }
    return carry;
  }
}

#if !CROSSWISE_ARMV7EM_ASM
// r[Width] = a b / B^Width modulo m, with the rows of the product and of the reduction in turn, so
// that nothing leaves the window. a + m must fit Width limbs. clear(window, out) adds the multiple
// of m that clears the limb just retired. After the CIOS method of Koç et al. 1996.
template <size_t Width, class Clear>
CROSSWISE_INLINE void interleaved_product(limb* r, const limb* a, const limb* b,
                                          Clear clear) noexcept {
  limb window[Width];
  clear(window, first_row<Width>(window, a, b[0]));
  for_each_index(fixed<Width - 1>{}, [&](size_t i) CROSSWISE_LAMBDA {
    clear(window, straight_row<Width>(window, a, b[i + 1]));
  });
  flush<Width>(r, 0, window);
}

template <size_t Width>
CROSSWISE_INLINE void montgomery_product(limb* r, const limb* a, const limb* b, const limb* m,
                                         limb minus_inverse) noexcept {
  interleaved_product<Width>(r, a, b, [=](limb* window, limb out) CROSSWISE_LAMBDA {
    still_row<Width>(window, m, out * minus_inverse, out);
  });
}

// For m + 1 = top B^(Width - 1).
template <size_t Width>
CROSSWISE_INLINE void friendly_product(limb* r, const limb* a, const limb* b,
                                       const limb& top) noexcept {
  interleaved_product<Width>(r, a, b, [&](limb* window, limb out) CROSSWISE_LAMBDA {
    add_at_top<Width>(window, top, out);
  });
}

// The same for a b + c d, where a + c + m must fit Width limbs. After Longa 2023, Algorithm 2.
template <size_t Width>
CROSSWISE_INLINE void friendly_dot(limb* r, const limb* a, const limb* b, const limb* c,
                                   const limb* d, const limb& top) noexcept {
  size_t row = 0;
  interleaved_product<Width>(r, a, b, [&](limb* window, limb out) CROSSWISE_LAMBDA {
    add_at_top<Width>(window, top, still_row<Width>(window, c, d[row++], out));
  });
}
#endif

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::strips

#endif

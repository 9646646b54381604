// Schoolbook squaring in a register window: each product a[i] a[j] once, in strips, and then one
// pass that doubles their sum and adds the squares a[i]^2. Constant-time.
#ifndef CROSSWISE_KERNEL_WINDOW_SQUARE_HPP
#define CROSSWISE_KERNEL_WINDOW_SQUARE_HPP

#include "../linear/add.hpp"
#include "multiply.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::strips {

// Sums a[i] a[j] B^(i + j) over i < Width and i < j < Width + rows into r[1 .. 2 Width + rows). A
// later strip adds what the first Width + rows limbs hold. The rows widen until the window is full.
template <size_t Width, strip Kind, class Length>
CROSSWISE_INLINE void triangle_strip(limb* r, const limb* a, Length rows) noexcept {
  limb window[Width] = {};
  for_each_index(fixed<Width - 1>{}, [&]<size_t Index>(fixed<Index>) CROSSWISE_LAMBDA {
    if constexpr (Index == 0 && Kind == strip::first) {
      store_scalar(r, 1, first_row<1>(window, a, a[1]));
    } else {
      store_scalar(r, Index + 1,
                   next_row<Index + 1>(window, a, a[Index + 1], addend_at<Kind>(r + Index + 1)));
    }
  });
  sweep<Width, Kind>(r, window, a, a, Width, rows);
  flush<Width>(r, Width + rows, window);
}

template <size_t Width, strip Kind>
CROSSWISE_NOINLINE void shared_triangle_strip(limb* r, const limb* a, size_t rows) noexcept {
  triangle_strip<Width, Kind>(r, a, rows);
}

template <size_t N>
CROSSWISE_INLINE void square_each(limb* squares, const limb* a) noexcept {
  for_each_index(fixed<N>{}, [&](size_t i) CROSSWISE_LAMBDA {
    const limb_pair product = square_pair(a[i]);
    squares[2 * i] = product.low;
    squares[2 * i + 1] = product.high;
  });
}

#if !CROSSWISE_X86_ASM
// r[2N] = 2 r[2N] + the squares of a[N] + carry; returns the carry out. Both are at most 2, and no
// square ends in B - 1 or B - 2, since neither is 0 or 1 modulo 4.
template <size_t N>
CROSSWISE_INLINE limb add_diagonal(limb* r, const limb* a, limb carry) noexcept {
  limb squares[2 * N];
  square_each<N>(squares, a);
  squares[0] += carry;
  carry = add_limbs(r, r, r, fixed<2 * N>{});
  return carry + add_limbs(r, r, squares, fixed<2 * N>{});
}
#endif

// r[2N] = a[N]^2, for so few limbs that they can all stay in registers.
template <size_t N>
CROSSWISE_INLINE void short_square(limb* r, const limb* a) noexcept {
  limb sum[2 * N];
  limb squares[2 * N];
  triangle_strip<N, strip::first>(sum, a, fixed<0>{});
  square_each<N>(squares, a);
  sum[0] = squares[0];
  scalar_sum<sum_op::add>(sum + 1, sum + 1, sum + 1, fixed<2 * N - 1>{}, 0);
  scalar_sum<sum_op::add>(sum + 1, sum + 1, squares + 1, fixed<2 * N - 1>{}, 0);
  flush<2 * N>(r, 0, sum);
}

// r[2n] = a[n]^2, for n >= 1. r does not overlap a.
template <class Length>
CROSSWISE_INLINE void square(limb* r, const limb* a, Length n) noexcept {
  constexpr size_t wide = widest_window;
  if constexpr (at_most<Length> <= 4) return short_square<Length::value>(r, a);
  r[0] = 0;
  if (n <= wide) {
    with_odd_width(n, [&]<size_t Width>(fixed<Width>) CROSSWISE_LAMBDA {
      triangle_strip<Width, strip::first>(r, a, fixed<0>{});
      add_diagonal<Width>(r, a, 0);
    });
    return;
  }
  if constexpr (at_most<Length> > wide) {
    // The odd strip comes last, where it is shortest.
    const size_t last = n - odd_width(n);
    shared_triangle_strip<wide, strip::first>(r, a, n - wide);
    for (size_t i = wide; i < last; i += wide) {
      shared_triangle_strip<wide, strip::later>(r + 2 * i, a + i, n - i - wide);
    }
    with_odd_width(n, [&]<size_t Width>(fixed<Width>) CROSSWISE_LAMBDA {
      triangle_strip<Width, strip::later>(r + 2 * last, a + last, fixed<0>{});
    });
    limb carry = 0;
    for (size_t i = 0; i < last; i += wide) carry = add_diagonal<wide>(r + 2 * i, a + i, carry);
    with_odd_width(n, [&]<size_t Width>(fixed<Width>)
                          CROSSWISE_LAMBDA { add_diagonal<Width>(r + 2 * last, a + last, carry); });
  }
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::strips

#endif

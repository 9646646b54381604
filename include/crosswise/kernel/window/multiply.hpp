// Schoolbook products in a register window, after Knuth 1998, section 4.3.1, Algorithm M. One
// operand is cut into strips as wide as the register window, and each strip sweeps the other
// operand once, so the result is read and written once for a whole row of partial products. All of
// it is constant-time, and no result may overlap an operand.
#ifndef CROSSWISE_KERNEL_WINDOW_MULTIPLY_HPP
#define CROSSWISE_KERNEL_WINDOW_MULTIPLY_HPP

#include "../common/choice.hpp"
#include "../common/span.hpp"
#include "rows.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::strips {

// The first strip of a product writes the result; the later ones add to it.
enum class strip { first, later };

template <strip Kind>
CROSSWISE_INLINE limb addend_at(const limb* r) noexcept {
  return Kind == strip::later ? *r : 0;
}

// Writes the window to r from limb `at` on.
template <size_t Width>
CROSSWISE_INLINE void flush(limb* r, size_t at, const limb* window) noexcept {
  for_each_index(fixed<Width>{},
                 [&](size_t i) CROSSWISE_LAMBDA { store_scalar(r + at, i, window[i]); });
}

// Takes `rows` rows from number `first` on: each adds a[Width] * b[i] and retires r[i].
template <size_t Width, strip Kind, class Length>
CROSSWISE_INLINE void sweep(limb* r, limb* window, const limb* a, const limb* b, size_t first,
                            Length rows) noexcept {
#if !CROSSWISE_X86_ASM
  // Only mulx reads memory. The compiler cannot tell that the stores leave the strip as it is.
  limb held[Width];
  for_each_index(fixed<Width>{}, [&](size_t i) CROSSWISE_LAMBDA { held[i] = a[i]; });
  a = held;
#endif
  for_each_index(rows, [&](size_t row) CROSSWISE_LAMBDA {
    const size_t i = first + row;
    store_scalar(r, i, next_row<Width>(window, a, b[i], addend_at<Kind>(r + i)));
  });
}

// r[bn + Width] = a[Width] * b[bn], plus r[bn] in a later strip.
template <size_t Width, strip Kind, class Length>
CROSSWISE_INLINE void product_strip(limb* r, const limb* a, const limb* b, Length bn) noexcept {
  limb window[Width] = {};
  if constexpr (Kind == strip::first) {
    r[0] = first_row<Width>(window, a, b[0]);
    sweep<Width, Kind>(r, window, a, b, 1, bn - fixed<1>{});
  } else {
    sweep<Width, Kind>(r, window, a, b, 0, bn);
  }
  flush<Width>(r, bn, window);
}

template <size_t Width, strip Kind>
CROSSWISE_NOINLINE void shared_product_strip(limb* r, const limb* a, const limb* b,
                                             size_t bn) noexcept {
  product_strip<Width, Kind>(r, a, b, bn);
}

template <size_t N>
CROSSWISE_NOINLINE void two_strip_product(limb* r, const limb* a, const limb* b) noexcept {
  constexpr size_t first = N - N / 2;
  product_strip<first, strip::first>(r, a, b, fixed<N>{});
  product_strip<N / 2, strip::later>(r + first, a + first, b, fixed<N>{});
}

// The width of the strip that whole windows leave over: 1 to widest_window.
constexpr size_t odd_width(size_t n) noexcept { return (n - 1) % widest_window + 1; }

template <class Length, class Body>
CROSSWISE_INLINE void with_odd_width(Length n, Body body) noexcept {
  if constexpr (is_fixed<Length>) {
    body(fixed<odd_width(Length::value)>{});
  } else {
    with_fixed<1, widest_window>(odd_width(n), body);
  }
}

// r[an + bn] = a[an] * b[bn], for an, bn >= 1. It is fastest with b the shorter.
template <class LengthA, class LengthB>
CROSSWISE_INLINE void multiply(limb* r, const limb* a, LengthA an, const limb* b,
                               LengthB bn) noexcept {
  if constexpr (at_most<LengthA> <= widest_window && at_most<LengthB> <= widest_window) {
    product_strip<LengthA::value, strip::first>(r, a, b, bn);
  } else if constexpr (std::is_same_v<LengthA, LengthB> &&
                       at_most<LengthA> <= longest_two_strip_product) {
    two_strip_product<LengthA::value>(r, a, b);
  } else {
    with_odd_width(bn, [&]<size_t Width>(fixed<Width>) CROSSWISE_LAMBDA {
      shared_product_strip<Width, strip::first>(r, b, a, an);
    });
    for (size_t i = odd_width(bn); i < bn; i += widest_window) {
      shared_product_strip<widest_window, strip::later>(r + i, b + i, a, an);
    }
  }
}

// r[rows + Width] = a[Width] * b[rows + Width] modulo B^(rows + Width), plus r in a later strip.
// The last Width rows narrow as they reach the end of the result.
template <size_t Width, strip Kind, class Length>
CROSSWISE_INLINE void low_strip(limb* r, const limb* a, const limb* b, Length rows) noexcept {
  limb window[Width] = {};
  if constexpr (at_most<Length> == 0 && Kind == strip::first && Width > 1) {
    const limb top = a[Width - 1] * b[0];
    r[0] = first_row<Width - 1>(window, a, b[0]);
    window[Width - 2] += top;
  } else {
    sweep<Width, Kind>(r, window, a, b, 0, rows);
    store_scalar(r, rows, closing_row<Width>(window, a, b[rows], addend_at<Kind>(r + rows)));
  }
  for_each_index(fixed<Width - 1>{}, [&]<size_t Index>(fixed<Index>) CROSSWISE_LAMBDA {
    const size_t at = rows + Index + 1;
    store_scalar(r, at, closing_row<Width - 1 - Index>(window, a, b[at], addend_at<Kind>(r + at)));
  });
}

template <size_t Width, strip Kind>
CROSSWISE_NOINLINE void shared_low_strip(limb* r, const limb* a, const limb* b,
                                         size_t rows) noexcept {
  low_strip<Width, Kind>(r, a, b, rows);
}

// r[n] = a[n] * b[n] modulo B^n, for n >= 1.
template <class Length>
CROSSWISE_INLINE void multiply_low(limb* r, const limb* a, const limb* b, Length n) noexcept {
  if constexpr (at_most<Length> <= widest_window) {
    low_strip<Length::value, strip::first>(r, a, b, fixed<0>{});
  } else {
    constexpr size_t wide = widest_window;
    if (n <= wide) {
      with_odd_width(n, [&]<size_t Width>(fixed<Width>) CROSSWISE_LAMBDA {
        low_strip<Width, strip::first>(r, a, b, fixed<0>{});
      });
      return;
    }
    // The odd strip comes last, where it is shortest.
    shared_low_strip<wide, strip::first>(r, a, b, n - wide);
    size_t i = wide;
    for (; n - i > wide; i += wide)
      shared_low_strip<wide, strip::later>(r + i, a + i, b, n - i - wide);
    with_odd_width(n, [&]<size_t Width>(fixed<Width>) CROSSWISE_LAMBDA {
      low_strip<Width, strip::later>(r + i, a + i, b, fixed<0>{});
    });
  }
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::strips

#endif

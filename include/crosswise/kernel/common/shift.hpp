// Shifts of limb spans by less than a limb. Constant-time in the limbs; the count is public.
#ifndef CROSSWISE_KERNEL_COMMON_SHIFT_HPP
#define CROSSWISE_KERNEL_COMMON_SHIFT_HPP

#include "span.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// r[i] = (a[i + 1], a[i]) >> shift for i < N and 0 < shift < limb_bits. It reads before it writes,
// so a compiler may use whatever vectors the target has.
template <size_t N>
CROSSWISE_INLINE constexpr void funnel_block(limb* r, const limb* a, size_t shift) noexcept {
#if CROSSWISE_X86_ASM && defined(__SSE2__) && !defined(__AVX2__)
  // GCC finds only the vectors that have a count for each lane.
  if (N == 4 && !std::is_constant_evaluated()) {
    using pair = limb __attribute__((vector_size(16)));
    const auto pair_at = [=](size_t i) CROSSWISE_LAMBDA {
      pair both;
      std::memcpy(&both, a + i, sizeof both);
      return both;
    };
    const pair low = pair_at(0) >> shift | pair_at(1) << (limb_bits - shift);
    const pair high = pair_at(2) >> shift | pair_at(3) << (limb_bits - shift);
    std::memcpy(r, &low, sizeof low);
    std::memcpy(r + 2, &high, sizeof high);
    return;
  }
#endif
  limb block[N];
  CROSSWISE_UNROLL(4)
  for (size_t i = 0; i < N; ++i) block[i] = (a[i] >> shift) | (a[i + 1] << (limb_bits - shift));
  CROSSWISE_UNROLL(4)
  for (size_t i = 0; i < N; ++i) r[i] = block[i];
}

// r[n] = a[n] << shift, for n >= 1; returns the bits that leave. r may be a, or lie above it.
template <class Length>
CROSSWISE_INLINE constexpr limb shift_left(limb* r, const limb* a, Length n,
                                           unsigned shift) noexcept {
  CROSSWISE_ASSERT(n >= 1 && shift < limb_bits && (are_apart(r, n, a, n) || r >= a));
  const limb out = funnel_left(0, a[n - 1], shift);
  if constexpr (is_fixed<Length>) {
    for_each_index(n - fixed<1>{}, [&](size_t from_top) CROSSWISE_LAMBDA {
      const size_t i = n - 1 - from_top;
      store_scalar(r, i, funnel_left(a[i], a[i - 1], shift));
    });
  } else if (shift == 0) {
    copy_limbs_up(r + 1, a + 1, n - 1);
  } else {
    for (size_t i = n; i > 4; i -= 4) funnel_block<4>(r + i - 4, a + i - 5, limb_bits - shift);
    for (size_t i = (n - 1) % 4; i != 0; --i) funnel_block<1>(r + i, a + i - 1, limb_bits - shift);
  }
  r[0] = a[0] << shift;
  return out;
}

// r[n] = (above, a[n]) >> shift, for n >= 1. r may be a, or lie below it.
template <class Length>
CROSSWISE_INLINE constexpr void shift_right(limb* r, const limb* a, Length n, unsigned shift,
                                            limb above = 0) noexcept {
  CROSSWISE_ASSERT(n >= 1 && shift < limb_bits && (are_apart(r, n, a, n) || r <= a));
  const limb top = funnel_right(above, a[n - 1], shift);
  if constexpr (is_fixed<Length>) {
    for_each_index(n - fixed<1>{}, [&](size_t i) CROSSWISE_LAMBDA {
      store_scalar(r, i, funnel_right(a[i + 1], a[i], shift));
    });
  } else if (shift == 0) {
    copy_limbs(r, a, n - 1);
  } else {
    const size_t singles = (n - 1) % 4;
    for (size_t i = 0; i < singles; ++i) funnel_block<1>(r + i, a + i, shift);
    for (size_t i = singles; i + 4 < n; i += 4) funnel_block<4>(r + i, a + i, shift);
  }
  store_scalar(r, n - 1, top);
}

// The two for run-time lengths, compiled once.
template <class = void>
CROSSWISE_NOINLINE constexpr limb shared_shift_left(limb* r, const limb* a, size_t n,
                                                    unsigned shift) noexcept {
  return shift_left(r, a, n, shift);
}

template <class = void>
CROSSWISE_NOINLINE constexpr void shared_shift_right(limb* r, const limb* a, size_t n,
                                                     unsigned shift, limb above = 0) noexcept {
  shift_right(r, a, n, shift, above);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

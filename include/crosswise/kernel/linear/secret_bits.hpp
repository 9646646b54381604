// Spans of limbs under secret masks and counts, and the secret positions of their bits.
// Constant-time.
#ifndef CROSSWISE_KERNEL_LINEAR_SECRET_BITS_HPP
#define CROSSWISE_KERNEL_LINEAR_SECRET_BITS_HPP

#include "../common/span.hpp"
#include "compare.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// All ones if a[n] is zero.
CROSSWISE_INLINE constexpr limb zero_mask(const limb* a, size_t n) noexcept {
  limb bits = 0;
  for (size_t i = 0; i < n; ++i) bits |= a[i];
  return zero_mask(bits);
}

// r[n] = a[n] if the mask is all ones.
CROSSWISE_INLINE constexpr void copy_if(limb mask, limb* r, const limb* a, size_t n) noexcept {
  for (size_t i = 0; i < n; ++i) r[i] = select(mask, a[i], r[i]);
}

CROSSWISE_INLINE constexpr void exchange_if(limb mask, limb* a, limb* b, size_t n) noexcept {
  for (size_t i = 0; i < n; ++i) {
    const limb change = mask & (a[i] ^ b[i]);
    a[i] ^= change;
    b[i] ^= change;
  }
}

// By halving, since the time of a CPU's own count may depend on its operand.
constexpr limb secret_limb_width(limb x) noexcept {
  limb width = 0;
  for (limb half = limb_bits / 2; half != 0; half /= 2) {
    const limb above = ~zero_mask(x >> half);
    width += above & half;
    x = select(above, x >> half, x);
  }
  return width + x;
}

template <class = void>
constexpr limb secret_bit_width(const limb* a, size_t n) noexcept {
  limb top = 0;
  limb below = 0;
  for (size_t i = 0; i < n; ++i) {
    const limb is_zero = zero_mask(a[i]);
    top = select(is_zero, top, a[i]);
    below = select(is_zero, below, static_cast<limb>(i * limb_bits));
  }
  return below + secret_limb_width(top);
}

// Zero has n limb_bits of them.
template <class = void>
constexpr limb secret_trailing_zeros(const limb* a, size_t n) noexcept {
  limb lowest = 1;
  auto below = static_cast<limb>(n * limb_bits);
  for (size_t i = n; i-- != 0;) {
    const limb is_zero = zero_mask(a[i]);
    lowest = select(is_zero, lowest, a[i]);
    below = select(is_zero, below, static_cast<limb>(i * limb_bits));
  }
  return below + secret_limb_width(~lowest & (lowest - 1));
}

// The next two shift a[n] in place, by a count of up to n limb_bits. Each bit of the count of whole
// limbs takes one pass.

template <class = void>
constexpr void secret_shift_left(limb* a, size_t n, limb count) noexcept {
  for (size_t step = 1; step <= n; step *= 2) {
    const limb stays = zero_mask(count / limb_bits & static_cast<limb>(step));
    for (size_t i = n; i-- != step;) a[i] = select(stays, a[i], a[i - step]);
    for (size_t i = 0; i < step; ++i) a[i] &= stays;
  }
  const auto bits = static_cast<unsigned>(count % limb_bits);
  for (size_t i = n; i-- != 0;) a[i] = opaque(funnel_left(a[i], i != 0 ? a[i - 1] : 0, bits));
}

// `above` is every limb past the end.
template <class = void>
constexpr void secret_shift_right(limb* a, size_t n, limb count, limb above = 0) noexcept {
  for (size_t step = 1; step <= n; step *= 2) {
    const limb stays = zero_mask(count / limb_bits & static_cast<limb>(step));
    for (size_t i = 0; i < n; ++i) a[i] = select(stays, a[i], i + step < n ? a[i + step] : above);
  }
  const auto bits = static_cast<unsigned>(count % limb_bits);
  for (size_t i = 0; i < n; ++i)
    a[i] = opaque(funnel_right(i + 1 < n ? a[i + 1] : above, a[i], bits));
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

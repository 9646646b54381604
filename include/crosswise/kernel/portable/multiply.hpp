// Schoolbook multiplication in standard C++: the form for constant evaluation and for targets
// without a faster one. All of it is constant-time.
#ifndef CROSSWISE_KERNEL_PORTABLE_MULTIPLY_HPP
#define CROSSWISE_KERNEL_PORTABLE_MULTIPLY_HPP

#include "../../base/length.hpp"
#include "add.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::portable {

// r[n] = a[n] * y + carry; returns the limb above. r may be a.
CROSSWISE_INLINE constexpr limb mul_limb(limb* r, const limb* a, size_t n, limb y,
                                         limb carry) noexcept {
  CROSSWISE_UNROLL(4)
  for (size_t i = 0; i < n; ++i) {
    const limb_pair product = mul_add(a[i], y, carry);
    store_scalar(r, i, product.low);
    carry = product.high;
  }
  return carry;
}

// r[n] +-= a[n] * y + carry; returns the limb that is still to be added or subtracted above.
template <sum_op Op>
CROSSWISE_INLINE constexpr limb sum_mul_limb(limb* r, const limb* a, size_t n, limb y,
                                             limb carry = 0) noexcept {
  // r - p is the complement of ~r + p.
  constexpr limb flip = Op == sum_op::sub ? limb_max : 0;
  CROSSWISE_UNROLL(4)
  for (size_t i = 0; i < n; ++i) {
    const limb_pair product = mul_add(a[i], y, r[i] ^ flip, carry);
    store_scalar(r, i, product.low ^ flip);
    carry = product.high;
  }
  return carry;
}

// The rows are named in full, since a fixed length would also find the other kernels'.

// r[an + bn] = a[an] * b[bn], for bn >= 1. r overlaps neither.
template <class LengthA, class LengthB>
constexpr void multiply(limb* r, const limb* a, LengthA an, const limb* b, LengthB bn) noexcept {
  store_scalar(r, an, portable::mul_limb(r, a, an, b[0], 0));
  for_each_index(excess(bn, fixed<1>{}), [&](size_t i) CROSSWISE_LAMBDA {
    store_scalar(r, an + i + 1, portable::sum_mul_limb<sum_op::add>(r + i + 1, a, an, b[i + 1]));
  });
}

// r[n] = a[n] * b[n] modulo B^n, for n >= 1. r overlaps neither.
template <class Length>
constexpr void multiply_low(limb* r, const limb* a, const limb* b, Length n) noexcept {
  const size_t last = n - 1;
  limb top = portable::mul_limb(r, a, last, b[0], 0) + a[last] * b[0];
  for_each_index(excess(n, fixed<1>{}), [&](size_t i) CROSSWISE_LAMBDA {
    const size_t whole = last - i - 1;
    top += portable::sum_mul_limb<sum_op::add>(r + i + 1, a, whole, b[i + 1]) + a[whole] * b[i + 1];
  });
  store_scalar(r, last, top);
}

// r[2n] = a[n]^2, for n >= 1: each product a[i] a[j] once, doubled, plus the squares a[i]^2.
// r does not overlap a.
template <class Length>
constexpr void square(limb* r, const limb* a, Length n) noexcept {
  r[0] = 0;
  r[n] = portable::mul_limb(r + 1, a + 1, n - 1, a[0], 0);
  for_each_index(excess(n, fixed<1>{}), [&](size_t row) CROSSWISE_LAMBDA {
    const size_t i = row + 1;
    r[n + i] = portable::sum_mul_limb<sum_op::add>(r + 2 * i + 1, a + i + 1, n - i - 1, a[i]);
  });
  limb below = 0;
  limb carry = 0;
  for_each_index(n, [&](size_t i) CROSSWISE_LAMBDA {
    const limb_pair diagonal = mul_pair(a[i], a[i]);
    const limb low = funnel_left(r[2 * i], below, 1);
    const limb high = funnel_left(r[2 * i + 1], r[2 * i], 1);
    below = r[2 * i + 1];
    r[2 * i] = add_carry(low, diagonal.low, carry);
    store_scalar(r, 2 * i + 1, add_carry(high, diagonal.high, carry));
  });
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::portable

#endif

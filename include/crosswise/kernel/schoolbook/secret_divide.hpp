// Long division that hides both operands, and so the length of the divisor too. After Knuth 1998,
// section 4.3.1, Algorithm D, with every correction made under a mask. Constant-time.
#ifndef CROSSWISE_KERNEL_SCHOOLBOOK_SECRET_DIVIDE_HPP
#define CROSSWISE_KERNEL_SCHOOLBOOK_SECRET_DIVIDE_HPP

#include "../common/pair.hpp"
#include "../linear/add.hpp"
#include "../linear/secret_bits.hpp"
#include "multiply.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// A limb whose top bit is set. Its reciprocal comes bit by bit, with no table and no division.
class secret_limb_divisor {
 public:
  constexpr explicit secret_limb_divisor(limb d) noexcept : d_(d) {
    limb rest = ~d;
    for (size_t i = 0; i < limb_bits; ++i) {
      const limb doubled = 2 * rest + 1;
      const limb fits = opaque(sign_mask(rest)) | ~below_mask(doubled, d);
      rest = doubled - (fits & d);
      reciprocal_ = 2 * reciprocal_ - fits;
    }
  }

  // (high, low) / d, or B - 1 if high is d. Möller and Granlund 2011, Algorithm 4.
  [[nodiscard]] constexpr limb quotient(limb high, limb low) const noexcept {
    const limb_pair estimate = add_pairs(mul_pair(reciprocal_, high), {low, high + 1});
    const limb rest = low - estimate.high * d_;
    const limb too_large = below_mask(estimate.low, rest);
    const limb too_small = ~below_mask(rest + (too_large & d_), d_);
    return (estimate.high + too_large - too_small) | zero_mask(high ^ d_);
  }

 private:
  limb d_;
  limb reciprocal_ = 0;
};

constexpr size_t secret_division_room(size_t an, size_t bn) noexcept { return an + 2 * bn; }

// q[an] = a[an] / b[bn], and r[bn] = the remainder. A zero divisor counts as 1. Either result may
// be null, or an operand.
template <class = void>
CROSSWISE_NOINLINE constexpr void secret_divide(limb* q, limb* r, const limb* a, size_t an,
                                                const limb* b, size_t bn, limb* room) noexcept {
  limb* const rest = room;
  limb* const d = room + an + bn;
  copy_limbs(rest, a, an);
  fill_limbs(rest + an, bn, 0);
  copy_limbs(d, b, bn);
  d[0] |= zero_mask(d, bn) & 1;
  const limb shift = static_cast<limb>(bn * limb_bits) - secret_bit_width(d, bn);
  secret_shift_left(d, bn, shift);
  secret_shift_left(rest, an + bn, shift);
  const secret_limb_divisor top(d[bn - 1]);
  for (size_t i = an; i-- != 0;) {
    limb digit = top.quotient(rest[i + bn], rest[i + bn - 1]);
    limb above = rest[i + bn] - sum_mul_limb<sum_op::sub>(rest + i, d, bn, digit);
    // The estimate is two too large at most.
    for (int correction = 0; correction < 2; ++correction) {
      const limb negative = opaque(sign_mask(above));
      above += add_limbs(rest + i, rest + i, masked{d, negative}, bn);
      digit += negative;
    }
    CROSSWISE_ASSERT(above == 0);
    if (q != nullptr) q[i] = digit;
  }
  if (r == nullptr) return;
  secret_shift_right(rest, bn, shift);
  copy_limbs(r, rest, bn);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

// The gcd, and the inverse modulo any number, of secret spans. Division steps need an odd operand,
// and so each arranges for one. Constant-time.
#pragma once

#include "../../kernel/modular/safegcd_symbol.hpp"
#include "../../kernel/schoolbook/secret_divide.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Each takes operands below 2^bits, and this much room.
constexpr size_t secret_gcd_room(size_t bits) noexcept {
  return 2 * limbs_for(bits) + 7 * (safegcd::digits_for(bits) + 1);
}

// r[2n] = a[n] b[n] + addend. Beside the steps of a gcd, a faster product would gain nothing.
template <class = void>
constexpr void add_rows(limb* r, const limb* a, const limb* b, size_t n, limb addend) noexcept {
  fill_limbs(r, n, 0);
  for (size_t i = 0; i < n; ++i)
    r[n + i] = sum_mul_limb<sum_op::add>(r + i, a, n, b[i], i == 0 ? addend : 0);
}

// r = gcd(a, b). r may be an operand.
template <class = void>
CROSSWISE_NOINLINE constexpr void secret_gcd(limb* r, const limb* a, const limb* b, size_t bits,
                                             limb* room) noexcept {
  const size_t n = limbs_for(bits);
  limb* const odd = room;
  limb* const other = room + n;
  room += 2 * n;
  for (size_t i = 0; i < n; ++i) odd[i] = a[i] | b[i];
  const limb twos = secret_trailing_zeros(odd, n);
  copy_limbs(odd, a, n);
  copy_limbs(other, b, n);
  secret_shift_right(odd, n, twos);
  secret_shift_right(other, n, twos);
  exchange_if(mask_of(other[0] & 1), odd, other, n);
  // Two zeros give 1 here, which the last shift then takes away.
  odd[0] |= 1;
  secret_divide(nullptr, other, other, n, odd, n, room);
  safegcd::symbol_in(room, bits, r, other, odd);
  secret_shift_left(r, n, twos);
}

// r = 1 / a modulo m, for a < m. Returns all ones if there is one; otherwise r is zero. r may be a.
//
// For even m the question is turned round: if k m = -1 modulo a, then (k m + 1) / a is the answer.
template <class = void>
CROSSWISE_NOINLINE constexpr limb secret_inverse(limb* r, const limb* a, const limb* m, size_t bits,
                                                 limb* room) noexcept {
  const size_t n = limbs_for(bits);
  limb* const odd = room;
  limb* const other = room + n;
  room += 2 * n;
  const limb is_turned = mask_of(~m[0] & 1);
  copy_limbs(odd, m, n);
  copy_limbs(other, a, n);
  exchange_if(is_turned, odd, other, n);
  const limb has_odd = mask_of(odd[0] & 1);
  odd[0] |= 1;
  secret_divide(nullptr, other, other, n, odd, n, room);

  // The numerator is 1, or -1 if the question is turned; modulo 1 either is 0.
  copy_limbs(r, odd, n);
  r[0] ^= 1;
  const limb plain_one = ~zero_mask(r, n) & ~is_turned & 1;
  for (size_t i = 0; i < n; ++i) r[i] &= is_turned;
  r[0] |= plain_one;
  const limb valid = safegcd::divide_in(room, bits, r, r, other, odd) & has_odd;

  limb* const wide = room;
  add_rows(wide, m, r, n, 1);
  secret_divide(wide, nullptr, wide, 2 * n, odd, n, room + 2 * n);
  for (size_t i = 0; i < n; ++i) r[i] = select(is_turned, wide[i], r[i]) & valid;
  return valid;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

// Conditions on secret integers, and their bits at secret positions. Constant-time.
//
// A trailing empty pack makes an overload the last resort, so that one of the user's own with the
// same name still wins.
#pragma once

#include "../../kernel/common/pair.hpp"
#include "../../kernel/linear/secret_bits.hpp"
#include "../fixed/compare.hpp"
#include "choice.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

template <class T>
concept fixed_or_builtin = fixed_operand<T> || builtin_integer<T>;

CROSSWISE_INLINE constexpr choice choice_from(bool secret_bit) noexcept {
  return choice_of(mask_of(opaque(static_cast<limb>(secret_bit))));
}

// A count or an index, or `most` if it is larger or negative.
template <fixed_or_builtin Count>
CROSSWISE_INLINE constexpr limb clamped(const Count& count, limb most) noexcept {
  const auto& wide = as_fixed(count);
  const limb fits = zero_mask(wide.storage + 1, wide.limb_count - 1) & ~negative_mask(wide) &
                    below_mask(wide.storage[0], most);
  return select(fits, wide.storage[0], most);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// These two go by true value, and mix their operands as == and < do.
template <class A, class B, class... None>
  requires(detail::fixed_pair<A, B> && sizeof...(None) == 0)
[[nodiscard]] constexpr choice ct_equal(const A& a, const B& b, None...) noexcept {
  return detail::choice_from(a == b);
}

template <class A, class B, class... None>
  requires(detail::fixed_pair<A, B> && sizeof...(None) == 0)
[[nodiscard]] constexpr choice ct_less(const A& a, const B& b, None...) noexcept {
  return detail::choice_from(a < b);
}

template <detail::fixed_operand T, class... None>
  requires(sizeof...(None) == 0)
[[nodiscard]] constexpr choice is_zero(const T& a, None...) noexcept {
  return detail::choice_of(detail::zero_mask(a.storage, T::limb_count));
}

template <detail::fixed_operand T, class... None>
  requires(sizeof...(None) == 0)
[[nodiscard]] constexpr choice is_odd(const T& a, None...) noexcept {
  return detail::choice_of(detail::mask_of(a.storage[0] & 1));
}

// In the next three a negative count is as one past the width: an error would reveal it.

// Past the width, the sign.
template <detail::fixed_operand T, detail::fixed_or_builtin Count>
[[nodiscard]] constexpr choice ct_test_bit(const T& a, const Count& position) noexcept {
  const limb at = detail::clamped(position, T::limb_count * limb_bits);
  limb found = detail::extension(a);
  for (limb i = 0; i < T::limb_count; ++i)
    found = detail::select(detail::zero_mask(at / limb_bits ^ i), a.storage[i], found);
  return detail::choice_of(detail::mask_of(detail::opaque(found >> at % limb_bits) & 1));
}

template <detail::fixed_operand T, detail::fixed_or_builtin Count>
[[nodiscard]] constexpr detail::fixed_t<T> ct_shl(const T& a, const Count& count) noexcept {
  detail::fixed_t<T> r = a;
  detail::secret_shift_left(r.storage, T::limb_count, detail::clamped(count, T::bits));
  detail::wrap(r);
  return r;
}

template <detail::fixed_operand T, detail::fixed_or_builtin Count>
[[nodiscard]] constexpr detail::fixed_t<T> ct_shr(const T& a, const Count& count) noexcept {
  detail::fixed_t<T> r = a;
  detail::secret_shift_right(r.storage, T::limb_count, detail::clamped(count, T::bits),
                             detail::negative_mask(a));
  return r;
}

// The next two see the N bits of a sint, as bit_width and countr_zero do.

template <detail::fixed_operand T>
[[nodiscard]] constexpr int ct_bit_width(const T& a) noexcept {
  return static_cast<int>(
      detail::clamped(detail::secret_bit_width(a.storage, T::limb_count), T::bits));
}

template <detail::fixed_operand T>
[[nodiscard]] constexpr int ct_countr_zero(const T& a) noexcept {
  return static_cast<int>(
      detail::clamped(detail::secret_trailing_zeros(a.storage, T::limb_count), T::bits));
}

}  // namespace crosswise::inline CROSSWISE_TARGET

// Single bits of a dyn_uint or dyn_int, in two's complement. Changing one takes amortised constant
// time for each limb that changes with it.
#pragma once

#include "store.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

constexpr bool is_in_block(const dyn_store& x) noexcept { return x.size > 2 && x.has_block; }

// Records that at least this many of x's lowest limbs are zero, where there is a place for that.
constexpr void note_zeros(dyn_store& x, size_t zeros) noexcept {
  if (is_in_block(x)) x.split.low[0] = static_cast<limb>(zeros);
}

// The number of x's lowest limb that is not zero, or `most` if that is less.
constexpr size_t low_zero_limbs(const dyn_store& x, size_t most) noexcept {
  size_t zeros = is_in_block(x) ? min_of(x.split.low[0], most) : 0;
  while (zeros < most && x.data()[zeros] == 0) ++zeros;
  return zeros;
}

constexpr bool dyn_test_bit(const dyn_store& x, size_t position) noexcept {
  const size_t at = position / limb_bits;
  if (at >= x.size) return x.negative;
  limb word = x.data()[at];
  // The 1 in ~magnitude + 1 comes only through zero limbs.
  if (x.negative) word = low_zero_limbs(x, at) == at ? 0 - word : ~word;
  return (word >> (position % limb_bits) & 1) != 0;
}

// |x| += 2^position.
template <class = void>
constexpr void add_bit(dyn_store& x, size_t position) {
  check_dyn_bits(min_of(position, max_bits) + 1);
  if (x.size == most_dyn_limbs && x.negative) check_dyn_bits(span_of(x).bits() + 1);
  const size_t at = position / limb_bits;
  const limb weight = limb{1} << position % limb_bits;
  const bool may_carry = at < x.size && x.data()[x.size - 1] > ~(at + 1 == x.size ? weight : 1);
  const size_t n = max_of(x.size, at + 1) + (may_carry ? 1 : 0);
  limb* const r = padded_room(x, n);
  no_carry(sum_limb<sum_op::add, timing::variable>(r + at, r + at, n - at, weight));
  set_size(x, n, x.negative);
}

// |x| -= 2^position, which must not exceed it.
constexpr void subtract_bit(dyn_store& x, size_t position) {
  limb* const r = padded_room(x, x.size);
  const size_t at = position / limb_bits;
  const limb weight = limb{1} << position % limb_bits;
  no_carry(sum_limb<sum_op::sub, timing::variable>(r + at, r + at, x.size - at, weight));
  set_size(x, x.size, x.negative);
}

// Setting a clear bit adds its weight to the value, and clearing a set one takes it away.
template <class = void>
constexpr void dyn_set_bit(dyn_store& x, size_t position, bool value) {
  const size_t zeros = x.negative ? low_zero_limbs(x, x.size) : 0;
  note_zeros(x, zeros);
  if (dyn_test_bit(x, position) == value) return;
  value == x.negative ? subtract_bit(x, position) : add_bit(x, position);
  note_zeros(x, min_of(zeros, position / limb_bits));
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

// The paths of long.hpp for bitwise operations and shifts.
#pragma once

#include "bitwise.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

template <class = void>
CROSSWISE_NOINLINE constexpr void bitwise_with_calls(dyn_store& out, const dyn_store& a,
                                                     const dyn_store& b, bool is_signed,
                                                     bit_op op) {
  const dyn_store& x = a.size < b.size ? b : a;
  const dyn_store& y = a.size < b.size ? a : b;
  if (a.negative || b.negative) return combine_signed(out, span_of(x), span_of(y), is_signed, op);
  const size_t shorter = y.size;
  const size_t n = op == bit_op::both ? shorter : x.size;
  write_result(out, n, false, [&](limb* r) CROSSWISE_LAMBDA {
    const limb* const u = x.data();
    combine_limbs(r, u, y.data(), shorter, op);
    if (r != u && n != shorter) copy_limbs(r + shorter, u + shorter, n - shorter);
    return significant_limbs(r, n);
  });
}

template <class = void>
CROSSWISE_NOINLINE constexpr void long_bitwise(dyn_store& out, const dyn_store& a,
                                               const dyn_store& b, bool is_signed, bit_op op) {
  CROSSWISE_IN_LIBRARY(integers->bitwise(out, a, b, is_signed, op));
  const size_t n = a.size;
  if (n != b.size || n > min_of(out.capacity(), longest_frameless_pass) || a.negative || b.negative)
    return bitwise_with_calls(out, a, b, is_signed, op);
  const limb* const x = a.data();
  const limb* const y = b.data();
  limb* const r = out.room();
  const auto pass = [=](bit_combiner combined) CROSSWISE_LAMBDA {
    for (size_t i = 0; i < n; ++i) r[i] = opaque(combined(x[i], y[i]));
  };
  if (op == bit_op::both) pass(bit_combiner(bit_op::both));
  if (op == bit_op::either) pass(bit_combiner(bit_op::either));
  if (op == bit_op::one) pass(bit_combiner(bit_op::one));
  record(out, r, significant_limbs(r, n), false);
}

template <class = void>
CROSSWISE_NOINLINE constexpr void shift_left_with_calls(dyn_store& out, const dyn_store& a,
                                                        size_t count) {
  const size_t n = a.size;
  const size_t whole = count / limb_bits;
  if (n == 0) return set_low(out, {}, 0, false);
  if (n + whole >= most_dyn_limbs) check_dyn_bits(span_of(a).bits() + min_of(count, max_bits));
  write_result(out, n + whole + 1, a.negative, [&](limb* r) CROSSWISE_LAMBDA {
    const limb top = r[n + whole] = shift_span_left(r + whole, a.data(), n, count % limb_bits);
    if (whole != 0) fill_limbs(r, whole, 0);
    return n + whole + size_t{top != 0};
  });
}

// Whether a shift is by part of a limb, and of a value so short that a frame would show.
CROSSWISE_INLINE constexpr bool is_short_shift(const dyn_store& a, size_t count) noexcept {
  return count - 1 < limb_bits - 1 && size_t{a.size} - 1 < longest_frameless_shift;
}

template <class = void>
CROSSWISE_NOINLINE constexpr void long_shift_left(dyn_store& out, const dyn_store& a,
                                                  size_t count) {
  CROSSWISE_IN_LIBRARY(integers->shift_left(out, a, count));
  const size_t n = a.size;
  if (!is_short_shift(a, count)) return shift_left_with_calls(out, a, count);
  const limb* const x = a.data();
  const limb top = x[n - 1] >> (limb_bits - count);
  if (n + size_t{top != 0} > out.capacity()) return shift_left_with_calls(out, a, count);
  limb* const r = out.room();
  shift_left(r, x, n, static_cast<unsigned>(count));
  if (top != 0) r[n] = top;
  record(out, r, n + size_t{top != 0}, a.negative);
}

template <class = void>
CROSSWISE_NOINLINE constexpr void shift_right_with_calls(dyn_store& out, const dyn_store& a,
                                                         size_t count) {
  const size_t whole = count / limb_bits;
  if (a.negative || a.size <= whole) return dyn_shift_right(out, span_of(a), count);
  const size_t n = a.size - whole;
  write_result(out, n, false, [&](limb* r) CROSSWISE_LAMBDA {
    shift_span_right(r, a.data() + whole, n, count % limb_bits);
    return n - size_t{r[n - 1] == 0};
  });
}

template <class = void>
CROSSWISE_NOINLINE constexpr void long_shift_right(dyn_store& out, const dyn_store& a,
                                                   size_t count) {
  CROSSWISE_IN_LIBRARY(integers->shift_right(out, a, count));
  const size_t n = a.size;
  if (!is_short_shift(a, count) || n > out.capacity() || a.negative)
    return shift_right_with_calls(out, a, count);
  const limb* const x = a.data();
  limb* const r = out.room();
  shift_right(r, x, n, static_cast<unsigned>(count));
  record(out, r, n - size_t{r[n - 1] == 0}, false);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

// The operators' paths past two limbs, which are not inlined. They take whole stores, so a call
// passes three registers, and `out` can grow first even if it is an operand. Unless `is_signed`, a
// result below zero is an error.
//
// On short values a stack frame costs as much as the work. So each entry handles the usual case
// with no call that returns to it, and leaves the rest to a form "with calls".
#pragma once

#include "divide.hpp"
#include "long_bitwise.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// out = |x| +- |y| with this sign, where x is no shorter than y, and if Op subtracts no smaller.
template <sum_op Op>
CROSSWISE_NOINLINE constexpr void sum_with_calls(dyn_store& out, const dyn_store& x,
                                                 const dyn_store& y, bool negative,
                                                 bool is_signed) {
  if (!is_signed && negative) fail_below_zero();
  const size_t n = x.size;
  if (n >= most_dyn_limbs && Op == sum_op::add) [[unlikely]]
    check_dyn_bits(span_of(x).bits() + 1);
  write_result(out, Op == sum_op::add ? n + 1 : n, negative, [&](limb* r) CROSSWISE_LAMBDA {
    const limb carry = sum_unequal<Op>(r, x.data(), n, y.data(), y.size);
    if (Op == sum_op::sub) return significant_limbs(r, n);
    r[n] = carry;
    return n + static_cast<size_t>(carry);
  });
}

// The same for similar lengths, where out has room.
template <sum_op Op>
CROSSWISE_INLINE void sum_in_place(dyn_store& out, const dyn_store& x, const dyn_store& y,
                                   bool negative) noexcept {
  size_t n = x.size;
  const limb* const a = x.data();
  limb* const r = out.room();
  out.negative = negative;
  const limb carry = short_sum<Op>(r, a, n, y.data(), y.size);
  if constexpr (Op == sum_op::sub) {
    while (r[n - 1] == 0) [[unlikely]]
      --n;
  } else if (carry != 0) [[unlikely]] {
    r[n++] = 1;
  }
  record(out, r, n, out.negative);
}

// A sum of y and n limbs carries out if the top one of those is above this, and not if it is below.
CROSSWISE_INLINE constexpr limb top_limit(const dyn_store& y, size_t n) noexcept {
  return y.size == n ? ~y.data()[n - 1] : limb_max;
}

// sum_in_place where out may lack room.
template <sum_op Op>
CROSSWISE_NOINLINE void sum_with_room(dyn_store& out, const dyn_store& x, const dyn_store& y,
                                      bool negative) {
  const size_t n = x.size;
  const limb limit = top_limit(y, n);
  const limb top = Op == sum_op::add ? x.data()[n - 1] : 0;
  const size_t most = n + size_t{Op == sum_op::add && top >= limit};
  if (most > out.capacity()) {
    if (most == dyn_store::inline_capacity + 1 && (Op == sum_op::sub || top == limit))
      return sum_with_calls<Op>(out, x, y, negative, true);
    reserve_limbs(out, most);
  }
  sum_in_place<Op>(out, x, y, negative);
}

template <sum_op Op>
CROSSWISE_INLINE constexpr void sum_ordered(dyn_store& out, const dyn_store& x, const dyn_store& y,
                                            bool negative, bool is_signed) {
  const size_t n = x.size;
  if (std::is_constant_evaluated() || (!is_signed && negative) || n > longest_short_sum ||
      n - y.size > most_uneven_short_sum) [[unlikely]]
    return sum_with_calls<Op>(out, x, y, negative, is_signed);
  if (n + size_t{Op == sum_op::add} > out.capacity()) return sum_with_room<Op>(out, x, y, negative);
  sum_in_place<Op>(out, x, y, negative);
}

// out = |a| - |b|, negated if a is negative.
template <class = void>
CROSSWISE_NOINLINE constexpr void long_difference(dyn_store& out, const dyn_store& a,
                                                  const dyn_store& b, bool is_signed) {
  size_t n = a.size;
  bool swaps = n < b.size;
  if (n == b.size) [[likely]] {
    const limb* const x = a.data();
    const limb* const y = b.data();
    while (n != 0 && x[n - 1] == y[n - 1]) [[unlikely]]
      --n;
    if (n == 0) return set_low(out, {}, 0, false);
    swaps = x[n - 1] < y[n - 1];
  }
  sum_ordered<sum_op::sub>(out, swaps ? b : a, swaps ? a : b, a.negative != swaps, is_signed);
}

template <bool Subtracts>
CROSSWISE_NOINLINE constexpr void long_sum_of(dyn_store& out, const dyn_store& a,
                                              const dyn_store& b, bool is_signed) {
  CROSSWISE_IN_LIBRARY(integers->sums[Subtracts](out, a, b, is_signed));
  const bool negative = a.negative;
  if ((negative == b.negative) == Subtracts) return long_difference(out, a, b, is_signed);
  const bool swaps = a.size < b.size;
  sum_ordered<sum_op::add>(out, swaps ? b : a, swaps ? a : b, negative, is_signed);
}

// out = x y with this sign. At run time every store has room for that.
CROSSWISE_INLINE void pair_product(dyn_store& out, const limb* x, limb_pair y,
                                   bool negative) noexcept {
  const limb_pair first = mul_pair(x[0], y.low);
  const limb_pair second = mul_add(x[1], y.low, first.high);
  const limb_pair third = mul_add(x[0], y.high, second.low);
  const limb_pair top = mul_add(x[1], y.high, second.high, third.high);
  if ((top.low | top.high) == 0) [[unlikely]] {
    set_short<true>(out, {first.low, third.low}, negative);
    return;
  }
  limb* const r = out.room();
  store_scalar(r, 0, first.low);
  store_scalar(r, 1, third.low);
  store_scalar(r, 2, top.low);
  store_scalar(r, 3, top.high);
  record(out, r, top.high != 0 ? 4 : 3, negative);
}

// The same for two stores of two limbs. Inlined, it would give its caller a frame.
template <class = void>
CROSSWISE_NOINLINE void multiply_pairs(dyn_store& out, const dyn_store& x, const dyn_store& y,
                                       bool negative) noexcept {
  pair_product(out, x.split.low, {y.split.low[0], y.split.low[1]}, negative);
}

// out = |a| y with this sign.
template <class = void>
CROSSWISE_NOINLINE constexpr void multiply_by_limb(dyn_store& out, const dyn_store& a, limb y,
                                                   bool negative) {
  const size_t n = a.size;
  if (n >= most_dyn_limbs) check_dyn_bits(span_of(a).bits() + limb_bits - leading_zeros(y));
  write_result(out, n + 1, negative, [&](limb* r) CROSSWISE_LAMBDA {
    const limb top = r[n] = dispatched_mul_limb(r, a.data(), n, y);
    return n + size_t{top != 0};
  });
}

#if CROSSWISE_WINDOW
// The same where out has room.
template <class = void>
CROSSWISE_NOINLINE void multiple_in_place(dyn_store& out, const dyn_store& a, limb y,
                                          bool negative) noexcept {
  const size_t n = a.size;
  const limb* const x = a.data();
  limb* const r = out.room();
  out.negative = negative;
  const limb top = r[n] = strips::mul_limb<product_use::store>(r, x, n, y, 0);
  record(out, r, n + size_t{top != 0}, out.negative);
}
#endif

// out = a y, negated if asked.
template <class = void>
CROSSWISE_NOINLINE constexpr void long_multiple(dyn_store& out, const dyn_store& a, bool is_signed,
                                                limb y, bool negates) {
  CROSSWISE_IN_LIBRARY(integers->multiple(out, a, is_signed, y, negates));
  const bool negative = a.negative != negates;
  if (a.size == 0 || y == 0) return set_low(out, {}, 0, false);
  if (!is_signed && negative) fail_below_zero();
  if (a.size <= 2 && !std::is_constant_evaluated())
    return pair_product(out, a.split.low, {y, 0}, negative);
  const size_t n = a.size;
  if (n - 3 < 2 && n < out.capacity()) {
    limb* const r = out.room();
    const limb* const x = a.data();
    limb top = portable::mul_limb(r, x, fixed<3>{}, y, 0);
    if (n == 4) top = portable::mul_limb(r + 3, x + 3, fixed<1>{}, y, top);
    r[n] = top;
    return record(out, r, n + size_t{top != 0}, negative);
  }
#if CROSSWISE_WINDOW
  if (n < min_of(out.capacity(), most_dyn_limbs) && has_window())
    return multiple_in_place(out, a, y, negative);
#endif
  multiply_by_limb(out, a, y, negative);
}

#if CROSSWISE_WINDOW
// out = |x y| with this sign, where y has two limbs and out has room. Each limb of x is read before
// that of out is written, so they may be one.
template <class = void>
CROSSWISE_NOINLINE void multiply_by_pair(dyn_store& out, const dyn_store& x, const dyn_store& y,
                                         bool negative) noexcept {
  const limb strip[] = {opaque(y.split.low[0]), opaque(y.split.low[1])};
  const size_t n = x.size;
  limb* const r = out.room();
  strips::product_strip<2, strips::strip::first>(r, strip, x.data(), n);
  record(out, r, n + 2 - size_t{r[n + 1] == 0}, negative);
}
#endif

// out = |x y| with this sign, where x is no shorter than y, which has two limbs or more.
template <class = void>
CROSSWISE_NOINLINE constexpr void multiply_ordered(dyn_store& out, const dyn_store& x,
                                                   const dyn_store& y, bool negative) {
  const size_t xn = x.size;
  const size_t yn = y.size;
  const bool is_operand = &out == &x || &out == &y;
  if (!is_base_product(xn, yn) || xn + yn > most_dyn_limbs ||
      (is_operand && xn + yn > longest_local_product))
    return general_product(out, {x.data(), xn, negative}, {y.data(), yn, false});
  write_result<longest_local_product>(
      out, xn + yn, negative,
      [&](limb* r) CROSSWISE_LAMBDA {
        const limb* const u = x.data();
        const limb* const v = y.data();
        if (xn == 4 && yn == 4) {
          base_multiply(r, u, fixed<4>{}, v, fixed<4>{});
        } else if (const kernel_table* best = dispatched(yn)) {
          u == v ? best->square(r, u, xn, {}) : best->product(r, u, xn, v, yn, {});
        } else {
          u == v ? shared_base_square(r, u, xn) : shared_base_multiply(r, u, xn, v, yn);
        }
        return xn + yn - size_t{r[xn + yn - 1] == 0};
      },
      is_operand);
}

template <class = void>
CROSSWISE_NOINLINE constexpr void long_product(dyn_store& out, const dyn_store& a,
                                               const dyn_store& b, bool is_signed) {
  CROSSWISE_IN_LIBRARY(integers->product(out, a, b, is_signed));
  const dyn_store& x = a.size < b.size ? b : a;
  const dyn_store& y = a.size < b.size ? a : b;
  if (y.size <= 1) return long_multiple(out, x, is_signed, y.split.low[0], y.negative);
  const bool negative = a.negative != b.negative;
  if (!is_signed && negative) fail_below_zero();
  if (x.size == 2 && !std::is_constant_evaluated()) return multiply_pairs(out, x, y, negative);
#if CROSSWISE_WINDOW
  if (y.size == 2 && x.size + 2 <= min_of(out.capacity(), longest_local_product) && has_window())
    return multiply_by_pair(out, x, y, negative);
#endif
  multiply_ordered(out, x, y, negative);
}

// |out| += |x| y, where out is no shorter than x, and has room for a limb more.
template <class = void>
CROSSWISE_NOINLINE constexpr void add_row_in_place(dyn_store& out, const dyn_store& x,
                                                   limb y) noexcept {
  const size_t n = out.size;
  const size_t xn = x.size;
  limb* const r = out.room();
  limb carry = sum_mul_limb<sum_op::add>(r, x.data(), xn, y);
  r[n] = carry = sum_limb<sum_op::add, timing::variable>(r + xn, r + xn, n - xn, carry);
  record(out, r, n + size_t{carry != 0}, out.negative);
}

template <class = void>
CROSSWISE_NOINLINE void add_local_product(dyn_store& out, const dyn_store& a, const dyn_store& b,
                                          bool is_signed) {
  local_store<longest_local_product> product;
  long_product(product, a, b, true);
  long_sum_of<false>(out, out, product, is_signed);
}

// out += a b.
template <class = void>
CROSSWISE_NOINLINE constexpr void long_add_product(dyn_store& out, const dyn_store& a,
                                                   const dyn_store& b, bool is_signed) {
  CROSSWISE_IN_LIBRARY(integers->add_product(out, a, b, is_signed));
  const dyn_store& x = a.size < b.size ? b : a;
  const dyn_store& y = a.size < b.size ? a : b;
  if (y.size == 1 && out.size >= max_of(x.size, 3) &&
      out.size < min_of(out.capacity(), most_dyn_limbs) &&
      out.negative == (a.negative != b.negative))
    return add_row_in_place(out, x, y.split.low[0]);
  if (std::is_constant_evaluated() || size_t{a.size} + b.size > longest_local_product) {
    return is_signed ? dyn_add_mul<true>(out, span_of(a), span_of(b))
                     : dyn_add_mul<false>(out, span_of(a), span_of(b));
  }
  add_local_product(out, a, b, is_signed);
}

template <class = void>
CROSSWISE_NOINLINE constexpr void division_with_calls(dyn_store& quotient, const dyn_store& a,
                                                      const dyn_store& b, bool is_signed,
                                                      wanted_part wanted, dyn_store* remainder) {
  signed_span x = span_of(a);
  const signed_span y = span_of(b);
  if (!is_signed) check_division<false>(x, y);
  if (wanted == wanted_part::remainder) x = without_multiples_of(x, y);
  divide_here(wanted, quotient, *remainder, x, y, nullptr);
}

// As dyn_divide.
template <class = void>
CROSSWISE_NOINLINE constexpr void long_division(dyn_store& quotient, const dyn_store& a,
                                                const dyn_store& b, bool is_signed,
                                                wanted_part wanted, dyn_store* remainder) {
  CROSSWISE_IN_LIBRARY(integers->division(quotient, a, b, is_signed, wanted, remainder));
  if (b.size == 2 && a.size > 2 && (is_signed || (!a.negative && !b.negative))) {
    if (wanted == wanted_part::remainder && b.split.low[0] != 0)
      return divide_by_pair<false>(*remainder, a, b);
    if (wanted == wanted_part::quotient && a.size <= quotient.capacity() + 1)
      return divide_by_pair<true>(quotient, a, b);
  }
  division_with_calls(quotient, a, b, is_signed, wanted, remainder);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

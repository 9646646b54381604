// Generates sums modulo a prime, and the corrections that end a reduction.
#ifndef CROSSWISE_KERNEL_ARMV7EM_MODULAR_SUMS_HPP
#define CROSSWISE_KERNEL_ARMV7EM_MODULAR_SUMS_HPP

#include "../common/choice.hpp"
#include "../common/modulus_form.hpp"
#include "program.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::armv7em {

// The instruction for word i of a chain through the carry flag.
constexpr alu chained(sum_op op, size_t i) noexcept {
  if (op == sum_op::add) return i == 0 ? alu::adds : alu::adcs;
  return i == 0 ? alu::subs : alu::sbcs;
}

// All ones if the last chain left the flag clear: after a borrow, or after no carry. x is any
// value.
constexpr value mask_unless_flag(program& out, value x) noexcept {
  return out.apply(alu::sbc, x, x);
}

// Stores x[n] + m[n] modulo B^n if the mask is all ones, and x if it is zero.
constexpr void store_corrected(program& out, const value* x, const limb* m, size_t n,
                               value mask) noexcept {
  for (size_t i = 0; i < n; ++i) {
    const alu op = chained(sum_op::add, i);
    if (m[i] == 0) {
      out.store(i, out.apply_constant(op, x[i], 0));
    } else if (m[i] == limb_max || m[i] == 1) {
      out.store(i, out.apply(op, x[i], mask, m[i] == 1 ? -31 : 0));
    } else {
      out.store(i, out.apply(op, x[i], out.apply_constant(alu::bit_and, mask, m[i])));
    }
  }
}

// Stores (above, x[n]) modulo m[n], for a value below 2m. `above` may be missing.
constexpr void store_reduced_once(program& out, value* x, value above, const limb* m,
                                  size_t n) noexcept {
  for (size_t i = 0; i < n; ++i) x[i] = out.apply_constant(chained(sum_op::sub, i), x[i], m[i]);
  const value negative =
      above == no_value ? mask_unless_flag(out, x[n - 1]) : out.apply_constant(alu::sbc, above, 0);
  store_corrected(out, x, m, n, negative);
}

// The same for p + 1 = T B^(n - 1) with a spare bit, given x + 1. Then x - p takes only the top
// word.
constexpr void store_successor_reduced(program& out, value* x, const prime_form& form) noexcept {
  const size_t last = form.length - 1;
  x[last] = out.apply_constant(alu::subs, x[last], form.m[last] + 1);
  store_corrected(out, x, form.m, form.length, mask_unless_flag(out, x[last]));
}

// left +- right modulo the ceiling, in two or three passes.
constexpr void write_exact_sum(program& out, sum_op op, const prime_form& form) noexcept {
  const size_t n = form.length;
  const bool adds_one =
      op == sum_op::add && is_friendly_in_one_word(form) && !form.is_lazy && form.spare_bits != 0;
  if (adds_one) out.apply(alu::subs, program::left, program::left);
  value x[longest_generated] = {};
  for (size_t i = 0; i < n; i += 2) {
    value terms[2][2] = {};
    const size_t count = min_of(2, n - i);
    for (size_t j = 0; j < count; ++j) {
      terms[j][0] = out.load(program::left, i + j);
      terms[j][1] = out.load(program::right, i + j);
    }
    for (size_t j = 0; j < count; ++j) {
      x[i + j] = out.apply(adds_one ? alu::adcs : chained(op, i + j), terms[j][0], terms[j][1]);
    }
  }
  if (op == sum_op::sub)
    return store_corrected(out, x, form.ceiling, n, mask_unless_flag(out, x[n - 1]));
  if (adds_one) return store_successor_reduced(out, x, form);
  const bool can_carry = form.ceiling[n - 1] >> 31 != 0;
  const value above = can_carry ? out.apply_constant(alu::adc, out.constant(0), 0) : no_value;
  store_reduced_once(out, x, above, form.ceiling, n);
}

// Whether p = T B^(n - 1) - c, for a c below 2^30.
constexpr bool is_nearly_one_word(const prime_form& form) noexcept {
  for (size_t i = 1; i + 1 < form.length; ++i) {
    if (form.m[i] != limb_max) return false;
  }
  return 0 - form.m[0] < 1U << 30;
}

constexpr bool has_estimated_sums(const prime_form& form) noexcept {
  return form.is_lazy && form.length >= 2 && form.m[form.length - 1] >= 31;
}

// The pass of write_estimated_sum for any p: one chain for the products by q, and one in the flag.
constexpr void finish_dense_sum(program& out, sum_op op, const prime_form& form, value q,
                                value top) noexcept {
  const size_t last = form.length - 1;
  value_pair sum{};
  for (size_t i = 0; i < last; ++i) {
    const value a = out.load(program::left, i);
    const value b = out.load(program::right, i);
    const limb word = op == sum_op::sub ? form.m[i] : i == 0 ? 0 - form.m[0] : ~form.m[i];
    sum = out.multiply_add(q, out.constant(word), a, sum.high);
    out.store(i, out.apply(chained(op, i), sum.low, b));
  }
  top = out.apply(alu::add, top, sum.high);
  out.store(last, out.apply_constant(chained(op, last), top, 0));
}

// left + right - q p or left - right + q p, in one pass, for values below 2p. p's top word is T -
// 1, with 32 <= T <= 2^31, and q <= 3 comes from the operands' top words: each over 4, and their
// sum or difference times 2^34 / T. That is rounded so that the result is not negative. It is below
// (T + 18 + T^2 / 2^32) B^(n - 1), and so below 2p.
//
// This part gives q, and the top word before the carries from below.
constexpr value_pair estimate_sum(program& out, sum_op op, const prime_form& form, value a_top,
                                  value b_top) noexcept {
  const limb top = form.m[form.length - 1] + 1;
  const bool adds = op == sum_op::add;
  value scaled = out.apply(adds ? alu::add : alu::sub, out.shifted(b_top, -2), a_top, -2);
  value result_top = out.apply(adds ? alu::add : alu::sub, a_top, b_top);
  if (!adds) {
    scaled = out.apply_constant(alu::add, scaled, (top + 3) / 4);
    scaled = out.at_least_zero(out.apply_constant(alu::add, scaled, 2));
  }
  const auto reciprocal =
      static_cast<limb>(((std::uint64_t{1} << 34) + (adds ? 0 : top - 1)) / top);
  const auto shift = static_cast<int>(trailing_zeros(top));
  const bool sparse = is_nearly_one_word(form);
  const value q = top == limb{1} << shift ? out.shifted(scaled, 2 - shift)
                                          : out.multiply_add(scaled, out.constant(reciprocal)).high;
  // A sum takes q (T B^(n - 1) - p) below the top word, and a sparse difference gives it.
  const limb top_factor = adds || sparse ? top : top - 1;
  if (top_factor == limb{1} << shift) {
    result_top = out.apply(adds ? alu::sub : alu::add, result_top, q, shift);
  } else {
    const value t = out.constant(top_factor);
    result_top = adds ? out.subtract_product(result_top, q, t) : out.multiply_low(q, t, result_top);
  }
  return {q, result_top};
}

// That pass for a prime that is nearly one word, with a result for each of the operations. They
// follow one another in the output, which with two is no operand.
template <size_t Count>
constexpr void write_sparse_sums(program& out, const sum_op (&ops)[Count],
                                 const prime_form& form) noexcept {
  const size_t last = form.length - 1;
  const value a_top = out.load(program::left, last);
  const value b_top = out.load(program::right, last);
  value carries[Count] = {};
  value tops[Count] = {};
  for (size_t k = 0; k < Count; ++k) {
    const auto [q, top] = estimate_sum(out, ops[k], form, a_top, b_top);
    tops[k] = top;
    carries[k] = form.m[0] == limb_max ? q : out.multiply_low(q, out.constant(0 - form.m[0]));
  }
  const value one = out.constant(1);
  const value zero = out.constant(0);
  for (size_t i = 0; i < last; ++i) {
    const value a = out.load(program::left, i);
    const value b = out.load(program::right, i);
    for (size_t k = Count; k-- != 0;) {
      const bool adds = ops[k] == sum_op::add;
      const value_pair sum = out.multiply_add(a, adds ? one : zero, b, carries[k]);
      carries[k] = sum.high;
      out.store(k * form.length + i, adds ? sum.low : out.apply(chained(ops[k], i), a, sum.low));
    }
  }
  for (size_t k = 0; k < Count; ++k) {
    const alu op = ops[k] == sum_op::add ? alu::add : alu::sbc;
    out.store(k * form.length + last, out.apply(op, tops[k], carries[k]));
  }
}

constexpr void write_estimated_sum(program& out, sum_op op, const prime_form& form) noexcept {
  if (is_nearly_one_word(form)) return write_sparse_sums<1>(out, {op}, form);
  const value a_top = out.load(program::left, form.length - 1);
  const value b_top = out.load(program::right, form.length - 1);
  const auto [q, top] = estimate_sum(out, op, form, a_top, b_top);
  finish_dense_sum(out, op, form, q, top);
}

constexpr bool has_sum_and_difference(const prime_form& form) noexcept {
  return has_estimated_sums(form) && is_nearly_one_word(form);
}

constexpr void field_sum_and_difference(program& out, const prime_form* form) noexcept {
  write_sparse_sums<2>(out, {sum_op::add, sum_op::sub}, *form);
}

// left[n] if the word is all ones, and right[n] if it is zero.
constexpr void selection(program& out, size_t n) noexcept {
  out.set_selector(program::word);
  for (size_t i = 0; i < n; ++i) {
    const value a = out.load(program::left, i);
    out.store(i, out.selected(a, out.load(program::right, i)));
  }
}

constexpr void field_sum(program& out, sum_op op, const prime_form* form) noexcept {
  has_estimated_sums(*form) ? write_estimated_sum(out, op, *form) : write_exact_sum(out, op, *form);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::armv7em

#endif  // CROSSWISE_KERNEL_ARMV7EM_MODULAR_SUMS_HPP

// Division of limb spans of any length. Variable-time.
#ifndef CROSSWISE_ALGORITHM_DIVISION_DIVIDE_HPP
#define CROSSWISE_ALGORITHM_DIVISION_DIVIDE_HPP

#include "../../kernel/common/shift.hpp"
#include "newton_division.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The products in a division are a quarter as long as a fixed width.
constexpr bool may_divide_huge(size_t longest) noexcept {
  return is_huge(choose_product(longest / 4, longest / 4, false));
}

// Longest divisors that lead to the same algorithms share one copy of the code.
constexpr size_t division_reach(size_t longest) noexcept {
  return may_divide_by_newton(longest) ? never : may_divide_huge(longest) ? longest_unallocated : 0;
}

// As divide_classically, by the fastest algorithm for divisors of up to Reach limbs.
template <size_t Reach = never>
constexpr void divide_normalised(limb* q, limb* a, size_t qn, const limb* d, size_t n, goal wanted,
                                 arena space) {
  if constexpr (may_divide_by_newton(Reach)) {
    if (!std::is_constant_evaluated() && newton_pays(qn, n)) {
      return divide_by_newton(q, a, qn, d, n, wanted, space);
    }
  }
  divide_classically<Reach != 0>(q, a, qn, d, n, wanted, space);
}

// Normalises the operands into rest[an + 1] and d[n], calls divide(qn, top) and shifts back.
template <class LengthA, class Length, class Divide>
CROSSWISE_INLINE constexpr void divide_shifted(limb* q, limb* r, const limb* a, LengthA stored,
                                               size_t an, const limb* b, Length n, limb* rest,
                                               limb* d, Divide divide) {
  const unsigned shift = leading_zeros(b[n - 1]);
  shift_left(d, b, n, shift);
  const two_limb_divisor top({d[n - 2], d[n - 1]});
  rest[stored] = shift_left(rest, a, stored, shift);
  size_t qn = an - n + 1;
  if (rest[an] == 0 && rest[an - 1] < d[n - 1]) q[--qn] = 0;
  divide(qn, top);
  shift_right(r, rest, n, shift);
}

// A division by exactly N limbs. a holds `stored` limbs, of which `an` count; rest holds one more.
template <size_t N, class LengthA>
CROSSWISE_INLINE constexpr void divide_by_short(limb* q, limb* r, const limb* a, LengthA stored,
                                                size_t an, const limb* b, limb* rest) noexcept {
  if constexpr (N == 1) {
    if (an == 1) {
      const limb x = a[0];
      q[0] = x / b[0];
      r[0] = x % b[0];
    } else if constexpr (at_most<LengthA> < shortest_halved_quotient) {
      r[0] = divide_once_by_limb(q, a, an, b[0]);
    } else {
      r[0] = divide_long_by_limb(q, a, an, b[0]);
    }
  } else {
    limb d[N];
    divide_shifted(q, r, a, stored, an, b, fixed<N>{}, rest, d,
                   [&](size_t qn, const two_limb_divisor& top) CROSSWISE_LAMBDA {
                     divide_schoolbook(q, rest, qn, read_only(d), fixed<N>{}, top);
                   });
  }
}

template <size_t N>
CROSSWISE_NOINLINE constexpr void shared_divide_by_short(limb* q, limb* r, const limb* a, size_t an,
                                                         const limb* b, limb* rest) noexcept {
  divide_by_short<N>(q, r, a, an, an, b, rest);
}

constexpr bool is_short_division(size_t an, size_t bn) noexcept {
  return an <= longest_local_dividend && !takes_digit_division(an - bn + 1, bn) &&
         dispatched(bn, shortest_dispatched_divisor) == nullptr;
}

// As divide_spans, with no arena, for bn >= 2 and a short division. r holds an + 1 limbs and is not
// a. Unless it `has_remainder`, they end up with no meaning.
template <class = void>
CROSSWISE_INLINE constexpr void divide_short_spans(limb* q, limb* r, const limb* a, size_t an,
                                                   const limb* b, size_t bn,
                                                   bool has_remainder) noexcept {
  if (bn <= longest_straight_local_divisor) {
    return with_fixed<2, longest_straight_local_divisor>(
        bn,
        [&]<size_t N>(fixed<N>) CROSSWISE_LAMBDA { shared_divide_by_short<N>(q, r, a, an, b, r); });
  }
  limb shifted[longest_local_dividend];
  limb complement[longest_local_dividend];
  const unsigned shift = leading_zeros(b[bn - 1]);
  const two_limb_divisor top(
      {funnel_left(b[bn - 2], b[bn - 3], shift), funnel_left(b[bn - 1], b[bn - 2], shift)});
  if (shift != 0) shared_shift_left(shifted, b, bn, shift);
  const complemented d = with_complement(shift != 0 ? shifted : b, bn, complement);
  for (bool truncates = !has_remainder && bn >= shortest_truncated_divisor;; truncates = false) {
    r[an] = shared_shift_left(r, a, an, shift);
    size_t qn = an - bn + 1;
    if (r[an] == 0 && r[an - 1] < top.value().high) q[--qn] = 0;
    if (!truncates) shared_divide_schoolbook(q, r, qn, d, bn, top);
    if (!truncates || try_truncated_rows(q, r, qn, d, bn, top)) break;
  }
  if (has_remainder && shift != 0) shared_shift_right(r, r, bn, shift);
}

// The scratch that a division by bn limbs takes from its arena, for an >= bn.
constexpr size_t division_scratch(size_t an, size_t bn) noexcept {
  const size_t digits =
      bn > longest_straight_divisor ? digit_division_scratch(max_of(an, bn), bn) + bn : 0;
  const size_t operands = an + 1 + 2 * bn + digits;
  return choose_classical_division(bn) == kernel::schoolbook_division
             ? operands
             : operands + 2 * bn + product_scratch(bn);
}

template <size_t Longest = never>
constexpr void divide_spans(limb* q, limb* r, const limb* a, size_t an, const limb* b, size_t bn,
                            arena space);

// For a quotient of qn < bn - 1 limbs. The divisor's top qn + 1 limbs give one that is right or
// one too large, so the limbs below them are never shifted.
template <size_t Longest>
constexpr void divide_for_short_quotient(limb* q, limb* r, const limb* a, size_t an, const limb* b,
                                         size_t bn, arena space) {
  const size_t qn = an - bn + 1;
  const size_t ignored = excess(bn, qn + 1);
  divide_spans<Longest>(q, r + ignored, a + ignored, an - ignored, b + ignored, qn + 1, space);
  copy_limbs(r, a, ignored);
  limb borrow = 0;
  if (qn == 1 || choose_classical_division(Longest) == kernel::schoolbook_division) {
    for (size_t i = 0; i < qn; ++i) {
      const limb owed = sum_mul_limb<sum_op::sub>(r + i, b, ignored, q[i]);
      limb* const above = r + i + ignored;
      borrow += sum_limb<sum_op::sub, timing::variable>(above, above, qn + 1 - i, owed);
    }
  } else if constexpr (choose_classical_division(Longest) == kernel::recursive_division) {
    const scratch product(space, bn - 1);
    multiply_spans<timing::variable, division_reach(Longest) != 0>(product, b, ignored, q, qn,
                                                                   space);
    borrow = sum_unequal<sum_op::sub>(r, r, bn, product, bn - 1);
  }
  if (borrow != 0) {
    no_carry(borrow - add_limbs(r, r, b, bn));
    no_carry(sum_limb<sum_op::sub, timing::variable>(q, q, qn, 1));
  }
}

// q[an - bn + 1] = a[an] / b[bn] and r[bn] = the remainder, for an >= bn and b's top limb not zero.
// r may be a; nothing else overlaps. Only the code for divisors of up to Longest limbs is compiled.
template <size_t Longest>
constexpr void divide_spans(limb* q, limb* r, const limb* a, size_t an, const limb* b, size_t bn,
                            arena space) {
  CROSSWISE_ASSERT(an >= bn && bn >= 1 && bn <= Longest && b[bn - 1] != 0);
  CROSSWISE_ASSERT(are_apart(q, an - bn + 1, a, an) && are_apart(r, bn, b, bn));
  if constexpr (Longest == never) {
    CROSSWISE_IN_LIBRARY(kernels->divide(q, r, a, an, b, bn, space));
  }
  if (const kernel_table* best = dispatched(an)) return best->divide(q, r, a, an, b, bn, space);
  if (an == bn && a[an - 1] < b[bn - 1]) {
    q[0] = 0;
    copy_limbs(r, a, an);
    return;
  }
  constexpr size_t straight =
      Longest == never ? longest_straight_local_divisor : longest_straight_divisor;
  if constexpr (Longest > straight) {
    if (bn > straight) {
      if (try_digit_division(q, an - bn + 1, r, a, an, b, bn, space)) return;
      if (has_short_quotient(an - bn + 1, bn)) {
        divide_for_short_quotient<Longest>(q, r, a, an, b, bn, space);
        return;
      }
      const scratch rest(space, an + 1);
      const scratch d(space, bn);
      divide_shifted(q, r, a, an, an, b, bn, rest, d, [&](size_t qn, const two_limb_divisor& top) {
        if constexpr (choose_classical_division(Longest) == kernel::recursive_division) {
          if (choose_classical_division(bn) == kernel::recursive_division) {
            return divide_normalised<division_reach(Longest)>(q, rest, qn, d, bn, goal::remainder,
                                                              space);
          }
        }
        const scratch complement(space, bn);
        shared_divide_schoolbook(q, rest, qn, with_complement(d, bn, complement), bn, top);
      });
      return;
    }
  }
  const scratch rest(space, bn == 1 ? 0 : an + 1);
  with_fixed<1, min_of(Longest, straight)>(bn, [&]<size_t N>(fixed<N>) CROSSWISE_LAMBDA {
    shared_divide_by_short<N>(q, r, a, an, b, rest);
  });
}

constexpr bool takes_estimated_quotient(size_t qn, size_t bn) noexcept {
  return min_of(qn, bn) >= shortest_estimated_quotient && !takes_digit_division(qn, bn) &&
         dispatched(bn) == nullptr;
}

// The quotient alone, as q[an - bn + 2] with a limb to spare below it. Only if that limb leaves
// doubt, as it does for a multiple of b, is the result multiplied back.
template <class = void>
CROSSWISE_NOINLINE constexpr void estimate_quotient(limb* q, const limb* a, size_t an,
                                                    const limb* b, size_t bn, arena space) {
  const size_t qn = an - bn + 1;
  const unsigned shift = leading_zeros(b[bn - 1]);
  const scratch rest(space, an + 2);
  const scratch d(space, bn);
  shared_shift_left(d, b, bn, shift);
  rest[0] = 0;
  rest[an + 1] = shared_shift_left(rest + 1, a, an, shift);
  divide_normalised(q, rest, qn + 1, d, bn, goal::estimate, space);
  constexpr limb error = 1;
  if (q[0] + error >= 2 * error) return;
  if (sum_limb<sum_op::add, timing::variable>(q, q, qn + 1, error) != 0)
    return fill_limbs(q, qn + 1, limb_max);
  multiply_spans<timing::variable>(rest, q + 1, qn, b, bn, space);
  if (compare_limbs(rest, significant_limbs(rest, an + 1), a, significant_limbs(a, an)) > 0)
    no_carry(sum_limb<sum_op::sub, timing::variable>(q + 1, q + 1, qn, 1));
}

// divide_spans where a has AN limbs, of which `an` count, and b has at most Longest.
template <size_t Longest, size_t AN>
CROSSWISE_INLINE constexpr void divide_fixed(limb* q, limb* r, const limb* a, fixed<AN> stored,
                                             size_t an, const limb* b, size_t bn) {
  if constexpr (AN <= longest_straight_divisor) {
    limb rest[AN + 1];
    with_fixed<1, Longest>(bn, [&]<size_t N>(fixed<N>) CROSSWISE_LAMBDA {
      divide_by_short<N>(q, r, a, stored, an, b, rest);
    });
  } else if (const kernel_table* best = may_divide_by_newton(Longest) ? nullptr : dispatched(an)) {
    best->fixed_divide(q, r, a, an, b, bn);
  } else {
    with_block<division_scratch(AN, Longest)>(
        [=](arena space) CROSSWISE_LAMBDA { divide_spans<Longest>(q, r, a, an, b, bn, space); });
  }
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

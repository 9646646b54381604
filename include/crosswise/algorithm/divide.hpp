// Division of limb spans of any length. Variable-time.
#pragma once

#include "../kernel/divide.hpp"
#include "../kernel/shift.hpp"
#include "multiply.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

template <class Length>
CROSSWISE_NOINLINE constexpr void shared_divide_schoolbook(limb* q, limb* a, size_t qn,
                                                           complemented d, Length n,
                                                           const two_limb_divisor& top) noexcept {
  divide_schoolbook(q, a, qn, d, n, top);
}

// q[qn] = a[n + qn] / d[n], under divide_schoolbook's conditions, by Burnikel and Ziegler's
// recursion: the top limbs alone give a quotient that is at most two too large, and one product
// with the rest of d corrects it.
template <class = void>
constexpr void divide_recursive(limb* q, limb* a, size_t qn, complemented d, size_t n,
                                const two_limb_divisor& top, arena space) {
  if (choose_division(min_of(qn, n)) == kernel::schoolbook_division) {
    shared_divide_schoolbook(q, a, qn, d, n, top);
    return;
  }
  if (qn >= n) {
    const size_t step = ceil_div(n, 2);
    while (qn != 0) {
      const size_t part = (qn - 1) % step + 1;
      qn -= part;
      divide_recursive(q + qn, a + qn, part, d, n, top, space);
    }
    return;
  }
  const size_t ignored = n - qn;
  limb* const a_top = a + ignored;
  const complemented d_top = d.from(ignored);
  limb above = 0;  // The limb above the remainder.
  if (compare_limbs(a_top + qn, d_top, qn) < 0) {
    divide_recursive(q, a_top, qn, d_top, qn, top, space);
  } else {
    // The top halves are equal. The estimate stops at B^qn - 1, which leaves d_top over.
    fill_limbs(q, qn, limb_max);
    above = add_limbs(a_top, a_top, d_top.limbs, qn);
  }
  const scratch product(space, n);
  multiply_any(product, q, qn, d, ignored, space);
  above -= sub_limbs(a, a, product.get(), n);
  while (above != 0) {
    sum_limb<sum_op::sub, timing::variable>(q, q, qn, 1);
    above += add_limbs(a, a, d.limbs, n);
  }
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
    } else {
      r[0] = divide_by_limb(q, a, an, one_limb_divisor(b[0]));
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

// The scratch that a division by bn limbs takes from its arena, for an >= bn.
constexpr size_t division_scratch(size_t an, size_t bn) noexcept {
  const size_t operands = an + 1 + 2 * bn;
  return choose_division(bn) == kernel::schoolbook_division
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
  const size_t ignored = bn - qn - 1;
  divide_spans<Longest>(q, r + ignored, a + ignored, an - ignored, b + ignored, qn + 1, space);
  copy_limbs(r, a, ignored);
  limb borrow = 0;
  if (qn == 1 || choose_division(Longest) == kernel::schoolbook_division) {
    for (size_t i = 0; i < qn; ++i) {
      const limb owed = sum_mul_limb<sum_op::sub>(r + i, b, ignored, q[i]);
      limb* const above = r + i + ignored;
      borrow += sum_limb<sum_op::sub, timing::variable>(above, above, qn + 1 - i, owed);
    }
  } else if constexpr (choose_division(Longest) == kernel::recursive_division) {
    const scratch product(space, bn - 1);
    multiply_any(product, b, ignored, q, qn, space);
    borrow = sum_unequal<sum_op::sub>(r, r, bn, product, bn - 1);
  }
  if (borrow != 0) {
    add_limbs(r, r, b, bn);
    sum_limb<sum_op::sub, timing::variable>(q, q, qn, 1);
  }
}

// q[an - bn + 1] = a[an] / b[bn] and r[bn] = the remainder, for an >= bn and b's top limb not zero.
// r may be a; nothing else overlaps. Only the code for divisors of up to Longest limbs is compiled.
template <size_t Longest>
constexpr void divide_spans(limb* q, limb* r, const limb* a, size_t an, const limb* b, size_t bn,
                            arena space) {
  CROSSWISE_ASSERT(an >= bn && bn >= 1 && bn <= Longest && b[bn - 1] != 0);
  if (an == bn && a[an - 1] < b[bn - 1]) {
    q[0] = 0;
    copy_limbs(r, a, an);
    return;
  }
  if constexpr (Longest > longest_straight_divisor) {
    if (bn > longest_straight_divisor) {
      if (has_short_quotient(an - bn + 1, bn)) {
        divide_for_short_quotient<Longest>(q, r, a, an, b, bn, space);
        return;
      }
      const scratch rest(space, an + 1);
      const scratch d(space, 2 * bn);
      divide_shifted(q, r, a, an, an, b, bn, rest, d, [&](size_t qn, const two_limb_divisor& top) {
        CROSSWISE_UNROLL(4)
        for (size_t i = 0; i < bn; ++i) d[bn + i] = ~d[i];
        if constexpr (choose_division(Longest) == kernel::recursive_division) {
          divide_recursive(q, rest, qn, {d, d + bn}, bn, top, space);
        } else {
          shared_divide_schoolbook(q, rest, qn, {d, d + bn}, bn, top);
        }
      });
      return;
    }
  }
  const scratch rest(space, bn == 1 ? 0 : an + 1);
  with_fixed<1, min_of(Longest, longest_straight_divisor)>(
      bn, [&]<size_t N>(fixed<N>)
              CROSSWISE_LAMBDA { shared_divide_by_short<N>(q, r, a, an, b, rest); });
}

// The same where a has AN limbs, of which `an` count, and b has at most Longest.
template <size_t Longest, size_t AN>
CROSSWISE_INLINE constexpr void divide_fixed(limb* q, limb* r, const limb* a, fixed<AN> stored,
                                             size_t an, const limb* b, size_t bn) {
  if constexpr (AN <= longest_straight_divisor) {
    limb rest[AN + 1];
    with_fixed<1, Longest>(bn, [&]<size_t N>(fixed<N>) CROSSWISE_LAMBDA {
      divide_by_short<N>(q, r, a, stored, an, b, rest);
    });
  } else {
    stack_arena<division_scratch(AN, Longest)> space;
    divide_spans<Longest>(q, r, a, an, b, bn, space);
  }
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

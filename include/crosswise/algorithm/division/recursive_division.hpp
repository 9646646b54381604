// Division by a normalised divisor, without its reciprocal. Variable-time.
#ifndef CROSSWISE_ALGORITHM_DIVISION_RECURSIVE_DIVISION_HPP
#define CROSSWISE_ALGORITHM_DIVISION_RECURSIVE_DIVISION_HPP

#include "../../kernel/schoolbook/divide.hpp"
#include "../product/multiply.hpp"

#if CROSSWISE_MUL52 && !CROSSWISE_MUL52_FMA
#include "../../kernel/schoolbook/division52-inl.hpp"
#endif

namespace crosswise::detail::inline CROSSWISE_TARGET {

// An exact quotient and its remainder, or for less work a quotient alone that errs by 1 at most.
enum class goal { remainder, estimate };

// Writes the complement of d[n] to room[n].
CROSSWISE_INLINE constexpr complemented with_complement(const limb* d, size_t n,
                                                        limb* room) noexcept {
  CROSSWISE_UNROLL(4)
  for (size_t i = 0; i < n; ++i) room[i] = ~d[i];
  return {d, room};
}

template <class Length>
CROSSWISE_NOINLINE constexpr void shared_divide_schoolbook(limb* q, limb* a, size_t qn,
                                                           complemented d, Length n,
                                                           const two_limb_divisor& top) noexcept {
  divide_schoolbook(q, a, qn, d, n, top);
}

// The scratch of a division in radix 2^52.
constexpr size_t digit_division_scratch([[maybe_unused]] size_t an,
                                        [[maybe_unused]] size_t bn) noexcept {
#if CROSSWISE_MUL52 && !CROSSWISE_MUL52_FMA
  static_assert(thresholds.recursive_division <= vector::longest_digit_division);
  return vector::digit_division_scratch(an, bn) + line_slack;
#else
  return 0;
#endif
}

// Divides as vector::digit_divide and returns true, if the lengths suit that.
template <class Unused = void>
CROSSWISE_INLINE constexpr bool try_digit_division([[maybe_unused]] limb* q, size_t qn,
                                                   [[maybe_unused]] limb* r,
                                                   [[maybe_unused]] const limb* a, size_t an,
                                                   [[maybe_unused]] const limb* b, size_t bn,
                                                   arena space) {
  if (std::is_constant_evaluated() || !takes_digit_division(qn, bn)) return false;
  const scratch work(space, digit_division_scratch(an, bn));
#if CROSSWISE_MUL52 && !CROSSWISE_MUL52_FMA
  vector::digit_divide<Unused>(q, qn, r, a, an, b, bn, on_cache_line(work));
#endif
  return true;
}

// q[qn] = a[n + qn] / d[n], under divide_schoolbook's conditions, by a recursion after Burnikel and
// Ziegler 1998: the top limbs alone give a quotient that is at most two too large, and one product
// with the rest of d corrects it.
template <bool Huge>
constexpr void divide_recursive(limb* q, limb* a, size_t qn, complemented d, size_t n,
                                const two_limb_divisor& top, arena space) {
  if (try_digit_division(q, qn, a, a, n + qn, d, n, space)) return;
  if (choose_classical_division(min_of(qn, n)) == kernel::schoolbook_division) {
    shared_divide_schoolbook(q, a, qn, d, n, top);
    return;
  }
  if (qn >= n) {
    const size_t step = ceil_div(n, 2);
    while (qn != 0) {
      const size_t part = (qn - 1) % step + 1;
      qn -= part;
      divide_recursive<Huge>(q + qn, a + qn, part, d, n, top, space);
    }
    return;
  }
  const size_t ignored = n - qn;
  limb* const a_top = a + ignored;
  const complemented d_top = d.from(ignored);
  limb above = 0;  // The limb above the remainder.
  if (compare_limbs(a_top + qn, d_top, qn) < 0) {
    divide_recursive<Huge>(q, a_top, qn, d_top, qn, top, space);
  } else {
    // The top halves are equal. The estimate stops at B^qn - 1, which leaves d_top over.
    fill_limbs(q, qn, limb_max);
    above = add_limbs(a_top, a_top, d_top.limbs, qn);
  }
  const scratch product(space, n);
  multiply_spans<timing::variable, Huge>(product, q, qn, d, ignored, space);
  above -= sub_limbs(a, a, product.get(), n);
  for ([[maybe_unused]] int corrections = 0; above != 0;) {
    CROSSWISE_ASSERT(++corrections <= 2);
    no_carry(sum_limb<sum_op::sub, timing::variable>(q, q, qn, 1));
    above += add_limbs(a, a, d.limbs, n);
  }
}

// Each part of the quotient needs the divisor to only one limb past what is still to come. Every
// such cut moves the result by 2 / B at most.
template <bool Huge>
constexpr void estimate_recursive(limb* q, limb* a, size_t qn, complemented d, size_t n,
                                  const two_limb_divisor& top, arena space) {
  while (qn != 0) {
    const size_t cut = excess(n, qn + 1);
    a += cut;
    d = d.from(cut);
    n -= cut;
    if (compare_limbs(a + qn, d, n) >= 0) return fill_limbs(q, qn, limb_max);
    const bool recursive = choose_classical_division(qn / 2) == kernel::recursive_division;
    const size_t part = recursive ? ceil_div(qn, 2) : truncated_rows(qn);
    qn -= part;
    divide_recursive<Huge>(q + qn, a + qn, part, d, n, top, space);
  }
}

// q[qn] = a[n + qn] / d[n], with any remainder left in a[n]. d is normalised, and the top n limbs
// of a are below it.
template <bool Huge>
constexpr void divide_classically(limb* q, limb* a, size_t qn, const limb* d, size_t n, goal wanted,
                                  arena space) {
  CROSSWISE_ASSERT(sign_mask(d[n - 1]) != 0 && compare_limbs(a + qn, d, n) < 0);
  if (n == 1) {
    const one_limb_divisor divisor(d[0]);
    limb rest = a[qn];
    while (qn-- != 0) q[qn] = divisor.step(rest, a[qn]);
    a[0] = rest;
    return;
  }
  const two_limb_divisor top({d[n - 2], d[n - 1]});
  const scratch room(space, n);
  const complemented both = with_complement(d, n, room);
  if (wanted == goal::estimate) return estimate_recursive<Huge>(q, a, qn, both, n, top, space);
  divide_recursive<Huge>(q, a, qn, both, n, top, space);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

// Schoolbook division in radix b = 2^52, on columns that never carry. Variable-time.
//
// The columns hold the complement of the remainder, so a quotient digit's multiple of the divisor
// is added. Three of them give the remainder's top 62 bits, which makes a digit that is at most
// 1 + 2^-6 too small, and never too large. In the rare case that the next would then reach b, the
// divisor is added once more.
//
// Only the two vectors that those columns lie in are brought up to date for each digit. The others
// take `lanes` digits at once.
#ifndef CROSSWISE_KERNEL_SCHOOLBOOK_DIVISION52_INL_HPP
#define CROSSWISE_KERNEL_SCHOOLBOOK_DIVISION52_INL_HPP

#include <utility>

#include "../common/reciprocal.hpp"
#include "../linear/add.hpp"
#include "../vector/radix52-inl.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::vector {

// The limit on the shorter of the quotient and the divisor. Each digit of that adds up to 3 b to a
// column, which must stay below 2^62.
inline constexpr size_t longest_digit_division = 272;
static_assert(3 * (digits_for(longest_digit_division) + 2) < size_t{1} << (62 - digit_bits));

// Fractions of 2^(the divisor's bits), in units of 2^-62 and modulo 4.
class digit_estimator {
 public:
  CROSSWISE_INLINE digit_estimator(const limb* b, size_t n, size_t bits) noexcept
      : top_column((bits + 1) / digit_bits),
        divisor(bits_at(b, n, bits - 62)),
        divisor_rest_(bits_at(b, n, bits - 126)),
        // Below 2^125 / (divisor + 1).
        reciprocal_((limb{1} << 63) + (reciprocal_of(divisor << 2 | 3) >> 1) - 2),
        up_(digit_bits * top_column + 62 - bits) {}

  // What is left when digit i, which the columns do not have yet, is taken from the remainder: a
  // fraction of the divisor's place for that digit. It is too small by more than 1 and at most 5.
  [[nodiscard]] CROSSWISE_INLINE limb rest(const limb* columns, size_t i,
                                           limb digit) const noexcept {
    const limb* const top = columns + i + top_column;
    const limb complement = (top[0] << up_) +
                            (top[-1] << excess(up_, digit_bits) >> excess(digit_bits, up_)) +
                            (top[-2] >> min_of(2 * size_t{digit_bits} - up_, 63));
    return opaque(opaque(0 - complement - 5) - digit * divisor) -
           mul_pair(digit, divisor_rest_).high;
  }

  // For a rest below `divisor`.
  [[nodiscard]] CROSSWISE_INLINE limb next_digit(limb rest) const noexcept {
    return mul_pair(rest, reciprocal_).high >> (61 - digit_bits);
  }

  const size_t top_column;  // the highest, from a digit's own, that the fractions depend on
  const limb divisor;

 private:
  limb divisor_rest_;
  limb reciprocal_;
  size_t up_;
};

// The parts of the scratch, in vectors. Zeros surround the divisor and the quotient.
constexpr size_t divisor_vectors(size_t bn) noexcept { return vectors_for(bn) + 4; }
constexpr size_t quotient_vectors(size_t qn) noexcept { return vectors_for(qn) + 3; }
constexpr size_t column_vectors(size_t an) noexcept { return vectors_for(an) + 2; }

constexpr size_t digit_division_scratch(size_t an, size_t bn) noexcept {
  return (column_vectors(an) + divisor_vectors(bn) + quotient_vectors(an - bn + 1) + 1) * lanes;
}

// columns[count vectors] += the sum over s of digits[s] times the divisor, which `divisor` points
// into at the digit that meets digits[0] in the first column.
CROSSWISE_INLINE void add_digit_block(limb* columns, size_t count, const limb* digits,
                                      const limb* divisor) noexcept {
  vec factors[lanes];
  for_each_index(fixed<lanes>{},
                 [&](size_t s) CROSSWISE_LAMBDA { factors[s] = hn::Set(d, digits[s]); });
  // From the top, which the next digits wait for.
  for (size_t at = count * lanes; at != 0;) {
    at -= lanes;
    vec sums[4] = {hn::Load(d, columns + at), hn::Zero(d), hn::Zero(d), hn::Zero(d)};
    vec row = hn::LoadU(d, divisor + at);
    for_each_index(fixed<lanes>{}, [&](size_t s) CROSSWISE_LAMBDA {
      sums[s % 2] = add_low52(sums[s % 2], row, factors[s]);
      row = in_register(hn::LoadU(d, divisor + at - s - 1));
      sums[2 + s % 2] = add_high52(sums[2 + s % 2], row, factors[s]);
    });
    hn::Store(hn::Add(hn::Add(sums[0], sums[1]), hn::Add(sums[2], sums[3])), d, columns + at);
  }
}

// Finds digits[count], which may reach 2b, and returns the last rest.
CROSSWISE_INLINE limb find_digits(limb* digits, size_t count, limb* columns, const limb* divisor,
                                  const digit_estimator estimator) noexcept {
  const size_t reach = estimator.top_column;
  const auto clamped = [](limb rest) CROSSWISE_LAMBDA { return rest & ~sign_mask(rest); };
  limb rest = clamped(estimator.rest(columns, count, 0));
  limb carry = 0;  // Products ignore this bit of a digit.
  for (size_t i = count; i != 0;) {
    const size_t top = (i - 1 + reach) / lanes * lanes;
    const size_t last = excess(top, reach);
    vec high = hn::Load(d, columns + top);
    vec low = hn::Load(d, columns + top - lanes);
    while (i != last) {
      const limb digit = estimator.next_digit(rest);
      digits[--i] = digit | std::exchange(carry, 0);
      rest = estimator.rest(columns, i, digit);
      const auto update = [&, factor = hn::Set(d, digit)](vec sum, size_t at) CROSSWISE_LAMBDA {
        sum = hn::Add(add_low52(sum, hn::LoadU(d, divisor + at - i), factor),
                      add_high52(hn::Zero(d), hn::LoadU(d, divisor + at - i - 1), factor));
        hn::Store(sum, d, columns + at);
        return sum;
      };
      high = update(high, top);
      low = update(low, top - lanes);
      if (rest < estimator.divisor) [[likely]]
        continue;
      if (sign_mask(rest) == 0 && i != 0) {
        for (size_t at = i / lanes * lanes; at <= top; at += lanes)
          hn::Store(hn::Add(hn::Load(d, columns + at), hn::LoadU(d, divisor + at - i)), d,
                    columns + at);
        high = hn::Load(d, columns + top);
        low = hn::Load(d, columns + top - lanes);
        rest -= estimator.divisor + 1;
        carry = digit_max + 1;
      }
      rest = clamped(rest);
    }
    const size_t first = last / lanes * lanes;
    add_digit_block(columns + first, (top - first) / lanes - 1, digits + top - reach,
                    divisor + first + reach - top);
  }
  return rest;
}

// q[qn] = a[an] / b[bn], which must fit, and r[bn] = the remainder. b has more than `lanes` limbs,
// and its top one is not zero. an - bn <= qn <= an - bn + 1, and r may be a. `work` is aligned.
template <class = void>
CROSSWISE_NOINLINE void digit_divide(limb* q, size_t qn, limb* r, const limb* a, size_t an,
                                     const limb* b, size_t bn, limb* work) noexcept {
  CROSSWISE_ASSERT(bn > lanes && b[bn - 1] != 0 && min_of(qn, bn) <= longest_digit_division);
  const size_t bits = significant_bits(b, bn);
  const digit_estimator estimator(b, bn, bits);
  const size_t dividend_bits = an * limb_bits - leading_zeros(a[an - 1] | 1);
  const size_t count =
      ceil_div(min_of(excess(dividend_bits + 1, bits), qn * limb_bits), digit_bits);
  const auto fill = [](limb* at, size_t vectors, limb value) CROSSWISE_LAMBDA {
    for (size_t k = 0; k < vectors; ++k) hn::Store(hn::Set(d, opaque(value)), d, at + k * lanes);
  };

  limb* const divisor = work + 2 * lanes;
  limb* const columns = work + divisor_vectors(bn) * lanes;
  limb* const digits = columns + (column_vectors(an) + 1) * lanes;
  fill(work, 2, 0);
  unpack(divisor, b, bn, [](vec v) CROSSWISE_LAMBDA { return low_digits(v); });
  fill(divisor + vectors_for(bn) * lanes, 2, 0);
  unpack(columns, a, an,
         [](vec v) CROSSWISE_LAMBDA { return hn::AndNot(v, hn::Set(d, digit_max)); });
  fill(columns + vectors_for(an) * lanes, 2, digit_max);
  fill(digits - lanes, 1, 0);
  fill(digits + count / lanes * lanes, vectors_for(qn) + 2 - count / lanes, 0);

  const limb rest = find_digits(digits, count, columns, divisor, estimator);

  column_packer quotient(q, qn);
  for (size_t k = 0; k < vectors_for(qn); ++k) quotient.put(k, hn::Load(d, digits + k * lanes));
  column_packer remainder(r, bn);
  for (size_t k = 0; k < vectors_for(bn); ++k)
    remainder.put(k, hn::Load(d, columns + k * lanes), digit_max);
  // The columns are right only up to one bit above the divisor's.
  r[bn - 1] &= limb_max >> excess(bn * limb_bits - bits, 1);
  if (rest + 5 < estimator.divisor) [[likely]]
    return;
  sub_limbs(r, r, b, bn);
  if (sign_mask(r[bn - 1]) != 0) {
    add_limbs(r, r, b, bn);
  } else {
    no_carry(sum_limb<sum_op::add, timing::variable>(q, q, qn, 1));
  }
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::vector

#endif

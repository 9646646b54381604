// The limb-sized pieces of a greatest common divisor. Variable-time.
//
// Lehmer's method finds, from the top of two numbers, a matrix that shortens both by most of a
// limb. The inner step here has no division and no branch: it lines the smaller number up under the
// top bit of the larger, and takes the distance between the two. Its matrices have determinant +-1
// and entries of either sign, so they keep the gcd even where the top bits mislead.
// After Lehmer 1938.
#ifndef CROSSWISE_KERNEL_LINEAR_LEHMER_HPP
#define CROSSWISE_KERNEL_LINEAR_LEHMER_HPP

#include <type_traits>

#include "../../base/x86_syntax.hpp"
#include "../common/pair.hpp"
#include "../common/span.hpp"
#include "jacobi_sign.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The combination x_factor * x + y_factor * y. The factors are in two's complement.
struct matrix_row {
  limb x_factor;
  limb y_factor;

  [[nodiscard]] constexpr matrix_row negated_if(limb mask) const noexcept {
    return {(x_factor ^ mask) - mask, (y_factor ^ mask) - mask};
  }
};

struct step_matrix {
  matrix_row first;
  matrix_row second;
};

inline constexpr size_t half_limb_bits = limb_bits / 2;

// Steps go on while the smaller number is at least this. In a step, the ratio of a factor to its
// number moves by at most B / (x y), and x loses a bit. Summing that series keeps every factor
// below 5 B / y < 2^(half_limb_bits - 1): two fit a limb, and a product of two matrices fits too.
inline constexpr limb smallest_step = limb{1} << (half_limb_bits + 4);

// (x, x_row) becomes its distance from (t, t_row), and then the larger of that and (y, y_row).
CROSSWISE_INLINE constexpr void subtract_and_sort(limb& x, limb& x_row, limb& y, limb& y_row,
                                                  limb t, limb t_row) noexcept {
#if CROSSWISE_X86_ASM
  if (!std::is_constant_evaluated()) {
    limb spare;
    // clang-format off
    asm(CROSSWISE_OP(mov, x_row, spare)
        CROSSWISE_OP(sub, t_row, x_row) CROSSWISE_OP(sub, spare, t_row)
        CROSSWISE_OP(mov, t, spare) CROSSWISE_OP(sub, x, spare) CROSSWISE_OP(sub, t, x)
        CROSSWISE_OP(cmovb, spare, x) CROSSWISE_OP(cmovb, t_row, x_row)
        CROSSWISE_OP(mov, x, t) CROSSWISE_OP(mov, x_row, t_row) CROSSWISE_OP(cmp, y, x)
        CROSSWISE_OP(cmovb, y, x) CROSSWISE_OP(cmovb, t, y)
        CROSSWISE_OP(cmovb, y_row, x_row) CROSSWISE_OP(cmovb, t_row, y_row)
        : [x] "+&r"(x), [x_row] "+&r"(x_row), [y] "+&r"(y), [y_row] "+&r"(y_row), [t] "+&r"(t),
          [t_row] "+&r"(t_row), [spare] "=&r"(spare)
        :
        : "cc");
    // clang-format on
    return;
  }
#endif
  const limb negative = below_mask(x, t);
  const limb rest = ((x - t) ^ negative) - negative;
  const limb rest_row = ((x_row - t_row) ^ negative) - negative;
  const limb swap = below_mask(rest, y);
  x = select(swap, y, rest);
  x_row = select(swap, y_row, rest_row);
  y = select(swap, rest, y);
  y_row = select(swap, rest_row, y_row);
}

// The steps for one limb of each number. A jacobi_sign may follow them: while both are at least
// smallest_step, the limbs below cannot change a sign.
template <class... Sign>
CROSSWISE_INLINE constexpr step_matrix half_steps(limb x, limb y, Sign&... sign) noexcept {
  // A row is packed as x_factor + y_factor 2^half_limb_bits.
  limb x_row = 1;
  limb y_row = limb{1} << half_limb_bits;
  (sign.step(0, false, x < y), ...);
  subtract_and_sort(x, x_row, y, y_row, 0, 0);
  while (y >= smallest_step) {
    const unsigned shift = leading_zeros(y) - leading_zeros(x);
    [[maybe_unused]] const limb smaller = y;
    [[maybe_unused]] const bool negates = x < y << shift;
    subtract_and_sort(x, x_row, y, y_row, y << shift, y_row << shift);
    (sign.step(limb{1} << shift & 3, negates, y != smaller), ...);
  }
  const auto upper_half = [](limb packed) {
    return static_cast<limb>(static_cast<std::make_signed_t<limb>>(packed) >> half_limb_bits);
  };
  const auto unpack = [&](limb packed) {
    const limb x_factor = upper_half(packed << half_limb_bits);
    return matrix_row{x_factor, upper_half(packed - x_factor)};
  };
  return {unpack(x_row), unpack(y_row)};
}

// The absolute value of a row's combination of two pairs below B^2 / 2; negates the row to match.
template <class Negated>
CROSSWISE_INLINE constexpr limb_pair apply_to_pairs(matrix_row& row, limb_pair x, limb_pair y,
                                                    Negated on_negation) noexcept {
  const auto times = [](limb factor, limb_pair value) CROSSWISE_LAMBDA {
    limb_pair product = mul_pair(factor, value.low);
    product.high += factor * value.high - (sign_mask(factor) & value.low);
    return product;
  };
  const limb_pair sum = add_pairs(times(row.x_factor, x), times(row.y_factor, y));
  const limb negative = sign_mask(sum.high);
  if (negative != 0) on_negation();
  row = row.negated_if(negative);
  return sub_pairs({sum.low ^ negative, sum.high ^ negative}, {negative, negative});
}

// The steps for the top two limbs of each number, aligned so that the larger is in [B^2/4, B^2/2).
// The smaller's high limb is at least smallest_step. After Jebelean 1995.
template <class... Sign>
CROSSWISE_INLINE constexpr step_matrix lehmer_steps(limb_pair x, limb_pair y,
                                                    Sign&... sign) noexcept {
  CROSSWISE_ASSERT(x.high >= smallest_step && y.high >= smallest_step &&
                   leading_zeros(x.high | y.high) == 1);
  step_matrix early = half_steps(x.high, y.high, sign...);
  const limb_pair u = apply_to_pairs(early.first, x, y, [&] { (sign.negate(false), ...); });
  const limb_pair v = apply_to_pairs(early.second, x, y, [&] { (sign.negate(true), ...); });
  const unsigned shift = leading_zeros(u.high | v.high);
  const step_matrix late =
      half_steps(funnel_left(u.high, u.low, shift), funnel_left(v.high, v.low, shift), sign...);
  const auto after_early = [&](matrix_row row) CROSSWISE_LAMBDA {
    return matrix_row{row.x_factor * early.first.x_factor + row.y_factor * early.second.x_factor,
                      row.x_factor * early.first.y_factor + row.y_factor * early.second.y_factor};
  };
  return {after_early(late.first), after_early(late.second)};
}

// Forms a row's combination limb by limb. A negative factor f multiplies the complement by |f|,
// since -x = ~x + 1 - B^n. |x_factor| + |y_factor| < B / 2, so no sum overflows.
class row_accumulator {
 public:
  CROSSWISE_INLINE constexpr explicit row_accumulator(matrix_row row) noexcept
      : x_mask_(sign_mask(row.x_factor)),
        y_mask_(sign_mask(row.y_factor)),
        x_size_((row.x_factor ^ x_mask_) - x_mask_),
        y_size_((row.y_factor ^ y_mask_) - y_mask_),
        carry_(complement_term()) {
    CROSSWISE_ASSERT(sign_mask(x_size_ + y_size_) == 0);
  }

  CROSSWISE_INLINE constexpr limb next(limb x, limb y) noexcept {
    const limb_pair products =
        add_pairs(mul_pair(x_size_, x ^ x_mask_), mul_pair(y_size_, y ^ y_mask_));
    const limb_pair sum = add_pairs(products, {carry_, 0});
    carry_ = sum.high;
    return sum.low;
  }

  // The limb above, in two's complement.
  [[nodiscard]] CROSSWISE_INLINE constexpr limb top() const noexcept {
    return carry_ - complement_term();
  }

 private:
  [[nodiscard]] CROSSWISE_INLINE constexpr limb complement_term() const noexcept {
    return (x_size_ & x_mask_) + (y_size_ & y_mask_);
  }

  limb x_mask_;
  limb y_mask_;
  limb x_size_;
  limb y_size_;
  limb carry_;
};

// x[n + 1] and y[n + 1] = the two rows' combinations of x[n] and y[n], in two's complement.
constexpr void apply_matrix(const step_matrix& matrix, limb* x, limb* y, size_t n) noexcept {
  row_accumulator first(matrix.first);
  row_accumulator second(matrix.second);
  for (size_t i = 0; i < n; ++i) {
    const limb old_x = x[i];
    x[i] = first.next(old_x, y[i]);
    y[i] = second.next(old_x, y[i]);
  }
  x[n] = first.top();
  y[n] = second.top();
}

// The gcd of two odd limbs, by Stein's method (Stein 1967; Knuth 1998, section 4.5.2, Algorithm B).
CROSSWISE_INLINE constexpr limb odd_gcd(limb x, limb y) noexcept {
  CROSSWISE_ASSERT((x & y & 1) != 0);
  while (x != y) {
    const unsigned twos = trailing_zeros(x - y);
    const limb smaller = if_below(x, y, x, y);
    x = if_below(x, y, y - x, x - y) >> twos;
    y = smaller;
  }
  return x;
}

// The same for two odd pairs.
constexpr limb_pair odd_gcd(limb_pair x, limb_pair y) noexcept {
  CROSSWISE_ASSERT((x.low & y.low & 1) != 0);
  while ((x.high | y.high) != 0) {
    if (x.low == y.low) [[unlikely]] {
      if (x.high == y.high) return x;
      const limb rest = x.high < y.high ? y.high - x.high : x.high - y.high;
      y.high = x.high < y.high ? x.high : y.high;
      x = {rest >> trailing_zeros(rest), 0};
      continue;
    }
    const unsigned twos = trailing_zeros(x.low - y.low);
    const limb_pair rest = distance_and_smaller(x, y);
    x = {(rest.low >> twos) | (rest.high << (limb_bits - twos)), rest.high >> twos};
  }
  return {odd_gcd(x.low, y.low), 0};
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

// The transform's residues back into limbs: Garner's mixed-radix digits in vectors, and then their
// weighted sum, limb by limb. Constant-time.
#pragma once

#include <utility>

#include "twiddles.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::ntt {

// Row j of x, `size` words on from row j - 1, holds residues modulo prime j. For positions in
// [first, last) this replaces them by the digits y of y0 + y1 p0 + y2 p0 p1 + ..., which is the
// signed coefficient, or its negative.
template <size_t Primes>
CROSSWISE_NOINLINE void to_mixed_radix(const prime_tables* const* tables, limb* x, size_t size,
                                       size_t first, size_t last, bool negated) noexcept {
  // One prime at a time, since their constants together would not fit in registers.
  for_each_index(fixed<Primes>{}, [&]<size_t J>(fixed<J>) CROSSWISE_LAMBDA {
    const field f(tables[J]->constants);
    const auto factor_of = [&](limb word)
                               CROSSWISE_LAMBDA { return f.as_factor(field::spread(word)); };
    field::factor weights[J + 1];
    weights[J] = factor_of(tables[J]->scales[log2_of(size)][negated ? 1 : 0]);
    for_each_index(fixed<J>{}, [&](size_t k) CROSSWISE_LAMBDA {
      weights[k] = factor_of(tables[J]->lower_digit_weights[k]);
    });
    for (limb* column = x + first; column != x + last; column += lanes) {
      value sum = f.times(field::load(column + J * size), weights[J]);
      for_each_index(fixed<J>{}, [&](size_t k) CROSSWISE_LAMBDA {
        const value digit = field::load(column + k * size);
        sum = f.plus(sum, f.times(digit, weights[k]));
        if constexpr (J + 1 == Primes) f.store_integers(column + k * size, digit, false);
      });
      if constexpr (J + 1 == Primes) {
        f.store_integers(column + J * size, f.least(sum), true);
      } else {
        field::store(column + J * size, f.least(sum));
      }
    }
  });
}

// at[j] has the j limbs of the product of the first j primes, each to be read as signed.
struct digit_weights {
  limb at[most_primes][most_primes];
};

inline constexpr digit_weights weights_of_digits = [] {
  digit_weights weights{};
  limb product[most_primes] = {1};
  for (size_t j = 1; j < most_primes; ++j) {
    limb carry = 0;
    for (size_t k = 0; k < j; ++k) {
      const limb_pair step = mul_add(product[k], primes[j - 1].value, carry);
      product[k] = step.low;
      carry = step.high;
      weights.at[j][k] = product[k] + (k == 0 ? 0 : product[k - 1] >> (limb_bits - 1));
    }
  }
  return weights;
}();

// Takes the coefficients in order, and gives a limb for each. Limb k of a weight counts k
// coefficients later, so every sum fits two limbs and the carry one.
template <size_t Primes>
class digit_sum {
 public:
  // The digits are `stride` apart, and count negated if the mask is all ones.
  CROSSWISE_INLINE limb next(const limb* digits, size_t stride, limb negate = 0) noexcept {
    const auto digit = [&](size_t j)
                           CROSSWISE_LAMBDA { return (digits[j * stride] ^ negate) - negate; };
    limb_pair sum = mul_signed(digit(1), weights_of_digits.at[1][0]);
    for_each_index(fixed<Primes - 2>{}, [&]<size_t I>(fixed<I>) CROSSWISE_LAMBDA {
      constexpr size_t j = I + 2;
      limb y = digit(j);
      for_each_index(fixed<j>{}, [&](size_t k) CROSSWISE_LAMBDA {
        sum = add_pairs(sum, mul_signed(y, weights_of_digits.at[j][k]));
        if (k + 1 < j) std::swap(y, earlier_[I][k]);
      });
    });
    const limb rest = carry_ + digit(0);
    sum = add_pairs(sum, {rest, sign_mask(rest)});
    carry_ = sum.high;
    return sum.low;
  }

  // In two's complement, and below B / 6 in magnitude.
  [[nodiscard]] CROSSWISE_INLINE limb carry() const noexcept { return carry_; }
  CROSSWISE_INLINE void drop_carry() noexcept { carry_ = 0; }

 private:
  limb earlier_[Primes - 2][Primes - 2] = {};
  limb carry_ = 0;
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::ntt

// The step of a square root that depends on the twos in p - 1: a logarithm among the roots of unity
// of order 2^twos. Splitting it in halves takes about twos log(twos) / 2 squares, where Tonelli
// 1891 and Shanks 1973 take twos^2 / 2. After Pohlig and Hellman 1978, and Pornin 2023.
// Constant-time.
#pragma once

#include <span>

#include "ring.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Exponents go in digits of Width bits, counted from the top, so that the lowest digit may end in
// some bits that are always zero. Entry d of row j of the table is the generator to the power of
// that digit in that place, or zero if no exponent has it.
template <class F, size_t Width>
class two_power_logarithm {
  static constexpr size_t radix = size_t{1} << Width;

 public:
  static constexpr size_t rows_for(size_t twos) noexcept { return ceil_div(twos, Width); }
  static constexpr size_t table_size(size_t twos) noexcept { return rows_for(twos) * radix; }

  static constexpr void fill(F* table, F generator, size_t twos) {
    const F zero = constant_like(generator, 0);
    const F one = constant_like(generator, 1);
    size_t stride = size_t{1} << (rows_for(twos) * Width - twos);
    for (F* row = table; row != table + table_size(twos); row += radix, stride = 1) {
      F power = one;
      for (size_t d = 0; d < radix; ++d) {
        const bool is_digit = (d & (stride - 1)) == 0;
        row[d] = is_digit ? power : zero;
        if (is_digit) power = d == 0 ? generator : power * generator;
      }
      generator = power;
    }
  }

  // `digits` is room for one for each row.
  constexpr two_power_logarithm(const F* table, size_t twos, std::uint8_t* digits) noexcept
      : table_(table), rows_(rows_for(twos)), digits_(digits) {}

  // x g^(e / 2), for the e below 2^twos with error g^e = 1. If e is odd, any value.
  CROSSWISE_NOINLINE constexpr F over_root_of(F x, const F& error) {
    solve(error, 0, rows_);
    for (size_t j = 0; j < rows_; ++j) {
      const limb above = j + 1 < rows_ ? digits_[j + 1] : 0;
      x *= entry(j, (digits_[j] + above * radix) / 2 % radix);
    }
    return x;
  }

 private:
  [[nodiscard]] CROSSWISE_NOINLINE constexpr F entry(size_t row, limb digit) const {
    return ct_lookup(std::span<const F, radix>(table_ + row * radix, radix), digit);
  }

  // Finds `count` digits from `first` on, given what they would cancel as the top ones.
  CROSSWISE_NOINLINE constexpr void solve(F power, size_t first, size_t count) {
    while (count > 1) {
      // A digit's squares cost more than its product, so the lower part is the larger.
      const size_t low = count - max_of(Width > 1 ? (3 * count + 4) / 8 : count / 2, 1);
      F raised = power;
      for (size_t k = (count - low) * Width; k != 0; --k) raised = square(raised);
      solve(raised, first, low);
      for (size_t k = 0; k < low; ++k) power *= entry(rows_ - count + k, digits_[first + k]);
      first += low;
      count -= low;
    }
    limb digit = 0;
    for (limb d = 1; d < radix; ++d)
      digit |= d & ct_equal(power, table_[rows_ * radix - d]).storage;
    digits_[first] = static_cast<std::uint8_t>(digit);
  }

  const F* table_;
  size_t rows_;
  std::uint8_t* digits_;
};

// The most values that it holds on the stack.
constexpr size_t logarithm_values(size_t twos) noexcept {
  return 8 + 10 * (limb_bits - leading_zeros(static_cast<limb>(twos)));
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

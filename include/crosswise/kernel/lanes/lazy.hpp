// Eight numbers modulo a prime with few signed digits, whose sums neither carry nor reduce.
// Constant-time.
//
// Montgomery's R is 2^(52 (D + 1)). The spare digit costs a few multiply-adds, and leaves a product
// in (0, p + p / 2^44) whatever went in, with each of its digits within (4D + 4) 2^52.
#pragma once

#include "../../base/error.hpp"
#include "../../simd/digits/octet.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Modulus is a constant_digits with a negative lowest digit, and 2 Bias p fits its digits.
template <class Modulus, limb Bias>
struct lazy_lanes {
  static constexpr size_t D = Modulus::digits;
  using lanes = octet::type;
  using number = octet_digits<D>;
  static constexpr size_t digit_bits = lane_digit_bits;
  static_assert(D >= 2 && Modulus::sign(0) < 0);

  static_assert(Modulus::size(D - 1) <= (lane_digit_max + 1) / (2 * Bias));

  // A factor is a signed sum of this many products at most. Adding Bias p then makes it positive,
  // and its digits still fit their lanes.
  static constexpr size_t most_terms =
      min_of(Bias - 1, ((size_t{1} << (limb_bits - 1 - lane_digit_bits)) - 1 - Bias) / (4 * D + 4));

  // A positive number of the same class, where the low digit of each lane is all that counts.
  CROSSWISE_INLINE static number factor_of(const number& a) noexcept {
    const number x = number::from([&](auto j) CROSSWISE_LAMBDA {
                       if constexpr (Modulus::sign(j) == 0) return a.at[j];
                       const lanes step = octet::spread(Bias * Modulus::size(j));
                       return Modulus::sign(j) < 0 ? a.at[j] - step : a.at[j] + step;
                     }).carried();
    CROSSWISE_ASSERT(octet::equal(x.at[D - 1], octet::low_digit(x.at[D - 1])) == 0xff);
    return x;
  }

  CROSSWISE_INLINE static void add_row(lanes* columns, const number& x, lanes y) noexcept {
    for_each_index(fixed<D>{}, [&](size_t j) CROSSWISE_LAMBDA {
      columns[j] = octet::add_low(columns[j], x.at[j], y);
    });
    for_each_index(fixed<D>{}, [&](size_t j) CROSSWISE_LAMBDA {
      columns[j + 1] = octet::add_high(columns[j + 1], x.at[j], y);
    });
  }

  // The sum of D rows, over R. add(columns, i) adds row i, given the columns from number i.
  template <class Add>
  CROSSWISE_INLINE static number reduce_rows(Add add) noexcept {
    auto columns = octet_digits<2 * D + 1>::zero();
    for_each_index(fixed<D + 1>{}, [&](auto i) CROSSWISE_LAMBDA {
      if constexpr (i < D) add(columns.at + i, i);
      clear_column(columns.at + i);
    });
    return number::from([&](size_t j) CROSSWISE_LAMBDA { return columns.at[D + 1 + j]; });
  }

  CROSSWISE_INLINE static number multiply(const number& a, const number& b) noexcept {
    const number x = factor_of(a);
    const number y = factor_of(b);
    return reduce_rows([&](lanes* columns, size_t i)
                           CROSSWISE_LAMBDA { add_row(columns, x, y.at[i]); });
  }

  // Step i of the reduction gets columns 2i and 2i + 1, before it needs either.
  CROSSWISE_INLINE static number square(const number& a) noexcept {
    const number x = factor_of(a);
    auto cross = octet_digits<2 * D>::zero();
    for_each_index(fixed<D>{}, [&](auto i) CROSSWISE_LAMBDA {
      for_each_index(i, [&](size_t j) CROSSWISE_LAMBDA {
        cross.at[i + j] = octet::add_low(cross.at[i + j], x.at[i], x.at[j]);
        cross.at[i + j + 1] = octet::add_high(cross.at[i + j + 1], x.at[i], x.at[j]);
      });
    });
    return reduce_rows([&](lanes* columns, size_t i) CROSSWISE_LAMBDA {
      const lanes low = cross.at[2 * i];
      const lanes high = cross.at[2 * i + 1];
      columns[i] = columns[i] + octet::add_low(low + low, x.at[i], x.at[i]);
      columns[i + 1] = columns[i + 1] + octet::add_high(high + high, x.at[i], x.at[i]);
    });
  }

  // Each lane times the one number whose digits these are, as plain digits.
  CROSSWISE_NOINLINE static number scale(const number& a, const limb* digits) noexcept {
    const number x = factor_of(a);
    const number r = reduce_rows([&](lanes* columns, size_t i) CROSSWISE_LAMBDA {
                       add_row(columns, x, octet::spread(digits[i]));
                     }).carried();
    return number::from([&](size_t j) CROSSWISE_LAMBDA { return octet::low_digit(r.at[j]); });
  }

  // From and to rows of lane_group plain digits. Those are an operand and a result of `scale`.
  CROSSWISE_INLINE static number from_rows(const limb* rows) noexcept {
    return number::from([&](size_t j)
                            CROSSWISE_LAMBDA { return octet::load(rows + j * lane_group); });
  }
  CROSSWISE_INLINE static void to_rows(limb* rows, const number& x) noexcept {
    for (size_t j = 0; j < D; ++j) octet::store(rows + j * lane_group, x.at[j]);
  }

  // From a limb of ones or zeros for each number, or for all.
  CROSSWISE_INLINE static lanes mask_from(const limb* masks) noexcept { return octet::load(masks); }
  CROSSWISE_INLINE static lanes spread_mask(limb all) noexcept { return octet::spread(all); }

 private:
  // Adds the multiple of p that makes the low digit of c[0] zero, and carries the rest.
  CROSSWISE_INLINE static void clear_column(lanes* c) noexcept {
    const lanes zero = octet::spread(0);
    const lanes q = Modulus::inverse_is_unit
                        ? c[0]
                        : octet::add_low(zero, c[0], octet::spread(Modulus::inverse));
    c[1] = c[1] + octet::carry_of(c[0]);
    for_each_index(fixed<D>{}, [&](auto j) CROSSWISE_LAMBDA {
      const lanes digit = octet::spread(Modulus::size(j));
      if constexpr (Modulus::sign(j) > 0) {
        c[j] = octet::add_low(c[j], q, digit);
        c[j + 1] = octet::add_high(c[j + 1], q, digit);
      } else if constexpr (Modulus::sign(j) < 0) {
        if (j != 0) c[j] = c[j] - octet::add_low(zero, q, digit);
        if (!Modulus::is_unit(j)) c[j + 1] = c[j + 1] - octet::add_high(zero, q, digit);
      }
    });
  }
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

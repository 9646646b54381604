// Four complex numbers in eight lanes, modulo p = Top 2^(52 (D - 1)) - 1, with sums that neither
// carry nor reduce. Number k has its real part in lane 2k, and its imaginary part in the next.
//
// Montgomery's R is 2^(52 (D + 1)). Its spare digit costs two multiply-adds, and leaves a product
// below 1.01p whatever went in. Count such a result as one term, and that of multiply_two as two:
// an operand may be a signed sum of up to 16 terms. A factor is then within 33p of zero, and each
// of its digits within 32 (4D + 2) 2^52.
#ifndef CROSSWISE_KERNEL_LANES_COMPLEX_HPP
#define CROSSWISE_KERNEL_LANES_COMPLEX_HPP

#include "../../base/error.hpp"
#include "octet.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The multiple of p that makes a factor positive. Twice that must fit the digits.
inline constexpr limb complex_bias = 64;
inline constexpr size_t complex_spare_bits = 7;
inline constexpr size_t most_complex_digits = 15;

template <size_t D>
struct octet_digits {
  // at[j] = digit(j).
  template <class Digit>
  CROSSWISE_INLINE static octet_digits from(Digit digit) noexcept {
    octet_digits r;
    for_each_index(fixed<D>{}, [&](size_t j) CROSSWISE_LAMBDA { r.at[j] = digit(j); });
    return r;
  }

  template <int... From>
  [[nodiscard]] CROSSWISE_INLINE octet_digits shuffled() const noexcept {
    return from([&](size_t j) CROSSWISE_LAMBDA { return octet::shuffle<From...>(at[j], at[j]); });
  }

  // The same number, where the low digit of each lane but the last is all that counts.
  [[nodiscard]] CROSSWISE_INLINE octet_digits carried() const noexcept {
    octet_digits r = *this;
    for_each_index(fixed<D - 1>{}, [&](size_t j) CROSSWISE_LAMBDA {
      r.at[j + 1] = r.at[j + 1] + octet::carry_of(r.at[j]);
    });
    return r;
  }

  octet::type at[D];
};

template <size_t D, limb Top>
class complex_lanes {
  static_assert(D >= 2 && D <= most_complex_digits &&
                Top >> (lane_digit_bits - complex_spare_bits) == 0);
  using lanes = octet::type;

 public:
  using number = octet_digits<D>;

  // The second operand of a product, ready for many: (re, re) and (-im, im).
  struct multiplier {
    number real;
    number imag;
  };

  CROSSWISE_INLINE static multiplier multiplier_of(const number& b) noexcept {
    const number imag = b.template shuffled<1, 1, 3, 3, 5, 5, 7, 7>();
    return {factor_of(b).template shuffled<0, 0, 2, 2, 4, 4, 6, 6>(),
            factor_of(number::from([&](size_t j) CROSSWISE_LAMBDA {
              return octet::add_signed<imag_lanes, real_lanes>(octet::spread(0), imag.at[j]);
            }))};
  }

  CROSSWISE_NOINLINE static number multiply(const number& a, const multiplier& b) noexcept {
    return multiply_here(a, b);
  }
  CROSSWISE_NOINLINE static number multiply(const number& a, const number& b) noexcept {
    return multiply_here(a, multiplier_of(b));
  }

  // (re + im) (re - im) and (re + re) im.
  CROSSWISE_NOINLINE static number square(const number& a) noexcept {
    const number other = swapped(a);
    const number real = a.template shuffled<0, 0, 2, 2, 4, 4, 6, 6>();
    return multiply_lanewise(
        number::from([&](size_t j) CROSSWISE_LAMBDA { return other.at[j] + real.at[j]; }),
        number::from([&](size_t j) CROSSWISE_LAMBDA {
          return octet::add_signed<0, real_lanes>(a.at[j], other.at[j]);
        }));
  }

  // The first two products, twice over, in half the time: each real product has its own lane.
  CROSSWISE_NOINLINE static number multiply_two(const number& a, const number& b) noexcept {
    const number parts = multiply_lanewise(a.template shuffled<0, 1, 2, 3, 0, 1, 2, 3>(),
                                           b.template shuffled<0, 1, 2, 3, 1, 0, 3, 2>());
    const number first = parts.template shuffled<0, 4, 2, 6, 0, 4, 2, 6>();
    const number second = parts.template shuffled<1, 5, 3, 7, 1, 5, 3, 7>();
    return number::from([&](size_t j) CROSSWISE_LAMBDA {
      return octet::add_signed<imag_lanes, real_lanes>(first.at[j], second.at[j]);
    });
  }

  // Each part times the one number whose digits these are, as plain digits.
  CROSSWISE_NOINLINE static number scale(const number& a, const limb* digits) noexcept {
    const number x = factor_of(a);
    const number r = reduce_rows([&](lanes* columns, size_t i) CROSSWISE_LAMBDA {
                       add_row(columns, x, octet::spread(digits[i]));
                     }).carried();
    return number::from([&](size_t j) CROSSWISE_LAMBDA { return octet::low_digit(r.at[j]); });
  }

  // The mask of the lanes that are zero. A positive factor over R is above 0 and at most p, so its
  // successor is then Top in the last digit, which no other value reaches.
  CROSSWISE_NOINLINE static unsigned zero_lanes(const number& a) noexcept {
    const number x = factor_of(a);
    number r = reduce_rows([&](lanes* columns, size_t i) CROSSWISE_LAMBDA {
      columns[0] = columns[0] + octet::low_digit(x.at[i]);
    });
    r.at[0] = r.at[0] + octet::spread(1);
    return octet::equal(r.carried().at[D - 1], octet::spread(Top));
  }

 private:
  static constexpr unsigned real_lanes = 0x55;
  static constexpr unsigned imag_lanes = 0xaa;

  CROSSWISE_INLINE static number swapped(const number& a) noexcept {
    return a.template shuffled<1, 0, 3, 2, 5, 4, 7, 6>();
  }

  CROSSWISE_INLINE static number factor_of(const number& a) noexcept {
    number biased = a;
    biased.at[0] = biased.at[0] - octet::spread(complex_bias);
    biased.at[D - 1] = biased.at[D - 1] + octet::spread(complex_bias * Top);
    const number x = biased.carried();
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

  // The sum of D rows, over R. add(columns, i) adds row i, given the columns from number i. As
  // -1 / p is 1, the low digit of a finished column is the quotient's.
  template <class Add>
  CROSSWISE_INLINE static number reduce_rows(Add add) noexcept {
    auto columns =
        octet_digits<2 * D + 1>::from([](size_t) CROSSWISE_LAMBDA { return octet::spread(0); });
    for_each_index(fixed<D + 1>{}, [&](auto i) CROSSWISE_LAMBDA {
      lanes* const c = columns.at + i;
      if constexpr (i < D) add(c, i);
      c[1] = c[1] + octet::carry_of(c[0]);
      c[D - 1] = octet::add_low(c[D - 1], c[0], octet::spread(Top));
      c[D] = octet::add_high(c[D], c[0], octet::spread(Top));
    });
    return number::from([&](size_t j) CROSSWISE_LAMBDA { return columns.at[D + 1 + j]; });
  }

  CROSSWISE_INLINE static number multiply_lanewise(const number& a, const number& b) noexcept {
    const number x = factor_of(a);
    const number y = factor_of(b);
    return reduce_rows([&](lanes* columns, size_t i)
                           CROSSWISE_LAMBDA { add_row(columns, x, y.at[i]); });
  }

  CROSSWISE_INLINE static number multiply_here(const number& a, const multiplier& b) noexcept {
    const number x = factor_of(a);
    const number other = swapped(x);
    return reduce_rows([&](lanes* columns, size_t i) CROSSWISE_LAMBDA {
      add_row(columns, x, b.real.at[i]);
      add_row(columns, other, b.imag.at[i]);
    });
  }
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

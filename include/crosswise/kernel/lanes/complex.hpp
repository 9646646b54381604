// Four complex numbers in the lanes of lazy.hpp, modulo a prime whose successor has one digit that
// is not zero. Number k has its real part in lane 2k, and its imaginary part in the next.
#pragma once

#include "lazy.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// For a prime of this many bits, with this many twos in its successor: whether the top digit has
// seven bits to spare for the bias, and the digits are few enough for sums of 16 terms.
constexpr bool suits_complex_lanes(size_t bits, size_t twos) noexcept {
  const size_t digits = ceil_div(bits + 7, lane_digit_bits);
  return digits >= 2 && digits <= 14 && twos >= (digits - 1) * lane_digit_bits;
}

template <class Modulus>
class complex_lanes : public lazy_lanes<Modulus, 64> {
  using base = lazy_lanes<Modulus, 64>;
  using lanes = octet::type;

 public:
  using base::D;
  using number = octet_digits<D>;

  // A square adds the two parts. A product by multiply_two counts as two terms.
  static constexpr size_t most_terms = base::most_terms / 2;

  // The second operand of a product, ready for many: (re, re) and (-im, im).
  struct multiplier {
    number real;
    number imag;
  };

  CROSSWISE_INLINE static multiplier multiplier_of(const number& b) noexcept {
    const number zero = number::zero();
    const number imag = b.template shuffled<1, 1, 3, 3, 5, 5, 7, 7>();
    return {real_parts(base::factor_of(b)),
            base::factor_of(zero.template plus<imag_lanes, real_lanes>(imag))};
  }

  CROSSWISE_INLINE static number multiply_prepared(const number& a, const multiplier& b) noexcept {
    const number x = base::factor_of(a);
    const number other = swapped(x);
    return base::reduce_rows([&](lanes* columns, size_t i) CROSSWISE_LAMBDA {
      base::add_row(columns, x, b.real.at[i]);
      base::add_row(columns, other, b.imag.at[i]);
    });
  }
  CROSSWISE_INLINE static number multiply(const number& a, const number& b) noexcept {
    return multiply_prepared(a, multiplier_of(b));
  }

  // (re + im) (re - im) and (re + re) im.
  CROSSWISE_INLINE static number square(const number& a) noexcept {
    const number other = swapped(a);
    return base::multiply(other.template plus<0xff, 0>(real_parts(a)),
                          a.template plus<0, real_lanes>(other));
  }

  // The first two products, twice over, in half the time: each real product has its own lane.
  CROSSWISE_INLINE static number multiply_two(const number& a, const number& b) noexcept {
    const number parts = base::multiply(a.template shuffled<0, 1, 2, 3, 0, 1, 2, 3>(),
                                        b.template shuffled<0, 1, 2, 3, 1, 0, 3, 2>());
    const number first = parts.template shuffled<0, 4, 2, 6, 0, 4, 2, 6>();
    const number second = parts.template shuffled<1, 5, 3, 7, 1, 5, 3, 7>();
    return first.template plus<imag_lanes, real_lanes>(second);
  }

  // The mask of the lanes that are zero. A positive factor over R is above 0 and at most p, so its
  // successor reaches the last digit of p + 1 only if it is p.
  CROSSWISE_NOINLINE static unsigned zero_lanes(const number& a) noexcept {
    const number x = base::factor_of(a);
    number r = base::reduce_rows([&](lanes* columns, size_t i) CROSSWISE_LAMBDA {
      columns[0] = columns[0] + octet::low_digit(x.at[i]);
    });
    r.at[0] = r.at[0] + octet::spread(1);
    return octet::equal(r.carried().at[D - 1], octet::spread(Modulus::size(D - 1)));
  }

  CROSSWISE_INLINE static lanes mask_from(const limb* masks) noexcept {
    const lanes each = octet::load(masks);
    return octet::shuffle<0, 0, 1, 1, 2, 2, 3, 3>(each, each);
  }

 private:
  static constexpr unsigned real_lanes = 0x55;
  static constexpr unsigned imag_lanes = 0xaa;

  CROSSWISE_INLINE static number swapped(const number& a) noexcept {
    return a.template shuffled<1, 0, 3, 2, 5, 4, 7, 6>();
  }

  CROSSWISE_INLINE static number real_parts(const number& a) noexcept {
    return a.template shuffled<0, 0, 2, 2, 4, 4, 6, 6>();
  }
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

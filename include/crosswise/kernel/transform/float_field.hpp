// The transform's field on double-precision fused multiply-adds. transform/field.hpp has the
// contract. Constant-time: every value is an integer, and never subnormal.
//
// Values are signed. x w is h + l exactly, where h is the rounded product and a fused operation
// gives l. With q the integer nearest h / p, h - q p is exact too, being an integer below 2^53.
// After van der Hoeven et al. 2014.
#ifndef CROSSWISE_KERNEL_TRANSFORM_FLOAT_FIELD_HPP
#define CROSSWISE_KERNEL_TRANSFORM_FLOAT_FIELD_HPP

#include "../../simd/ops/exact_float.hpp"
#include "primes.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::vector {

// Bounds on magnitudes, in units of p < 2^50.
namespace float_bounds {

inline constexpr double slack = 0x1p-40;
inline constexpr double least = 0.5 + slack;

// Rounding h and 1 / p each moves a quotient of at most x 2^49 by a part in 2^53.
constexpr double times(double x) noexcept { return 0.5 + x * least / 4; }

// Adding 1.5 * 2^52 rounds a quotient to an integer only up to 2^51.
constexpr bool may_multiply(double x) noexcept {
  return x * least * static_cast<double>(ntt::primes[0].value) < 0x1p51;
}

// Two layers keep these, if the way forward tames the first of four values and the way back tames
// the first two. One layer alone needs less.
inline constexpr double forward = 2.2;
inline constexpr double backward = 1 + 8 * slack;
inline constexpr auto smallest_prime = static_cast<double>(ntt::primes[ntt::most_primes - 1].value);
static_assert((0x1p50 + 0x1p13 * (0x1p50 - smallest_prime + 1)) / smallest_prime <= forward,
              "for from_digits");
static_assert(may_multiply(forward + times(forward)));
static_assert(least + times(forward) + times(forward + times(forward)) <= forward);
static_assert(times(forward) <= backward);
static_assert(may_multiply(4 * backward) && times(4 * backward) <= backward);

}  // namespace float_bounds

template <class Doubles>
class float_field : public Doubles {
  using words = typename Doubles::words;
  using Doubles::all_words;
  using Doubles::bits_of;
  using Doubles::from_bits;
  using Doubles::minus;
  static constexpr limb split_at = limb{1} << 50;

 public:
  using value = typename Doubles::value;
  using factor = value;
  using environment = float_mode<rounding::to_nearest>;
  using Doubles::load_limbs;
  using Doubles::plus;

  struct constants {
    explicit constants(limb modulus) noexcept
        : p(modulus),
          inverse(1 / to_double(p)),
          deficit(to_double(split_at - p)),
          low_bias(to_double(deficits_in_bias() * (split_at - p))),
          high_bias(to_double((limb{1} << 52) + (1 << 13) + deficits_in_bias())) {}

    [[nodiscard]] limb deficits_in_bias() const noexcept {
      return (limb{3} << 51) / (split_at - p);
    }

    [[nodiscard]] limb word_of(limb x) const noexcept {
      return __builtin_bit_cast(limb, to_double(x > p / 2 ? x - p : x));
    }

    static constexpr limb product_scale = 1;
    limb p;
    double inverse;
    double deficit;  // 2^50 - p
    double low_bias;
    double high_bias;
  };

  CROSSWISE_INLINE explicit float_field(const constants& c) noexcept
      : p_(all(to_double(c.p))),
        inverse_(all(c.inverse)),
        deficit_(all(c.deficit)),
        low_bias_(all(c.low_bias)),
        high_bias_(all(c.high_bias)) {}

  CROSSWISE_INLINE static value load(const limb* p) noexcept { return from_bits(load_limbs(p)); }
  CROSSWISE_INLINE static void store(limb* p, value x) noexcept {
    Doubles::store_limbs(p, bits_of(x));
  }
  CROSSWISE_INLINE static value spread(limb word) noexcept { return from_bits(all_words(word)); }
  CROSSWISE_INLINE static value as_factor(value w) noexcept { return w; }

  [[nodiscard]] CROSSWISE_INLINE value times(value x, value w) const noexcept {
    return Doubles::product_modulo(x, w, p_, inverse_, rounder());
  }

  // x is below 8p, so the quotient times p is exact.
  [[nodiscard]] CROSSWISE_INLINE value least(value x) const noexcept {
    const value quotient = minus(Doubles::plus_product(rounder(), x, inverse_), rounder());
    return Doubles::minus_product(x, quotient, p_);
  }

  [[nodiscard]] CROSSWISE_INLINE value partly_reduced(value x) const noexcept { return least(x); }

  CROSSWISE_INLINE void split(value& x, value& y, value w) const noexcept {
    const value product = times(y, w);
    y = minus(x, product);
    x = plus(x, product);
  }

  CROSSWISE_INLINE void join(value& x, value& y, value w) const noexcept {
    const value difference = minus(x, y);
    x = plus(x, y);
    y = times(difference, w);
  }

  [[nodiscard]] CROSSWISE_INLINE value product(value x, value y) const noexcept {
    return times(x, least(y));
  }

  // A limb is high 2^50 + low, and so high * deficit + low. Each part becomes the mantissa of a
  // double. The low one's bias is a multiple of the deficit, so the high one can cancel it.
  [[nodiscard]] CROSSWISE_INLINE value from_digits(words limbs, words addend) const noexcept {
    const words high = Doubles::template shifted_down<50>(limbs) ^ bits_of(all(0x1p52 + 0x1p13));
    const words low = (limbs & all_words(split_at - 1)) + bits_of(low_bias_);
    return Doubles::plus_product(from_bits(low + addend), minus(from_bits(high), high_bias_),
                                 deficit_);
  }

  CROSSWISE_INLINE static void store_integers(limb* out, value x, bool /*balanced*/) noexcept {
    Doubles::store_limbs(out, bits_of(plus(x, rounder())) - bits_of(rounder()));
  }

  CROSSWISE_INLINE static words load_top_bits(const limb* p) noexcept {
    return Doubles::template shifted_down<63>(load_limbs(p));
  }

 private:
  static double to_double(limb x) noexcept {
    return static_cast<double>(static_cast<std::int64_t>(x));
  }
  CROSSWISE_INLINE static value all(double x) noexcept {
    return spread(__builtin_bit_cast(limb, x));
  }
  CROSSWISE_INLINE static value rounder() noexcept { return all(0x1.8p52); }

  value p_;
  value inverse_;
  value deficit_;
  value low_bias_;
  value high_bias_;
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::vector

#endif

// The vector forms of digit_lanes.hpp, which has the contract. Constant-time.
#ifndef CROSSWISE_SIMD_DIGITS_DIGIT_LANES_INL_HPP
#define CROSSWISE_SIMD_DIGITS_DIGIT_LANES_INL_HPP

#if CROSSWISE_FLOAT_DIGITS
#include "../ops/exact_float.hpp"
#include "../ops/lanes-inl.hpp"
#else
#include "../ops/mul52-inl.hpp"
#endif

namespace crosswise::detail::inline CROSSWISE_TARGET::vector {

struct integer_lanes {
  using type = vec;
  static constexpr size_t count = lanes;

  CROSSWISE_INLINE static vec load(const limb* p) noexcept { return hn::LoadU(d, p); }
  CROSSWISE_INLINE static void store(limb* p, vec x) noexcept { hn::StoreU(x, d, p); }
  CROSSWISE_INLINE static vec spread(limb x) noexcept { return hn::Set(d, x); }
  CROSSWISE_INLINE static vec shifted_down(vec x) noexcept { return hn::ShiftRight<52>(x); }
};

#if CROSSWISE_FLOAT_DIGITS

// Rounded down, x y + 2^104 has the high digit as its mantissa. Taking that away in a second fused
// operation leaves 2^52 plus the low digit, exactly. The biases are the two exponent fields.
class float_digit_lanes : public integer_lanes {
  using tag = hn::ScalableTag<double>;
  using real = hn::Vec<tag>;

 public:
  using environment = float_mode<rounding::toward_zero>;
  static constexpr limb low_bias = limb{1023 + 52} << 52;
  static constexpr limb high_bias = limb{1023 + 104} << 52;

  CROSSWISE_INLINE static limb factor_word(limb x) noexcept {
    return __builtin_bit_cast(limb, static_cast<double>(static_cast<std::int64_t>(x)));
  }

  CROSSWISE_INLINE static vec as_factor(vec x) noexcept {
    return bits_of(hn::Sub(as_real(hn::Or(x, spread(low_bias))), as_real(spread(low_bias))));
  }

  CROSSWISE_INLINE static void mul_add(vec x, vec y, vec& low, vec& high) noexcept {
    const vec upper = bits_of(hn::MulAdd(as_real(x), as_real(y), as_real(spread(high_bias))));
    const vec taken = bits_of(hn::Sub(as_real(spread(high_bias + 1)), as_real(upper)));
    // The barriers keep a compiler from regrouping a column's sums, for which it has no registers.
    high = as_computed(hn::Add(high, upper));
    low = as_computed(hn::Add(low, bits_of(hn::MulAdd(as_real(x), as_real(y), as_real(taken)))));
  }

  // On integers, for less than half the latency.
  CROSSWISE_INLINE static vec low_product(vec x, vec y) noexcept {
    const auto times = [](vec u, vec v) CROSSWISE_LAMBDA {
      const hn::Repartition<std::uint32_t, lane_tag> d32;
      return hn::MulEven(hn::BitCast(d32, u), hn::BitCast(d32, v));
    };
    const vec middle = hn::Add(times(hn::ShiftRight<32>(x), y), times(x, hn::ShiftRight<32>(y)));
    return hn::And(hn::Add(times(x, y), hn::ShiftLeft<32>(middle)), spread((limb{1} << 52) - 1));
  }

 private:
  CROSSWISE_INLINE static real as_real(vec x) noexcept { return hn::BitCast(tag{}, x); }
  CROSSWISE_INLINE static vec bits_of(real x) noexcept { return hn::BitCast(d, as_computed(x)); }
};

#else

struct ifma_digit_lanes : integer_lanes {
  struct environment {};
  static constexpr limb low_bias = 0;
  static constexpr limb high_bias = 0;

  static constexpr limb factor_word(limb x) noexcept { return x; }
  CROSSWISE_INLINE static vec as_factor(vec x) noexcept { return x; }
  CROSSWISE_INLINE static vec low_product(vec x, vec y) noexcept {
    return add_low52(hn::Zero(d), x, y);
  }
  CROSSWISE_INLINE static void mul_add(vec x, vec y, vec& low, vec& high) noexcept {
    low = add_low52(low, x, y);
    high = add_high52(high, x, y);
  }
};

#endif

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::vector

#endif

// Independent numbers side by side, one in each lane, in digits that leave room for sums.
// `digit_lanes` is the target's widest form. They all share this contract:
//
//   type, count                lanes with + - & ^; load, store, spread, and shifted_down by a digit
//   low_product(x, y)          the low digit of x y, for any x and y
//   as_factor(x)               prepares a digit for mul_add; factor_word does so for one to spread
//   mul_add(x, y, low, high)   adds the two digits of x y, each with its bias
//   environment                must be alive on the thread for the last two
#ifndef CROSSWISE_SIMD_DIGITS_DIGIT_LANES_HPP
#define CROSSWISE_SIMD_DIGITS_DIGIT_LANES_HPP

#include "../../base/length.hpp"

#if CROSSWISE_HIGHWAY
#include "digit_lanes-inl.hpp"
#endif

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Narrow enough for a column of the widest field to fit a limb, with its sign.
inline constexpr size_t lane_digit_bits = limb_bits == 64 ? 52 : 22;
inline constexpr limb lane_digit_max = (limb{1} << lane_digit_bits) - 1;

struct single_lane {
  using type = limb;
  struct environment {};
  static constexpr size_t count = 1;
  static constexpr limb low_bias = 0;
  static constexpr limb high_bias = 0;

  CROSSWISE_INLINE static limb load(const limb* p) noexcept { return *p; }
  CROSSWISE_INLINE static void store(limb* p, limb x) noexcept { *p = x; }
  CROSSWISE_INLINE static limb spread(limb x) noexcept { return x; }
  CROSSWISE_INLINE static limb shifted_down(limb x) noexcept { return x >> lane_digit_bits; }
  static constexpr limb factor_word(limb x) noexcept { return x; }
  CROSSWISE_INLINE static limb as_factor(limb x) noexcept { return x; }
  CROSSWISE_INLINE static limb low_product(limb x, limb y) noexcept {
    return x * y & lane_digit_max;
  }
  CROSSWISE_INLINE static void mul_add(limb x, limb y, limb& low, limb& high) noexcept {
    const limb_pair product = mul_pair(x, y);
    low += product.low & lane_digit_max;
    high += funnel_right(product.high, product.low, lane_digit_bits);
  }
};

// Two sets of lanes as one, so that each fills the other's waits.
template <class Half>
struct twice_the_lanes : Half {
  using half = typename Half::type;

  struct type {
    half first;
    half second;

    CROSSWISE_INLINE type operator+(type y) const noexcept {
      return {first + y.first, second + y.second};
    }
    CROSSWISE_INLINE type operator-(type y) const noexcept {
      return {first - y.first, second - y.second};
    }
    CROSSWISE_INLINE type operator&(type y) const noexcept {
      return {first & y.first, second & y.second};
    }
    CROSSWISE_INLINE type operator^(type y) const noexcept {
      return {first ^ y.first, second ^ y.second};
    }
  };

  static constexpr size_t count = 2 * Half::count;

  CROSSWISE_INLINE static type load(const limb* p) noexcept {
    return {Half::load(p), Half::load(p + Half::count)};
  }
  CROSSWISE_INLINE static void store(limb* p, type x) noexcept {
    Half::store(p, x.first);
    Half::store(p + Half::count, x.second);
  }
  CROSSWISE_INLINE static type spread(limb x) noexcept {
    return {Half::spread(x), Half::spread(x)};
  }
  CROSSWISE_INLINE static type shifted_down(type x) noexcept {
    return {Half::shifted_down(x.first), Half::shifted_down(x.second)};
  }
  CROSSWISE_INLINE static type as_factor(type x) noexcept {
    return {Half::as_factor(x.first), Half::as_factor(x.second)};
  }
  CROSSWISE_INLINE static type low_product(type x, type y) noexcept {
    return {Half::low_product(x.first, y.first), Half::low_product(x.second, y.second)};
  }
  CROSSWISE_INLINE static void mul_add(type x, type y, type& low, type& high) noexcept {
    Half::mul_add(x.first, y.first, low.first, high.first);
    Half::mul_add(x.second, y.second, low.second, high.second);
  }
};

#if CROSSWISE_FLOAT_DIGITS && !CROSSWISE_AVX512
using digit_lanes = twice_the_lanes<vector::float_digit_lanes>;
#elif CROSSWISE_FLOAT_DIGITS
using digit_lanes = vector::float_digit_lanes;
#elif CROSSWISE_AVX_IFMA
using digit_lanes = twice_the_lanes<vector::ifma_digit_lanes>;
#elif CROSSWISE_MUL52
using digit_lanes = vector::ifma_digit_lanes;
#else
using digit_lanes = single_lane;
#endif

// Stored lanes come in groups of this many on every target.
inline constexpr size_t lane_group = 8;
static_assert(lane_group % digit_lanes::count == 0);

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

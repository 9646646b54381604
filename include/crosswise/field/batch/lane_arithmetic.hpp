// A prime field's arithmetic in lanes. Constant-time.
//
// An element x is the digits of x R' modulo p, below 2p, where R' = 2^(digits lane_digit_bits).
#pragma once

#include "../../kernel/lanes/montgomery.hpp"
#include "../../kernel/lanes/word_arrays.hpp"
#include "../prime/field_arithmetic.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The arithmetic takes whole rows, of `stride` lanes.
template <auto P>
struct lane_arithmetic {
  using word = limb;
  using shape = field_shape<P>;
  using lanes = digit_lanes;
  static constexpr size_t L = shape::length;
  static constexpr size_t digits = ceil_div(shape::bits + 2, lane_digit_bits);
  static constexpr size_t r_bits = digits * lane_digit_bits;
  static constexpr digit_array<digits> p{shape::p.storage, L};
  static constexpr digit_array<digits> twice_p{(shape::prime << 1).storage, L + 1};
  using modulus = constant_digits<shape::form, digits>;

  static void multiply(limb* r, const limb* a, const limb* b, size_t stride) noexcept {
    [[maybe_unused]] const lanes::environment environment;
    for (size_t i = 0; i < stride; i += lanes::count)
      multiply_lanes<lanes, digits>(r + i, a + i, b + i, stride, modulus{});
  }

  static void square(limb* r, const limb* a, size_t stride) noexcept {
    [[maybe_unused]] const lanes::environment environment;
    for (size_t i = 0; i < stride; i += lanes::count)
      square_lanes<lanes, digits>(r + i, a + i, stride, modulus{});
  }

  template <sum_op Op>
  CROSSWISE_NOINLINE static void sum(limb* r, const limb* a, const limb* b,
                                     size_t stride) noexcept {
    for (size_t i = 0; i < stride; i += lanes::count) {
      settle_lanes<lanes, digits>(r + i, stride, twice_p.at, [&](size_t j) CROSSWISE_LAMBDA {
        const auto x = lanes::load(a + j * stride + i);
        const auto y = lanes::load(b + j * stride + i);
        return Op == sum_op::add ? x + y - lanes::spread(twice_p.at[j]) : x - y;
      });
    }
  }

  static void add(limb* r, const limb* a, const limb* b, size_t stride) noexcept {
    sum<sum_op::add>(r, a, b, stride);
  }
  static void subtract(limb* r, const limb* a, const limb* b, size_t stride) noexcept {
    sum<sum_op::sub>(r, a, b, stride);
  }

  CROSSWISE_NOINLINE static void select(limb* r, const limb* masks, const limb* a, const limb* b,
                                        size_t stride) noexcept {
    for (size_t i = 0; i < stride; i += lanes::count) {
      const auto mask = lanes::load(masks + i);
      for (size_t at = i; at < digits * stride; at += stride) {
        lanes::store(r + at,
                     lanes::load(b + at) ^ (mask & (lanes::load(a + at) ^ lanes::load(b + at))));
      }
    }
  }

  // All ones if the lane's value is 0 or p.
  static limb is_zero(const limb* a, size_t stride) noexcept {
    limb from_zero = 0;
    limb from_p = 0;
    for (size_t j = 0; j < digits; ++j) {
      from_zero |= a[j * stride];
      from_p |= a[j * stride] ^ p.at[j];
    }
    return zero_mask(from_zero) | zero_mask(from_p);
  }

  // Sets one lane to the element with these stored limbs.
  static void enter(limb* r, size_t stride, const limb* a) noexcept {
    limb scaled[L];
    field_arithmetic<P>::multiply(scaled, a, shape::template power_of_two<r_bits>.storage);
    spread_limbs<lane_digit_bits>(r, digits, stride, scaled, L);
  }

  static void broadcast(limb* r, size_t stride, const limb* a) noexcept {
    limb one_lane[digits];
    enter(one_lane, 1, a);
    for (size_t j = 0; j < digits; ++j) fill_limbs(r + j * stride, stride, one_lane[j]);
  }

  // The stored limbs of the element in one lane.
  static void leave(limb* r, const limb* a, size_t stride) noexcept {
    static constexpr digit_array<digits> own_form{
        shape::template power_of_two<shape::r_bits>.storage, L};
    limb value[digits];
    for (size_t j = 0; j < digits; ++j) value[j] = a[j * stride];
    multiply_lanes<single_lane, digits>(value, value, own_form.at, 1, modulus{});
    gather_stored<L, digits>(r, value, 1, shape::form);
  }
};

// A prime of one word needs no other form: its lanes are its elements.
template <auto P>
  requires(limbs_for(P.bits) == 1)
struct lane_arithmetic<P> {
  using word = word_for<P.bits>;
  static constexpr size_t digits = 1;

  static void multiply(word* r, const word* a, const word* b, size_t stride) noexcept {
    for_each_word<P.storage[0], range_op::mul>(r, a, b, stride);
  }
  static void square(word* r, const word* a, size_t stride) noexcept { multiply(r, a, a, stride); }
  static void add(word* r, const word* a, const word* b, size_t stride) noexcept {
    for_each_word<P.storage[0], range_op::add>(r, a, b, stride);
  }
  static void subtract(word* r, const word* a, const word* b, size_t stride) noexcept {
    for_each_word<P.storage[0], range_op::sub>(r, a, b, stride);
  }
  static void select(word* r, const limb* masks, const word* a, const word* b,
                     size_t stride) noexcept {
    for (size_t i = 0; i < stride; ++i) word_arithmetic<P>::choose(r + i, masks[i], a + i, b + i);
  }

  static limb is_zero(const word* a, size_t) noexcept { return zero_mask(*a); }
  static void enter(word* r, size_t, const word* a) noexcept { *r = *a; }
  static void leave(word* r, const word* a, size_t) noexcept { *r = *a; }
  static void broadcast(word* r, size_t stride, const word* a) noexcept {
    for (size_t i = 0; i < stride; ++i) r[i] = *a;
  }
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

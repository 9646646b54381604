// The Jacobi symbol of a pair that Euclid's algorithm shortens, from the two low bits of each
// number and of each quotient: Möller 2019, after Schönhage. Variable-time.
#ifndef CROSSWISE_KERNEL_LINEAR_JACOBI_SIGN_HPP
#define CROSSWISE_KERNEL_LINEAR_JACOBI_SIGN_HPP

#include <cstdint>
#include <utility>

#include "../../base/error.hpp"
#include "../common/pair.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The symbol that is sought is (x / |y|) or (y / |x|), or the negative of that. A step may leave
// the number that it changes below zero, which a negation must mend before the next.
class jacobi_sign {
 public:
  // For (x / y), given their lowest limbs.
  constexpr jacobi_sign(limb x, limb y) noexcept : state_((x & 3) | (y & 3) << 2 | y_below) {}

  [[nodiscard]] constexpr bool y_is_denominator() const noexcept { return (state_ & y_below) != 0; }
  [[nodiscard]] constexpr bool is_negated() const noexcept { return (state_ & negated) != 0; }

  // x -= quotient y.
  constexpr void subtract(limb quotient) noexcept {
    const limb x = state_ & 3;
    const limb y = state_ >> 2 & 3;
    if (y % 2 != 0) {
      if (!y_is_denominator()) state_ ^= y_below | ((x & y) == 3 ? negated : 0);
    } else if (y == 2 && ((quotient >> 1 ^ (quotient & x >> 1)) & 1) != 0) {
      state_ ^= negated;
    }
    state_ ^= x ^ ((x - quotient * y) & 3);
  }

  constexpr void negate_x() noexcept {
    if (y_is_denominator() && (state_ >> 2 & 3) == 3) state_ ^= negated;
    state_ ^= (state_ & 1) << 1;
  }

  constexpr void swap_if(bool swaps) noexcept {
    if (swaps)
      state_ = ((state_ & (y_below | negated)) ^ y_below) | (state_ & 3) << 2 | (state_ >> 2 & 3);
  }

  constexpr void negate(bool of_y) noexcept {
    swap_if(of_y);
    negate_x();
    swap_if(of_y);
  }

  // Those three in turn, for a quotient of 0, 1 or 2 modulo 4, by one load.
  template <class = void>
  constexpr void step(limb quotient, bool negates, bool swaps) noexcept;

 private:
  static constexpr limb y_below = 16;
  static constexpr limb negated = 32;

  template <class>
  struct table {
    constexpr table() noexcept {
      for (limb i = 0; i < sizeof next; ++i) {
        jacobi_sign sign(0, 0);
        sign.state_ = i % 64;
        sign.subtract(i >> 8);
        if ((i & 64) != 0) sign.negate_x();
        sign.swap_if((i & 128) != 0);
        next[i] = static_cast<std::uint8_t>(sign.state_);
      }
    }
    std::uint8_t next[3 * 256] = {};
  };
  template <class Unused>
  static constexpr table<Unused> steps{};

  limb state_;
};

template <class Unused>
CROSSWISE_INLINE constexpr void jacobi_sign::step(limb quotient, bool negates,
                                                  bool swaps) noexcept {
  state_ = (steps<Unused>.next + (quotient << 8 | limb{swaps} << 7 | limb{negates} << 6))[state_];
}

// (a / b) for odd b, by the binary method: Shallit and Sorenson 1993.
constexpr int short_jacobi(limb_pair a, limb_pair b) noexcept {
  CROSSWISE_ASSERT(b.low % 2 != 0);
  limb flips = 0;  // in bit 1
  // Divides a, whose low limb is not zero, by its factors of two.
  const auto make_odd = [&](unsigned twos) CROSSWISE_LAMBDA {
    a = {funnel_right(a.high, a.low, twos), a.high >> twos};
    flips ^= twos << 1 & (b.low ^ b.low >> 1);
  };
  if (a.low == 0) a = {a.high, 0};  // B is a square
  if (a.low == 0) return b.low == 1 && b.high == 0 ? 1 : 0;
  make_odd(trailing_zeros(a.low));
  while ((a.high | b.high) != 0) {
    if (a.low == b.low) [[unlikely]] {
      if (a.high == b.high) return 0;
      if (a.high < b.high) {
        flips ^= a.low;
        std::swap(a, b);
      }
      a = {a.high - b.high, 0};
      make_odd(trailing_zeros(a.low));
      continue;
    }
    const limb both = a.low & b.low;
    const limb before = b.low;
    const unsigned twos = trailing_zeros(a.low - b.low);
    a = distance_and_smaller(a, b);
    flips ^= both & (0 - limb{b.low != before});
    make_odd(twos);
  }
  limb x = a.low;
  limb y = b.low;
  limb eighths = 0;  // more flips, in bit 2
  for (limb difference = x - y; difference != 0; difference = x - y) {
    const limb twos = trailing_zeros(difference);
    const limb swaps = below_mask(x, y);
    flips ^= x & y & swaps;
    y += difference & swaps;
    x = ((difference ^ swaps) - swaps) >> twos;
    eighths ^= twos << 2 & (y + 2);
  }
  flips ^= eighths >> 1;
  return y != 1 ? 0 : 1 - static_cast<int>(flips & 2);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

// Division of two or three limbs by multiplying with a reciprocal, after Möller and Granlund 2011.
// A divisor here is normalised: its top bit is set. Variable-time.
#ifndef CROSSWISE_KERNEL_COMMON_RECIPROCAL_HPP
#define CROSSWISE_KERNEL_COMMON_RECIPROCAL_HPP

#include <cstdint>

#include "../../base/error.hpp"
#include "choice.hpp"
#include "pair.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Eleven-bit reciprocals of a divisor's top nine bits.
struct reciprocal_seeds {
  std::uint16_t at[256];
};
inline constexpr reciprocal_seeds seeds = [] {
  reciprocal_seeds table{};
  for (unsigned i = 0; i < 256; ++i) table.at[i] = static_cast<std::uint16_t>(0x7fd00 / (256 + i));
  return table;
}();

// Returns (rest, next) / d for any d > rest, and leaves the remainder in `rest`. Only for a CPU
// that has_quick_divide().
CROSSWISE_INLINE limb divide_directly([[maybe_unused]] limb& rest, limb next,
                                      [[maybe_unused]] limb d) noexcept {
  CROSSWISE_ASSERT(has_quick_divide() && rest < d);
#if CROSSWISE_X86_ASM
  asm volatile("div %2" : "+a"(next), "+d"(rest) : "r"(d) : "cc");
#endif
  return next;
}

// (B^2 - 1) / d - B. On 64-bit limbs, Möller and Granlund 2011, Algorithm 2.
constexpr limb reciprocal_by_newton(limb d) noexcept {
#if CROSSWISE_LIMB_BITS == 32
  return static_cast<limb>(~std::uint64_t{0} / d);
#else
  // Three Newton steps, to 21, 34 and 64 bits; the last estimate is at most one too small.
  const limb top40 = (d >> 24) + 1;
  const limb seed = seeds.at[(d >> 55) - 256];
  const limb v21 = (seed << 11) - (seed * seed * top40 >> 40) - 1;
  const limb v34 = (v21 << 13) + (v21 * ((limb{1} << 60) - v21 * top40) >> 47);
  const limb odd = d & 1;
  const limb error = ((v34 >> 1) & (0 - odd)) - v34 * ((d >> 1) + odd);
  const limb v64 = (v34 << 31) + (mul_pair(v34, error).high >> 1);
  return v64 - mul_add(v64, d, d).high - d;
#endif
}

CROSSWISE_INLINE constexpr limb reciprocal_of(limb d) noexcept {
  CROSSWISE_ASSERT(sign_mask(d) != 0);
  limb rest = ~d;
  return has_quick_divide() ? divide_directly(rest, limb_max, d) : reciprocal_by_newton(d);
}

// 1 / x modulo B, for odd x. Every odd x is its own inverse modulo 8, and each step doubles the
// bits.
constexpr limb inverse_of_odd(limb x) noexcept {
  CROSSWISE_ASSERT(x % 2 != 0);
  limb inverse = x;
  for (size_t bits = 3; bits < limb_bits; bits *= 2) inverse *= 2 - x * inverse;
  return inverse;
}

class one_limb_divisor {
 public:
  // d is any limb but zero.
  CROSSWISE_INLINE constexpr explicit one_limb_divisor(limb d) noexcept
      : shift_(leading_zeros(d)), d_(d << shift_), reciprocal_(reciprocal_of(d_)) {}

  // How far d was shifted to normalise it. Dividends and remainders are shifted as far.
  [[nodiscard]] constexpr unsigned shift() const noexcept { return shift_; }

  [[nodiscard]] constexpr limb normalised() const noexcept { return d_; }

  // Returns top / d, which is 0 or 1, and puts the remainder in `rest`.
  CROSSWISE_INLINE constexpr limb first_step(limb& rest, limb top) const noexcept {
    rest = if_below(top, d_, top, top - d_);
    return static_cast<limb>(top >= d_);
  }

  // Returns (rest, next) / d and leaves the remainder in `rest`, which is below d.
  // Möller and Granlund 2011, Algorithm 4.
  CROSSWISE_INLINE constexpr limb step(limb& rest, limb next) const noexcept {
    CROSSWISE_ASSERT(rest < d_);
    const limb_pair estimate = add_pairs(mul_pair(reciprocal_, rest), {next, rest + 1});
    rest = next - estimate.high * d_;
    limb quotient = estimate.high - static_cast<limb>(estimate.low < rest);
    rest = if_below(estimate.low, rest, rest + d_, rest);
    if (rest >= d_) [[unlikely]] {
      rest = opaque(rest - d_);
      ++quotient;
    }
    return quotient;
  }

 private:
  unsigned shift_;
  limb d_;
  limb reciprocal_;
};

class two_limb_divisor {
 public:
  // Lowers the reciprocal of d.high to (B^3 - 1) / d - B. Möller and Granlund 2011, Algorithm 6.
  CROSSWISE_INLINE constexpr explicit two_limb_divisor(limb_pair d) noexcept
      : d_(d), reciprocal_(reciprocal_of(d.high)) {
    limb residue = d.high * reciprocal_ + d.low;
    const limb once = below_mask(residue, d.low);
    const limb twice = once & ~below_mask(residue, d.high);
    reciprocal_ += once + twice;
    residue -= (once & d.high) + (twice & d.high);
    const limb_pair product = mul_pair(reciprocal_, d.low);
    residue += product.high;
    const limb again = below_mask(residue, product.high);
    reciprocal_ += again;
    if ((again & residue) >= d.high) [[unlikely]] {
      if (!pair_less({product.low, residue}, d)) --reciprocal_;
    }
  }

  [[nodiscard]] constexpr limb_pair value() const noexcept { return d_; }

  // Returns (rest, next) / d and leaves the remainder in `rest`, which is below d.
  // Möller and Granlund 2011, Algorithm 5.
  CROSSWISE_INLINE constexpr limb step(limb_pair& rest, limb next) const noexcept {
    CROSSWISE_ASSERT(pair_less(rest, d_));
    const limb_pair estimate = add_pairs(mul_pair(reciprocal_, rest.high), rest);
    const limb_pair partial = sub_pairs({next, rest.low - estimate.high * d_.high}, d_);
    rest = sub_pairs(partial, mul_pair(estimate.high, d_.low));
    limb quotient = estimate.high + static_cast<limb>(rest.high < estimate.low);
    rest = add_pairs(rest, {if_below(rest.high, estimate.low, 0, d_.low),
                            if_below(rest.high, estimate.low, 0, d_.high)});
    if (rest.high >= d_.high) [[unlikely]] {
      if (!pair_less(rest, d_)) {
        rest = sub_pairs(rest, d_);
        ++quotient;
      }
    }
    return quotient;
  }

 private:
  limb_pair d_;
  limb reciprocal_;
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

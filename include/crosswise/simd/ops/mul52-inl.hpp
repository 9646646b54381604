// The 52-bit multiply-add, in four forms with one contract:
//
//   to_factors(v)                prepares the low 52 bits of each lane as a factor
//   mul_add52(x, y, low, high)   low += x y % 2^52 + low_bias;  high += x y / 2^52 + high_bias
//
// x is a vector of factors, and y points to one factor for all lanes. Sums wrap modulo 2^64, so a
// caller cancels the biases by starting from their negatives. The integer forms also offer
// each half alone, lane by lane, as add_low52 and add_high52.
#ifndef CROSSWISE_SIMD_OPS_MUL52_INL_HPP
#define CROSSWISE_SIMD_OPS_MUL52_INL_HPP

#include "../../base/x86_syntax.hpp"
#include "lanes-inl.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::vector {

inline constexpr int digit_bits = 52;
inline constexpr limb digit_max = (limb{1} << digit_bits) - 1;

#if CROSSWISE_MUL52_FMA

// Digits are doubles. x y + 2^104, rounded down, has the high half as its mantissa; taking that
// away in a second fused operation leaves 2^52 plus the low half, exactly. The biases are the two
// exponent fields. The one inexact instruction carries its own rounding mode and raises no
// exception, so neither the floating-point environment nor -ffast-math can change a result.
inline constexpr limb low_bias = limb{1023 + 52} << 52;
inline constexpr limb high_bias = limb{1023 + 104} << 52;

CROSSWISE_INLINE vec to_factors(vec v) noexcept {
  const vec digits = hn::And(v, hn::Set(d, digit_max));
  return vec{_mm512_castpd_si512(_mm512_cvtepu64_pd(digits.raw))};
}

// Assembly, since reading y twice saves the register copy that compilers make of it.
CROSSWISE_INLINE void mul_add52(vec x, const limb* y, vec& low, vec& high) noexcept {
  __m512i upper = hn::Set(d, *y).raw;
  __m512i lower;
  // clang-format off
  asm(CROSSWISE_VECTOR_OP_TOWARD_ZERO(vfmadd213pd, high_base, x, upper)
      CROSSWISE_VECTOR_OP(vsubpd, upper, both_bases, lower)
      CROSSWISE_VECTOR_OP_BROADCAST(vfmadd231pd, y, x, lower)
      : [upper] "+&v"(upper), [lower] "=&v"(lower)
      : [x] "v"(x.raw), [y] "m"(*y), [high_base] "v"(hn::Set(d, high_bias).raw),
        [both_bases] "v"(hn::Set(d, high_bias + 1).raw));
  // clang-format on
  low = hn::Add(low, vec{lower});
  high = hn::Add(high, vec{upper});
}

#else

inline constexpr limb low_bias = 0;
inline constexpr limb high_bias = 0;

// The remaining forms ignore the top twelve bits of a factor.
CROSSWISE_INLINE vec to_factors(vec v) noexcept { return v; }

#if CROSSWISE_MUL52_IFMA

CROSSWISE_INLINE vec add_low52(vec sum, vec x, vec y) noexcept {
  return vec{_mm512_madd52lo_epu64(sum.raw, x.raw, y.raw)};
}

CROSSWISE_INLINE vec add_high52(vec sum, vec x, vec y) noexcept {
  return vec{_mm512_madd52hi_epu64(sum.raw, x.raw, y.raw)};
}

#elif CROSSWISE_AVX_IFMA && !defined(CROSSWISE_EMULATE_IFMA)

// Assembly, which unlike the intrinsics needs no flag.
#define CROSSWISE_TEXT(word) #word
#define CROSSWISE_PREFIX(encoding) "%{" CROSSWISE_TEXT(encoding) "%} "
#ifdef CROSSWISE_FOUR_LANE_IFMA
#define CROSSWISE_ENCODED CROSSWISE_PREFIX(CROSSWISE_FOUR_LANE_IFMA)
#else
#define CROSSWISE_ENCODED CROSSWISE_PREFIX(vex)
#endif

CROSSWISE_INLINE vec add_low52(vec sum, vec x, vec y) noexcept {
  asm(CROSSWISE_ENCODED CROSSWISE_VECTOR_OP(vpmadd52luq, y, x, sum)
      : [sum] "+x"(sum.raw)
      : [x] "x"(x.raw), [y] "x"(y.raw));
  return sum;
}

CROSSWISE_INLINE vec add_high52(vec sum, vec x, vec y) noexcept {
  asm(CROSSWISE_ENCODED CROSSWISE_VECTOR_OP(vpmadd52huq, y, x, sum)
      : [sum] "+x"(sum.raw)
      : [x] "x"(x.raw), [y] "x"(y.raw));
  return sum;
}

#undef CROSSWISE_TEXT
#undef CROSSWISE_PREFIX
#undef CROSSWISE_ENCODED

#else

// IFMA's two instructions, bit for bit, from 26-bit products.
CROSSWISE_INLINE vec mul26(vec x, vec y) noexcept {
  const hn::Repartition<std::uint32_t, lane_tag> d32;
  const vec half = hn::Set(d, (limb{1} << 26) - 1);
  return hn::MulEven(hn::BitCast(d32, hn::And(x, half)), hn::BitCast(d32, hn::And(y, half)));
}

CROSSWISE_INLINE vec middle_products(vec x, vec y) noexcept {
  return hn::Add(mul26(x, hn::ShiftRight<26>(y)), mul26(hn::ShiftRight<26>(x), y));
}

CROSSWISE_NOINLINE inline vec add_low52(vec sum, vec x, vec y) noexcept {
  const vec low = hn::Add(mul26(x, y), hn::ShiftLeft<26>(middle_products(x, y)));
  return hn::Add(sum, hn::And(low, hn::Set(d, digit_max)));
}

CROSSWISE_NOINLINE inline vec add_high52(vec sum, vec x, vec y) noexcept {
  const vec middle = hn::Add(middle_products(x, y), hn::ShiftRight<26>(mul26(x, y)));
  const vec top = mul26(hn::ShiftRight<26>(x), hn::ShiftRight<26>(y));
  return hn::Add(sum, hn::Add(top, hn::ShiftRight<26>(middle)));
}

#endif

CROSSWISE_INLINE void mul_add52(vec x, const limb* y, vec& low, vec& high) noexcept {
  const vec digit = hn::Set(d, *y);
  low = add_low52(low, x, digit);
  high = add_high52(high, x, digit);
}

#endif

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::vector

#endif

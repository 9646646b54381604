// The limb, and arithmetic on one or two of them. All of it is constant-time but the bit counts.
//
// Throughout the library B stands for 2^limb_bits, and limbs run least significant first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "compiler.hpp"

#ifndef __GNUC__
#include <bit>
#endif

namespace crosswise {

#if CROSSWISE_LIMB_BITS == 64
using limb = std::uint64_t;
#else
using limb = std::uint32_t;
#endif

inline namespace CROSSWISE_TARGET {
inline constexpr std::size_t limb_bits = CROSSWISE_LIMB_BITS;
}

}  // namespace crosswise

namespace crosswise::detail::inline CROSSWISE_TARGET {

using std::size_t;

inline constexpr limb limb_max = ~limb{0};

#if CROSSWISE_LIMB_BITS == 32
#define CROSSWISE_DOUBLE_LIMB 1
using double_limb = std::uint64_t;
using signed_double_limb = std::int64_t;
#elif defined(__SIZEOF_INT128__)
#define CROSSWISE_DOUBLE_LIMB 1
__extension__ using double_limb = unsigned __int128;
__extension__ using signed_double_limb = __int128;
#else
#define CROSSWISE_DOUBLE_LIMB 0
#endif

struct limb_pair {
  limb low;
  limb high;
};

constexpr size_t ceil_div(size_t x, size_t y) noexcept { return (x + (y - 1)) / y; }
constexpr size_t limbs_for(size_t bits) noexcept { return ceil_div(bits, limb_bits); }

// a + b + carry. The carry is 0 or 1, in and out.
CROSSWISE_INLINE constexpr limb add_carry(limb a, limb b, limb& carry) noexcept {
#if CROSSWISE_X86_ASM
  if (!std::is_constant_evaluated()) {
    unsigned long long sum;
    carry = __builtin_ia32_addcarryx_u64(static_cast<unsigned char>(carry), a, b, &sum);
    return sum;
  }
#endif
  const limb partial = a + b;
  const limb sum = partial + carry;
  carry = static_cast<limb>(partial < a) | static_cast<limb>(sum < partial);
  return sum;
}

// a - b - borrow. The borrow is 0 or 1, in and out.
CROSSWISE_INLINE constexpr limb sub_borrow(limb a, limb b, limb& borrow) noexcept {
#if CROSSWISE_X86_ASM
  if (!std::is_constant_evaluated()) {
    unsigned long long difference;
#ifdef __clang__
    borrow = __builtin_ia32_subborrow_u64(static_cast<unsigned char>(borrow), a, b, &difference);
#else
    borrow = __builtin_ia32_sbb_u64(static_cast<unsigned char>(borrow), a, b, &difference);
#endif
    return difference;
  }
#endif
  const limb partial = a - b;
  const limb difference = partial - borrow;
  borrow = static_cast<limb>(a < b) | static_cast<limb>(partial < borrow);
  return difference;
}

// a * b from four half-limb products, for compilers without a double-width type.
constexpr limb_pair mul_by_halves(limb a, limb b) noexcept {
  constexpr size_t half = limb_bits / 2;
  constexpr limb low_half = limb_max >> half;
  const limb bottom = (a & low_half) * (b & low_half);
  const limb left = (a >> half) * (b & low_half) + (bottom >> half);
  const limb right = (a & low_half) * (b >> half) + (left & low_half);
  return {a * b, (a >> half) * (b >> half) + (left >> half) + (right >> half)};
}

CROSSWISE_INLINE constexpr limb_pair mul_pair(limb a, limb b) noexcept {
#if CROSSWISE_DOUBLE_LIMB
  const double_limb product = double_limb{a} * b;
  return {static_cast<limb>(product), static_cast<limb>(product >> limb_bits)};
#else
  return mul_by_halves(a, b);
#endif
}

// a * b + c + d, which is at most B^2 - 1.
CROSSWISE_INLINE constexpr limb_pair mul_add(limb a, limb b, limb c, limb d = 0) noexcept {
#if CROSSWISE_ARMV7EM_ASM
  if (!std::is_constant_evaluated()) {
    asm("umaal %0, %1, %2, %3" : "+r"(c), "+r"(d) : "r"(a), "r"(b));
    return {c, d};
  }
#endif
  limb_pair sum = mul_pair(a, b);
  sum.low += c;
  sum.high += static_cast<limb>(sum.low < c);
  sum.low += d;
  sum.high += static_cast<limb>(sum.low < d);
  return sum;
}

// The upper limb of (high, low) << shift, for shift < limb_bits.
CROSSWISE_INLINE constexpr limb funnel_left(limb high, limb low, unsigned shift) noexcept {
  return (high << shift) | (low >> 1 >> (limb_bits - 1 - shift));
}

// The lower limb of (high, low) >> shift, for shift < limb_bits.
CROSSWISE_INLINE constexpr limb funnel_right(limb high, limb low, unsigned shift) noexcept {
  return (low >> shift) | (high << 1 << (limb_bits - 1 - shift));
}

// The bit counts use built-ins because <bit>'s functions, when not inlined, are shared among files
// with different flags, and lzcnt runs as another instruction on CPUs that lack it.

#if CROSSWISE_X86_ASM && !defined(__LZCNT__)
// A CPU that lacks lzcnt runs it as bsr, which gives 63 minus the count. On AMD's, bsr is
// microcode, and takes a third of a gcd's time.
CROSSWISE_INLINE limb lzcnt_or_bsr(limb x) noexcept {
  asm("rep; bsr %0, %0" : "+r"(x) : : "cc");
  return x;
}
#endif

// x is not zero.
CROSSWISE_INLINE constexpr unsigned leading_zeros(limb x) noexcept {
#if CROSSWISE_X86_ASM && !defined(__LZCNT__)
  if (!std::is_constant_evaluated() && __builtin_constant_p(x) == 0) {
    const limb count = lzcnt_or_bsr(x) ^ lzcnt_or_bsr(limb{1} << 63);
    if (count >= limb_bits) __builtin_unreachable();
    return static_cast<unsigned>(count);
  }
#endif
#ifdef __GNUC__
  return static_cast<unsigned>(limb_bits == 64 ? __builtin_clzll(x)
                                               : __builtin_clz(static_cast<unsigned>(x)));
#else
  return static_cast<unsigned>(std::countl_zero(x));
#endif
}

// x is not zero.
CROSSWISE_INLINE constexpr unsigned trailing_zeros(limb x) noexcept {
#ifdef __GNUC__
  return static_cast<unsigned>(limb_bits == 64 ? __builtin_ctzll(x)
                                               : __builtin_ctz(static_cast<unsigned>(x)));
#else
  return static_cast<unsigned>(std::countr_zero(x));
#endif
}

CROSSWISE_INLINE constexpr unsigned set_bits(limb x) noexcept {
#ifdef __GNUC__
  return static_cast<unsigned>(__builtin_popcountll(x));
#else
  return static_cast<unsigned>(std::popcount(x));
#endif
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

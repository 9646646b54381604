// Every choice among kernels and algorithms, by target and by size in limbs.
//
// docs/performance.md gives the method. The AVX-512 and ADX thresholds are the crossovers on a
// Skylake server core, which runs 512-bit code at three quarters of its scalar clock. The IFMA ones
// come from prototypes of these kernels on Zen 4 and Zen 5. Each is the first size from which the
// later kernel wins both in throughput and in a dependent chain.
#pragma once

#include "../base/length.hpp"
#include "../base/mask.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

enum class kernel {
  portable,    // standard C++, one limb at a time
  adc,         // x86-64 carry chain
  mulx,        // x86-64 register window, with mulx and ADX
  four_phase,  // vector addition
  crosswise,   // vector multiplication in radix 2^52
  karatsuba,
  split_low,  // a low half from one full product and two shorter low halves
  schoolbook_division,
  recursive_division,
};

inline constexpr size_t never = ~size_t{0};

// Where one kind of product leaves the scalar kernel, and where it leaves the base case.
struct product_thresholds {
  size_t straight_crosswise;  // for a fixed width, which gets straight-line code
  size_t looped_crosswise;
  size_t recursive;
};

struct threshold_table {
  size_t four_phase;
  size_t rare_branch_four_phase;  // for variable-time sums; no lower than four_phase
  product_thresholds product;
  product_thresholds square;
  product_thresholds low;
  size_t recursive_division;
  size_t split_digits = never;  // Karatsuba inside radix 2^52 halves operands from this many digits
  size_t split_square_digits = never;
};

#if CROSSWISE_MUL52_FMA
inline constexpr threshold_table thresholds{
    .four_phase = 64,              // 1.0x of the adc chain at 32 limbs, 1.2x at 64
    .rare_branch_four_phase = 96,  // 0.9x at 64 limbs, 1.6x at 128
    .product = {20, 26, 59},
    .square = {24, 40, 79},
    .low = {28, 36, 257},
    .recursive_division = 40,
    .split_digits = 72,
    .split_square_digits = 104,
};
#elif CROSSWISE_VECTOR
// IFMA, and its emulation, which must reach the same code at the same sizes.
inline constexpr threshold_table thresholds{
    .four_phase = 48,  // in a chain, 0.9x of the adc chain at 32 limbs and 1.5x at 64
    .rare_branch_four_phase = 48,
    .product = {12, 14, 72},  // in a chain, 0.6x of mulx at 8 limbs and 1.7x at 16
    .square = {14, 20, 98},
    .low = {16, 20, 257},
    .recursive_division = 40,
    .split_digits = 96,
    .split_square_digits = 128,
};
#elif CROSSWISE_ADX
inline constexpr threshold_table thresholds{
    .four_phase = never,  // four AVX2 lanes reach 0.95x of the adc chain at best
    .rare_branch_four_phase = never,
    .product = {never, never, 30},
    .square = {never, never, 52},
    .low = {never, never, 96},
    .recursive_division = 48,
};
#else
inline constexpr threshold_table thresholds{
    .four_phase = never,
    .rare_branch_four_phase = never,
    .product = {never, never, 24},
    .square = {never, never, 40},
    .low = {never, never, 96},
    .recursive_division = 40,
};
#endif

// The longest fixed lengths that get straight-line code.
inline constexpr size_t longest_register_sum = 8;
inline constexpr size_t longest_straight_sum = 32;
inline constexpr size_t longest_straight_scalar_product = 8;
inline constexpr size_t longest_straight_crosswise = 39;
inline constexpr size_t longest_straight_divisor = 8;

// Karatsuba works inside radix 2^52 up to here, and on limbs above, where columns would overflow.
inline constexpr size_t longest_digit_karatsuba = 520;

// Up to here the compiler's own products match mulx rows, and they fold constants.
inline constexpr size_t longest_compiled_product = 2;

constexpr kernel choose_sum(size_t n, timing kind = timing::constant) noexcept {
  const bool constant = kind == timing::constant;
  if (n >= (constant ? thresholds.four_phase : thresholds.rare_branch_four_phase)) {
    return kernel::four_phase;
  }
  return CROSSWISE_X86_ASM != 0 ? kernel::adc : kernel::portable;
}

// The base case for operands of `longer` and `shorter` limbs.
constexpr kernel choose_base_product(const product_thresholds& from, size_t longer, size_t shorter,
                                     bool fixed_width) noexcept {
  const bool straight = fixed_width && longer <= longest_straight_crosswise;
  const size_t crossover = straight ? from.straight_crosswise : from.looped_crosswise;
  // Conversion costs by the sum of the lengths, so a long operand makes up for a short one, in
  // part.
  if (shorter >= crossover || (shorter >= crossover - crossover / 3 && longer / 2 >= crossover)) {
    return kernel::crosswise;
  }
  const bool compiled = CROSSWISE_ADX == 0 || (fixed_width && longer <= longest_compiled_product);
  return compiled ? kernel::portable : kernel::mulx;
}

constexpr kernel choose_product(size_t longer, size_t shorter, bool fixed_width) noexcept {
  if (shorter >= thresholds.product.recursive) return kernel::karatsuba;
  return choose_base_product(thresholds.product, longer, shorter, fixed_width);
}

constexpr kernel choose_square(size_t n, bool fixed_width) noexcept {
  if (n >= thresholds.square.recursive) return kernel::karatsuba;
  return choose_base_product(thresholds.square, n, n, fixed_width);
}

constexpr kernel choose_low_product(size_t n, bool fixed_width) noexcept {
  if (n >= thresholds.low.recursive) return kernel::split_low;
  return choose_base_product(thresholds.low, n, n, fixed_width);
}

// n is the shorter of the quotient and the divisor.
constexpr kernel choose_division(size_t n) noexcept {
  return n >= thresholds.recursive_division ? kernel::recursive_division
                                            : kernel::schoolbook_division;
}

// Whether to estimate a quotient of qn limbs from the top of a divisor of bn limbs alone.
constexpr bool has_short_quotient(size_t qn, size_t bn) noexcept { return 2 * qn + 4 <= bn; }

// The limbs in one of the target's widest vector registers.
#if defined(__AVX512F__)
inline constexpr size_t register_lanes = 512 / limb_bits;
#elif defined(__AVX2__)
inline constexpr size_t register_lanes = 256 / limb_bits;
#elif defined(__SSE2__) || defined(__ARM_NEON)
inline constexpr size_t register_lanes = 128 / limb_bits;
#else
inline constexpr size_t register_lanes = 1;
#endif

// The fastest length of at least n limbs: whole vectors, where that speeds addition and costs
// multiplication no further block of eight digits (6.5 limbs); otherwise n.
constexpr size_t fastest_length(size_t n) noexcept {
  const size_t padded = ceil_div(n, register_lanes) * register_lanes;
  const bool same_blocks = ceil_div(2 * padded, 13) == ceil_div(2 * n, 13);
  return choose_sum(padded) == kernel::four_phase && same_blocks ? padded : n;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

// Every choice among kernels and algorithms, by target and by size in limbs.
//
// docs/performance.md gives the method. The AVX-512 and ADX thresholds are the crossovers on a
// Skylake server core, which runs 512-bit code at three quarters of its scalar clock. The IFMA ones
// are from Zen 4. Each is the first size from which the later kernel wins both in throughput and in
// a dependent chain.
#ifndef CROSSWISE_KERNEL_COMMON_CHOICE_HPP
#define CROSSWISE_KERNEL_COMMON_CHOICE_HPP

#include <cstdint>
#include <type_traits>

#include "../../base/cpu.hpp"
#include "../../base/length.hpp"
#include "../../base/mask.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

enum class kernel {
  portable,    // standard C++, one limb at a time
  adc,         // a chain through the carry flag
  window,      // a register window, in assembly
  four_phase,  // vector addition
  crosswise,   // vector multiplication in radix 2^52
  karatsuba,
  toom,
  transform,
  split_low,  // a low half from one full product and two shorter low halves
  schoolbook_division,
  recursive_division,
  newton_division,
};

inline constexpr size_t never = ~size_t{0};

// Whether the window's kernels can run here and now. Like the next, keep it out of a const
// variable, whose initialiser would be evaluated at compile time.
CROSSWISE_INLINE constexpr bool has_window() noexcept {
#if CROSSWISE_ASKS_FOR_ADX
  return !std::is_constant_evaluated() && __builtin_expect(this_cpu_answers<>.has_adx, 1) != 0;
#else
  return CROSSWISE_WINDOW != 0 && !std::is_constant_evaluated();
#endif
}

// Whether the CPU divides two limbs by one in under 20 cycles. Skylake takes 90.
CROSSWISE_INLINE constexpr bool has_quick_divide() noexcept {
#if CROSSWISE_X86_ASM && defined(__VAES__)
  return !std::is_constant_evaluated();
#elif CROSSWISE_ASKS_CPU
  return !std::is_constant_evaluated() && this_cpu_answers<>.has_quick_divide;
#else
  return false;
#endif
}

// Where one kind of product leaves the scalar kernel, and where it leaves the base case.
struct product_thresholds {
  size_t straight_crosswise;  // for a fixed width, which gets straight-line code
  size_t looped_crosswise;
  size_t recursive;
};

struct threshold_table {
  size_t four_phase;
  size_t rare_branch_four_phase;  // for variable-time sums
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
#elif CROSSWISE_AVX_IFMA
// Estimates, from the same code with a fused multiply-add of doubles in IFMA's place.
inline constexpr threshold_table thresholds{
    .four_phase = never,
    .rare_branch_four_phase = 24,
    .product = {20, 24, 48},
    .square = {32, 36, 48},
    .low = {28, 30, 257},
    .recursive_division = 256,
    .split_digits = 72,
    .split_square_digits = 128,
};
#elif CROSSWISE_MUL52
// IFMA, and its emulation, which must reach the same code at the same sizes.
inline constexpr threshold_table thresholds{
    .four_phase = 48,  // in a chain, 0.9x of the adc chain at 32 limbs and 1.5x at 64
    .rare_branch_four_phase = 48,
    .product = {12, 12, 59},  // in a chain, 0.6x of mulx at 8 limbs and 1.7x at 16
    .square = {14, 20, 98},
    .low = {16, 20, 257},
    .recursive_division = 256,
    .split_digits = 72,
    .split_square_digits = 128,
};
#elif CROSSWISE_ARMV7EM_ASM
inline constexpr threshold_table thresholds{
    .four_phase = never,
    .rare_branch_four_phase = never,
    .product = {never, never, 65},
    .square = {never, never, 129},
    .low = {never, never, 257},
    .recursive_division = 64,
};
#elif CROSSWISE_WINDOW
// Measured with ADX. AArch64 takes the same.
inline constexpr threshold_table thresholds{
    .four_phase = never,  // four AVX2 lanes reach 0.95x of the adc chain at best
    .rare_branch_four_phase = CROSSWISE_HIGHWAY ? 24 : never,  // on Zen 3, 1.3x at 32 limbs
    .product = {never, never, 26},                             // 30 on Skylake, and 25 on Zen 3
    .square = {never, never, 44},                              // 52 and 36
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

#if CROSSWISE_MUL52_IFMA || CROSSWISE_AVX_IFMA
#define CROSSWISE_BY_TARGET(ifma, avx512, avx2, pairs, window, scalar) ifma
#elif CROSSWISE_MUL52
#define CROSSWISE_BY_TARGET(ifma, avx512, avx2, pairs, window, scalar) avx512
#elif CROSSWISE_HIGHWAY
#define CROSSWISE_BY_TARGET(ifma, avx512, avx2, pairs, window, scalar) avx2
#elif CROSSWISE_PAIRED_TRANSFORM
#define CROSSWISE_BY_TARGET(ifma, avx512, avx2, pairs, window, scalar) pairs
#elif CROSSWISE_WINDOW
#define CROSSWISE_BY_TARGET(ifma, avx512, avx2, pairs, window, scalar) window
#else
#define CROSSWISE_BY_TARGET(ifma, avx512, avx2, pairs, window, scalar) scalar
#endif

// Where the algorithms for huge numbers take over; a user may override these. They are from
// benchmarks/tune.cpp on Zen 4 for IFMA, and on Zen 3 for the last four columns. The second is an
// estimate: AVX2's, scaled by the speed of the crosswise kernel.
// clang-format off
struct crossover_table {
  //                                             IFMA AVX-512 AVX2 pairs window scalar
  size_t toom =              CROSSWISE_BY_TARGET( 521,   521,  102,  130,  130,  110);
  size_t toom_square =       CROSSWISE_BY_TARGET( 521,   521,  157,  157,  180,  140);
  size_t transform =         CROSSWISE_BY_TARGET( 640,   200,  161,  645, 5200,  820);
  size_t transform_square =  CROSSWISE_BY_TARGET( 640,   260,  206,  891, 6600, 1700);
  size_t newton_division =   CROSSWISE_BY_TARGET( 379,   320,  259,  669, 3700,  785);
  size_t newton_reciprocal = CROSSWISE_BY_TARGET(  58,   200,  200,  300,  200,   88);
  size_t reused_division =   CROSSWISE_BY_TARGET( 242,   110,  120,  243, 1900,  300);  // a divisor's, if it serves often
  size_t tree_to_text =      CROSSWISE_BY_TARGET(  18,    18,   18,   18,   18,   21);
  size_t split_to_text =     CROSSWISE_BY_TARGET(  14,    14,   14,   14,   14,   16);  // leaves are shorter than this
  size_t tree_from_text =    CROSSWISE_BY_TARGET(  75,   161,  161,  161,  180,  230);
  size_t split_from_text =   CROSSWISE_BY_TARGET(  34,    68,   68,   60,   60,   70);
  size_t half_gcd =          CROSSWISE_BY_TARGET(  24,    40,   40,   40,   40,  170);  // inside the recursion
  size_t recursive_gcd =     CROSSWISE_BY_TARGET( 111,   186,  186,  186,  170,  770);  // at its top
  size_t threads = CROSSWISE_HIGHWAY || CROSSWISE_PAIRED_TRANSFORM ? 55536 : 16384;  // the shortest convolution to share out
  size_t four_primes = never;  // only tests want them before the coefficient bound does
};
// clang-format on

#undef CROSSWISE_BY_TARGET

#ifndef CROSSWISE_CROSSOVERS
inline constexpr crossover_table built_crossovers{};
#else
inline constexpr crossover_table built_crossovers{CROSSWISE_CROSSOVERS};
#endif

#ifdef CROSSWISE_TUNABLE
inline constinit crossover_table tunable_crossovers = built_crossovers;
#endif

// Keep what this gives out of a const variable or a reference that no argument has a part in: such
// an initialiser is evaluated at compile time, and so misses the tuning.
constexpr const crossover_table& crossover() noexcept {
#ifdef CROSSWISE_TUNABLE
  if (!std::is_constant_evaluated()) return tunable_crossovers;
#endif
  return built_crossovers;
}

// What the algorithms need to work at all, whatever the crossovers say. A transform is measured by
// its result, and needs a root of unity of that order.
inline constexpr size_t shortest_toom = 9;
inline constexpr size_t shortest_transform = 96;
inline constexpr size_t longest_transform = size_t{1} << (limb_bits == 64 ? 30 : 23);
inline constexpr size_t shortest_unfused_transform = 16384;
inline constexpr size_t shortest_newton_division = 8;
inline constexpr size_t shortest_radix_tree = 4;

// A microcontroller has no room for the transform's tables.
inline constexpr bool has_transform = CROSSWISE_MICROCONTROLLER == 0;

// From here a pass of the transform takes four layers, since its rows no longer stay in the cache.
inline constexpr size_t shortest_blocked_transform = size_t{1} << 16;

// What stays in the first-level cache together: the columns that go through those four layers; a
// leaf, whose operands and twiddles fill 24 KiB; and the coefficients that become limbs at once.
inline constexpr size_t block_width = 1024;
inline constexpr size_t leaf_size = 1024;
inline constexpr size_t recombined_block = 512;
inline constexpr size_t most_transform_tasks = 64;

// Rings cover a result in steps of this, where the largest has `top` limbs. Each costs a pass over
// the operands, which counts for less as the layers multiply.
constexpr size_t ring_step(size_t top) noexcept { return top / (top < 4096 ? 8 : 16); }

// From this many limbs, a dynamic value starts on a cache line, which a vector then never
// straddles.
inline constexpr size_t shortest_aligned_value = 256 / sizeof(limb);

// Below these lengths, a call through run-time dispatch costs what the better kernel saves. Vectors
// alone speed a sum.
inline constexpr size_t shortest_dispatched = 9;
inline constexpr size_t shortest_dispatched_sum = 48;
inline constexpr size_t shortest_dispatched_divisor = 16;
inline constexpr size_t shortest_dispatched_range = 3;  // the limbs of an element

// The longest fixed lengths that get straight-line code.
inline constexpr size_t longest_register_sum = 8;
inline constexpr size_t longest_register_result = CROSSWISE_X86_ASM != 0 ? 12 : 0;
inline constexpr size_t longest_straight_sum = 32;
inline constexpr size_t longest_straight_scalar_product = 8;
inline constexpr size_t longest_straight_crosswise = 39;
inline constexpr size_t longest_straight_divisor = 8;
inline constexpr size_t longest_straight_lane_product = 8;  // in digits

// On ARMv7E-M, fixed lengths up to this get generated routines, of about 6 n^2 bytes. So does
// Montgomery's reduction, up to this many products.
inline constexpr size_t longest_generated = 24;
inline constexpr size_t most_generated_reduction = 256;
inline constexpr size_t longest_generated_complex = 16;

// Results of up to this many limbs are read back from a call one by one, since a vector load would
// have to wait for the stores to retire.
inline constexpr size_t longest_forwarded_result = CROSSWISE_MICROCONTROLLER != 0 ? 0 : 8;

// Most of a product modulo a run-time modulus is its scalar reduction. On the CPUs that have
// AVX-512 but no IFMA, a vector product beside it would lower its clock, and cost more than it
// saves.
inline constexpr bool ring_stays_scalar = CROSSWISE_MUL52_FMA != 0;

// A Montgomery product of up to this many limbs has registers enough to reduce as it goes.
inline constexpr size_t longest_interleaved_product = 6;

// The same for each part of a product modulo i^2 + 1. Past it, Karatsuba's three products win.
inline constexpr size_t longest_interleaved_complex = 6;

// A public power modulo up to this many limbs has products for each length.
inline constexpr size_t longest_straight_power =
    CROSSWISE_WINDOW != 0 && CROSSWISE_MICROCONTROLLER == 0 ? 4 : 0;

// Up to here a product of two fixed lengths above the window's takes two even strips, unrolled.
inline constexpr size_t longest_two_strip_product = 12;

// A field's product of up to this many limbs is inlined. That takes a sixth off a curve's ladder.
#if CROSSWISE_ADX && !defined(__OPTIMIZE_SIZE__)
inline constexpr size_t longest_inlined_field_product = 4;
#else
inline constexpr size_t longest_inlined_field_product = 0;
#endif

// Karatsuba works inside radix 2^52 up to here, and on limbs above, where columns would overflow.
inline constexpr size_t longest_digit_karatsuba = 520;
// Its base case for 2048 bits times a power of two, in vectors, gets straight-line code.
inline constexpr fixed<5> favoured_base{};

// Up to here the compiler's own products match a window's rows, and they fold constants.
inline constexpr size_t longest_compiled_product = 2;

constexpr kernel choose_sum(size_t n, timing kind = timing::constant) noexcept {
  const bool constant = kind == timing::constant;
  const size_t from = constant ? thresholds.four_phase : thresholds.rare_branch_four_phase;
  if (from != never && n >= from) return kernel::four_phase;
  return CROSSWISE_ANY_ASM != 0 ? kernel::adc : kernel::portable;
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
  const bool compiled =
      CROSSWISE_WINDOW == 0 || (fixed_width && longer <= longest_compiled_product);
  return compiled ? kernel::portable : kernel::window;
}

constexpr bool transform_takes(size_t result) noexcept {
#if CROSSWISE_PAIRED_TRANSFORM
  if (!std::is_constant_evaluated() && !has_fma() && result < shortest_unfused_transform)
    return false;
#endif
  return has_transform && result >= shortest_transform && result <= longest_transform;
}

// The transform costs by the size of its result, and Karatsuba by the longer operand times the
// shorter to the power 0.6. So where the result is no longer than the longer operand, the shorter
// needs only a third of the size. An operand that is already transformed saves a third more.
constexpr bool transform_pays_for(size_t an, size_t bn, size_t result, bool reused) noexcept {
  if (!transform_takes(result)) return false;
  const size_t from = crossover().transform - (reused ? crossover().transform / 3 : 0);
  const std::uint64_t sixteenths = std::uint64_t{32} * min_of(max_of(an, bn), result) / result;
  return min_of(an, bn) * sixteenths * (sixteenths + 16) / 512 >= from;
}

// A product that is too long for one transform goes in pieces.
constexpr bool transform_pays(size_t an, size_t bn) noexcept {
  const size_t shorter = min_of(an, bn);
  const size_t longer = min_of(max_of(an, bn), excess(longest_transform, shorter));
  return longer >= shorter && transform_pays_for(longer, shorter, longer + shorter, false);
}

// The size of the results into which a transform cuts a very uneven product.
constexpr size_t transform_piece(size_t shorter) noexcept {
  size_t size = 1024;
  while (size < longest_transform && size / 8 < shorter) size *= 2;
  return size;
}

// Whether a fixed length takes a level of Karatsuba with straight-line sums, which gains an eighth.
// Every level below must halve evenly too.
constexpr bool splits_straight(size_t n) noexcept {
  if (CROSSWISE_X86_ASM == 0 || CROSSWISE_MUL52 != 0 || n > 128 || n % 2 != 0) return false;
  return n == 16 || (n >= thresholds.product.recursive &&
                     (n / 2 < thresholds.product.recursive || splits_straight(n / 2)));
}

// The next two choose among Karatsuba and the base cases alone.
constexpr kernel choose_medium_product(size_t longer, size_t shorter, bool fixed_width) noexcept {
  if (shorter >= thresholds.product.recursive) return kernel::karatsuba;
  return choose_base_product(thresholds.product, longer, shorter, fixed_width);
}

constexpr kernel choose_medium_square(size_t n, bool fixed_width) noexcept {
  if (n >= thresholds.square.recursive) return kernel::karatsuba;
  return choose_base_product(thresholds.square, n, n, fixed_width);
}

constexpr kernel choose_product(size_t longer, size_t shorter, bool fixed_width) noexcept {
  if (transform_pays(longer, shorter)) return kernel::transform;
  if (shorter >= max_of(crossover().toom, shortest_toom)) return kernel::toom;
  return choose_medium_product(longer, shorter, fixed_width);
}

constexpr kernel choose_square(size_t n, bool fixed_width) noexcept {
  if (n >= crossover().transform_square && transform_takes(2 * n)) return kernel::transform;
  if (n >= max_of(crossover().toom_square, shortest_toom)) return kernel::toom;
  return choose_medium_square(n, fixed_width);
}

constexpr bool is_huge(kernel chosen) noexcept {
  return chosen == kernel::toom || chosen == kernel::transform;
}

constexpr kernel choose_low_product(size_t n, bool fixed_width) noexcept {
  if (n - n / 3 >= crossover().transform && transform_takes(2 * n)) return kernel::transform;
  if (n >= thresholds.low.recursive) return kernel::split_low;
  return choose_base_product(thresholds.low, n, n, fixed_width);
}

// A transform gains nothing from leaving out the corners.
constexpr size_t low_corner(size_t n) noexcept {
  return choose_low_product(n, false) == kernel::transform ? 0 : 3 * n / 10;
}

// n is the shorter of the quotient and the divisor.
constexpr kernel choose_classical_division(size_t n) noexcept {
  return n >= thresholds.recursive_division ? kernel::recursive_division
                                            : kernel::schoolbook_division;
}

// Whether a division of these lengths runs in radix 2^52, as a whole.
inline constexpr bool has_digit_division = CROSSWISE_MUL52 != 0 && CROSSWISE_MUL52_FMA == 0;
constexpr bool takes_digit_division(size_t qn, size_t n) noexcept {
  return has_digit_division && n >= 10 && qn >= 4 && min_of(qn, n) < thresholds.recursive_division;
}

// How many of an estimated quotient's qn limbs share one cut of the divisor. In radix 2^52 each cut
// costs a conversion.
constexpr size_t truncated_rows(size_t qn) noexcept {
  return min_of(qn, has_digit_division && qn >= 20 ? max_of(qn / 2, 96) : qn / 4 + 4);
}

// Whether a reciprocal pays for `uses` quotients of qn limbs by one divisor of n. The more limbs of
// quotient share it, the shorter the divisor may be.
constexpr bool newton_pays(size_t qn, size_t n, size_t uses = 1) noexcept {
  const size_t shorter = min_of(qn, n);
  const size_t shares = max_of(qn / n, 1) * uses;
  const crossover_table* from = &crossover();
  const size_t often = min_of(from->reused_division, from->newton_division);
  return shorter >=
         max_of(often + (from->newton_division - often) / shares, shortest_newton_division);
}

// The quotient limbs in a block. A longer block costs more for the reciprocal, and a shorter one
// more in remainders; counting transforms puts the best at sqrt(6 qn / (n uses)) blocks.
// A reciprocal that is shorter than the quotient is after GMP's mpn_mu_div_qr.
constexpr size_t barrett_block(size_t qn, size_t n, size_t uses) noexcept {
  size_t blocks = ceil_div(qn, 2 * n);
  while (blocks * (blocks + 1) * uses < 6 * qn / n) ++blocks;
  return ceil_div(qn, blocks);
}

// Fixed widths of up to this many limbs never allocate, and a reciprocal would not fit their stack.
inline constexpr size_t longest_unallocated = 65536 / limb_bits;

constexpr bool may_divide_by_newton(size_t longest_divisor) noexcept {
  return longest_divisor > longest_unallocated;
}

// For a quotient and a divisor of n limbs each, in a fixed width.
constexpr kernel choose_division(size_t n) noexcept {
  const bool newton = may_divide_by_newton(2 * n) && newton_pays(n, n);
  return newton ? kernel::newton_division : choose_classical_division(n);
}

// A dynamic product or dividend of up to this many limbs needs no arena.
inline constexpr size_t longest_local_product = 24;
inline constexpr size_t longest_local_dividend = 64;

// Such a division has straight-line rows up to the first length of divisor. From the second, one
// without a remainder leaves out the products that cannot reach the quotient.
inline constexpr size_t longest_straight_local_divisor = 5;
inline constexpr size_t shortest_truncated_divisor = 8;

// A dynamic sum of up to this length, whose operands differ by no more than the second, takes the
// kernel that starts soonest.
inline constexpr size_t longest_short_sum = 47;
inline constexpr size_t most_uneven_short_sum = 8;

// Up to here a copy or a bitwise operation is a plain loop, and a shift is not dispatched.
inline constexpr size_t longest_frameless_pass = 12;
inline constexpr size_t longest_frameless_shift = 64;

// Up to here, a CPU that has_quick_divide() needs no reciprocal for a divisor of one limb.
inline constexpr size_t longest_direct_dividend = 6;

// From these lengths, a remainder by one limb folds four limbs at a time, and then eight; and a
// quotient by one limb runs its two halves side by side.
inline constexpr size_t shortest_folded_remainder = 9;
inline constexpr size_t shortest_widely_folded_remainder = 128;
inline constexpr size_t shortest_halved_quotient = CROSSWISE_MICROCONTROLLER != 0 ? never : 44;

// A dynamic quotient with no remainder is estimated first, if it and the divisor have this many
// limbs.
inline constexpr size_t shortest_estimated_quotient = 12;

// Whether to estimate a quotient of qn limbs from the top of a divisor of bn limbs alone.
constexpr bool has_short_quotient(size_t qn, size_t bn) noexcept {
  return qn != 0 && qn <= excess(bn, 4) / 2;
}

// Number theory on fixed widths of up to this many limbs allocates nothing.
inline constexpr size_t longest_heapless = limbs_for(4096);

// A product of small factors gathers this many limbs before it balances them. binomial(n, k) takes
// a sieve while n / k is at most the second.
inline constexpr size_t longest_product_leaf = 16;
inline constexpr size_t sparsest_sieved_binomial = 64;

// A test of primality first divides by the primes below a limit: where one more costs the share of
// a strong test that it saves. They come from a table up to trial_limit, which sieves up to its
// square.
inline constexpr size_t trial_limit = 2048;
constexpr size_t trial_limit_for(size_t bits) noexcept {
  return bits >= 16384 ? trial_limit * trial_limit / 2 : max_of(bits * bits / 128, 2 * bits);
}

// The same for a sieve, whose primes each serve a whole search.
constexpr size_t sieve_limit_for(size_t bits) noexcept {
  return bits >= 4096 ? trial_limit * trial_limit
                      : min_of(bits * bits / 64 * (bits / 64), trial_limit * trial_limit) + bits;
}

// The windows of a power. A fixed one's table is read whole for each use, which keeps it narrower.
// A microcontroller may have no heap, so there a sliding one's must take no more room than that.
inline constexpr size_t widest_sliding_window = CROSSWISE_MICROCONTROLLER != 0 ? 6 : 7;
// The longer of the heapless moduli halve that table, to fit the stack, for under 2% more products.
constexpr size_t widest_window_for(size_t n) noexcept {
  return widest_sliding_window - (2 * n > longest_heapless && n <= longest_heapless ? 1 : 0);
}
inline constexpr size_t widest_fixed_window = 5;
constexpr size_t fixed_window_for(size_t bits) noexcept {
  return bits <= 64 ? 3 : bits <= 512 ? 4 : widest_fixed_window;
}

// The same for a multiple of a point, whose digits have signs.
inline constexpr size_t signed_window = 5;

// A power of this many products, such as a hash function's x^5 or x^7, counts as a field operation,
// and does not wipe its stack.
inline constexpr size_t longest_unwiped_chain = 8;

// Modular powers of `ways` moduli of n limbs stay in radix 2^52 where the multiply-add is IFMA's,
// on eight lanes.
inline constexpr bool has_digit_power = has_digit_division && CROSSWISE_AVX_IFMA == 0;
constexpr size_t longest_digit_power(size_t ways) noexcept { return ways == 1 ? 128 : 32; }
constexpr bool takes_digit_power(size_t n, size_t ways) noexcept {
  return n >= (ways == 1 ? 10 : 9) && n <= longest_digit_power(ways);
}

// Whether a root modulo a prime of this many bits, with this many twos in p - 1, is quicker by a
// Lucas sequence. Tonelli and Shanks take two powers, and twos^2 / 4 products with a division.
constexpr bool lucas_root_pays(size_t twos, size_t bits) noexcept {
  return twos >= 8 && twos * twos >= bits / 2;
}

// A field's transform goes depth first until a block has this many bytes. It takes an executor from
// the second size on, in this many tasks.
inline constexpr size_t ntt_cache_bytes = 16384;
inline constexpr size_t fewest_threaded_ntt_bytes = size_t{1} << 19;
inline constexpr size_t ntt_tasks = 16;

// The bits in a digit of a square root's logarithm. Its table has 2^bits elements for each digit.
inline constexpr size_t widest_root_digit = CROSSWISE_MICROCONTROLLER != 0 ? 1 : 4;

// How many of eight lanes must be in use for them to beat working singly.
inline constexpr size_t fewest_lane_powers = 5;
inline constexpr size_t fewest_lane_ladders = CROSSWISE_MUL52_IFMA != 0 ? 3
                                              : CROSSWISE_AVX512 != 0   ? 5
                                                                        : 7;

// Whether one ladder or isogeny spreads its products over lanes, and from how many doublings that
// pays for the conversions. On floating-point lanes they reach 0.7x to 0.9x.
inline constexpr bool curves_take_lanes = has_digit_power;
// Over F(i), 32-bit lanes give 1.15x to 1.8x on Zen 3.
inline constexpr bool complex_curves_take_lanes = curves_take_lanes || CROSSWISE_NARROW_LANES != 0;
inline constexpr size_t fewest_lane_steps = 4;

// From this many doublings of one x-coordinate, the product that each saves pays for an inverse.
inline constexpr size_t fewest_affine_doublings = 56;

// Before a chain's gluing, which makes images dear, no generator for fewer steps than this is kept.
inline constexpr size_t fewest_glued_steps = 4;

// From this many theta steps, the four products that each doubling saves pay for an inverse.
inline constexpr size_t fewest_affine_steps = 14;

// Whether batch_mul converts stored values to lanes and back. On AVX-512 without IFMA that reaches
// 0.85x of single products.
inline constexpr bool ranges_take_lanes = has_digit_power;

// The longest prime whose ladders run in lanes. There X448 reaches 0.8x of single ones.
inline constexpr size_t most_lane_ladder_bits = CROSSWISE_MUL52_FMA != 0 ? 256 : never;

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

#endif

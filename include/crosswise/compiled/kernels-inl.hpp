// The kernel_table of one level of CPU, which is the one that the flags allow. The library has it
// compiled once for each level; dispatch.cpp, which has no flags, includes it once for each.

#include "../algorithm/division/square_root.hpp"
#include "../algorithm/modular/element_products.hpp"
#include "../algorithm/modular/lane_power.hpp"
#include "../algorithm/modular/power_mod.hpp"
#include "../algorithm/radix/radix_tree.hpp"
#include "../kernel/linear/lehmer.hpp"
#include "../kernel/modular/safegcd.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {
namespace entry {

using in = const limb*;

// A fixed width brings no arena, since only this level knows what it needs to allocate nothing.
template <class Body>
void with_fixed_block(size_t n, Body body) {
  with_block(block_for(n, most_stack_limbs), nullptr, body);
}

// Where vectors make an operation so quick that a loop's overhead shows, the usual widths get the
// straight-line code of a native build.
inline constexpr fixed<limbs_for(2048)> usual_product;
inline constexpr fixed<limbs_for(4096)> usual_sum;
inline constexpr fixed<limbs_for(8192)> usual_long_sum;

template <timing Timing>
limb sum(bool subtract, limb* r, in a, in b, size_t n, limb carry) {
  const auto of_length = [&](auto length) CROSSWISE_LAMBDA {
    return subtract ? long_sum<sum_op::sub, Timing>(r, a, b, length, carry)
                    : long_sum<sum_op::add, Timing>(r, a, b, length, carry);
  };
  if constexpr (CROSSWISE_MUL52 != 0 && Timing == timing::constant) {
    if (n == usual_sum) return of_length(usual_sum);
    if (n == usual_long_sum) return of_length(usual_long_sum);
  }
  if (choose_sum(n, Timing) != kernel::four_phase) {
    return subtract ? scalar_sum<sum_op::sub>(r, a, b, n, carry)
                    : scalar_sum<sum_op::add>(r, a, b, n, carry);
  }
  return of_length(n);
}

inline void shift_down(limb* r, in a, size_t n, unsigned shift) {
  shared_shift_right(r, a, n, shift);
}
inline limb scale(limb* r, in a, size_t n, limb y) { return mul_limb(r, a, n, y); }

inline void secret_product(limb* r, in a, size_t an, in b, size_t bn) {
  if (CROSSWISE_MUL52 != 0 && an == usual_product && bn == an)
    return base_multiply(r, a, usual_product, b, usual_product);
  with_fixed_block(max_of(an, bn),
                   [=](arena space) { multiply_spans<timing::constant>(r, a, an, b, bn, space); });
}

inline void secret_square(limb* r, in a, size_t n) {
  if (CROSSWISE_MUL52 != 0 && n == usual_product) return base_square(r, a, usual_product);
  with_fixed_block(n, [=](arena space) { square_span<timing::constant>(r, a, n, space); });
}

inline void secret_low_product(limb* r, in a, in b, size_t n) {
  if (CROSSWISE_MUL52 != 0 && n == usual_product) return base_multiply_low(r, a, b, usual_product);
  with_fixed_block(n,
                   [=](arena space) { multiply_low_spans<timing::constant>(r, a, b, n, space); });
}

// For up to lane_group of them. The last one also fills the lanes that are not in use.
inline void powers(const power_task* given, size_t count, size_t exponent_bits, arena space) {
  power_task tasks[lane_group];
  limb unused[longest_ring];
  for (size_t i = 0; i < lane_group; ++i) {
    tasks[i] = given[min_of(i, count - 1)];
    if (i >= count) tasks[i].result = unused;
  }
  secret_powers_in_lanes<longest_ring, size_t>(tasks, count, exponent_bits, space);
}

inline void fixed_divide(limb* q, limb* r, in a, size_t an, in b, size_t bn) {
  with_fixed_block(
      an, [=](arena space) { divide_spans<longest_unallocated>(q, r, a, an, b, bn, space); });
}

inline size_t split(limb* chunks, in a, size_t n, unsigned base, arena space) {
  return to_chunks<never>(chunks, a, n, radix_of(base), space);
}

inline size_t join(limb* r, in chunks, size_t count, unsigned base, arena space) {
  return from_chunks<never>(r, chunks, count, radix_of(base), space);
}

inline void find_steps(limb* entries, in tops) {
  const step_matrix found = lehmer_steps({tops[0], tops[1]}, {tops[2], tops[3]});
  store_scalar(entries, 0, found.first.x_factor);
  store_scalar(entries, 1, found.first.y_factor);
  store_scalar(entries, 2, found.second.x_factor);
  store_scalar(entries, 3, found.second.y_factor);
}

inline void apply_steps(in entries, limb* x, limb* y, size_t n) {
  apply_matrix({{entries[0], entries[1]}, {entries[2], entries[3]}}, x, y, n);
}

}  // namespace entry

inline constexpr kernel_table own_kernels{
    .name = CROSSWISE_MUL52_IFMA ? "ifma"
            : CROSSWISE_AVX512   ? "avx512"
            : CROSSWISE_AVX_IFMA ? "avx-ifma"
            : CROSSWISE_ADX      ? "adx"
            : CROSSWISE_HIGHWAY  ? "haswell"
                                 : "baseline",
    .secret_sum = CROSSWISE_MUL52 ? entry::sum<timing::constant> : nullptr,
    .shift_left = shared_shift_left<>,
    .shift_right = entry::shift_down,
    .mul_limb = entry::scale,
    .secret_product = entry::secret_product,
    .secret_square = entry::secret_square,
    .secret_low_product = entry::secret_low_product,
    .ring_product = ring_product<>,
    .ring_quotient = safegcd::divide_in<>,
    .secret_powers = entry::powers,
    .wide_products = wide_products<>,
    .montgomery_products = montgomery_products<>,
    .sum = CROSSWISE_HIGHWAY ? entry::sum<timing::variable> : nullptr,
    .product = multiply_spans<timing::variable>,
    .square = square_span<timing::variable>,
    .fails_cleanly = fails_cleanly,
    .divide = divide_spans<>,
    .fixed_divide = entry::fixed_divide,
    .square_root = square_root<>,
    .to_chunks = entry::split,
    .from_chunks = entry::join,
    .public_power = public_power<>,
    .power_mod = power_mod<>,
    .lehmer_steps = entry::find_steps,
    .apply_matrix = entry::apply_steps,
    .half_gcd = built_crossovers.half_gcd,
    .recursive_gcd = built_crossovers.recursive_gcd,
};

// C linkage gives each of dispatch.cpp's tables one name, whatever namespace it lies in. They are
// weak, since two libraries of a program may each hold them.
#ifdef CROSSWISE_LEVEL
#elif CROSSWISE_MUL52_IFMA
extern "C" [[gnu::weak]] constinit const kernel_table crosswise_ifma_kernels = own_kernels;
#elif CROSSWISE_AVX512
extern "C" [[gnu::weak]] constinit const kernel_table crosswise_avx512_kernels = own_kernels;
#elif CROSSWISE_ADX
extern "C" [[gnu::weak]] constinit const kernel_table crosswise_adx_kernels = own_kernels;
#endif

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

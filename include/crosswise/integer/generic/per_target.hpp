// What a user can see of the choice of kernels.
#pragma once

#include <cstddef>
#include <string_view>

#include "../../kernel/common/dispatched.hpp"
#include "../fixed/fixed_int.hpp"

namespace crosswise {

// mul is the wrapping product; square is square_wide.
enum class operation { add, sub, mul, mul_wide, square, div };

}  // namespace crosswise

namespace crosswise::detail::inline CROSSWISE_TARGET {

constexpr kernel kernel_for(operation op, size_t n) noexcept {
  switch (op) {
    case operation::add:
    case operation::sub: return choose_sum(n);
    case operation::mul: return choose_low_product(n, true);
    case operation::mul_wide:
      return n >= thresholds.product.recursive && splits_straight(n) ? kernel::karatsuba
                                                                     : choose_product(n, n, true);
    case operation::square: return choose_square(n, true);
    case operation::div: return choose_division(n / 2);
  }
  return kernel::portable;
}

#if CROSSWISE_ADX
#define CROSSWISE_SCALAR_CASE "mulx-adx"
#elif CROSSWISE_ASKS_FOR_ADX
#define CROSSWISE_SCALAR_CASE "mulx-if-adx"
#elif CROSSWISE_AARCH64_ASM
#define CROSSWISE_SCALAR_CASE "mul-umulh"
#elif CROSSWISE_ARMV7EM_ASM
#define CROSSWISE_SCALAR_CASE "umaal"
#else
#define CROSSWISE_SCALAR_CASE "portable"
#endif

// Names that end in the base case that a recursion reaches.
#if CROSSWISE_MUL52_IFMA
#define CROSSWISE_BASE_CASE "crosswise-ifma"
#elif CROSSWISE_AVX_IFMA && !defined(CROSSWISE_EMULATE_IFMA)
#define CROSSWISE_BASE_CASE "crosswise-avx-ifma"
#elif CROSSWISE_MUL52_FMA
#define CROSSWISE_BASE_CASE "crosswise-fma"
#elif CROSSWISE_MUL52
#define CROSSWISE_BASE_CASE "crosswise-emulated"
#else
#define CROSSWISE_BASE_CASE CROSSWISE_SCALAR_CASE
#endif

#if CROSSWISE_FLOAT_TRANSFORM
#define CROSSWISE_TRANSFORM "transform-fma"
#elif CROSSWISE_PAIRED_TRANSFORM
#define CROSSWISE_TRANSFORM "transform-pairs"
#elif CROSSWISE_MUL52_IFMA
#define CROSSWISE_TRANSFORM "transform-ifma"
#elif CROSSWISE_MUL52
#define CROSSWISE_TRANSFORM "transform-emulated"
#else
#define CROSSWISE_TRANSFORM "transform-portable"
#endif

constexpr std::string_view name_of(kernel chosen) noexcept {
  switch (chosen) {
    case kernel::portable: return "portable";
    case kernel::adc: return "adc";
    case kernel::window: return CROSSWISE_SCALAR_CASE;
    case kernel::four_phase: return "four-phase";
    case kernel::crosswise: return CROSSWISE_BASE_CASE;
    case kernel::karatsuba: return "karatsuba/" CROSSWISE_BASE_CASE;
    case kernel::toom: return "toom/" CROSSWISE_BASE_CASE;
    case kernel::transform: return CROSSWISE_TRANSFORM;
    case kernel::split_low: return "split/" CROSSWISE_BASE_CASE;
    case kernel::schoolbook_division: return "reciprocal";
    case kernel::recursive_division: return "recursive/" CROSSWISE_BASE_CASE;
    case kernel::newton_division: return "newton/" CROSSWISE_TRANSFORM;
  }
  return {};
}

#undef CROSSWISE_SCALAR_CASE
#undef CROSSWISE_BASE_CASE
#undef CROSSWISE_TRANSFORM

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// How many limbs one of the target's vector registers holds; 1 if it has none.
inline constexpr std::size_t native_lanes = detail::register_lanes;

// The kernel that operands of this width get; for div, with a divisor of half the width.
// The view is of a string literal, so it ends in a null character.
[[nodiscard]] constexpr std::string_view kernel_name(operation op, std::size_t bits) noexcept {
  return detail::name_of(detail::kernel_for(op, detail::limbs_for(bits)));
}

// What the library or dispatch.cpp chose for this CPU: "baseline", "haswell", "adx", "avx-ifma",
// "avx512" or "ifma". It is "none" with neither, and with dispatch.cpp where this file's own flags
// allow ADX.
[[nodiscard]] inline const char* dispatched_kernels() noexcept {
#if CROSSWISE_LINKS_LIBRARY
  return detail::library::kernels->name;
#elif CROSSWISE_DISPATCH
  return __atomic_load_n(&detail::chosen_kernels_name, __ATOMIC_RELAXED);
#else
  return "none";
#endif
}

// The unsigned type of at least Bits bits that is fastest on this target. Its width varies with the
// flags, so keep it out of interfaces between files and of stored data.
template <std::size_t Bits>
using uint_fast = uint<detail::fastest_length(detail::limbs_for(Bits)) * limb_bits>;

}  // namespace crosswise::inline CROSSWISE_TARGET

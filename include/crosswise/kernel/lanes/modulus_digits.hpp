// A modulus_form as the kernels in lanes read it. Each of the two types gives its number of digits,
// each digit as a sign and a size, and may know that a size or -1 / m is 1.
#ifndef CROSSWISE_KERNEL_LANES_MODULUS_DIGITS_HPP
#define CROSSWISE_KERNEL_LANES_MODULUS_DIGITS_HPP

#include "../../simd/digits/digit_lanes.hpp"
#include "../common/modulus_form.hpp"
#include "../modular/repack.hpp"
#include "../modular/sums.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

template <size_t D, size_t Width = lane_digit_bits>
struct digit_array {
  constexpr digit_array(const limb* a, size_t n) noexcept { spread_limbs<Width>(at, D, 1, a, n); }

  limb at[D] = {};
};

// One constant for all lanes. A digit that is nearly all ones counts as a small negative one, which
// leaves special primes with few digits to multiply by.
template <const prime_form& Form, size_t D>
struct constant_digits {
  static constexpr fixed<D> digits{};
  static constexpr digit_array<D> sparse = [] {
    digit_array<D> all(Form.m, Form.length);
    for (size_t j = 0; j + 1 < D; ++j) {
      if (all.at[j] < lane_digit_max - (lane_digit_max >> 12)) continue;
      all.at[j] -= lane_digit_max + 1;
      ++all.at[j + 1];
    }
    return all;
  }();
  static constexpr limb inverse = Form.minus_inverse & lane_digit_max;
  static constexpr bool inverse_is_unit = inverse == 1;

  CROSSWISE_INLINE static constexpr int sign(size_t j) noexcept {
    return sign_mask(sparse.at[j]) != 0 ? -1 : sparse.at[j] != 0 ? 1 : 0;
  }
  CROSSWISE_INLINE static constexpr limb size(size_t j) noexcept {
    return sign(j) < 0 ? 0 - sparse.at[j] : sparse.at[j];
  }
  CROSSWISE_INLINE static constexpr bool is_unit(size_t j) noexcept { return size(j) == 1; }
  template <class Lanes>
  CROSSWISE_INLINE static auto factor(size_t j) noexcept {
    return Lanes::spread(j == D ? inverse : Lanes::factor_word(size(j)));
  }
};

// A modulus for each lane, in rows of lane_group. In both types factor(digits) is -1 / m.
template <class Count>
struct loaded_digits {
  static constexpr bool inverse_is_unit = false;
  static constexpr int sign(size_t) noexcept { return 1; }
  static constexpr bool is_unit(size_t) noexcept { return false; }
  template <class Lanes>
  [[nodiscard]] CROSSWISE_INLINE auto factor(size_t j) const noexcept {
    return Lanes::load(rows + j * lane_group);
  }

  const limb* rows;
  Count digits;
};

// Fills one lane of those digits + 1 rows, but for Lanes::as_factor.
CROSSWISE_INLINE void spread_modulus(limb* lane, size_t digits, const modulus_form& form) noexcept {
  spread_limbs<lane_digit_bits>(lane, digits, lane_group, form.m, form.length);
  lane[digits * lane_group] = form.minus_inverse & lane_digit_max;
}

// The stored r[L] for one lane's D digits, of a value below 2m.
template <size_t L, size_t D, size_t Width = lane_digit_bits>
CROSSWISE_INLINE void gather_stored(limb* r, const limb* lane, size_t stride,
                                    const modulus_form& form) noexcept {
  limb value[L + 1];
  gather_limbs<Width>(value, L + 1, lane, D, stride);
  form.is_lazy ? move_limbs<L>(r, value) : reduce_once<L>(r, value, value[L], form.m);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

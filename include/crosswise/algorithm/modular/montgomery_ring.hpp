// Products modulo an odd m[n] that is known only at run time, with R = B^n. Constant-time, in the
// modulus too. Montgomery 1985.
//
// Length is a ring_length, or size_t. Each arena should have ring_scratch(n).
#ifndef CROSSWISE_ALGORITHM_MODULAR_MONTGOMERY_RING_HPP
#define CROSSWISE_ALGORITHM_MODULAR_MONTGOMERY_RING_HPP

#include "../../kernel/common/reciprocal.hpp"
#include "../../kernel/modular/montgomery.hpp"
#include "../product/medium_product.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

inline constexpr size_t most_modulus_bits = 8192;
inline constexpr size_t longest_ring = limbs_for(most_modulus_bits);

template <size_t N>
using ring_length = decltype(fixed_up_to<longest_straight_scalar_product>(fixed<N>{}));

// The kernels of run-time dispatch may need more than this build's own.
constexpr size_t ring_scratch(size_t n) noexcept {
  return 3 * n +
         (CROSSWISE_DISPATCH != 0 && medium_scratch(n) != 0 ? block_for(n) : medium_scratch(n));
}

constexpr modulus_form form_of(const limb* m, size_t n) noexcept {
  CROSSWISE_ASSERT(m[0] % 2 != 0);
  return {m, n, 0 - inverse_of_odd(m[0]), false};
}

// r = a b / R modulo m. It is below R, and below 2m if b is below m. r may be a or b.
template <class Length = size_t>
CROSSWISE_NOINLINE constexpr void ring_product(limb* r, const limb* a, const limb* b,
                                               const modulus_form& form, arena space) {
  const auto n = as_length<Length>(form.length);
  if (const kernel_table* best = dispatched(n)) return best->ring_product(r, a, b, form, space);
  const scratch wide(space, 2 * n);
  if constexpr (is_fixed<Length>) {
    a == b ? base_square(wide, a, n) : base_multiply(wide, a, n, b, n);
#if CROSSWISE_WINDOW
  } else if (ring_stays_scalar && has_window()) {
    a == b ? strips::square(wide, a, n) : strips::multiply(wide, a, n, b, n);
#endif
  } else if (a == b) {
    square_medium<timing::constant>(wide, a, n, space);
  } else {
    multiply_medium<timing::constant>(wide, a, n, b, n, space);
  }
  const limb carry = montgomery_reduce(wide, form.m, n, form.minus_inverse);
  const masked excess{form.m, mask_of(carry)};
  if (std::is_constant_evaluated() || !ring_stays_scalar) {
    sub_limbs(r, wide + size_t{n}, excess, n);
  } else {
    scalar_sum<sum_op::sub>(r, wide + size_t{n}, excess, n, 0);
  }
}

// The same in registers, where has_window().
template <size_t N>
void short_ring_product([[maybe_unused]] limb* r, [[maybe_unused]] const limb* a,
                        [[maybe_unused]] const limb* b,
                        [[maybe_unused]] const modulus_form& form) noexcept {
#if CROSSWISE_WINDOW
  constexpr fixed<N> n;
  limb wide[2 * N];
  N > 2 && a == b ? strips::square(wide, a, n) : strips::multiply(wide, a, n, b, n);
  const limb carry = strips::montgomery_reduce(wide, form.m, n, form.minus_inverse);
  sub_limbs(r, wide + N, masked{form.m, mask_of(carry)}, n);
#endif
}

// r = a / R modulo m, fully reduced.
template <class Length>
constexpr void leave_ring(limb* r, const limb* a, const modulus_form& form, arena space) {
  const auto n = as_length<Length>(form.length);
  const scratch one(space, n);
  fill_limbs(one, n, 0);
  one[0] = 1;
  ring_product<Length>(r, a, one, form, space);
  reduce_once(r, r, 0, form.m, n, one);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

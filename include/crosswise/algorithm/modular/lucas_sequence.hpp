// A term of the Lucas sequence V(0) = 2, V(1) = x, V(k + 1) = x V(k) - V(k - 1), modulo an odd
// number, by a ladder. After Crandall and Pomerance 2005. Variable-time.
#pragma once

#include "power_mod.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// x[n] = V(k) modulo m[n], for x < m, and top limbs of k and m that are not zero.
template <size_t Longest>
constexpr void lucas_term(limb* x, exponent_span k, const limb* m, size_t n, arena space) {
  const modulus_form form = form_of(m, n);
  const scratch values(space, 3 * n);
  limb* const two = values;
  limb* const pair[] = {two + n, two + 2 * n};  // V(j) and V(j + 1)
  fill_limbs(two, n, 0);
  two[0] = 2;
  enter_by_division<Longest>(x, m, n, space);
  enter_by_division<Longest>(two, m, n, space);
  const auto ladder = [&](auto length, auto multiply) {
    // A product is below B^n and 2m.
    const auto multiply_and_take = [&](limb* r, const limb* by, const limb* taken) {
      multiply(r, by);
      if (compare_limbs(r, m, length) >= 0) sub_limbs(r, r, m, length);
      add_limbs(r, r, masked{m, 0 - sub_limbs(r, r, taken, length)}, length);
    };
    size_t zeros = 0;
    while (window_at(k, zeros, 1) == 0) ++zeros;
    for (size_t i = significant_bits(k.limbs, k.size); i-- != 0;) {
      const limb doubled = window_at(k, i, 1);
      // Below the last bit that is set, V(j + 1) has no more use.
      if (i >= zeros) multiply_and_take(pair[1 - doubled], pair[doubled], x);
      multiply_and_take(pair[doubled], pair[doubled], two);
    }
  };
  copy_limbs(pair[0], two, n);
  copy_limbs(pair[1], x, n);
  if (longest_straight_power >= 4 && n == 4 && has_window()) {
    ladder(fixed<4>{}, [&](limb* r, const limb* by) { short_ring_product<4>(r, r, by, form); });
  } else {
    ladder(n, [&](limb* r, const limb* by) { ring_product(r, r, by, form, space); });
  }
  leave_ring<size_t>(x, pair[0], form, space);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

// Squares and their roots modulo a prime that is known only at run time. Constant-time in the
// residue. The symbol is so in the modulus too, but a root's path goes by the modulus.
#pragma once

#include <vector>

#include "../prime/square_roots.hpp"
#include "residue.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

template <size_t Bits>
struct root_finder<residue<Bits>> {
  static constexpr size_t values = logarithm_values(Bits) + 4;

  // As candidate_root, and the same root as a prime_field gives. The table serves one root alone,
  // and so is narrow.
  static constexpr residue<Bits> candidate(const residue<Bits>& x) {
    if (x.storage.is_constant() && x.storage.note >> 1 == 0) return x;
    const modulus<Bits>& m = x.modulus();
    const uint<Bits> p = m.value();
    if (p == 1) return x;
    const auto twos = static_cast<size_t>(countr_zero(p - 1));
    const residue<Bits> power = pow_vartime(x, p >> (twos + 1));
    if (twos == 1) return power * x;
    using logarithm = two_power_logarithm<residue<Bits>, 2>;
    const residue<Bits> generator = pow_vartime(m.residue(simplest_non_residue(p)), p >> twos);
    std::vector<residue<Bits>> table(logarithm::table_size(twos));
    logarithm::fill(table.data(), generator, twos);
    std::uint8_t digits[logarithm::rows_for(Bits)] = {};
    return logarithm(table.data(), twos, digits).over_root_of(power * x, square(power) * x);
  }
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// Jacobi's symbol, if the modulus is not prime.
template <std::size_t N>
[[nodiscard]] constexpr int legendre(const residue<N>& x) {
  if (x.storage.is_constant() && x.storage.note >> 1 == 0) return static_cast<int>(x.storage.note);
  const auto& constants = x.modulus().storage;
  return detail::with_wiped_frames({sizeof x}, [&]() CROSSWISE_LAMBDA {
    return detail::safegcd::symbol<N>(x.storage.limbs, constants.m,
                                      detail::min_of(N, constants.length * limb_bits));
  });
}

}  // namespace crosswise::inline CROSSWISE_TARGET

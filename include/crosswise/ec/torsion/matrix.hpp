// Matrices modulo a power of two, which act on a basis of the torsion. Constant-time.
#pragma once

#include <array>

#include "../../integer/fixed/multiply.hpp"
#include "../../integer/generic/derived.hpp"

namespace crosswise::curve {

// By rows. The columns are the coordinates of the images of P and Q.
template <std::size_t Bits>
using torsion_matrix = std::array<uint<Bits>, 4>;

}  // namespace crosswise::curve

namespace crosswise::curve::inline CROSSWISE_TARGET {

// 1 / x, for an odd x. Each of Newton's steps doubles the bits that are right.
template <std::size_t Bits>
[[nodiscard]] CROSSWISE_NOINLINE constexpr uint<Bits> odd_inverse(const uint<Bits>& x) noexcept {
  uint<Bits> inverse = x;
  for (std::size_t right = 3; right < Bits; right *= 2) inverse *= uint<Bits>{2} - x * inverse;
  return inverse;
}

template <std::size_t Bits>
[[nodiscard]] CROSSWISE_NOINLINE constexpr torsion_matrix<Bits> product(
    const torsion_matrix<Bits>& a, const torsion_matrix<Bits>& b) noexcept {
  torsion_matrix<Bits> r{};
  for (std::size_t k = 0; k < 8; ++k) r[k / 2] += a[k / 4 * 2 + k % 2] * b[k % 2 * 2 + k / 2 % 2];
  return r;
}

template <std::size_t Bits>
[[nodiscard]] constexpr torsion_matrix<Bits> product(const torsion_matrix<Bits>& a,
                                                     const uint<Bits>& k) noexcept {
  return product(a, torsion_matrix<Bits>{k, 0, 0, k});
}

template <std::size_t Bits>
[[nodiscard]] constexpr uint<Bits> determinant(const torsion_matrix<Bits>& a) noexcept {
  return a[0] * a[3] - a[1] * a[2];
}

// For an odd determinant.
template <std::size_t Bits>
[[nodiscard]] constexpr torsion_matrix<Bits> inverse_matrix(
    const torsion_matrix<Bits>& a) noexcept {
  return product(torsion_matrix<Bits>{a[3], -a[1], -a[2], a[0]}, odd_inverse(determinant(a)));
}

// Modulo a smaller power of two, or with zeros above.
template <std::size_t To, std::size_t Bits>
[[nodiscard]] constexpr torsion_matrix<To> resized(const torsion_matrix<Bits>& a) noexcept {
  return {uint<To>{a[0]}, uint<To>{a[1]}, uint<To>{a[2]}, uint<To>{a[3]}};
}

}  // namespace crosswise::curve::inline CROSSWISE_TARGET

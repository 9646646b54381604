// A field of one's own: Shamir's secret sharing modulo 2^221 - 3.

#include <array>
#include <crosswise/modular.hpp>
#include <iostream>

namespace cw = crosswise;
using namespace cw::literals;

namespace {

using F = cw::prime_field<(1_u256 << 221) - 3>;
static_assert(F::reduction == cw::reduction::pseudo_mersenne);

using polynomial = std::array<F, 3>;

// The same formula serves one element, or a batch of them.
template <cw::field T>
T evaluate(const polynomial& coefficients, const T& x) {
  return (x * coefficients[2] + coefficients[1]) * x + coefficients[0];
}

// The polynomial's value at zero, by Lagrange's formula.
F recover(const std::array<F, 3>& x, const std::array<F, 3>& y) {
  F secret;
  for (std::size_t i = 0; i < 3; ++i) {
    const F& second = x[(i + 1) % 3];
    const F& third = x[(i + 2) % 3];
    secret += y[i] * second * third / ((second - x[i]) * (third - x[i]));
  }
  return secret;
}

}  // namespace

int main() {
  // In real use, the two higher coefficients come from a cryptographic generator.
  const F secret{0x5ec2e7'5ec2e7'5ec2e7'5ec2e7_u256};
  const polynomial coefficients{secret, cw::pow<1000>(F{3}), cw::pow<1000>(F{5})};

  const std::array<F, 8> holders{1, 2, 3, 4, 5, 6, 7, 8};
  const std::array shares = evaluate(coefficients, cw::batch<F>{holders}).values();
  for (const F& share : shares) std::cout << std::hex << share << '\n';

  const F recovered = recover({2, 5, 7}, {shares[1], shares[4], shares[6]});
  std::cout << "Shares 2, 5 and 7 give " << recovered << '\n';
  return recovered == secret && shares[0] == evaluate(coefficients, holders[0]) ? 0 : 1;
}

// Logarithms among the roots of unity of 2-power order in F(i), by splitting the exponent. After
// Pohlig and Hellman 1978. Constant-time.
#pragma once

#include <array>

#include "../basis.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// x^(2^times), where x has norm 1: two squares in the base field each time.
template <gaussian_field F>
F unit_squares(F x, size_t times) {
  const typename F::base one = 1;
  for (; times != 0; --times) {
    const auto real = square(x.real);
    x = {real + real - one, square(x.real + x.imag) - one};
  }
  return x;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::curve::inline CROSSWISE_TARGET {

// To a base of order 2^exponent, which divides both p + 1 and 2^Bits.
template <detail::gaussian_field F, std::size_t Bits>
class logarithms {
 public:
  logarithms(const F& base, std::size_t exponent) : exponent_(exponent) {
    if (exponent == 0 || exponent > Bits)
      detail::fail<std::invalid_argument>("crosswise: the exponent of a logarithm is out of range");
    inverses_[0] = conjugate(base);
    for (std::size_t k = 1; k < exponent; ++k)
      inverses_[k] = detail::unit_squares(inverses_[k - 1], 1);
    leaves_[0] = 1;
    const F lowest = conjugate(inverses_[exponent - leaf_bits()]);
    for (std::size_t k = 1; k < leaves_.size(); ++k) leaves_[k] = leaves_[k - 1] * lowest;
  }

  // For a power of the base.
  [[nodiscard]] uint<Bits> of(const F& power) const {
    uint<Bits> result;
    solve(result, power, 0, exponent_);
    return result;
  }

 private:
  static constexpr std::size_t most_leaf_bits = 4;

  [[nodiscard]] std::size_t leaf_bits() const { return detail::min_of(exponent_, most_leaf_bits); }

  // Sets `count` bits from `first` on, given their power of the root of order 2^count.
  CROSSWISE_NOINLINE void solve(uint<Bits>& result, F power, std::size_t first,
                                std::size_t count) const {
    while (count > most_leaf_bits) {
      // A square costs half as much as a product and its selection.
      const std::size_t low = detail::ceil_div(count, 3 * most_leaf_bits) * most_leaf_bits;
      solve(result, detail::unit_squares(power, count - low), first, low);
      for (std::size_t k = 0; k < low; ++k) {
        const limb bit = detail::bits_at(result.storage, result.limb_count, first + k) % 2;
        power = select(detail::choice_of(detail::mask_of(bit)),
                       power * inverses_[exponent_ - count + k], power);
      }
      first += low;
      count -= low;
    }
    limb digit = 0;
    for (limb k = 1; k >> count == 0; ++k)
      digit |= k & ct_equal(power, leaves_[k << (leaf_bits() - count)]).storage;
    result |= uint<Bits>{digit} << first;
  }

  std::size_t exponent_;
  std::array<F, Bits> inverses_;  // of the base to the powers of two
  std::array<F, std::size_t{1} << most_leaf_bits> leaves_;
};

}  // namespace crosswise::curve::inline CROSSWISE_TARGET

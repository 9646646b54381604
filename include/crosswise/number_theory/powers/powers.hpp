// Powers. Variable-time.
#pragma once

#include <cstdint>

#include "../../integer/fixed/overflow.hpp"
#include "../common/workspace.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// power = base^exponent, for an exponent above zero.
template <class T>
constexpr void set_power(T& power, const T& base, signed_span exponent) {
  power = base;
  for (size_t i = exponent.bits() - 1; i-- != 0;) {
    power *= power;
    if (exponent.bit(i)) power *= base;
  }
}

template <class T>
constexpr T power_of(const T& base, signed_span exponent) {
  T power{1};
  if (exponent.size != 0) set_power(power, base, exponent);
  return power;
}

// Refuses a power that would pass max_bits, by raising the base's top bits, rounded up.
template <class Int>
constexpr void check_power_bits(signed_span base, signed_span exponent) {
  if (base.bits() <= 1) return;
  if (exponent.bits() > 8 * sizeof(size_t) - 1) check_dyn_bits(never);
  const auto times = to_builtin<size_t>(exponent.data, exponent.size, 0);
  if (times <= max_bits / base.bits()) return;
  if (times > max_bits / (base.bits() - 1)) check_dyn_bits(never);
  struct estimate {
    Int top;
    size_t dropped = 0;

    constexpr estimate& operator*=(const estimate& other) {
      top *= other.top;
      const size_t cut = excess(bits_of(top), 64);
      top = -(-top >> cut);
      dropped += other.dropped + cut;
      return *this;
    }
  };
  estimate rounded{1};
  rounded *= {to_dyn(base.absolute())};
  const estimate power = power_of(rounded, exponent);
  check_dyn_bits(bits_of(power.top) + power.dropped);
}

// Factors of two come out as one shift.
template <class Int = dyn_int>
constexpr Int dyn_power(signed_span base, signed_span exponent) {
  check_power_bits<Int>(base, exponent);
  const size_t twos = base.size == 0 ? 0 : trailing_zero_bits(base);
  return power_of(Int{to_dyn(base)} >> twos, exponent)
         << twos * to_builtin<size_t>(exponent.data, exponent.size, 0);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// Wraps on fixed widths. pow(0, 0) is 1, and a negative exponent throws std::domain_error.
template <detail::big_integer T, detail::any_integer Exponent>
[[nodiscard]] constexpr detail::common_t<T, int> pow(const T& base, const Exponent& exponent) {
  const detail::view times(exponent);
  detail::check_exponent(times);
  if constexpr (detail::fixed_operand<T>) {
    return detail::power_of(detail::as_fixed(base), times);
  } else {
    return detail::result_as<detail::dyn_t<T>>(detail::dyn_power(detail::view(base), times));
  }
}

}  // namespace crosswise::inline CROSSWISE_TARGET

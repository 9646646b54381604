// A prime field's roots of unity. Their orders are public.
#pragma once

#include "../../integer/fixed/divide.hpp"
#include "powers.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

template <class F>
struct roots_of_unity {
  static constexpr auto odd_part = F::modulus >> F::two_adicity;  // of p - 1

  // An element of order 2^two_adicity. It could exhaust a compiler's budget, so at run time it is
  // found on first use.
  static constexpr F generator() { return std::is_constant_evaluated() ? find() : stored(); }

  static constexpr F of_two_power(size_t twos) {
    F root = generator();
    for (size_t k = twos; k < F::two_adicity; ++k) root = square(root);
    return root;
  }

  template <any_integer Order>
  static constexpr F of_order(const Order& order) {
    using number = typename F::integer;
    if (order < 1) fail<std::domain_error>("crosswise: the order of a root must be positive");
    size_t twos = 0;
    number odd = 0;
    if (static_cast<size_t>(bit_width(order_as_big(order))) <= F::bits) {
      twos = static_cast<size_t>(countr_zero(number(order)));
      odd = number(order) >> twos;
    }
    if (odd == 0 || twos > F::two_adicity || odd_part % odd != 0)
      fail<std::domain_error>("crosswise: no root of unity has this order: it must divide p - 1");
    if (bit_width(odd) > 32)
      fail<std::out_of_range>("crosswise: the odd part of a root's order has at most 32 bits");
    const F root = of_two_power(twos);
    return odd == 1 ? root : root * of_odd_order(static_cast<std::uint32_t>(odd));
  }

 private:
  static constexpr F find() {
    constexpr int non_residue = simplest_non_residue(F::modulus);
    return crosswise::pow<odd_part>(F(non_residue));
  }
  static const F& stored() {
    static const F root = find();
    return root;
  }

  template <class Order>
  static constexpr decltype(auto) order_as_big(const Order& order) noexcept {
    if constexpr (builtin_integer<Order>) {
      return as_fixed(order);
    } else {
      return (order);
    }
  }

  // The power of the least base that has this order, and no divisor of it.
  static constexpr F of_odd_order(std::uint32_t order) {
    for (int base = 2; base < 2000; ++base) {
      const F root = pow_vartime(F(base), (F::modulus - 1) / order);
      bool is_primitive = true;
      for (std::uint32_t rest = order, prime = 3; rest != 1 && is_primitive; prime += 2) {
        if (prime > rest / prime) prime = rest;
        if (rest % prime != 0) continue;
        is_primitive = pow_vartime(root, order / prime) != 1;
        while (rest % prime == 0) rest /= prime;
      }
      if (is_primitive && pow_vartime(root, order) == 1) return root;
    }
    fail<std::domain_error>("crosswise: no root of unity was found, so the modulus is not prime");
  }
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

// Arithmetic modulo any positive number. Operands may be negative or exceed the modulus, and
// results lie in [0, m). A modulus below 1 throws std::domain_error. Variable-time: not for
// secrets.
#pragma once

#include <optional>

#include "../algorithm/power_mod.hpp"
#include "euclid.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

template <class = void>
constexpr dyn_int product_mod(signed_span a, signed_span b, signed_span m) {
  return with_product(a, b, [&](signed_span product, arena) { return reduced(product, m); });
}

template <class = void>
constexpr dyn_int power_mod(signed_span a, signed_span e, signed_span m) {
  check_modulus(m);
  if (e.size == 0) return reduced(view(1), m);
  if (e.negative) {
    const std::optional<dyn_int> inverse = inverse_of(a, m);
    if (!inverse)
      fail<std::domain_error>("crosswise: negative exponent, but the base has no inverse");
    return power_mod(view(*inverse), e.absolute(), m);
  }
  dyn_int x = reduced(a, m);
  stack_arena<default_stack_limbs> space;
  power_mod(padded_limbs(x, m.size), e.data, e.size, m.data, m.size, space);
  set_size(store_of(x), m.size, false);
  return x;
}

// The exponent has a type of its own, which counts only if the base and modulus are built-in.
template <class A, class E, class M>
using power_mod_t =
    common_of_three_t<A, M, std::conditional_t<big_integer<A> || big_integer<M>, int, E>>;

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

template <class A, class B, class M>
[[nodiscard]] constexpr detail::common_of_three_t<A, B, M> add_mod(const A& a, const B& b,
                                                                   const M& m) {
  detail::check_modulus(detail::view(m));
  dyn_int sum;
  detail::dyn_add<true>(detail::store_of(sum), detail::view(a), detail::view(b));
  return detail::result_as<detail::common_of_three_t<A, B, M>>(
      detail::reduced(detail::view(sum), detail::view(m)));
}

template <class A, class B, class M>
[[nodiscard]] constexpr detail::common_of_three_t<A, B, M> mul_mod(const A& a, const B& b,
                                                                   const M& m) {
  detail::check_modulus(detail::view(m));
  return detail::result_as<detail::common_of_three_t<A, B, M>>(
      detail::product_mod(detail::view(a), detail::view(b), detail::view(m)));
}

// A negative exponent inverts the base, and throws std::domain_error if that cannot be done.
template <class A, detail::any_integer E, class M>
[[nodiscard]] constexpr detail::power_mod_t<A, E, M> pow_mod(const A& a, const E& e, const M& m) {
  return detail::result_as<detail::power_mod_t<A, E, M>>(
      detail::power_mod(detail::view(a), detail::view(e), detail::view(m)));
}

// Empty if a and m have a common factor.
template <class A, class M>
[[nodiscard]] constexpr std::optional<detail::common_t<A, M>> inverse_mod(const A& a, const M& m) {
  std::optional<dyn_int> inverse = detail::inverse_of(detail::view(a), detail::view(m));
  if (!inverse) return std::nullopt;
  return detail::result_as<detail::common_t<A, M>>(std::move(*inverse));
}

}  // namespace crosswise::inline CROSSWISE_TARGET

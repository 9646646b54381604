// Arithmetic modulo any positive number. Operands may be negative or exceed the modulus, and
// results lie in [0, m). A modulus below 1 throws std::domain_error. Variable-time: not for
// secrets.
#pragma once

#include <optional>

#include "../../algorithm/modular/power_mod.hpp"
#include "../../integer/fixed/multiply.hpp"
#include "../common/two_limbs.hpp"
#include "../gcd/euclid.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// out = a b modulo m, in [0, m). out may be a or b.
template <class Int>
constexpr void product_mod(Int& out, signed_span a, signed_span b, signed_span m) {
  const auto reduce = [&](signed_span product, arena space) {
    divide_into(wanted_part::remainder, store_of(out), store_of(out), product, m, space);
  };
  with_product<store_t<Int>>(a, b, reduce, nullptr, m.size);
  if (out.is_negative()) dyn_add<true>(store_of(out), view(out), m);
}

// x = x y modulo m.
template <class Int>
CROSSWISE_NOINLINE constexpr void multiply_modulo(Int& x, const Int& y, signed_span m) {
  product_mod(x, view(x), view(y), m);
}

// x = x^e modulo m, for x in [0, m) and e >= 0.
template <class Int>
constexpr void raise_modulo(Int& x, signed_span e, signed_span m) {
  CROSSWISE_ASSERT(!e.negative && !x.is_negative() && compare_signed(view(x), m) < 0);
  if (e.size == 0) {
    x = m.bits() > 1 ? 1 : 0;
  } else if (x > 1 && m.size == 2 && m.is_odd()) {
    const signed_span base = view(x);
    set_pair(store_of(x), power_modulo_odd_pair({base.data[0], base.size == 2 ? base.data[1] : 0},
                                                e.data, e.bits(), {m.data[0], m.data[1]}));
  } else if (x > 1 && m.size == 1) {
    set_limb(store_of(x), power_modulo_limb(x.limbs()[0], e.data, e.bits(), m.data[0]), false);
  } else if (x > 1) {
    limb* const limbs = padded_limbs(x, m.size);
    with_block(power_mod_block(e.bits(), m.data, m.size), nullptr, [&](arena space) {
      power_mod<store_t<Int>::longest>(limbs, e.data, e.size, m.data, m.size, space);
    });
    set_size(store_of(x), m.size, false);
  }
}

template <class Int>
constexpr Int power_mod(signed_span a, signed_span e, signed_span m, workspace<Int>& space) {
  check_modulus(m);
  Int x = space.number();
  if (!e.negative) {
    set_residue(x, a, m);
  } else if (!set_inverse(x, a, m, space)) {
    fail<std::domain_error>("crosswise: negative exponent, but the base has no inverse");
  }
  raise_modulo(x, e.absolute(), m);
  return x;
}

// Where the operators of a fixed width are quicker than those of spans.
template <class T>
concept has_straight_mul_mod =
    fixed_operand<T> && !T::is_signed && length_of<T> <= longest_straight_divisor;

// Of the operands that compute in an unsigned T, only a built-in may not fit.
template <class T, class X>
constexpr bool is_unsigned_in(const X& x) noexcept {
  return !builtin_integer<X> || (8 * sizeof(X) <= T::bits && !is_below_zero(x));
}

// The type that three operands compute in.
template <class A, class B, class C>
  requires any_integer<B>
using common_of_three_t =
    common_t<common_t<A, std::conditional_t<big_integer<A> || big_integer<B>, B, C>>, C>;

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
  using T = detail::common_of_three_t<A, B, M>;
  detail::workspace_for<T, 1> space;
  auto sum = space.number();
  detail::dyn_add<true>(detail::store_of(sum), detail::view(a), detail::view(b));
  detail::set_residue(sum, detail::view(sum), detail::view(m));
  return detail::result_as<T>(sum);
}

template <class A, class B, class M>
[[nodiscard]] constexpr detail::common_of_three_t<A, B, M> mul_mod(const A& a, const B& b,
                                                                   const M& m) {
  detail::check_modulus(detail::view(m));
  using T = detail::common_of_three_t<A, B, M>;
  if constexpr (detail::has_straight_mul_mod<T>) {
    if (detail::is_unsigned_in<T>(a) && detail::is_unsigned_in<T>(b) &&
        detail::is_unsigned_in<T>(m))
      return T(mul_wide(T(a), T(b)) % T(m));
  }
  detail::workspace_for<T, 1> space;
  auto product = space.number();
  detail::product_mod(product, detail::view(a), detail::view(b), detail::view(m));
  return detail::result_as<T>(product);
}

// A negative exponent inverts the base, and throws std::domain_error if that cannot be done.
template <class A, detail::any_integer E, class M>
[[nodiscard]] constexpr detail::power_mod_t<A, E, M> pow_mod(const A& a, const E& e, const M& m) {
  detail::workspace_for<detail::power_mod_t<A, E, M>, 1 + detail::cofactor_numbers> space;
  return detail::result_as<detail::power_mod_t<A, E, M>>(
      detail::power_mod(detail::view(a), detail::view(e), detail::view(m), space));
}

// Empty if a and m have a common factor.
template <class A, class M>
[[nodiscard]] constexpr std::optional<detail::common_t<A, M>> inverse_mod(const A& a, const M& m) {
  detail::check_modulus(detail::view(m));
  detail::workspace_for<detail::common_t<A, M>, 1 + detail::cofactor_numbers> space;
  auto inverse = space.number();
  if (!detail::set_inverse(inverse, detail::view(a), detail::view(m), space)) return std::nullopt;
  return detail::result_as<detail::common_t<A, M>>(inverse);
}

}  // namespace crosswise::inline CROSSWISE_TARGET

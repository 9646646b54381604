// Boost's integer functions, on the library's own algorithms.
#pragma once

#include "../../number_theory/gcd/gcd.hpp"
#include "../../number_theory/powers/modular.hpp"
#include "../../number_theory/powers/roots.hpp"
#include "operators.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// What cpp_int throws where it needs a positive value.
using boost_sign_error =
    std::conditional_t<(BOOST_VERSION < 107600), std::range_error, std::domain_error>;

template <class Int>
constexpr const Int& boost_positive(const Int& x) {
  if (!x || x.is_negative()) fail<boost_sign_error>("crosswise: msb and lsb need a positive value");
  return x;  // NOLINT(*-const-ref-from-parameter): callers use it within one expression
}

// Boost's bit functions see a sign and a magnitude, where the library's see two's complement.
template <class Int>
constexpr bool magnitude_bit(const Int& x, size_t position) noexcept {
  const auto limbs = x.limbs();
  return position / limb_bits < limbs.size() &&
         (limbs[position / limb_bits] >> (position % limb_bits) & 1) != 0;
}

// A position past a fixed width changes nothing.
template <class Int>
constexpr void flip_magnitude_bit(Int& x, size_t position) {
  const limb bit = limb{1} << (position % limb_bits);
  if constexpr (dyn_operand<Int>) {
    check_dyn_bits(min_of(position, max_bits) + 1);
    const size_t n = max_of(x.limbs().size(), position / limb_bits + 1);
    padded_limbs(x, n)[position / limb_bits] ^= bit;
    set_size(store_of(x), n, x.is_negative());
  } else if (position < Int::bits) {
    x.storage[position / limb_bits] ^= bit;
  }
}

// a^e % m, which has the sign of a^e.
template <class = void>
constexpr dyn_int boost_power_mod(signed_span a, signed_span e, signed_span m) {
  if (e.negative) fail<std::runtime_error>("crosswise: powm takes no negative exponent");
  check_boost_divisor(m.size);
  workspace<dyn_int> heap;
  dyn_int x = power_mod(a.absolute(), e, m.absolute(), heap);
  if (a.negative && e.is_odd()) negate_value(x);
  return x;
}

template <class Int, class E, class M>
constexpr void boost_powm(Int& out, const Int& a, const E& e, const M& m) {
  out = Int(boost_power_mod(view(a), view(value_of(e)), view(value_of(m))));
}

// Both count a built-in operand at its magnitude, and wrap into a fixed width.
template <class Int, class B>
constexpr void boost_gcd(Int& out, const Int& a, const B& b) {
  if constexpr (builtin_integer<B> && fixed_operand<Int>) {
    out = Int(gcd(dyn_int(a), b));
  } else {
    out = gcd(a, b);
  }
}

template <class Int, class B>
constexpr void boost_lcm(Int& out, const Int& a, const B& b) {
  if constexpr (fixed_operand<Int>) {
    out = Int(lcm(dyn_int(a), dyn_int(b)));
  } else {
    out = lcm(a, b);
  }
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::multiprecision::inline CROSSWISE_TARGET {

// Boost's type for a bit position: unsigned at first, and later std::size_t.
using bit_position = decltype(msb(std::declval<boost::multiprecision::cpp_int>()));

template <class Int>
constexpr bit_position eval_msb(const backend<Int>& a) {
  return static_cast<bit_position>(bit_width(detail::boost_positive(a.value())) - 1);
}

template <class Int>
constexpr bit_position eval_lsb(const backend<Int>& a) {
  return static_cast<bit_position>(countr_zero(detail::boost_positive(a.value())));
}

template <class Int>
constexpr bool eval_bit_test(const backend<Int>& a, bit_position position) noexcept {
  return detail::magnitude_bit(a.value(), position);
}

template <class Int>
constexpr void eval_bit_flip(backend<Int>& a, bit_position position) {
  detail::flip_magnitude_bit(a.value(), position);
}

template <class Int>
constexpr void eval_bit_set(backend<Int>& a, bit_position position) {
  if (!eval_bit_test(a, position)) eval_bit_flip(a, position);
}

template <class Int>
constexpr void eval_bit_unset(backend<Int>& a, bit_position position) {
  if (eval_bit_test(a, position)) eval_bit_flip(a, position);
}

template <class Int>
constexpr void eval_qr(const backend<Int>& a, const backend<Int>& b, backend<Int>& quotient,
                       backend<Int>& remainder) {
  detail::check_boost_divisor(b.value());
  auto parts = divmod(a.value(), b.value());
  quotient.value() = std::move(parts.quotient);
  remainder.value() = std::move(parts.remainder);
}

// |a| modulo |m|.
template <class Int, detail::builtin_integer Builtin>
constexpr Builtin eval_integer_modulus(const backend<Int>& a, Builtin m) {
  detail::check_boost_divisor(m);
  const detail::view dividend(a.value());
  dyn_int rest;
  detail::dyn_rem<true>(detail::store_of(rest), detail::signed_span(dividend).absolute(),
                        detail::view(m));
  return static_cast<Builtin>(rest);
}

// One overload for each place of a built-in operand, or Boost's fallbacks would be as good a match.
#define CROSSWISE_BOOST_SYMMETRIC(name, function)                                        \
  template <class Int>                                                                   \
  constexpr void name(backend<Int>& out, const backend<Int>& a, const backend<Int>& b) { \
    detail::function(out.value(), a.value(), b.value());                                 \
  }                                                                                      \
  template <class Int, detail::builtin_integer Builtin>                                  \
  constexpr void name(backend<Int>& out, const backend<Int>& a, Builtin b) {             \
    detail::function(out.value(), a.value(), b);                                         \
  }                                                                                      \
  template <class Int, detail::builtin_integer Builtin>                                  \
  constexpr void name(backend<Int>& out, Builtin a, const backend<Int>& b) {             \
    detail::function(out.value(), b.value(), a);                                         \
  }

CROSSWISE_BOOST_SYMMETRIC(eval_gcd, boost_gcd)
CROSSWISE_BOOST_SYMMETRIC(eval_lcm, boost_lcm)

#undef CROSSWISE_BOOST_SYMMETRIC

template <class Int>
constexpr void eval_powm(backend<Int>& out, const backend<Int>& a, const backend<Int>& e,
                         const backend<Int>& m) {
  detail::boost_powm(out.value(), a.value(), e, m);
}

template <class Int, detail::builtin_integer M>
constexpr void eval_powm(backend<Int>& out, const backend<Int>& a, const backend<Int>& e, M m) {
  detail::boost_powm(out.value(), a.value(), e, m);
}

template <class Int, detail::builtin_integer E>
constexpr void eval_powm(backend<Int>& out, const backend<Int>& a, E e, const backend<Int>& m) {
  detail::boost_powm(out.value(), a.value(), e, m);
}

template <class Int, detail::builtin_integer E, detail::builtin_integer M>
constexpr void eval_powm(backend<Int>& out, const backend<Int>& a, E e, M m) {
  detail::boost_powm(out.value(), a.value(), e, m);
}

template <class Int>
constexpr void eval_pow(backend<Int>& out, const backend<Int>& a, unsigned e) {
  out.value() = pow(a.value(), e);
}

template <class Int>
constexpr void eval_integer_sqrt(backend<Int>& root, backend<Int>& rest, const backend<Int>& a) {
  if (a.value().is_negative()) {
    detail::fail<detail::boost_sign_error>("crosswise: a negative value has no square root");
  }
  Int floor = isqrt(a.value());
  rest.value() = a.value() - floor * floor;
  root.value() = std::move(floor);
}

// Boost has these two for cpp_int alone. A copy in linear time gives them its meaning exactly.
template <class Int, boost::multiprecision::expression_template_option Templates, class Iterator>
auto& import_bits(boost::multiprecision::number<backend<Int>, Templates>& out, Iterator first,
                  Iterator last, bit_position chunk_bits = 0, bool high_first = true) {
  boost::multiprecision::cpp_int copy;
  if (first != last) boost::multiprecision::import_bits(copy, first, last, chunk_bits, high_first);
  out.backend() = copy.backend();
  return out;
}

template <class Int, boost::multiprecision::expression_template_option Templates, class Iterator>
Iterator export_bits(const boost::multiprecision::number<backend<Int>, Templates>& x, Iterator out,
                     bit_position chunk_bits, bool high_first = true) {
  const boost::multiprecision::cpp_int copy = to_cpp_int(x.backend().value());
  return boost::multiprecision::export_bits(copy, out, chunk_bits, high_first);
}

}  // namespace crosswise::multiprecision::inline CROSSWISE_TARGET

// For calls that name Boost's namespace.
namespace boost::multiprecision {
using crosswise::multiprecision::export_bits;
using crosswise::multiprecision::import_bits;
}  // namespace boost::multiprecision

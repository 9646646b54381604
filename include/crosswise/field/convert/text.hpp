// Single elements as text, and as the keys of hash tables. Variable-time.
#pragma once

#include <string>

#include "../../convert/stream_in.hpp"
#include "../../convert/text.hpp"
#include "../common/ring.hpp"

namespace crosswise::detail {

// An element of a prime field or a residue, or of a class that derives from one.
template <class T>
concept integer_element = std::derived_from<T, typename T::is_ring_element> &&
                          requires(const typename T::is_ring_element x) { x.value(); };

// An element of an extension of one of those.
template <class T>
concept complex_element = std::derived_from<T, typename T::is_ring_element> &&
                          std::is_same_v<typename T::is_ring_element::condition, choice> &&
                          requires { T::is_ring_element::degree; };

template <class T>
concept single_element = integer_element<T> || complex_element<T>;

}  // namespace crosswise::detail

namespace crosswise::inline CROSSWISE_TARGET {

template <detail::integer_element T>
[[nodiscard]] constexpr std::string to_string(const T& x, int base = 10) {
  return to_string(x.value(), base);
}

// An extension's element is written as a std::complex is, from its lowest coefficient on:
// (real,imag).
template <detail::complex_element T>
[[nodiscard]] constexpr std::string to_string(const T& x, int base = 10) {
  const typename T::is_ring_element& value = x;
  std::string text;
  for (std::size_t k = 0; k < value.degree; ++k)
    text += (k == 0 ? '(' : ',') + to_string(value[k], base);
  return text + ')';
}

template <class Char, class Traits, detail::integer_element T>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const T& x) {
  return out << x.value();
}

template <class Char, class Traits, detail::complex_element T>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const T& x) {
  const typename T::is_ring_element& value = x;
  for (std::size_t k = 0; k < value.degree; ++k) out << (k == 0 ? '(' : ',') << value[k];
  return out << ')';
}

// Reduces an integer of any length and sign, in constant memory. A residue keeps its modulus.
template <class Char, class Traits, detail::integer_element T>
std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, T& x) {
  typename T::is_ring_element& value = x;
  if constexpr (detail::has_run_time_modulus<typename T::is_ring_element>)
    static_cast<void>(value.modulus());
  const auto zero = detail::constant_like(value, 0);
  auto sum = zero;
  const auto take = [&](char digit, unsigned base) {
    sum = sum * base + detail::digit_value(digit);
  };
  detail::extract_number(in, take, [&](const detail::scanned_number& number) {
    value = !number.is_number ? zero : number.negative ? -sum : sum;
    return true;
  });
  return in;
}

// Takes real, (real) or (real,imag), and so on for more coefficients. A failure leaves x as it was.
template <class Char, class Traits, detail::complex_element T>
std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, T& x) {
  const auto skip = [&in](char wanted) {
    const typename std::basic_istream<Char, Traits>::sentry ready(in);
    return ready && Traits::eq_int_type(in.peek(), Traits::to_int_type(in.widen(wanted))) &&
           in.get() != Traits::eof();
  };
  typename T::is_ring_element value = x;
  value = detail::constant_like(value, 0);
  const bool bracketed = skip('(');
  in >> value[0];
  for (std::size_t k = 1; k < value.degree && bracketed && skip(','); ++k) in >> value[k];
  if (bracketed && !skip(')')) in.setstate(std::ios_base::failbit);
  if (in) static_cast<typename T::is_ring_element&>(x) = value;
  return in;
}

// What std::hash gives, under the name that boost::hash looks for.
template <detail::single_element T>
[[nodiscard]] constexpr std::size_t hash_value(const T& x) {
  if constexpr (detail::integer_element<T>) {
    return hash_value(x.value());
  } else {
    const typename T::is_ring_element& value = x;
    std::size_t hash = 0;
    for (std::size_t k = 0; k < value.degree; ++k) hash = hash * 31 + hash_value(value[k]);
    return hash;
  }
}

}  // namespace crosswise::inline CROSSWISE_TARGET

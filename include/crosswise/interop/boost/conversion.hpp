// Text and built-in numbers, to and from integers, by cpp_int's rules and with its exceptions.
#pragma once

#include <ios>
#include <string>
#include <string_view>

#include "../../dyn_int.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// A minus sign; then 0x for hexadecimal, or 0 for octal; then digits, of which there may be none.
template <class = void>
dyn_int boost_from_text(const char* characters) {
  std::string_view text = characters == nullptr ? "" : characters;
  const bool negative = text.starts_with('-');
  if (negative) text.remove_prefix(1);
  unsigned base = text.starts_with('0') ? 8 : 10;
  if (text.starts_with("0x") || text.starts_with("0X")) {
    base = 16;
    text.remove_prefix(2);
  }
  const char* const first = text.data();
  const char* const last = first + text.size();
  if (skip_digits(first, last, base) != last) {
    fail<std::runtime_error>("crosswise: the text has a character that is no digit of its base");
  }
  dyn_int x;
  if (!text.empty() && !read_digits(x, {text.data(), text.size(), base, false}, negative)) {
    check_dyn_bits(never);
  }
  return x;
}

template <class Int>
std::string boost_text(const Int& x, std::ios_base::fmtflags flags) {
  const auto has = [=](std::ios_base::fmtflags flag) { return (flags & flag) == flag; };
  const int base = has(std::ios_base::oct) ? 8 : has(std::ios_base::hex) ? 16 : 10;
  if (base != 10 && x.is_negative()) {
    fail<std::runtime_error>("crosswise: Boost's numbers have no negative form in base 8 or 16");
  }
  std::string text;
  if (base == 10 && has(std::ios_base::showpos) && !x.is_negative()) text += '+';
  if (base != 10 && has(std::ios_base::showbase)) text += base == 8 ? "0" : "0x";
  text += to_string(x, base);
  if (has(std::ios_base::uppercase)) {
    for (char& c : text) c = c >= 'a' ? static_cast<char>(c - 'a' + 'A') : c;
  }
  return text;
}

template <floating Float>
constexpr dyn_int boost_from_floating(Float value) {
  using verdict = typename floating_conversion<Float>::verdict;
  dyn_int x;
  const verdict result = floating_conversion<Float>::try_read(x, value);
  if (result != verdict::exact && result != verdict::truncated) {
    fail<std::runtime_error>("crosswise: infinity and NaN are not integers");
  }
  return x;
}

// A signed type saturates. An unsigned one wraps, but refuses a negative value.
template <builtin_integer Builtin, class Int>
constexpr Builtin boost_to_builtin(const Int& x) {
  if constexpr (static_cast<Builtin>(-1) < Builtin{1}) {
    using limits = std::numeric_limits<sint<8 * sizeof(Builtin)>>;
    if (const auto exact = checked_cast<Builtin>(x)) return *exact;
    return static_cast<Builtin>(x.is_negative() ? (limits::min)() : (limits::max)());
  } else {
    if (x.is_negative()) {
      fail<std::range_error>("crosswise: a negative value does not convert to an unsigned type");
    }
    return static_cast<Builtin>(x);
  }
}

// In place, so that it takes constant time on a dyn_int.
template <class Int>
constexpr void negate_value(Int& x) noexcept {
  if constexpr (dyn_operand<Int>) {
    store_of(x).negative = x && !x.is_negative();
  } else {
    x = -x;
  }
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

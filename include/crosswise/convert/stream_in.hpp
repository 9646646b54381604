// Stream input, with the flags and digit grouping of built-in integers.
#pragma once

#include <istream>
#include <limits>
#include <string>

#include "../integer/standard_traits.hpp"
#include "read_digits.hpp"
#include "stream_out.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

inline constexpr char group_mark = ',';

struct streamed_number {
  std::string text;  // digits, and a group_mark for each separator
  size_t digits = 0;
  unsigned base = 10;
  bool negative = false;
};

// Takes the characters of one number, and no more. Returns whether it met the end of the input.
template <class Char, class Traits>
bool scan_stream(std::basic_istream<Char, Traits>& in, streamed_number& number) {
  const auto& punctuation = std::use_facet<std::numpunct<Char>>(in.getloc());
  const bool grouped = !punctuation.grouping().empty();
  auto& source = *in.rdbuf();
  bool ended = false;
  const auto peek = [&] {
    const auto code = source.sgetc();
    ended = Traits::eq_int_type(code, Traits::eof());
    if (ended) return '\0';
    const Char c = Traits::to_char_type(code);
    if (grouped && Traits::eq(c, punctuation.thousands_sep())) return group_mark;
    return in.narrow(c, '\0') == group_mark ? '\0' : in.narrow(c, '\0');
  };
  const auto skip = [&](char wanted) {
    if (upper_case(peek()) != wanted) return false;
    source.sbumpc();
    return true;
  };

  number.negative = skip('-');
  if (!number.negative) skip('+');
  const bool detect = (in.flags() & std::ios_base::basefield) == 0;
  number.base = stream_base(in.flags());
  if ((detect || number.base == 16) && skip('0')) {
    if (skip('X')) {
      number.base = 16;
    } else {
      if (detect) number.base = 8;
      number.text.push_back('0');
      ++number.digits;
    }
  }
  for (char c = peek(); digit_value(c) < number.base || (c == group_mark && number.digits != 0);
       c = peek()) {
    number.text.push_back(c);
    number.digits += c == group_mark ? 0 : 1;
    source.sbumpc();
  }
  return ended;
}

// Whether the separators, if there are any, stand just where the grouping puts them.
inline bool is_well_grouped(const streamed_number& number, std::string_view grouping) noexcept {
  if (number.text.size() == number.digits) return true;
  size_t left = number.digits;
  size_t marks = 0;
  for (const char c : number.text) {
    if (c == group_mark) {
      ++marks;
      continue;
    }
    if (marks != (left != number.digits && separates(grouping, left) ? 1 : 0)) return false;
    marks = 0;
    --left;
  }
  return marks == 0;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// As for built-ins, a failure sets failbit and stores zero, or the nearest limit if the value does
// not fit. Unlike them, an unsigned type fails on a negative value, where they would wrap it.
template <class Char, class Traits, detail::big_integer T>
std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, T& x) {
  using plain = detail::common_t<T, int>;
  using limits = std::numeric_limits<plain>;
  const typename std::basic_istream<Char, Traits>::sentry ready(in);
  if (!ready) return in;
  detail::streamed_number number;
  auto state = detail::scan_stream(in, number) ? std::ios_base::eofbit : std::ios_base::goodbit;
  const detail::digit_run digits{number.text.data(), number.digits, number.base,
                                 number.text.size() != number.digits};
  plain& value = x;
  if (number.digits == 0) {
    value = 0;
    state |= std::ios_base::failbit;
  } else if (!detail::read_digits(value, digits, number.negative)) {
    value = number.negative ? limits::lowest() : (limits::max)();
    state |= std::ios_base::failbit;
  } else if (!detail::is_well_grouped(
                 number, std::use_facet<std::numpunct<Char>>(in.getloc()).grouping())) {
    state |= std::ios_base::failbit;
  }
  in.setstate(state);
  return in;
}

}  // namespace crosswise::inline CROSSWISE_TARGET

// from_string, from_chars and stream input, against a plain reading of their grammars.

#include <algorithm>
#include <cctype>
#include <sstream>
#include <string>

#include "fuzz.hpp"

using namespace testing;

namespace {

size_t digit_of(char c) {
  const std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";
  return digits.find(static_cast<char>(std::tolower(static_cast<unsigned char>(c))));
}

bool strip(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::optional<big> pasted_value(std::string_view text, size_t base) {
  constexpr std::string_view spaces = " \t\n\v\f\r";
  text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
  text = text.substr(0, text.find_last_not_of(spaces) + 1);
  const bool negative = !strip(text, "+") && strip(text, "-");
  const auto allows = [&](size_t wanted) { return base == 0 || base == wanted; };
  if (allows(16) && (strip(text, "0x") || strip(text, "0X"))) {
    base = 16;
  } else if (allows(8) && (strip(text, "0o") || strip(text, "0O"))) {
    base = 8;
  } else if (allows(2) && (strip(text, "0b") || strip(text, "0B"))) {
    base = 2;
  } else if (base == 0) {
    base = 10;
  }
  big value;
  bool after_digit = false;
  for (const char c : text) {
    const bool is_digit = digit_of(c) < base;
    const bool is_separator = after_digit && (c == '_' || c == '\'');
    if (!is_digit && !is_separator) return std::nullopt;
    if (is_digit) value = value * base + digit_of(c);
    after_digit = is_digit;
  }
  if (!after_digit) return std::nullopt;
  return negative ? -value : value;
}

template <class T>
void check_text(std::string_view text, size_t base) {
  const int radix = base == 0 ? 10 : static_cast<int>(base);
  const std::optional<big> got = unless<std::logic_error>(
      [&] { return base == 0 ? cw::from_string<T>(text) : cw::from_string<T>(text, radix); });
  require(got == if_it_fits<T>(pasted_value(text, base)), "from_string");

  const size_t sign = T::is_signed && text.starts_with('-') ? 1 : 0;
  size_t end = sign;
  big value;
  for (; end < text.size() && digit_of(text[end]) < static_cast<size_t>(radix); ++end) {
    value = value * radix + digit_of(text[end]);
  }
  if (sign != 0) value = -value;
  const bool valid = end != sign && fits(value, shape_of<T>());
  T x = 1;
  const auto [stop, error] = from_chars(text.data(), text.data() + text.size(), x, radix);
  require(stop == text.data() + (end == sign ? 0 : end), "the end of from_chars");
  require((error == std::errc{}) == valid && to_big(x) == (valid ? value : 1), "from_chars");
  require(to_string(x, radix) == in_base(to_big(x), static_cast<unsigned>(radix)), "to_string");

  std::istringstream in{std::string(text)};
  in >> x;
  if (valid && radix == 10) require(!in.fail() && to_big(x) == value, "stream input");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  if (size == 0) return 0;
  const size_t base = data[0] >= 2 && data[0] <= 36 ? data[0] : 0;
  const std::string_view text(reinterpret_cast<const char*>(data) + 1, size - 1);
  check_text<cw::uint<65>>(text, base);
  check_text<cw::i256>(text, base);
  check_text<cw::dyn_uint>(text, base);
  check_text<cw::dyn_int>(text, base);
  return 0;
}

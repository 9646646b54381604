// The standard format specification for integers, shared by std::format and {fmt}:
//
//   [[fill]align][sign][#][0][width][L][b|B|c|d|o|x|X]
#pragma once

#include <cstddef>
#include <limits>
#include <ostream>  // for numpunct, as in stream_out.hpp
#include <string>

#include "checked_cast.hpp"
#include "stream_out.hpp"
#include "text.hpp"

namespace crosswise::detail {

template <class Char>
struct format_spec {
  Char fill[4] = {' '};  // one code point
  std::size_t fill_size = 1;
  char align = 0;
  char sign = 0;
  char type = 'd';
  bool prefixed = false;
  bool zero_padded = false;
  bool localised = false;
  bool width_is_argument = false;  // and then `width` is the argument's number
  std::size_t width = 0;
  std::basic_string_view<Char> width_name;  // of the argument, where a library has names
};

}  // namespace crosswise::detail

namespace crosswise::detail::inline CROSSWISE_TARGET {

inline constexpr auto widest_field = static_cast<size_t>((std::numeric_limits<int>::max)());

// The code units in the code point that begins with c.
template <class Char>
constexpr size_t code_point_size(Char c) noexcept {
  const auto unit = static_cast<std::make_unsigned_t<Char>>(c);
  if constexpr (sizeof(Char) == 1)
    return unit >= 0xf0 ? 4 : unit >= 0xe0 ? 3 : unit >= 0xc0 ? 2 : 1;
  if constexpr (sizeof(Char) == 2) return unit >> 10 == 0xd800 >> 10 ? 2 : 1;
  return 1;
}

// `Library` has the type `error`, and `index` for the number of an argument.
template <class Library, class Char, class Context>
class spec_parser {
 public:
  constexpr explicit spec_parser(Context& context) : context_(context), next_(context.begin()) {}

  constexpr auto parse(format_spec<Char>& spec) {
    parse_alignment(spec);
    spec.sign = take("+- ");
    spec.prefixed = take("#") != 0;
    spec.zero_padded = take("0") != 0;
    parse_width(spec);
    spec.localised = take("L") != 0;
    if (const char type = take("bBcdoxX")) spec.type = type;
    if (left() != 0 && *next_ != '}')
      refuse("crosswise: not a format specification for an integer");
    if (spec.type == 'c' && (spec.sign != 0 || spec.prefixed || spec.zero_padded)) {
      refuse("crosswise: a character takes no sign, # or 0");
    }
    return next_;
  }

 private:
  static constexpr void refuse(const char* message) { fail<typename Library::error>(message); }

  [[nodiscard]] constexpr size_t left() const {
    return static_cast<size_t>(context_.end() - next_);
  }

  // The one of `choices` that stands `ahead` code units on, or 0.
  [[nodiscard]] constexpr char peek(std::string_view choices, size_t ahead = 0) const {
    for (const char choice : choices) {
      if (ahead < left() && next_[static_cast<std::ptrdiff_t>(ahead)] == static_cast<Char>(choice))
        return choice;
    }
    return 0;
  }

  constexpr char take(std::string_view choices) {
    const char found = peek(choices);
    if (found != 0) ++next_;
    return found;
  }

  constexpr size_t take_number() {
    size_t value = 0;
    while (const char digit = take("0123456789")) {
      if (value > (widest_field - digit_value(digit)) / 10)
        refuse("crosswise: the width is too large");
      value = 10 * value + digit_value(digit);
    }
    return value;
  }

  constexpr void parse_alignment(format_spec<Char>& spec) {
    if (left() != 0 && peek("{}") == 0 && peek("<>^", code_point_size(*next_)) != 0) {
      spec.fill_size = code_point_size(*next_);
      for (size_t i = 0; i < spec.fill_size; ++i) spec.fill[i] = *next_++;
    }
    spec.align = take("<>^");
  }

  constexpr void parse_width(format_spec<Char>& spec) {
    if (peek("123456789") != 0) spec.width = take_number();
    if (spec.width != 0 || take("{") == 0) return;
    spec.width_is_argument = true;
    if (peek("}") != 0) {
      spec.width = static_cast<size_t>(context_.next_arg_id());
    } else if (peek("0123456789") != 0) {
      spec.width = take_number();
      context_.check_arg_id(static_cast<typename Library::index>(spec.width));
    } else if (Library::has_names) {
      const auto name = next_;
      while (left() != 0 && peek("}") == 0) ++next_;
      spec.width_name = {name, next_};
    }
    if (take("}") == 0) refuse("crosswise: a nested width must be one argument");
  }

  Context& context_;
  decltype(std::declval<Context&>().begin()) next_;
};

// Visits the argument that gives the width.
template <class Library>
struct width_reader {
  template <class Argument>
  size_t operator()(const Argument& value) const {
    if constexpr (builtin_integer<Argument> && sizeof(Argument) > 1 &&
                  !std::is_same_v<Argument, wchar_t>) {
      const auto width = checked_cast<size_t>(value);
      if (width && *width <= widest_field) return *width;
    }
    fail<typename Library::error>("crosswise: the width must be an integer from 0 to INT_MAX");
  }
};

template <class Char>
struct formatted_number {
  std::basic_string<Char> prefix;
  std::basic_string<Char> digits;
};

// `locale` is called only if the specification asks for it.
template <class Library, class Char, class T, class Locale>
formatted_number<Char> spell(const T& x, const format_spec<Char>& spec, Locale locale) {
  formatted_number<Char> number;
  if (spec.type == 'c') {
    const auto character = checked_cast<Char>(x);
    if (!character) fail<typename Library::error>("crosswise: the value is not a character");
    number.digits.push_back(*character);
    return number;
  }
  const char letter = upper_case(spec.type);
  const std::string text = to_string(x, letter == 'B'   ? 2
                                        : letter == 'O' ? 8
                                        : letter == 'X' ? 16
                                                        : 10);
  if (x.is_negative()) number.prefix.push_back('-');
  if (!x.is_negative() && spec.sign != 0 && spec.sign != '-')
    number.prefix.push_back(static_cast<Char>(spec.sign));
  if (spec.prefixed && letter != 'D' && (letter != 'O' || x)) number.prefix.push_back('0');
  if (spec.prefixed && letter != 'D' && letter != 'O')
    number.prefix.push_back(static_cast<Char>(spec.type));
  std::string grouping;
  Char separator{};
  if (spec.localised) {
    const std::locale chosen = locale();
    grouping = std::use_facet<std::numpunct<Char>>(chosen).grouping();
    separator = std::use_facet<std::numpunct<Char>>(chosen).thousands_sep();
  }
  for (size_t i = x.is_negative() ? 1 : 0; i < text.size(); ++i) {
    if (!number.digits.empty() && separates(grouping, text.size() - i))
      number.digits.push_back(separator);
    number.digits.push_back(static_cast<Char>(spec.type == 'X' ? upper_case(text[i]) : text[i]));
  }
  return number;
}

// `Library` also has width_argument(context, spec) and locale(context).
template <class Library, class Char, class T, class Context>
auto format_integer(const T& x, const format_spec<Char>& spec, Context& context) {
  const size_t width = spec.width_is_argument ? Library::width_argument(context, spec) : spec.width;
  const formatted_number<Char> number =
      spell<Library>(x, spec, [&] { return Library::locale(context); });
  const size_t padding = excess(width, number.prefix.size() + number.digits.size());
  const size_t zeros = spec.zero_padded && spec.align == 0 ? padding : 0;
  const bool left = spec.align == '<' || (spec.align == 0 && spec.type == 'c');
  const size_t before = left ? 0 : spec.align == '^' ? padding / 2 : padding - zeros;

  auto out = context.out();
  const auto put = [&](std::basic_string_view<Char> text, size_t times) {
    for (; times != 0; --times) {
      for (const Char c : text) *out++ = c;
    }
  };
  const Char zero = '0';
  put({spec.fill, spec.fill_size}, before);
  put(number.prefix, 1);
  put({&zero, 1}, zeros);
  put(number.digits, 1);
  put({spec.fill, spec.fill_size}, padding - zeros - before);
  return out;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::detail {

// The body of a formatter's specialisation.
template <class Library, class Char>
class integer_formatter {
 public:
  CROSSWISE_MEMBER constexpr integer_formatter() = default;

  template <class Context>
  CROSSWISE_MEMBER constexpr auto parse(Context& context) {
    return spec_parser<Library, Char, Context>(context).parse(spec_);
  }

  template <class T, class Context>
  CROSSWISE_MEMBER auto format(const T& x, Context& context) const {
    return format_integer<Library>(x, spec_, context);
  }

 private:
  format_spec<Char> spec_{};
};

}  // namespace crosswise::detail

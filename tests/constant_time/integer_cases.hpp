// The constant-time operations on fixed widths.
#pragma once

#include "subjects.hpp"

namespace constant_time {

template <class T>
void arithmetic_cases(std::string_view subject) {
  const T a = secret<T>();
  const T b = secret<T>();
  examine(subject, "+ -", [&] { keep(a + b, a - b, -a); });
  examine(subject, "*", [&] { keep(a * b); });
  examine(subject, "mul_wide", [&] { keep(mul_wide(a, b)); });
  examine(subject, "square_wide", [&] { keep(square_wide(a)); });
}

template <class T>
void integer_cases(std::string_view subject) {
  arithmetic_cases<T>(subject);
  const T a = secret<T>();
  const T b = secret<T>();
  const auto word = secret_bytes<std::int64_t>();
  std::size_t count = 67;
  asm("" : "+r"(count));  // Public, but unknown to the compiler.

  examine(subject, "built-in operands", [&] { keep(a + word, a * word, a < word, a == word); });
  examine(subject, "++ --", [&] {
    T x = a;
    keep(++x);
    keep(--x);
  });
  examine(subject, "overflowing", [&] {
    keep(overflowing_add(a, b), overflowing_sub(a, b), overflowing_mul(a, b));
    keep(overflowing_shl(a, count), overflowing_pow(a, 3));
  });
  examine(subject, "saturating", [&] {
    keep(saturating_add(a, b), saturating_sub(a, b), saturating_mul(a, b));
    keep(saturating_shl(a, count), saturating_pow(a, 3));
  });
  examine(subject, "bitwise", [&] { keep(a & b, a | b, a ^ b, ~a); });
  examine(subject, "comparisons", [&] { keep(a == b, a != b, a<b, a <= b, a> b, a >= b); });
  examine(subject, "<=>", [&] { keep(a <=> b); });
  examine(subject, "shifts", [&] { keep(a << count, a >> count, a << 3, a >> 129); });
  examine(subject, "conversions", [&] {
    keep(cw::uint<100>{a}, cw::sint<100>{a}, cw::uint<T::bits + 70>{a}, cw::sint<T::bits + 70>{a});
    keep(T{word}, static_cast<std::uint32_t>(a), static_cast<bool>(a));
  });

  // Whether the value fits is revealed. There is nothing to ask of whole unsigned bytes.
  const int fits = T::is_signed || T::bits % 8 != 0 ? 1 : 0;
  decltype(to_be_bytes(a)) big{};
  decltype(to_le_bytes(a)) little{};
  examine(subject, "to_be_bytes", [&] { big = to_be_bytes(a); }, fits);
  examine(subject, "to_le_bytes", [&] { little = to_le_bytes(a); }, fits);
  examine(subject, "from_be_bytes", [&] { keep(cw::from_be_bytes<T>(big)); }, fits);
  examine(subject, "from_le_bytes", [&] { keep(cw::from_le_bytes<T>(little)); }, fits);
}

}  // namespace constant_time

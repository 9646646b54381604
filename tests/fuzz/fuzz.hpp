// What the libFuzzer targets share.
#pragma once

#include <crosswise/crosswise.hpp>
#include <cstdio>
#include <cstdlib>
#include <optional>

#include "../support/oracle.hpp"

namespace testing {

namespace cw = crosswise;

inline void require(bool holds, const char* what) {
  if (holds) return;
  static_cast<void>(std::fprintf(stderr, "differs from the oracle: %s\n", what));
  std::abort();
}

template <class T>
shape shape_of() {
  if constexpr (cw::fixed_integer<T>) {
    return {form::fixed, T::bits, T::is_signed};
  } else {
    return {form::dynamic, 0, T::is_signed};
  }
}

template <class T>
big to_big(const T& x) {
  big stored = import_limbs(x.limbs().data(), x.limbs().size(), cw::limb_bits);
  if (!x.is_negative()) return stored;
  return cw::fixed_integer<T> ? stored - power_of_two(x.limbs().size() * cw::limb_bits) : -stored;
}

// What `read` returns, or nothing if it throws an Error.
template <class Error, class Read>
std::optional<big> unless(Read read) {
  try {
    return to_big(read());
  } catch (const Error&) {
    return std::nullopt;
  }
}

template <class T>
std::optional<big> if_it_fits(const std::optional<big>& value) {
  return value && fits(*value, shape_of<T>()) ? value : std::nullopt;
}

}  // namespace testing

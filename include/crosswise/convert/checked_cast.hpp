// A conversion that reports loss.
#pragma once

#include <optional>

#include "floating.hpp"

namespace crosswise::inline CROSSWISE_TARGET {

// x as a To if that has exactly the same value, and otherwise nothing. Either side may be one of
// the library's integers or a built-in integer, and one may be floating point. Variable-time.
template <class To, class From>
  requires(detail::any_integer<To> && (detail::any_integer<From> || detail::floating<From>)) ||
          (detail::floating<To> && detail::any_integer<From>)
[[nodiscard]] constexpr std::optional<To> checked_cast(const From& x) {
  if constexpr (detail::builtin_integer<To>) {
    constexpr std::size_t bits = std::is_same_v<To, bool> ? 1 : 8 * sizeof(To);
    const auto same = checked_cast<fixed_int<bits, static_cast<To>(-1) < To{1}>>(x);
    return same ? std::optional(static_cast<To>(*same)) : std::nullopt;
  } else if constexpr (detail::floating<To>) {
    using conversion = detail::floating_conversion<To>;
    if (!conversion::holds(detail::view(x))) return std::nullopt;
    return static_cast<To>(x);
  } else {
    To result;
    if constexpr (detail::floating<From>) {
      using conversion = detail::floating_conversion<From>;
      if (conversion::try_read(result, x) != conversion::verdict::exact) return std::nullopt;
    } else {
      const detail::view source(x);
      const detail::signed_span value = source;
      if (!detail::integer_traits<To>::assign(result, value.data, value.size, value.negative)) {
        return std::nullopt;
      }
    }
    return result;
  }
}

}  // namespace crosswise::inline CROSSWISE_TARGET

// The checked and saturating forms on dynamic types, whose only limit is a dyn_uint's zero.
#pragma once

#include <optional>

#include "operators.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The value that fill(store) makes, unless T is unsigned and the value negative.
template <class T, class Fill>
constexpr std::optional<T> unless_below_zero(Fill fill) {
  T result;
  fill(store_of(result));
  if (!T::is_signed && store_of(result).negative) return std::nullopt;
  return result;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

#define CROSSWISE_CHECKED_FORMS(name)                                                            \
  template <class A, class B>                                                                    \
  [[nodiscard]] constexpr std::optional<detail::dyn_common_t<A, B>> checked_##name(const A& a,   \
                                                                                   const B& b) { \
    return detail::unless_below_zero<detail::dyn_common_t<A, B>>(                                \
        [&](detail::dyn_store& out) { detail::long_##name<true>(out, a, b); });                  \
  }                                                                                              \
  template <class A, class B>                                                                    \
  [[nodiscard]] constexpr detail::dyn_common_t<A, B> saturating_##name(const A& a, const B& b) { \
    return checked_##name(a, b).value_or(0);                                                     \
  }

CROSSWISE_CHECKED_FORMS(add)
CROSSWISE_CHECKED_FORMS(sub)
CROSSWISE_CHECKED_FORMS(mul)

#undef CROSSWISE_CHECKED_FORMS

}  // namespace crosswise::inline CROSSWISE_TARGET

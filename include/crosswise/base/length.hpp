// Lengths that are known either at compile time or at run time, so that one kernel serves as
// straight-line code for short fixed widths and as a shared loop for everything else.
#ifndef CROSSWISE_BASE_LENGTH_HPP
#define CROSSWISE_BASE_LENGTH_HPP

#include <type_traits>
#include <utility>

#include "limb.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// A template parameter named Length is std::size_t or one of these.
template <size_t N>
struct fixed {
  static constexpr size_t value = N;
  CROSSWISE_INLINE constexpr operator size_t() const noexcept { return N; }
};

// The largest value that a length of this type can have.
template <class Length>
inline constexpr size_t at_most = ~size_t{0};
template <size_t N>
inline constexpr size_t at_most<fixed<N>> = N;

template <class Length>
inline constexpr bool is_fixed = !std::is_integral_v<Length>;

template <size_t X, size_t Y>
constexpr fixed<X + Y> operator+(fixed<X>, fixed<Y>) noexcept {
  return {};
}

template <size_t X, size_t Y>
constexpr fixed<X - Y> operator-(fixed<X>, fixed<Y>) noexcept {
  return {};
}

template <size_t X, size_t Y>
constexpr fixed<X % Y> operator%(fixed<X>, fixed<Y>) noexcept {
  return {};
}

constexpr size_t min_of(size_t x, size_t y) noexcept { return x < y ? x : y; }
template <size_t X, size_t Y>
constexpr fixed<min_of(X, Y)> min_of(fixed<X>, fixed<Y>) noexcept {
  return {};
}

constexpr size_t half_of(size_t x) noexcept { return x / 2; }
template <size_t X>
constexpr fixed<X / 2> half_of(fixed<X>) noexcept {
  return {};
}

constexpr size_t max_of(size_t x, size_t y) noexcept { return x < y ? y : x; }

// x - y, or zero if y is the greater.
constexpr size_t excess(size_t x, size_t y) noexcept { return x < y ? 0 : x - y; }
template <size_t X, size_t Y>
constexpr fixed<excess(X, Y)> excess(fixed<X>, fixed<Y>) noexcept {
  return {};
}

// n itself while straight-line code pays, and a run-time length past that.
template <size_t Limit, class Length>
CROSSWISE_INLINE constexpr auto fixed_up_to(Length n) noexcept {
  if constexpr (at_most<Length> <= Limit) {
    return n;
  } else {
    return size_t{n};
  }
}

// n, which is the Length's own value if that is fixed.
template <class Length>
CROSSWISE_INLINE constexpr Length as_length([[maybe_unused]] size_t n) noexcept {
  if constexpr (is_fixed<Length>) {
    return {};
  } else {
    return n;
  }
}

template <class Body, size_t... Index>
CROSSWISE_INLINE constexpr void for_each_of(std::index_sequence<Index...>, Body& body) {
  (body(fixed<Index>{}), ...);
}

// Calls body(0) to body(n - 1). A fixed n unrolls, and then each index is fixed too.
template <class Length, class Body>
CROSSWISE_INLINE constexpr void for_each_index(Length n, Body body) {
  if constexpr (is_fixed<Length>) {
    for_each_of(std::make_index_sequence<Length::value>{}, body);
  } else {
    for (size_t i = 0; i < n; ++i) body(i);
  }
}

// Calls body(fixed<n>{}) for a run-time n in [First, Last]. The cases stand side by side, since a
// compiler would optimise each one again at every level of a recursion.
template <size_t First, size_t Last, class Body>
CROSSWISE_INLINE constexpr decltype(auto) with_fixed([[maybe_unused]] size_t n, Body body) {
#define CROSSWISE_CASE(k)           \
  if constexpr (First + (k) < Last) \
    if (n == First + (k)) return body(fixed<First + (k)>{})
  // clang-format off
  CROSSWISE_CASE(0); CROSSWISE_CASE(1); CROSSWISE_CASE(2); CROSSWISE_CASE(3);
  CROSSWISE_CASE(4); CROSSWISE_CASE(5); CROSSWISE_CASE(6); CROSSWISE_CASE(7);
  // clang-format on
#undef CROSSWISE_CASE
  if constexpr (First + 8 < Last) {
    return with_fixed<First + 8, Last>(n, body);
  } else {
    return body(fixed<Last>{});
  }
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

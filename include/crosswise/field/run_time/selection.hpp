// Secret choices between values that hold residues. Mixing the bytes of a constant and of a bound
// residue would make it a secret which one it is, and the next operator branches on that. So these
// go part by part, as far as their types show their parts.
#pragma once

#include <array>
#include <tuple>

#include "../common/ring.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

template <class T>
concept run_time_element = ring_element<T> && has_run_time_modulus<T>;

template <class T>
inline constexpr bool holds_residues = run_time_element<T>;
template <class T, size_t N>
inline constexpr bool holds_residues<std::array<T, N>> = holds_residues<T>;
template <template <class...> class Shape, class T, class... More>
inline constexpr bool holds_residues<Shape<T, More...>> = holds_residues<T>;

template <run_time_element T>
struct selection<T> {
  static constexpr void assign_if(choice condition, T& r, const T& a) {
    r = select(condition, a, r);
  }
};

template <class T, size_t N>
  requires holds_residues<T>
struct selection<std::array<T, N>> {
  static constexpr void assign_if(choice condition, std::array<T, N>& r,
                                  const std::array<T, N>& a) {
    for (size_t i = 0; i < N; ++i) selection<T>::assign_if(condition, r[i], a[i]);
  }
};

struct any_member {
  template <class T>
  operator T() const;
};

CROSSWISE_PRAGMA(GCC diagnostic push)
CROSSWISE_PRAGMA(GCC diagnostic ignored "-Wmissing-braces")
CROSSWISE_PRAGMA(GCC diagnostic ignored "-Wmissing-field-initializers")

template <class Whole, class Part, size_t... I>
constexpr bool takes_parts(std::index_sequence<I...>) noexcept {
  return requires { Whole{(void(I), std::declval<Part>())...}; };
}

CROSSWISE_PRAGMA(GCC diagnostic pop)

// The members of an aggregate that has from two to five.
template <class Whole>
constexpr auto members_of(Whole& x) noexcept {
  using plain = std::remove_const_t<Whole>;
  static_assert(
      std::is_aggregate_v<plain> && !takes_parts<plain, any_member>(std::make_index_sequence<6>{}),
      "crosswise: this type hides its residues: select them one by one, or make it an aggregate");
  if constexpr (takes_parts<plain, any_member>(std::make_index_sequence<5>{})) {
    auto& [a, b, c, d, e] = x;
    return std::tie(a, b, c, d, e);
  } else if constexpr (takes_parts<plain, any_member>(std::make_index_sequence<4>{})) {
    auto& [a, b, c, d] = x;
    return std::tie(a, b, c, d);
  } else if constexpr (takes_parts<plain, any_member>(std::make_index_sequence<3>{})) {
    auto& [a, b, c] = x;
    return std::tie(a, b, c);
  } else {
    auto& [a, b] = x;
    return std::tie(a, b);
  }
}

template <template <class...> class Shape, class T, class... More>
  requires(holds_residues<T> && !ring_element<Shape<T, More...>>)
struct selection<Shape<T, More...>> {
  using whole = Shape<T, More...>;
  using parts = std::array<T, max_of(sizeof(whole) / sizeof(T), 1)>;  // NOLINT(*-sizeof-*)

  static constexpr void assign_if(choice condition, whole& r, const whole& a) {
    // One that is made from as many Ts as it has room for holds nothing else.
    if constexpr (sizeof(whole) == sizeof(parts) &&
                  takes_parts<whole, T>(std::make_index_sequence<std::tuple_size_v<parts>>{})) {
      auto kept = __builtin_bit_cast(parts, r);
      selection<parts>::assign_if(condition, kept, __builtin_bit_cast(parts, a));
      r = __builtin_bit_cast(whole, kept);
    } else {
      const auto kept = members_of(r);
      const auto given = members_of(a);
      for_each_index(fixed<std::tuple_size_v<decltype(kept)>>{}, [&]<size_t I>(fixed<I>) {
        using member = std::remove_reference_t<std::tuple_element_t<I, decltype(kept)>>;
        selection<member>::assign_if(condition, std::get<I>(kept), std::get<I>(given));
      });
    }
  }
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

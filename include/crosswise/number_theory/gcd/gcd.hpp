// Greatest common divisors and least common multiples. Variable-time.
#pragma once

#include "../../integer/common/concepts.hpp"
#include "euclid.hpp"

namespace crosswise {

// gcd = a * x + b * y. The cofactors are signed, and have at least the two bits that 1 needs.
template <class T>
struct extended_gcd_result {
  using cofactor =
      std::conditional_t<std::is_same_v<make_unsigned_t<T>, uint<1>>, sint<2>, make_signed_t<T>>;

  T gcd;
  cofactor x;
  cofactor y;
};

}  // namespace crosswise

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Makes the cofactor that of a itself, and the smallest, and returns that of b. It takes two more
// numbers.
template <class Int>
constexpr Int other_cofactor(gcd_and_cofactor<Int>& found, signed_span a, signed_span b,
                             workspace<Int>& space) {
  Int& x = found.cofactor;
  Int y = space.number({}, 2);
  if (b.size != 0) {
    // Cofactors repeat with a period of |b| / gcd; the one nearest zero makes both of them
    // smallest.
    dyn_div<true>(store_of(y), b.absolute(), view(found.gcd));
    set_residue(x, view(x), view(y));
    y -= x;
    if (y < x) change_sign(x = y);
    dyn_mul<true>(store_of(y), a.absolute().negated(), view(x));
    dyn_div<true>(store_of(y), view(y += found.gcd), b);
  }
  if (a.negative) change_sign(x);
  return y;
}

template <class T>
concept derived_integer = big_integer<T> && !std::is_same_v<T, common_t<T, T>>;

template <class T>
CROSSWISE_NOINLINE constexpr T long_gcd_as(signed_span a, signed_span b) {
  workspace_for<T, 2> space;
  return result_as<T>(gcd_of(a, b, space));
}

template <class T>
CROSSWISE_INLINE constexpr T pair_as(std::array<limb, 2> value) {
  if constexpr (dyn_operand<T>) {
    T result;
    set_short<false>(store_of(result), {value[0], value[1]}, false);
    return result;
  } else {
    return exactly<T>({value.data(), 2, false});
  }
}

template <class T>
constexpr T gcd_as(signed_span a, signed_span b) {
  if (a.size - 1 < 2 && b.size == a.size) return pair_as<T>(short_gcd(a, b));
  if (a.size == 1) std::swap(a, b);
  if (b.size != 1) return long_gcd_as<T>(a, b);
  const limb rest = magnitude_modulo(a, b.data[0]);
  return pair_as<T>(rest == 0 ? std::array<limb, 2>{b.data[0]} : short_gcd({&rest, 1, false}, b));
}

template <class T>
constexpr T lcm_as(signed_span a, signed_span b) {
  if (a.size == 0) return 0;
  workspace_for<T, 2> space;
  auto multiple = gcd_of(a, b, space);
  dyn_div<true>(store_of(multiple), a.absolute(), view(multiple));
  dyn_mul<true>(store_of(multiple), view(multiple), b.absolute());
  return result_as<T>(multiple);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// gcd(a, b) and lcm(a, b) are never negative, and gcd(0, 0) is 0. Each throws std::overflow_error
// if its result does not fit.
//
// std::gcd and std::lcm take any two types. So beside the general form stand those that name a
// family, which win over the standard's as the more specialised.
#define CROSSWISE_LIST(...) __VA_ARGS__
#define CROSSWISE_FORM(name, parameters, A, B)                                       \
  template <CROSSWISE_LIST parameters>                                               \
  [[nodiscard]] constexpr detail::common_t<CROSSWISE_LIST A, CROSSWISE_LIST B> name( \
      const CROSSWISE_LIST A& a, const CROSSWISE_LIST B& b) {                        \
    return detail::name##_as<detail::common_t<CROSSWISE_LIST A, CROSSWISE_LIST B>>(  \
        detail::view(a), detail::view(b));                                           \
  }
// clang-format off
#define CROSSWISE_FORMS(name)                                                              \
  CROSSWISE_FORM(name, (class A, class B), (A), (B))                                       \
  CROSSWISE_FORM(name, (std::size_t N, bool S, class B), (fixed_int<N, S>), (B))           \
  CROSSWISE_FORM(name, (class A, std::size_t N, bool S), (A), (fixed_int<N, S>))           \
  CROSSWISE_FORM(name, (std::size_t N, std::size_t M, bool S), (fixed_int<N, S>), (fixed_int<M, S>)) \
  CROSSWISE_FORM(name, (bool S, class B), (dynamic_int<S>), (B))                           \
  CROSSWISE_FORM(name, (class A, bool S), (A), (dynamic_int<S>))                           \
  CROSSWISE_FORM(name, (bool S, bool T), (dynamic_int<S>), (dynamic_int<T>))
// clang-format on

CROSSWISE_FORMS(gcd)
CROSSWISE_FORMS(lcm)

// The same for two operands of one derived class.
template <detail::derived_integer T>
[[nodiscard]] constexpr detail::common_t<T, T> gcd(const T& a, const T& b) {
  return detail::gcd_as<detail::common_t<T, T>>(detail::view(a), detail::view(b));
}

template <detail::derived_integer T>
[[nodiscard]] constexpr detail::common_t<T, T> lcm(const T& a, const T& b) {
  return detail::lcm_as<detail::common_t<T, T>>(detail::view(a), detail::view(b));
}

#undef CROSSWISE_FORMS
#undef CROSSWISE_FORM
#undef CROSSWISE_LIST

// The cofactors are the smallest: |x| <= |b| / (2 gcd) and |y| <= |a| / (2 gcd), or else they
// are 1.
template <class A, class B>
[[nodiscard]] constexpr extended_gcd_result<detail::common_t<A, B>> extended_gcd(const A& a,
                                                                                 const B& b) {
  using T = detail::common_t<A, B>;
  using cofactor = typename extended_gcd_result<T>::cofactor;
  detail::workspace_for<T, detail::cofactor_numbers + 1> space;
  const detail::view first(a);
  const detail::view second(b);
  auto found = detail::gcd_with_cofactor(first, second, space);
  auto y = detail::other_cofactor(found, first, second, space);
  return {detail::result_as<T>(found.gcd), detail::result_as<cofactor>(found.cofactor),
          detail::result_as<cofactor>(y)};
}

}  // namespace crosswise::inline CROSSWISE_TARGET

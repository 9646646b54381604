// What prime fields, their extensions, batches and residues share. Each type defines + - * and
// unary - on itself, square, inverse, is_zero and select; the rest follows here. Constant-time.
#pragma once

#include <concepts>
#include <new>
#include <type_traits>

#include "../../algorithm/modular/montgomery_ring.hpp"
#include "../../integer/common/traits.hpp"
#include "../../integer/secret/select.hpp"

namespace crosswise::detail {

// One of the library's modular types. `condition` is what its comparisons give.
template <class T>
concept ring_element = std::is_same_v<typename T::is_ring_element, T>;

}  // namespace crosswise::detail

namespace crosswise::detail::inline CROSSWISE_TARGET {

// A residue, or an extension of one. Its operators can throw.
template <class T>
concept has_run_time_modulus = !requires { T::modulus.bits; };

// An integer in the ring of `like`, which a run-time modulus needs to see.
template <ring_element T, builtin_integer K>
CROSSWISE_INLINE constexpr T constant_like([[maybe_unused]] const T& like, K k) {
  if constexpr (!has_run_time_modulus<T>) {
    return T(k);
  } else if constexpr (requires { like.imag; }) {
    return {constant_like(like.real, k), constant_like(like.real, 0)};
  } else {
    return like.storage.is_constant() ? T(k) : like.modulus().residue(k);
  }
}

// A default residue is no zero.
template <class T>
CROSSWISE_MEMBER constexpr T zero_of() {
  if constexpr (has_run_time_modulus<T>) return T(0);
  return T{};
}

// What one sum, product or selection of a T puts on the stack, below this many more values.
template <class T>
constexpr callee_stack operation_stack(size_t values) noexcept {
  if constexpr (!has_run_time_modulus<T>) {
    // A tower's product holds wide values at each of its levels.
    constexpr size_t held = requires { T::is_tower; } ? 20 : 8;
    return {(values + held) * sizeof(T) + digit_stack(limbs_for(T::modulus.bits))};
  } else {
    constexpr size_t n = sizeof(T) / sizeof(limb);
    return {(values + 3) * sizeof(T) + digit_stack(n), ring_scratch(n) * sizeof(limb)};
  }
}

// Returns body(), which computes on values of type T, and leaves none of them on the stack. Its
// callees may hold `Values` of them, beside those of one operation.
template <class T, size_t Values = 0, class Body>
CROSSWISE_INLINE constexpr auto wiping(const Body& body) {
  constexpr callee_stack below = operation_stack<T>(Values);
  return with_wiped_frames(below, body);
}

// The inverse of a T, for a routine that wipes the stack afterwards. Types whose own wiping would
// show in that routine's time specialise it.
template <class T>
struct unwiped {
  static constexpr T inverse_of(const T& a) { return inverse(a); }
};

// a + b k, for a public k of any type that multiplies a T.
template <class S, class T, class K>
CROSSWISE_INLINE constexpr auto add_multiple(const S& a, const T& b, const K& k) {
  return a + b * k;
}

template <class Sum, class Difference = Sum>
struct butterfly_result {
  Sum sum;
  Difference difference;
};

// a + b and a - b, which some types find in one pass.
template <class A, class B>
CROSSWISE_INLINE constexpr auto sum_and_difference(const A& a, const B& b) {
  return butterfly_result<decltype(a + b), decltype(a - b)>{a + b, a - b};
}

// x = make(), for a `make` that does not read x. No compiler builds that result in place by itself.
template <class T, class Make>
CROSSWISE_INLINE constexpr void overwrite(T& x, Make make) {
  static_assert(std::is_trivially_destructible_v<T>);
  if (std::is_constant_evaluated()) {
    x = make();
  } else {
    ::new (static_cast<void*>(&x)) T(make());
  }
}

// r = a b, for an r that is neither.
template <class T, class A, class B>
CROSSWISE_INLINE constexpr void set_product(T& r, const A& a, const B& b) {
  overwrite(r, [&]() CROSSWISE_LAMBDA { return a * b; });
}

template <class T, class Condition>
concept selects = ring_element<T> && (std::is_base_of_v<choice, Condition> ||
                                      std::is_same_v<Condition, typename T::condition>);

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// A built-in operand stands for its value in the ring.
#define CROSSWISE_RING_OPERATOR(symbol)                                                \
  template <detail::ring_element T, detail::builtin_integer K>                         \
  [[nodiscard]] CROSSWISE_INLINE constexpr T operator symbol(const T& a, const K& k) { \
    return a symbol detail::constant_like(a, k);                                       \
  }                                                                                    \
  template <detail::builtin_integer K, detail::ring_element T>                         \
  [[nodiscard]] CROSSWISE_INLINE constexpr T operator symbol(const K& k, const T& a) { \
    return detail::constant_like(a, k) symbol a;                                       \
  }

CROSSWISE_RING_OPERATOR(+)
CROSSWISE_RING_OPERATOR(-)
CROSSWISE_RING_OPERATOR(/)

#undef CROSSWISE_RING_OPERATOR

// Types with a faster way overload this. They may branch on k, which so counts as public.
template <detail::ring_element T, detail::builtin_integer K>
[[nodiscard]] CROSSWISE_INLINE constexpr T operator*(const T& a, const K& k) {
  return a * detail::constant_like(a, k);
}

template <detail::builtin_integer K, detail::ring_element T>
[[nodiscard]] CROSSWISE_INLINE constexpr T operator*(const K& k, const T& a) {
  return a * k;
}

// As inverse(0) is 0, so is a / 0: an exception would reveal the divisor.
template <detail::ring_element T>
[[nodiscard]] constexpr T operator/(const T& a, const T& b) {
  return detail::wiping<T>([&]()
                               CROSSWISE_LAMBDA { return a * detail::unwiped<T>::inverse_of(b); });
}

#define CROSSWISE_RING_ASSIGNMENT(symbol)                                  \
  template <detail::ring_element T, class Other>                           \
  CROSSWISE_INLINE constexpr auto operator symbol##=(T& a, const Other& b) \
      ->decltype(a = a symbol b) {                                         \
    return a = a symbol b;                                                 \
  }

CROSSWISE_RING_ASSIGNMENT(+)
CROSSWISE_RING_ASSIGNMENT(-)
CROSSWISE_RING_ASSIGNMENT(*)
CROSSWISE_RING_ASSIGNMENT(/)

#undef CROSSWISE_RING_ASSIGNMENT

template <detail::ring_element T>
[[nodiscard]] constexpr T operator+(const T& a) noexcept {
  return a;
}

template <detail::ring_element T>
[[nodiscard]] constexpr typename T::condition ct_equal(const T& a,
                                                       const std::type_identity_t<T>& b) {
  return is_zero(a - b);
}

// Reveals the answer, and nothing more. Batches are equal if all their lanes are.
template <detail::ring_element T, class Other>
  requires std::is_same_v<T, Other> || detail::builtin_integer<Other>
[[nodiscard]] constexpr bool operator==(const T& a, const Other& b) {
  if constexpr (std::is_same_v<typename T::condition, choice>) {
    return static_cast<bool>(is_zero(a - b));
  } else {
    return static_cast<bool>(all(is_zero(a - b)));
  }
}

template <class Condition, class T>
  requires detail::selects<T, Condition>
CROSSWISE_INLINE constexpr void swap_if(const Condition& condition, T& a, T& b) {
  const T first = select(condition, b, a);
  b = select(condition, a, b);
  a = first;
}

}  // namespace crosswise::inline CROSSWISE_TARGET

namespace crosswise {

// What curve formulas can run on: a prime field, an extension, a batch, or residues modulo a prime.
template <class F>
concept field = detail::ring_element<F> && std::regular<F> && std::convertible_to<int, F> &&
                requires(const F a, const typename F::condition c) {
                  { a + a - a * -a / a } -> std::same_as<F>;
                  { square(a) } -> std::same_as<F>;
                  { halve(a) } -> std::same_as<F>;
                  { inverse(a) } -> std::same_as<F>;
                  { select(c, a, a) } -> std::same_as<F>;
                  { is_zero(a) } -> std::same_as<typename F::condition>;
                };

}  // namespace crosswise

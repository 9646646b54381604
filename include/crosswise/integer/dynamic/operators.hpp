// The operators of dyn_uint and dyn_int. Built-in operands count at their true value. A temporary
// operand gives its storage to the result, and the compound and (out, a, b) forms keep their own.
#pragma once

#include <compare>
#include <type_traits>
#include <utility>

#include "long.hpp"
#include "short.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Whether an argument of a forwarding reference's deduced type is a temporary to reuse.
template <class T>
concept spare = dyn_operand<T> && !std::is_reference_v<T> && !std::is_const_v<T>;

// Whether a T and a dynamic_int<Signed> compute in the latter.
template <class T, bool Signed>
concept operand_of = std::is_same_v<dyn_common_t<dynamic_int<Signed>, T>, dynamic_int<Signed>>;

// Calls use(store) with an operand as a store.
template <class T, class Use>
CROSSWISE_INLINE constexpr void with_store(const T& x, Use use) {
  if constexpr (dyn_operand<T>) {
    use(dyn_access::store(x));
  } else {
    dyn_store value;
    set_builtin<true>(value, x);
    use(value);
  }
}

template <class T>
concept one_limb_builtin = builtin_integer<T> && length_of<builtin_as_fixed<T>> == 1;

// Calls Path(out, a, b, more...) of long.hpp. Only a built-in operand takes a call of its own.
template <auto Path, class A, class B, class... More>
CROSSWISE_NOINLINE constexpr void run_on_builtin(dyn_store& out, A a, B b, More... more) {
  with_store(a, [&](const dyn_store& x) CROSSWISE_LAMBDA {
    with_store(b, [&](const dyn_store& y) CROSSWISE_LAMBDA { Path(out, x, y, more...); });
  });
}

template <auto Path, class A, class B, class... More>
CROSSWISE_INLINE constexpr void run_long(dyn_store& out, const A& a, const B& b, More... more) {
  if constexpr (dyn_operand<A> && dyn_operand<B>) {
    Path(out, dyn_access::store(a), dyn_access::store(b), more...);
  } else {
    run_on_builtin<Path, passed_t<A>, passed_t<B>>(out, a, b, more...);
  }
}

template <bool Signed, class A, class B>
CROSSWISE_INLINE constexpr void long_mul(dyn_store& out, const A& a, const B& b) {
  if constexpr (dyn_operand<A> && one_limb_builtin<B>) {
    long_multiple(out, dyn_access::store(a), Signed, low_magnitude(b).low, is_below_zero(b));
  } else if constexpr (one_limb_builtin<A> && dyn_operand<B>) {
    long_mul<Signed>(out, b, a);
  } else {
    run_long<long_product<>>(out, a, b, Signed);
  }
}

#define CROSSWISE_LONG_PATH(name, path, ...)                                            \
  template <bool Signed, class A, class B>                                              \
  CROSSWISE_INLINE constexpr void long_##name(dyn_store& out, const A& a, const B& b) { \
    run_long<path>(out, a, b, __VA_ARGS__);                                             \
  }
CROSSWISE_LONG_PATH(add, long_sum_of<false>, Signed)
CROSSWISE_LONG_PATH(sub, long_sum_of<true>, Signed)
CROSSWISE_LONG_PATH(add_mul, long_add_product<>, Signed)
CROSSWISE_LONG_PATH(div, long_division<>, Signed, wanted_part::quotient, &out)
CROSSWISE_LONG_PATH(rem, long_division<>, Signed, wanted_part::remainder, &out)
CROSSWISE_LONG_PATH(bit_and, long_bitwise<>, Signed, bit_op::both)
CROSSWISE_LONG_PATH(bit_or, long_bitwise<>, Signed, bit_op::either)
CROSSWISE_LONG_PATH(bit_xor, long_bitwise<>, Signed, bit_op::one)
#undef CROSSWISE_LONG_PATH

// The R that short(store) makes, or else general(store): that in the storage of a or b, if either
// is spare. A spare operand becomes zero.
template <class R, class A, class B, class Short, class General>
CROSSWISE_INLINE constexpr R dyn_result(std::remove_reference_t<A>& a,
                                        std::remove_reference_t<B>& b, Short try_short,
                                        General general) {
  R r;
  if constexpr (spare<A> || spare<B>) {
    dyn_store& reused = [&]() CROSSWISE_LAMBDA -> dyn_store& {
      if constexpr (spare<A>) {
        return store_of(a);
      } else {
        return store_of(b);
      }
    }();
    if (try_short(store_of(r))) [[likely]] {
      set_low(reused, {}, 0, false);
    } else {
      general(reused);
      move_store(store_of(r), reused);
    }
  } else if (!try_short(store_of(r))) [[unlikely]] {
    general(store_of(r));
  }
  return r;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

#define CROSSWISE_SHORT(name, Signed, out) detail::try_##name<Signed>(out, a, b)
#define CROSSWISE_LONG(name, Signed, out) detail::long_##name<Signed>(out, a, b)
#define CROSSWISE_INTO(name, Signed, out) \
  if (!CROSSWISE_SHORT(name, Signed, out)) CROSSWISE_LONG(name, Signed, out)

// Built-in operands go by value, since no forwarding reference binds to a bit-field.
#define CROSSWISE_DYN_BINARY(symbol, name, First, A_, Second, B_)                     \
  template <detail::First A, detail::Second B>                                        \
  [[nodiscard]]                                                                       \
  CROSSWISE_INLINE constexpr detail::dyn_common_t<A, B> operator symbol(A_ a, B_ b) { \
    using R = detail::dyn_common_t<A, B>;                                             \
    return detail::dyn_result<R, A, B>(                                               \
        a, b,                                                                         \
        [&](detail::dyn_store& out)                                                   \
            CROSSWISE_LAMBDA { return CROSSWISE_SHORT(name, R::is_signed, out); },    \
        [&](detail::dyn_store& out)                                                   \
            CROSSWISE_LAMBDA { CROSSWISE_LONG(name, R::is_signed, out); });           \
  }
#define CROSSWISE_DYN_OPERATOR(symbol, name)                                                 \
  CROSSWISE_DYN_BINARY(symbol, name, dyn_operand, A&&, dyn_operand, B&&)                     \
  CROSSWISE_DYN_BINARY(symbol, name, dyn_operand, A&&, builtin_integer, B)                   \
  CROSSWISE_DYN_BINARY(symbol, name, builtin_integer, A, dyn_operand, B&&)                   \
  template <bool Signed, detail::operand_of<Signed> B>                                       \
  CROSSWISE_INLINE constexpr dynamic_int<Signed>& operator symbol##=(dynamic_int<Signed>& a, \
                                                                     const B & b) {          \
    CROSSWISE_INTO(name, Signed, detail::store_of(a));                                       \
    return a;                                                                                \
  }

CROSSWISE_DYN_OPERATOR(+, add)
CROSSWISE_DYN_OPERATOR(-, sub)
CROSSWISE_DYN_OPERATOR(*, mul)
CROSSWISE_DYN_OPERATOR(/, div)
CROSSWISE_DYN_OPERATOR(%, rem)
CROSSWISE_DYN_OPERATOR(&, bit_and)
CROSSWISE_DYN_OPERATOR(|, bit_or)
CROSSWISE_DYN_OPERATOR(^, bit_xor)

// out = a + b, a - b and a * b. Here and in add_mul, out may be an operand.
#define CROSSWISE_DYN_FUNCTION(name)                                                       \
  template <bool Signed, detail::operand_of<Signed> A, detail::operand_of<Signed> B>       \
  CROSSWISE_INLINE constexpr void name(dynamic_int<Signed>& out, const A& a, const B& b) { \
    CROSSWISE_INTO(name, Signed, detail::store_of(out));                                   \
  }

CROSSWISE_DYN_FUNCTION(add)
CROSSWISE_DYN_FUNCTION(sub)
CROSSWISE_DYN_FUNCTION(mul)

// out += a * b.
template <bool Signed, detail::operand_of<Signed> A, detail::operand_of<Signed> B>
CROSSWISE_INLINE constexpr void add_mul(dynamic_int<Signed>& out, const A& a, const B& b) {
  if (!detail::try_add_mul<Signed, false>(out, a, b))
    CROSSWISE_LONG(add_mul, Signed, detail::store_of(out));
}

#undef CROSSWISE_DYN_FUNCTION
#undef CROSSWISE_DYN_OPERATOR
#undef CROSSWISE_DYN_BINARY
#undef CROSSWISE_INTO
#undef CROSSWISE_LONG
#undef CROSSWISE_SHORT

#define CROSSWISE_DYN_SHIFT(symbol, name)                                                      \
  template <detail::dyn_operand A, detail::any_integer Count>                                  \
  [[nodiscard]]                                                                                \
  CROSSWISE_INLINE constexpr detail::dyn_t<A> operator symbol(A && a, const Count & count) {   \
    const std::size_t by = detail::bit_count(count);                                           \
    return detail::dyn_result<detail::dyn_t<A>, A, const std::size_t&>(                        \
        a, by,                                                                                 \
        [&](detail::dyn_store& out)                                                            \
            CROSSWISE_LAMBDA { return detail::try_##name(out, detail::short_of(a), by); },     \
        [&](detail::dyn_store& out)                                                            \
            CROSSWISE_LAMBDA { detail::long_##name(out, detail::dyn_access::store(a), by); }); \
  }                                                                                            \
  template <bool Signed, detail::any_integer Count>                                            \
  CROSSWISE_INLINE constexpr dynamic_int<Signed>& operator symbol##=(dynamic_int<Signed>& a,   \
                                                                     const Count & count) {    \
    const std::size_t by = detail::bit_count(count);                                           \
    if (!detail::try_##name(detail::store_of(a), detail::short_of(a), by))                     \
      detail::long_##name(detail::store_of(a), detail::store_of(a), by);                       \
    return a;                                                                                  \
  }

CROSSWISE_DYN_SHIFT(<<, shift_left)
CROSSWISE_DYN_SHIFT(>>, shift_right)

#undef CROSSWISE_DYN_SHIFT

// mul, sharing out its large transforms. If the executor throws, out is as it was.
template <bool Signed, detail::operand_of<Signed> A, detail::operand_of<Signed> B,
          executor Executor>
void mul(dynamic_int<Signed>& out, const A& a, const B& b, Executor&& threads) {
  const detail::erased_executor erased(threads);
  const auto assign = [&](detail::signed_span product, detail::arena) {
    detail::assign_span<Signed>(detail::store_of(out), product);
  };
  detail::with_product(detail::view(a), detail::view(b), assign, &erased);
}

template <class A, class B>
[[nodiscard]] constexpr divmod_result<detail::dyn_common_t<A, B>> divmod(const A& a, const B& b) {
  using R = detail::dyn_common_t<A, B>;
  divmod_result<R> result;
  detail::run_long<detail::long_division<>>(detail::store_of(result.quotient), a, b, R::is_signed,
                                            detail::wanted_part::both,
                                            &detail::store_of(result.remainder));
  return result;
}

// The same, sharing out its large transforms.
template <class A, class B, executor Executor>
[[nodiscard]] divmod_result<detail::dyn_common_t<A, B>> divmod(const A& a, const B& b,
                                                               Executor&& threads) {
  const detail::erased_executor erased(threads);
  using R = detail::dyn_common_t<A, B>;
  divmod_result<R> result;
  detail::dyn_divide<R::is_signed>(detail::wanted_part::both, detail::store_of(result.quotient),
                                   detail::store_of(result.remainder), detail::view(a),
                                   detail::view(b), &erased);
  return result;
}

template <detail::dyn_operand A>
[[nodiscard]] constexpr detail::dyn_t<A> operator+(A&& a) {
  return std::forward<A>(a);
}

template <detail::dyn_operand A>
[[nodiscard]] constexpr detail::dyn_t<A> operator-(A&& a) {
  return 0 - std::forward<A>(a);
}

template <detail::dyn_operand A>
  requires detail::dyn_t<A>::is_signed
[[nodiscard]] constexpr detail::dyn_t<A> operator~(A&& a) {
  return -1 - std::forward<A>(a);
}

template <class A, class B>
  requires detail::dyn_pair<A, B>
[[nodiscard]] CROSSWISE_INLINE constexpr bool operator==(const A& a, const B& b) noexcept {
  return detail::are_equal(a, b);
}

template <class A, class B>
  requires detail::dyn_pair<A, B>
[[nodiscard]] CROSSWISE_INLINE constexpr std::strong_ordering operator<=>(const A& a,
                                                                          const B& b) noexcept {
  return detail::order_of(a, b);
}

template <bool Signed>
constexpr void swap(dynamic_int<Signed>& a, dynamic_int<Signed>& b) noexcept {
  if (!std::is_constant_evaluated())
    return detail::swap_stores(detail::store_of(a), detail::store_of(b));
  dynamic_int<Signed> first = std::move(a);
  a = std::move(b);
  b = std::move(first);
}

}  // namespace crosswise::inline CROSSWISE_TARGET

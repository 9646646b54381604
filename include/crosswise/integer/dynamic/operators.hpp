// The operators of dyn_uint and dyn_int. Built-in operands count at their true value. A temporary
// operand gives its storage to the result, and the compound and (out, a, b) forms keep their own.
#pragma once

#include <compare>
#include <type_traits>
#include <utility>

#include "bitwise.hpp"
#include "divide.hpp"
#include "short.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Whether an argument of a forwarding reference's deduced type is a temporary to reuse.
template <class T>
concept spare = dyn_operand<T> && !std::is_reference_v<T> && !std::is_const_v<T>;

// Whether a T and a dynamic_int<Signed> compute in the latter.
template <class T, bool Signed>
concept operand_of = std::is_same_v<dyn_common_t<dynamic_int<Signed>, T>, dynamic_int<Signed>>;

// The operators' other paths, which are not inlined. A and B are passed_t.
template <auto General, class A, class B>
CROSSWISE_NOINLINE constexpr void run_long(dyn_store& out, A a, B b) {
  General(out, view(a), view(b));
}

// The short path has taken any sum of two zeros.
template <bool Signed, bool Subtracts, class A, class B>
CROSSWISE_NOINLINE constexpr void sum_long(dyn_store& out, A a, B b) {
  if constexpr (dyn_operand<A> && dyn_operand<B>) {
    const dyn_store* x = &dyn_access::store(a);
    const dyn_store* y = &dyn_access::store(b);
    const bool negative = a.is_negative();
    if (negative == (b.is_negative() != Subtracts)) {
      if (x->size < y->size) std::swap(x, y);
      if (sum_similar<sum_op::add>(out, *x, *y, negative)) return;
    } else {
      // By the length, and then by the top limb. A tie is left to the general path.
      const bool are_even = x->size == y->size;
      const limb first = are_even ? x->data()[x->size - 1] : x->size;
      const limb second = are_even ? y->data()[y->size - 1] : y->size;
      const bool swaps = first < second;
      if (swaps) std::swap(x, y);
      if (first != second && (Signed || !swaps) &&
          sum_similar<sum_op::sub>(out, *x, *y, negative != swaps))
        return;
    }
  }
  run_long<Subtracts ? dyn_sub<Signed, dyn_store> : dyn_add<Signed, dyn_store>, A, B>(out, a, b);
}

template <bool Signed, class A, class B>
inline constexpr auto long_add = sum_long<Signed, false, A, B>;
template <bool Signed, class A, class B>
inline constexpr auto long_sub = sum_long<Signed, true, A, B>;

#define CROSSWISE_LONG_PATH(name, ...)     \
  template <bool Signed, class A, class B> \
  inline constexpr auto long_##name = run_long<__VA_ARGS__, A, B>;
CROSSWISE_LONG_PATH(mul, dyn_mul<Signed, dyn_store>)
CROSSWISE_LONG_PATH(add_mul, dyn_add_mul<Signed, dyn_store>)
CROSSWISE_LONG_PATH(div, dyn_div<Signed, dyn_store>)
CROSSWISE_LONG_PATH(rem, dyn_rem<Signed, dyn_store>)
CROSSWISE_LONG_PATH(bit_and, dyn_and<Signed>)
CROSSWISE_LONG_PATH(bit_or, dyn_or<Signed>)
CROSSWISE_LONG_PATH(bit_xor, dyn_xor<Signed>)
#undef CROSSWISE_LONG_PATH

template <auto General, class A>
CROSSWISE_NOINLINE constexpr void shift_long(dyn_store& out, A a, size_t count) {
  General(out, view(a), count);
}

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

template <class R>
constexpr divmod_result<R> dyn_divmod(signed_span a, signed_span b, const executor_ref* threads) {
  divmod_result<R> result;
  dyn_divide<R::is_signed>(wanted_part::both, store_of(result.quotient), store_of(result.remainder),
                           a, b, threads);
  return result;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

#define CROSSWISE_SHORT(name, Signed, out) detail::try_##name<Signed>(out, a, b)
#define CROSSWISE_LONG(name, Signed, out) \
  detail::long_##name<Signed, detail::passed_t<A>, detail::passed_t<B>>(out, a, b)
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
    using A = dynamic_int<Signed>;                                                           \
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

#define CROSSWISE_DYN_SHIFT(symbol, name)                                                        \
  template <detail::dyn_operand A, detail::any_integer Count>                                    \
  [[nodiscard]]                                                                                  \
  CROSSWISE_INLINE constexpr detail::dyn_t<A> operator symbol(A && a, const Count & count) {     \
    const std::size_t by = detail::bit_count(count);                                             \
    return detail::dyn_result<detail::dyn_t<A>, A, const std::size_t&>(                          \
        a, by,                                                                                   \
        [&](detail::dyn_store& out)                                                              \
            CROSSWISE_LAMBDA { return detail::try_##name(out, detail::short_of(a), by); },       \
        [&](detail::dyn_store& out) CROSSWISE_LAMBDA {                                           \
          detail::shift_long<detail::dyn_##name<detail::dyn_store>, detail::passed_t<A>>(out, a, \
                                                                                         by);    \
        });                                                                                      \
  }                                                                                              \
  template <bool Signed, detail::any_integer Count>                                              \
  CROSSWISE_INLINE constexpr dynamic_int<Signed>& operator symbol##=(dynamic_int<Signed>& a,     \
                                                                     const Count & count) {      \
    const std::size_t by = detail::bit_count(count);                                             \
    if (!detail::try_##name(detail::store_of(a), detail::short_of(a), by))                       \
      detail::shift_long<detail::dyn_##name<detail::dyn_store>, const dynamic_int<Signed>&>(     \
          detail::store_of(a), a, by);                                                           \
    return a;                                                                                    \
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
  return detail::dyn_divmod<detail::dyn_common_t<A, B>>(detail::view(a), detail::view(b), nullptr);
}

// The same, sharing out its large transforms.
template <class A, class B, executor Executor>
[[nodiscard]] divmod_result<detail::dyn_common_t<A, B>> divmod(const A& a, const B& b,
                                                               Executor&& threads) {
  const detail::erased_executor erased(threads);
  return detail::dyn_divmod<detail::dyn_common_t<A, B>>(detail::view(a), detail::view(b), &erased);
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
  dynamic_int<Signed> first = std::move(a);
  a = std::move(b);
  b = std::move(first);
}

}  // namespace crosswise::inline CROSSWISE_TARGET

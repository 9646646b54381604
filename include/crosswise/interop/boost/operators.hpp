// The functions through which Boost's operators and conversions reach the back end. Boost finds
// them by argument-dependent lookup, and each is more specialised than its generic fallback.
#pragma once

#include "backend.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

template <class T, class Int>
concept boost_operand = builtin_integer<T> || std::is_same_v<T, multiprecision::backend<Int>>;

template <class T>
CROSSWISE_INLINE constexpr const auto& value_of(const T& x) noexcept {
  if constexpr (builtin_integer<T>) {
    return x;  // NOLINT(*-const-ref-from-parameter): callers use it within one expression
  } else {
    return x.value();
  }
}

// An operand as Int's operators take it: a built-in one wraps into a fixed width.
template <class Int, class T>
CROSSWISE_INLINE constexpr decltype(auto) operand_in(const T& x) noexcept {
  if constexpr (builtin_integer<T> && fixed_operand<Int>) {
    return Int(x);
  } else {
    return value_of(x);
  }
}

template <class T>
CROSSWISE_INLINE constexpr void check_boost_divisor(const T& divisor) {
  if (!divisor) fail<std::overflow_error>("crosswise: division by zero");
}

enum class division_part { quotient, remainder };

template <division_part Part, class Int, class A, class B>
constexpr void boost_divide(Int& out, const A& a, const B& b) {
  constexpr bool quotient = Part == division_part::quotient;
  if constexpr (dyn_operand<Int>) {
    check_boost_divisor(value_of(b));
    quotient ? long_div<true>(store_of(out), value_of(a), value_of(b))
             : long_rem<true>(store_of(out), value_of(a), value_of(b));
  } else {
    // A negative built-in wraps in uint256_t's a / k, but counts at its magnitude in a % k.
    Int divisor = value_of(b);
    if (!quotient && is_below_zero(value_of(b))) negate_value(divisor);
    check_boost_divisor(divisor);
    const auto parts = divmod(operand_in<Int>(a), divisor);
    out = quotient ? parts.quotient : parts.remainder;
  }
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::multiprecision::inline CROSSWISE_TARGET {

// Each has the forms (out, a, b) and (out, b). Any operand may be `out`. A dyn_int's result goes
// into the storage that it has.
#define CROSSWISE_BOOST_OPERATOR(name, symbol, function)                                  \
  template <class Int, detail::boost_operand<Int> A, detail::boost_operand<Int> B>        \
  constexpr void name(backend<Int>& out, const A& a, const B& b) {                        \
    if constexpr (dynamic_integer<Int>) {                                                 \
      detail::dyn_store& store = detail::store_of(out.value());                           \
      if (!detail::try_##function<true>(store, detail::value_of(a), detail::value_of(b))) \
        detail::long_##function<true>(store, detail::value_of(a), detail::value_of(b));   \
    } else {                                                                              \
      out.value() = detail::operand_in<Int>(a) symbol detail::operand_in<Int>(b);         \
    }                                                                                     \
  }                                                                                       \
  template <class Int, detail::boost_operand<Int> B>                                      \
  constexpr void name(backend<Int>& out, const B& b) {                                    \
    name(out, out, b);                                                                    \
  }

CROSSWISE_BOOST_OPERATOR(eval_add, +, add)
CROSSWISE_BOOST_OPERATOR(eval_subtract, -, sub)
CROSSWISE_BOOST_OPERATOR(eval_multiply, *, mul)
CROSSWISE_BOOST_OPERATOR(eval_bitwise_and, &, bit_and)
CROSSWISE_BOOST_OPERATOR(eval_bitwise_or, |, bit_or)
CROSSWISE_BOOST_OPERATOR(eval_bitwise_xor, ^, bit_xor)

#undef CROSSWISE_BOOST_OPERATOR

#define CROSSWISE_BOOST_DIVISION(name, part)                                       \
  template <class Int, detail::boost_operand<Int> A, detail::boost_operand<Int> B> \
  constexpr void name(backend<Int>& out, const A& a, const B& b) {                 \
    detail::boost_divide<detail::division_part::part>(out.value(), a, b);          \
  }                                                                                \
  template <class Int, detail::boost_operand<Int> B>                               \
  constexpr void name(backend<Int>& out, const B& b) {                             \
    name(out, out, b);                                                             \
  }

CROSSWISE_BOOST_DIVISION(eval_divide, quotient)
CROSSWISE_BOOST_DIVISION(eval_modulus, remainder)

#undef CROSSWISE_BOOST_DIVISION

#define CROSSWISE_BOOST_SHIFT(name, symbol, function)                                       \
  template <class Int, detail::builtin_integer Count>                                       \
  constexpr void name(backend<Int>& out, const backend<Int>& a, Count count) {              \
    if constexpr (dynamic_integer<Int>) {                                                   \
      detail::function(detail::store_of(out.value()), detail::dyn_access::store(a.value()), \
                       detail::bit_count(count));                                           \
    } else {                                                                                \
      out.value() = a.value() symbol count;                                                 \
    }                                                                                       \
  }                                                                                         \
  template <class Int, detail::builtin_integer Count>                                       \
  constexpr void name(backend<Int>& out, Count count) {                                     \
    name(out, out, count);                                                                  \
  }

CROSSWISE_BOOST_SHIFT(eval_left_shift, <<, long_shift_left)
CROSSWISE_BOOST_SHIFT(eval_right_shift, >>, long_shift_right)

#undef CROSSWISE_BOOST_SHIFT

// out += a * b, with the product in scratch memory.
template <detail::boost_operand<dyn_int> A, detail::boost_operand<dyn_int> B>
constexpr void eval_multiply_add(backend<dyn_int>& out, const A& a, const B& b) {
  add_mul(out.value(), detail::value_of(a), detail::value_of(b));
}

template <detail::boost_operand<dyn_int> A, detail::boost_operand<dyn_int> B>
constexpr void eval_multiply_subtract(backend<dyn_int>& out, const A& a, const B& b) {
  detail::dyn_add_mul<true>(detail::store_of(out.value()),
                            detail::signed_span(detail::view(detail::value_of(a))).negated(),
                            detail::view(detail::value_of(b)));
}

template <class Int>
constexpr void eval_complement(backend<Int>& out, const backend<Int>& a) {
  eval_subtract(out, -1, a);
}

template <class Int>
constexpr bool eval_is_zero(const backend<Int>& a) noexcept {
  return !a.value();
}

template <class Int>
constexpr int eval_get_sign(const backend<Int>& a) noexcept {
  return a.value().is_negative() ? -1 : a.value() ? 1 : 0;
}

template <class Builtin, class Int>
  requires(detail::builtin_integer<Builtin> && !std::is_enum_v<Builtin>)
constexpr void eval_convert_to(Builtin* out, const backend<Int>& a) {
  *out = detail::boost_to_builtin<Builtin>(a.value());
}

template <detail::floating Float, class Int>
constexpr void eval_convert_to(Float* out, const backend<Int>& a) noexcept {
  *out = static_cast<Float>(a.value());
}

// To a cpp_int in linear time. The last step overflows as that type does: it wraps, or throws.
template <detail::cpp_int_backend To, class Int, class ToKind, class FromKind>
constexpr void generic_interconvert(To& out, const backend<Int>& a, const ToKind&,
                                    const FromKind&) {
  using unbounded = boost::multiprecision::cpp_int_backend<>;
  out = To(detail::to_cpp_int_backend<unbounded>(detail::view(a.value())));
}

template <class Int>
constexpr std::size_t hash_value(const backend<Int>& a) noexcept {
  return std::hash<Int>{}(a.value());
}

}  // namespace crosswise::multiprecision::inline CROSSWISE_TARGET

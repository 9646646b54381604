// Bitwise operators and shifts on fixed widths. They are constant-time; a shift count is public.
#pragma once

#include "../../kernel/common/shift.hpp"
#include "shift_count.hpp"

namespace crosswise::detail {
enum class bit_op { both, either, one };
}

namespace crosswise::detail::inline CROSSWISE_TARGET {

template <bit_op Op>
CROSSWISE_INLINE constexpr limb combine(limb x, limb y) noexcept {
  if constexpr (Op == bit_op::both) return x & y;
  if constexpr (Op == bit_op::either) return x | y;
  if constexpr (Op == bit_op::one) return x ^ y;
}

// Limb i of x, for any i. An index that has wrapped below zero reads as zero.
template <class T>
CROSSWISE_INLINE constexpr limb limb_at(const T& x, size_t i) noexcept {
  return i < length_of<T> ? x.storage[i] : i > never / 2 ? 0 : extension(x);
}

// Sets limb i of r to formula(i).
template <class T, class Formula>
CROSSWISE_INLINE constexpr void generate(T& r, Formula formula) noexcept {
  for_each_index(fixed_up_to<longest_register_sum>(length_of<T>),
                 [&](size_t i) CROSSWISE_LAMBDA { store_scalar(r.storage, i, formula(i)); });
}

template <bit_op Op, class R, class A, class B>
CROSSWISE_INLINE constexpr R fixed_bitwise(const A& a, const B& b) noexcept {
  auto r = uninitialized<R>();
  generate(r, [&](size_t i) CROSSWISE_LAMBDA { return combine<Op>(limb_at(a, i), limb_at(b, i)); });
  wrap(r);
  return r;
}

template <class T>
CROSSWISE_INLINE constexpr T shifted_left(const T& x, size_t count) noexcept {
  constexpr size_t n = length_of<T>;
  const size_t whole = count / limb_bits;
  const unsigned part = count % limb_bits;
  auto r = uninitialized<T>();
  if constexpr (n <= longest_register_sum) {
    generate(r, [&](size_t i) CROSSWISE_LAMBDA {
      return funnel_left(limb_at(x, i - whole), limb_at(x, i - whole - 1), part);
    });
  } else {
    fill_limbs(r.storage, min_of(whole, n), 0);
    if (whole < n) shift_left(r.storage + whole, x.storage, n - whole, part);
  }
  wrap(r);
  return r;
}

template <class T>
CROSSWISE_INLINE constexpr T shifted_right(const T& x, size_t count) noexcept {
  constexpr size_t n = length_of<T>;
  const size_t whole = count / limb_bits;
  const unsigned part = count % limb_bits;
  auto r = uninitialized<T>();
  if constexpr (n <= longest_register_sum) {
    generate(r, [&](size_t i) CROSSWISE_LAMBDA {
      return funnel_right(limb_at(x, i + whole + 1), limb_at(x, i + whole), part);
    });
  } else {
    const size_t kept = excess(n, whole);
    if (kept != 0) shift_right(r.storage, x.storage + whole, kept, part, extension(x));
    fill_limbs(r.storage + kept, n - kept, extension(x));
  }
  return r;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

#define CROSSWISE_BITWISE_OPERATOR(symbol, op)                                                 \
  template <class A, class B>                                                                  \
  [[nodiscard]] constexpr detail::fixed_common_t<A, B> operator symbol(const A & a,            \
                                                                       const B & b) noexcept { \
    return detail::fixed_bitwise<op, detail::fixed_common_t<A, B>>(detail::as_fixed(a),        \
                                                                   detail::as_fixed(b));       \
  }                                                                                            \
  template <class A, class B>                                                                  \
    requires detail::fixed_assignable<A, B>                                                    \
  constexpr A& operator symbol##=(A & a, const B & b) noexcept {                               \
    static_cast<detail::fixed_t<A>&>(a) = a symbol b;                                          \
    return a;                                                                                  \
  }

CROSSWISE_BITWISE_OPERATOR(&, detail::bit_op::both)
CROSSWISE_BITWISE_OPERATOR(|, detail::bit_op::either)
CROSSWISE_BITWISE_OPERATOR(^, detail::bit_op::one)

#undef CROSSWISE_BITWISE_OPERATOR

template <std::size_t Bits, bool Signed>
[[nodiscard]] constexpr fixed_int<Bits, Signed> operator~(
    const fixed_int<Bits, Signed>& x) noexcept {
  return x ^ -1;
}

// A count of Bits or more gives 0. A negative count throws std::domain_error.
template <std::size_t Bits, bool Signed, detail::any_integer Count>
[[nodiscard]] CROSSWISE_INLINE constexpr fixed_int<Bits, Signed> operator<<(
    const fixed_int<Bits, Signed>& x, const Count& count) {
  return detail::shifted_left(x, detail::bit_count(count));
}

// Rounds down, so a count of Bits or more gives 0 or -1.
template <std::size_t Bits, bool Signed, detail::any_integer Count>
[[nodiscard]] CROSSWISE_INLINE constexpr fixed_int<Bits, Signed> operator>>(
    const fixed_int<Bits, Signed>& x, const Count& count) {
  return detail::shifted_right(x, detail::bit_count(count));
}

template <std::size_t Bits, bool Signed, detail::any_integer Count>
CROSSWISE_INLINE constexpr fixed_int<Bits, Signed>& operator<<=(fixed_int<Bits, Signed>& x,
                                                                const Count& count) {
  return x = x << count;
}

template <std::size_t Bits, bool Signed, detail::any_integer Count>
CROSSWISE_INLINE constexpr fixed_int<Bits, Signed>& operator>>=(fixed_int<Bits, Signed>& x,
                                                                const Count& count) {
  return x = x >> count;
}

}  // namespace crosswise::inline CROSSWISE_TARGET

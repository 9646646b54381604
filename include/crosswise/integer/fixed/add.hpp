// + and - on fixed widths. They wrap, and are constant-time.
#pragma once

#include "fixed_int.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// r = a +- b, where one operand is at least as long as r. r may be either. Returns the carry or
// borrow out of r's top limb, and leaves r to be wrapped.
template <sum_op Op, class R, class A, class B>
CROSSWISE_INLINE constexpr limb raw_sum(R& r, const A& a, const B& b) noexcept {
  constexpr auto common = min_of(length_of<R>, min_of(length_of<A>, length_of<B>));
  if constexpr (common == length_of<R>) {
    return sum_limbs<Op>(r.storage, a.storage, b.storage, common);
  } else {
    const auto a_rest = limbs_from<common>(a);
    const auto b_rest = limbs_from<common>(b);
    const limb carry = sum_limbs<Op>(r.storage, a.storage, b.storage, common);
    return sum_limbs<Op>(r.storage + common, a_rest, b_rest, length_of<R> - common, carry);
  }
}

// The same for a result that may then be copied. While it fits in registers, the copy costs
// nothing.
template <sum_op Op, class R, class A, class B>
CROSSWISE_INLINE constexpr void temporary_sum(R& r, const A& a, const B& b) noexcept {
  constexpr size_t n = length_of<R>;
  if constexpr (n <= longest_register_result && length_of<A> == n && length_of<B> == n) {
    portable::sum_block<Op, n>(r.storage, a.storage, b.storage, 0);
  } else {
    raw_sum<Op>(r, a, b);
  }
  wrap(r);
}

template <sum_op Op, class R, class A, class B>
CROSSWISE_INLINE constexpr void assign_sum(R& r, const A& a, const B& b) noexcept {
  raw_sum<Op>(r, as_fixed(a), as_fixed(b));
  wrap(r);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// The named form is out = a +- b without the temporary, whose copy slows a sum past
// 768 bits. out may be an operand.
#define CROSSWISE_SUM(symbol, name)                                                           \
  template <class A, class B>                                                                 \
  [[nodiscard]] CROSSWISE_INLINE constexpr detail::fixed_common_t<A, B> operator symbol(      \
      const A & a, const B & b) noexcept {                                                    \
    auto r = detail::uninitialized<detail::fixed_common_t<A, B>>();                           \
    detail::temporary_sum<detail::sum_op::name>(r, detail::as_fixed(a), detail::as_fixed(b)); \
    return r;                                                                                 \
  }                                                                                           \
  template <class A, class B>                                                                 \
    requires detail::fixed_assignable<A, B>                                                   \
  CROSSWISE_INLINE constexpr A& operator symbol##=(A & a, const B & b) noexcept {             \
    detail::assign_sum<detail::sum_op::name, detail::fixed_t<A>>(a, a, b);                    \
    return a;                                                                                 \
  }                                                                                           \
  template <std::size_t Bits, bool Signed>                                                    \
  CROSSWISE_INLINE constexpr void name(                                                       \
      fixed_int<Bits, Signed>& out, const fixed_int<Bits, Signed>& a,                         \
      const std::type_identity_t<fixed_int<Bits, Signed>>& b) noexcept {                      \
    detail::assign_sum<detail::sum_op::name>(out, a, b);                                      \
  }

CROSSWISE_SUM(+, add)
CROSSWISE_SUM(-, sub)

#undef CROSSWISE_SUM

template <std::size_t Bits, bool Signed>
[[nodiscard]] constexpr fixed_int<Bits, Signed> operator+(
    const fixed_int<Bits, Signed>& x) noexcept {
  return x;
}

template <std::size_t Bits, bool Signed>
[[nodiscard]] constexpr fixed_int<Bits, Signed> operator-(
    const fixed_int<Bits, Signed>& x) noexcept {
  return 0U - x;
}

}  // namespace crosswise::inline CROSSWISE_TARGET

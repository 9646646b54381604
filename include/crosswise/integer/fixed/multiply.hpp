// *, mul_wide and square_wide on fixed widths. They are constant-time. Up to 65,536 bits they
// allocate nothing and cannot throw.
#pragma once

#include "../../algorithm/product/multiply.hpp"
#include "fixed_int.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

template <class... T>
inline constexpr bool multiplies_on_stack = ((length_of<T> <= longest_unallocated) && ...);

// The kernels read a negative x of n limbs as x + B^n. This takes the extra term, other * B^n, out
// of the product r[rn].
template <class X, class Length>
CROSSWISE_INLINE constexpr void correct_for_sign(limb* r, Length rn, const X& x,
                                                 const limb* other) noexcept {
  if constexpr (X::is_signed) {
    const limb negative = negative_mask(x);
    if (is_known_zero(negative)) return;
    limb* const upper = r + length_of<X>;
    sub_limbs(upper, upper, masked{other, negative}, rn - length_of<X>);
  }
}

// r = a * b modulo B^(r's limbs), where one operand has at least r's limbs. r is neither.
template <class R, class A, class B>
CROSSWISE_INLINE constexpr void raw_product(R& r, const A& a, const B& b) {
  constexpr auto n = length_of<R>;
  constexpr auto bn = length_of<B>;
  if constexpr (length_of<A> < n) {
    raw_product(r, b, a);
  } else if constexpr (bn >= n) {
    multiply_low_fixed(r.storage, a.storage, b.storage, n);
  } else if constexpr (2 * bn > n) {
    raw_product(r, a, R(b));
  } else if constexpr (bn == 1) {
    dispatched_mul_limb(r.storage, a.storage, n, b.storage[0]);
    correct_for_sign(r.storage, n, b, a.storage);
  } else {
    limb full[n + bn];
    multiply_fixed(full, a.storage, n, b.storage, bn);
    copy_limbs(r.storage, full, n);
    correct_for_sign(r.storage, n, b, a.storage);
  }
}

// The exact product of A and B as an R, from a kernel that takes the limbs as unsigned.
template <class R, class A, class B, class Multiply>
CROSSWISE_INLINE constexpr R inlined_exact_product(const A& a, const B& b, Multiply multiply) {
  constexpr auto n = length_of<A> + length_of<B>;
  const auto fill = [&](limb* product) CROSSWISE_LAMBDA {
    multiply(product, a.storage, b.storage);
    correct_for_sign(product, n, a, b.storage);
    correct_for_sign(product, n, b, a.storage);
  };
  auto r = uninitialized<R>();
  if constexpr (n == length_of<R>) {
    fill(r.storage);
  } else {
    limb full[n];
    fill(full);
    copy_limbs(r.storage, full, length_of<R>);
  }
  return r;
}

template <class R, class A, class B, class Multiply>
constexpr R shared_exact_product(const A& a, const B& b, Multiply multiply) {
  return inlined_exact_product<R>(a, b, multiply);
}

// A short result stays in registers. Copied from a call's, it would wait for the stores to retire.
template <class R, class A, class B, class Multiply>
CROSSWISE_INLINE constexpr R exact_product(const A& a, const B& b, Multiply multiply) {
  if constexpr (length_of<R> <= longest_forwarded_result)
    return inlined_exact_product<R>(a, b, multiply);
  else
    return shared_exact_product<R>(a, b, multiply);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

template <class A, class B>
[[nodiscard]] CROSSWISE_INLINE constexpr detail::fixed_common_t<A, B> operator*(
    const A& a, const B& b) noexcept(detail::multiplies_on_stack<detail::fixed_common_t<A, B>>) {
  auto r = detail::uninitialized<detail::fixed_common_t<A, B>>();
  detail::raw_product(r, detail::as_fixed(a), detail::as_fixed(b));
  detail::wrap(r);
  return r;
}

template <class A, class B>
  requires detail::fixed_assignable<A, B>
CROSSWISE_INLINE constexpr A& operator*=(A& a, const B& b) noexcept(noexcept(a * b)) {
  static_cast<detail::fixed_t<A>&>(a) = a * b;
  return a;
}

// The exact product.
template <std::size_t N, std::size_t M, bool Signed>
[[nodiscard]] CROSSWISE_INLINE constexpr fixed_int<N + M, Signed>
mul_wide(const fixed_int<N, Signed>& a, const fixed_int<M, Signed>& b) noexcept(
    detail::multiplies_on_stack<fixed_int<N, Signed>, fixed_int<M, Signed>>) {
  return detail::exact_product<fixed_int<N + M, Signed>>(
      a, b, [](limb* r, const limb* x, const limb* y) CROSSWISE_LAMBDA {
        detail::multiply_fixed(r, x, detail::length_of<fixed_int<N, Signed>>, y,
                               detail::length_of<fixed_int<M, Signed>>);
      });
}

// The exact square, which takes about two thirds of the time of mul_wide(x, x).
template <std::size_t N, bool Signed>
[[nodiscard]] CROSSWISE_INLINE constexpr fixed_int<2 * N, Signed> square_wide(
    const fixed_int<N, Signed>& x) noexcept(detail::multiplies_on_stack<fixed_int<N, Signed>>) {
  return detail::exact_product<fixed_int<2 * N, Signed>>(
      x, x, [](limb* r, const limb* a, const limb*) CROSSWISE_LAMBDA {
        detail::square_fixed(r, a, detail::length_of<fixed_int<N, Signed>>);
      });
}

}  // namespace crosswise::inline CROSSWISE_TARGET

// Division, gcd and inverses of secret fixed widths. The time goes by the operands' types, and the
// stack is wiped. None of them throws, since that would reveal an operand.
#pragma once

#include "../../algorithm/modular/secret_gcd.hpp"
#include "select.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Their room is on the stack, and takes nine times an operand's size.
inline constexpr size_t most_secret_bits = 16384;

template <class T>
struct secret_magnitude {
  using type = std::remove_cvref_t<decltype(as_fixed(std::declval<const T&>()))>;
  static constexpr size_t length = type::limb_count;
  static_assert(type::bits <= most_secret_bits,
                "crosswise: ct_divmod and its kin take at most 16,384 bits");

  CROSSWISE_INLINE constexpr explicit secret_magnitude(const T& x) noexcept
      : negative(negative_mask(as_fixed(x))) {
    negate_if(limbs, as_fixed(x).storage, length, negative);
  }

  limb negative;
  limb limbs[length];
};

// The magnitude a[n], negated under a mask, modulo 2^bits.
template <class T>
CROSSWISE_INLINE constexpr T with_sign(const limb* a, size_t n, limb negative) noexcept {
  auto r = uninitialized<T>();
  for (size_t i = 0; i < T::limb_count; ++i) r.storage[i] = i < n ? a[i] : 0;
  negate_if(r.storage, r.storage, T::limb_count, negative);
  wrap(r);
  return r;
}

// An unsigned type that holds the magnitude of either.
template <class A, class B>
using magnitudes_t = uint<max_of(secret_magnitude<A>::type::bits, secret_magnitude<B>::type::bits)>;

template <class T, class X>
CROSSWISE_INLINE constexpr T magnitude_as(const X& x) noexcept {
  const secret_magnitude<X> size(x);
  return with_sign<T>(size.limbs, size.length, 0);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// Truncates, as divmod does. A zero divisor gives the quotient 0 and the remainder a.
template <class A, class B, class T = detail::fixed_common_t<A, B>>
[[nodiscard]] constexpr divmod_result<T> ct_divmod(const A& a, const B& b) noexcept {
  return detail::with_wiped_frames({}, [&]() CROSSWISE_LAMBDA {
    detail::secret_magnitude<A> x(a);
    detail::secret_magnitude<B> y(b);
    limb room[detail::secret_division_room(decltype(x)::length, decltype(y)::length)];
    const choice by_zero = detail::choice_of(detail::zero_mask(y.limbs, y.length));
    detail::secret_divide(x.limbs, y.limbs, x.limbs, x.length, y.limbs, y.length, room);
    return divmod_result<T>{
        select(by_zero, T{}, detail::with_sign<T>(x.limbs, x.length, x.negative ^ y.negative)),
        select(by_zero, T(a), detail::with_sign<T>(y.limbs, y.length, x.negative))};
  });
}

// Of the magnitudes. In this and the next, a result that does not fit the type is zero.
template <class A, class B, class T = detail::fixed_common_t<A, B>>
[[nodiscard]] constexpr T ct_gcd(const A& a, const B& b) noexcept {
  using U = detail::magnitudes_t<A, B>;
  return detail::with_wiped_frames({}, [&]() CROSSWISE_LAMBDA {
    U gcd = detail::magnitude_as<U>(a);
    const U other = detail::magnitude_as<U>(b);
    limb room[detail::secret_gcd_room(U::bits)];
    detail::secret_gcd(gcd.storage, gcd.storage, other.storage, U::bits, room);
    return select(detail::choice_from(detail::fixed_equal(T(gcd), gcd)), T(gcd), T{});
  });
}

template <class A, class B, class T = detail::fixed_common_t<A, B>>
[[nodiscard]] constexpr T ct_lcm(const A& a, const B& b) noexcept {
  using U = detail::magnitudes_t<A, B>;
  constexpr std::size_t n = U::limb_count;
  return detail::with_wiped_frames({}, [&]() CROSSWISE_LAMBDA {
    U x = detail::magnitude_as<U>(a);
    const U y = detail::magnitude_as<U>(b);
    limb room[detail::secret_gcd_room(U::bits)];
    uint<2 * n * limb_bits> lcm;
    detail::secret_gcd(lcm.storage + n, x.storage, y.storage, U::bits, room);
    detail::secret_divide(x.storage, nullptr, x.storage, n, lcm.storage + n, n, room);
    detail::add_rows(lcm.storage, x.storage, y.storage, n, 0);
    return select(detail::choice_from(detail::fixed_equal(T(lcm), lcm)), T(lcm), T{});
  });
}

// In [0, m), for any a. It is not valid if they have a common factor, or if m is not a positive
// value of the type.
template <class A, class M, class T = detail::fixed_common_t<A, M>>
[[nodiscard]] constexpr ct_result<T> ct_inverse_mod(const A& a, const M& m) noexcept {
  using U = uint<detail::secret_magnitude<M>::type::bits>;
  constexpr std::size_t n = U::limb_count;
  return detail::with_wiped_frames({}, [&]() CROSSWISE_LAMBDA {
    const detail::secret_magnitude<A> x(a);
    const choice is_modulus =
        detail::choice_from(detail::fixed_less(uint<1>{}, detail::as_fixed(m)));
    const U modulus = select(is_modulus, U(m), U{1});
    U r;
    limb room[detail::max_of(detail::secret_gcd_room(U::bits),
                             detail::secret_division_room(decltype(x)::length, n))];
    detail::secret_divide(nullptr, r.storage, x.limbs, x.length, modulus.storage, n, room);
    detail::sub_limbs(room, modulus.storage, r.storage, n);
    detail::copy_if(x.negative & ~detail::zero_mask(r.storage, n), r.storage, room, n);
    const choice valid = is_modulus &
                         detail::choice_from(detail::fixed_equal(T(m), detail::as_fixed(m))) &
                         detail::choice_of(detail::secret_inverse(r.storage, r.storage,
                                                                  modulus.storage, U::bits, room));
    return ct_result<T>{select(valid, T(r), T{}), valid};
  });
}

}  // namespace crosswise::inline CROSSWISE_TARGET

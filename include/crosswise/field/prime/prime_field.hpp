// prime_field<P>: the class and its arithmetic. All of it is constant-time.
#pragma once

#include <span>

#include "../common/ring.hpp"
#include "field_arithmetic.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// A constant that is not negative, in the narrowest unsigned type.
template <auto X>
constexpr auto narrowest() noexcept {
  static_assert(builtin_integer<decltype(X)> || fixed_operand<decltype(X)>,
                "crosswise: this must be an integer");
  return uint<max_of(static_cast<size_t>(bit_width(as_fixed(X))), 1)>(X);
}

// So one prime is one field, however it was written.
template <auto P>
constexpr auto trimmed_prime() noexcept {
  static_assert(P >= 3, "crosswise: the modulus of a prime_field must be at least 3");
  return narrowest<P>();
}

// roots_of_unity.hpp defines it.
template <class F>
struct roots_of_unity;

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise {

// An integer modulo the prime P. Write it as prime_field<P>.
template <auto P>
class CROSSWISE_LAYOUT field_element {
  static_assert(P.bits <= detail::most_field_bits,
                "crosswise: a prime_field has at most 1024 bits: use modulus<N> for more");
  static_assert(
      P.storage[0] % 2 != 0 && !detail::has_small_factor(P),
      "crosswise: the modulus is not prime, since it has a small factor: did a shift wrap?");

 public:
  using is_ring_element = field_element;
  using condition = choice;
  using scalar = field_element;
  using integer = uint<P.bits>;

  static constexpr integer modulus = P;
  static constexpr std::size_t bits = P.bits;
  static constexpr std::size_t bytes = (bits + 7) / 8;
  static constexpr crosswise::reduction reduction = detail::field_shape<P>::kind;

  // The most twos that divide p - 1.
  static constexpr std::size_t two_adicity = static_cast<std::size_t>(countr_zero(P - 1));

  // An element of exactly this order, which must divide p - 1. For powers of two, each is the
  // square of the next.
  template <detail::any_integer Order>
  [[nodiscard]] CROSSWISE_MEMBER static constexpr field_element root_of_unity(const Order& order) {
    return detail::roots_of_unity<field_element>::of_order(order);
  }

  CROSSWISE_MEMBER constexpr field_element() noexcept : storage{} {}

  // Reduces any integer. Only a built-in one converts implicitly.
  template <detail::any_integer T>
  CROSSWISE_MEMBER constexpr explicit(!detail::builtin_integer<T>)
      field_element(const T& x) noexcept {
    detail::field_arithmetic<P>::from_integer(storage, x);
  }

  CROSSWISE_MEMBER constexpr explicit field_element(detail::uninitialized_t) noexcept {
    detail::opaque(0);  // As in fixed_int.
  }

  // In [0, modulus).
  [[nodiscard]] CROSSWISE_MEMBER constexpr integer value() const noexcept {
    integer result(detail::uninitialized_t{});
    detail::field_arithmetic<P>::to_integer(result.storage, storage);
    return result;
  }

  detail::word_for<P.bits> storage[integer::limb_count];  // Not part of the interface.
};

template <auto P>
using prime_field = field_element<detail::trimmed_prime<P>()>;

}  // namespace crosswise

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The element that fill(limbs) makes.
template <auto P, class Fill>
CROSSWISE_INLINE constexpr field_element<P> element_from(Fill fill) noexcept {
  auto r = uninitialized<field_element<P>>();
  fill(r.storage);
  return r;
}

// The same for a function that is not inlined.
template <auto P, class Fill>
CROSSWISE_INLINE constexpr field_element<P> element_from_call(Fill fill) noexcept {
  constexpr size_t n = limbs_for(P.bits);
  if constexpr (field_shape<P>::is_word || n > longest_forwarded_result) {
    return element_from<P>(fill);
  } else {
    limb limbs[n];
    fill(limbs);
    return element_from<P>([&](limb* r) CROSSWISE_LAMBDA {
      for_each_limb<n>([&](size_t i) CROSSWISE_LAMBDA { store_scalar(r, i, opaque(limbs[i])); });
    });
  }
}

template <auto P>
CROSSWISE_INLINE constexpr field_element<P> reduced_sum(product_sum<P>& sum) noexcept {
  return element_from_call<P>([&](auto* r) CROSSWISE_LAMBDA { sum.reduce_into(r); });
}

template <auto P>
struct unwiped<field_element<P>> {
  CROSSWISE_INLINE static constexpr field_element<P> inverse_of(
      const field_element<P>& a) noexcept {
    return element_from<P>([&](auto* r)
                               CROSSWISE_LAMBDA { field_arithmetic<P>::invert(r, a.storage); });
  }
};

template <auto P>
  requires field_arithmetic<P>::fused::has_butterfly
CROSSWISE_INLINE constexpr auto sum_and_difference(const field_element<P>& a,
                                                   const field_element<P>& b) noexcept {
  using F = field_element<P>;
  butterfly_result<F> both{uninitialized<F>(), uninitialized<F>()};
  if (std::is_constant_evaluated()) {
    both = {a + b, a - b};
  } else {
    field_arithmetic<P>::fused::butterfly(reinterpret_cast<limb*>(&both), a.storage, b.storage);
  }
  return both;
}

// ring.hpp's add_multiple, in one pass.
template <auto P>
  requires field_arithmetic<P>::fused::has_multiples
CROSSWISE_INLINE constexpr field_element<P> add_multiple(const field_element<P>& a,
                                                         const field_element<P>& b, const int& k) {
  using fused = typename field_arithmetic<P>::fused;
  const auto factor = static_cast<limb>(k);
  if (std::is_constant_evaluated() || factor >= fused::multiple_limit) return a + b * k;
  return element_from<P>([&](auto* r) CROSSWISE_LAMBDA {
    fused::template multiple<true>(r, b.storage, a.storage, factor);
  });
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

template <auto P>
[[nodiscard]] CROSSWISE_INLINE constexpr field_element<P> operator+(
    const field_element<P>& a, const field_element<P>& b) noexcept {
  return detail::element_from<P>(
      [&](auto* r) CROSSWISE_LAMBDA { detail::field_arithmetic<P>::add(r, a.storage, b.storage); });
}

template <auto P>
[[nodiscard]] CROSSWISE_INLINE constexpr field_element<P> operator-(
    const field_element<P>& a, const field_element<P>& b) noexcept {
  return detail::element_from<P>([&](auto* r) CROSSWISE_LAMBDA {
    detail::field_arithmetic<P>::subtract(r, a.storage, b.storage);
  });
}

template <auto P>
[[nodiscard]] CROSSWISE_INLINE constexpr field_element<P> operator-(
    const field_element<P>& a) noexcept {
  return field_element<P>{} - a;
}

template <auto P>
[[nodiscard]] CROSSWISE_INLINE constexpr field_element<P> operator*(
    const field_element<P>& a, const field_element<P>& b) noexcept {
  using arithmetic = detail::field_arithmetic<P>;
  if constexpr (arithmetic::fused::inlines_products) {
    return detail::element_from<P>(
        [&](auto* r) CROSSWISE_LAMBDA { arithmetic::multiply_here(r, a.storage, b.storage); });
  } else {
    return detail::element_from_call<P>(
        [&](auto* r) CROSSWISE_LAMBDA { arithmetic::multiply(r, a.storage, b.storage); });
  }
}

// out = a b without the temporary, whose copy takes a fifth as long again on a Cortex-M4. out may
// be an operand.
template <auto P>
CROSSWISE_INLINE constexpr void mul(field_element<P>& out, const field_element<P>& a,
                                    const std::type_identity_t<field_element<P>>& b) noexcept {
  if constexpr (CROSSWISE_ARMV7EM_ASM != 0 &&
                detail::field_arithmetic<P>::fused::inlines_products) {
    detail::field_arithmetic<P>::multiply_here(out.storage, a.storage, b.storage);
  } else {
    out = a * b;
  }
}

template <auto P>
CROSSWISE_INLINE constexpr field_element<P>& operator*=(field_element<P>& a,
                                                        const field_element<P>& b) noexcept {
  mul(a, a, b);
  return a;
}

template <auto P>
[[nodiscard]] CROSSWISE_INLINE constexpr field_element<P> square(
    const field_element<P>& a) noexcept {
  using arithmetic = detail::field_arithmetic<P>;
  if constexpr (arithmetic::fused::inlines_products) {
    return detail::element_from<P>([&](auto* r)
                                       CROSSWISE_LAMBDA { arithmetic::square_here(r, a.storage); });
  } else {
    return detail::element_from_call<P>([&](auto* r)
                                            CROSSWISE_LAMBDA { arithmetic::square(r, a.storage); });
  }
}

// k is public. The smallest factors take sums, and one of up to half a limb takes one row and no
// full product.
template <auto P, detail::builtin_integer K>
[[nodiscard]] CROSSWISE_INLINE constexpr field_element<P> operator*(const field_element<P>& a,
                                                                    const K& k) noexcept {
  using arithmetic = detail::field_arithmetic<P>;
  const auto value = detail::as_fixed(k);
  const bool negative = value.is_negative();
  const limb size = negative ? 0 - value.storage[0] : value.storage[0];
  if ((negative ? 0 - value : value) == size) {
    // Only where the compiler knows k, or each such product would hold all these forms.
    if (detail::is_known_zero((size - 1) / 4) && (size <= 2 || !arithmetic::fused::has_multiples)) {
      const field_element<P> twice = size == 1 ? a : a + a;
      const field_element<P> product = size <= 2 ? twice : twice + (size == 3 ? a : twice);
      return negative ? -product : product;
    }
    if constexpr (arithmetic::small_limit != 0) {
      if (size < arithmetic::small_limit) {
        const field_element<P> product = detail::element_from<P>(
            [&](limb* r) CROSSWISE_LAMBDA { arithmetic::multiply_small(r, a.storage, size); });
        return negative ? -product : product;
      }
    }
  }
  return a * field_element<P>(k);
}

template <auto P>
[[nodiscard]] constexpr field_element<P> halve(const field_element<P>& a) noexcept {
  return detail::element_from<P>(
      [&](auto* r) CROSSWISE_LAMBDA { detail::field_arithmetic<P>::halve(r, a.storage); });
}

// inverse(0) is 0.
template <auto P>
[[nodiscard]] constexpr field_element<P> inverse(const field_element<P>& a) noexcept {
  return detail::with_wiped_frames({sizeof a}, [&]() CROSSWISE_LAMBDA {
    return detail::unwiped<field_element<P>>::inverse_of(a);
  });
}

template <auto P>
[[nodiscard]] constexpr choice is_zero(const field_element<P>& a) noexcept {
  return detail::choice_of(detail::field_arithmetic<P>::is_zero(a.storage));
}

// Of the value in [0, modulus).
template <auto P>
[[nodiscard]] constexpr choice is_odd(const field_element<P>& a) noexcept {
  return detail::choice_of(detail::mask_of(a.value().storage[0] & 1));
}

template <auto P>
[[nodiscard]] CROSSWISE_INLINE constexpr field_element<P> select(
    choice condition, const field_element<P>& if_true, const field_element<P>& if_false) noexcept {
  return detail::element_from<P>([&](auto* r) CROSSWISE_LAMBDA {
    detail::field_arithmetic<P>::choose(r, condition.storage, if_true.storage, if_false.storage);
  });
}

// a b + c d + ..., with one reduction.
template <auto P, std::same_as<field_element<P>>... More>
  requires(sizeof...(More) % 2 == 0)
[[nodiscard]] constexpr field_element<P> sum_of_products(const field_element<P>& a,
                                                         const field_element<P>& b,
                                                         const More&... more) noexcept {
  const field_element<P>* const factors[] = {&a, &b, &more...};
  detail::product_sum<P> sum(a.storage, b.storage);
  for (std::size_t i = 2; i < 2 + sizeof...(More); i += 2)
    sum.add(factors[i]->storage, factors[i + 1]->storage);
  return detail::reduced_sum(sum);
}

}  // namespace crosswise::inline CROSSWISE_TARGET

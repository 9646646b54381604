// extension<Base, Degree, NonResidue>: the class, and its sums and products. Constant-time.
#pragma once

#include <initializer_list>

#include "unreduced.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Over the prime field.
template <class F>
inline constexpr size_t total_degree = 1;
template <has_coefficients F>
inline constexpr size_t total_degree<F> = F::degree * total_degree<typename F::base>;

// Whether S lies somewhere below F in its tower.
template <class S, class F>
inline constexpr bool is_subfield = false;
template <class S, has_coefficients F>
inline constexpr bool is_subfield<S, F> =
    std::is_same_v<S, typename F::base> || is_subfield<S, typename F::base>;

// Whether any x^degree - c is irreducible over a field of q elements: each prime factor of the
// degree must divide q - 1, and so must 4 if it divides the degree. Lidl and Niederreiter 1997.
template <class Base>
constexpr bool has_binomials(size_t degree) noexcept {
  for (limb factor = 2; factor <= degree; ++factor) {
    bool counts = degree % factor == 0;
    for (limb less = 2; less < factor && factor != 4; ++less) counts = counts && factor % less != 0;
    limb q = 1;
    for (size_t k = 0; k < total_degree<Base>; ++k)
      q = q * remainder_by(Base::modulus, factor) % factor;
    if (counts && q != 1) return false;
  }
  return true;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise {

// Base[v] / (v^Degree - NonResidue), where x[k] is the coefficient of v^k. Base is a prime_field,
// an fp2 of one, or another extension.
template <class Base, std::size_t Degree, Base NonResidue>
class extension {
  static_assert(detail::tower_field<Base>,
                "crosswise: an extension takes a prime_field, an fp2 of one, or another extension");
  static_assert(
      Degree >= 2 && Degree * detail::total_degree<Base> <= 64,
      "crosswise: an extension's degree is at least 2, and at most 64 over its prime field");
  static_assert(
      detail::has_binomials<Base>(Degree) && NonResidue != 0,
      "crosswise: v^Degree - NonResidue has a factor over this base, and so makes no field");

 public:
  using is_ring_element = extension;
  using condition = choice;
  using base = Base;

  static constexpr bool is_tower = true;
  static constexpr auto modulus = Base::modulus;
  static constexpr Base non_residue = NonResidue;
  static constexpr std::size_t degree = Degree;
  static constexpr std::size_t bytes = Degree * Base::bytes;

  CROSSWISE_MEMBER constexpr extension() noexcept : storage{} {}

  // From the lowest coefficient on, with zeros after them.
  CROSSWISE_MEMBER constexpr extension(std::initializer_list<Base> coefficients) : storage{} {
    std::size_t k = 0;
    for (const Base& x : coefficients) (*this)[k++] = x;
  }
  template <std::convertible_to<Base>... Parts>
    requires(sizeof...(Parts) >= 2 && sizeof...(Parts) <= Degree)
  CROSSWISE_MEMBER constexpr extension(const Parts&... coefficients) noexcept
      : storage{Base(coefficients)...} {}

  // From an integer, or an element of any field below. Only a long integer needs a cast.
  template <class T>
    requires(detail::any_integer<T> || detail::is_subfield<T, Base> || std::is_same_v<T, Base>)
  CROSSWISE_MEMBER constexpr explicit(detail::big_integer<T>) extension(const T& x) noexcept
      : storage{Base(x)} {}

  CROSSWISE_MEMBER constexpr explicit extension(detail::uninitialized_t) noexcept
      : extension(std::make_index_sequence<Degree>{}) {}

  [[nodiscard]] CROSSWISE_MEMBER constexpr Base& operator[](std::size_t k) {
    return storage[detail::checked_coefficient(k, Degree)];
  }
  [[nodiscard]] CROSSWISE_MEMBER constexpr const Base& operator[](std::size_t k) const {
    return storage[detail::checked_coefficient(k, Degree)];
  }

  Base storage[Degree];  // Not part of the interface.

 private:
  template <std::size_t... K>
  CROSSWISE_MEMBER constexpr explicit extension(std::index_sequence<K...>) noexcept
      : storage{Base((void(K), detail::uninitialized_t{}))...} {}
};

}  // namespace crosswise

namespace crosswise::detail {

template <class T>
concept extension_field = ring_element<T> && T::is_tower;

}  // namespace crosswise::detail

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The element whose coefficient k is make(k).
template <class F, class Make>
CROSSWISE_INLINE constexpr F from_coefficients(Make make) {
  F r(uninitialized_t{});
  for (size_t k = 0; k < F::degree; ++k) r[k] = make(k);
  return r;
}

template <bool Squares, class F>
CROSSWISE_INLINE constexpr F tower_product(const F& a, const F& b) noexcept {
  unreduced<F> wide(uninitialized_t{});
  set_wide_product<Squares>(wide, a, b);
  F r(uninitialized_t{});
  set_reduced(r, wide);
  return r;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

#define CROSSWISE_EXTENSION_SUM(symbol, op)                                    \
  template <detail::extension_field F>                                         \
  [[nodiscard]] constexpr F operator symbol(const F& a, const F& b) noexcept { \
    F r(detail::uninitialized_t{});                                            \
    detail::set_sum<detail::sum_op::op, F>(r, a, b);                           \
    return r;                                                                  \
  }

CROSSWISE_EXTENSION_SUM(+, add)
CROSSWISE_EXTENSION_SUM(-, sub)

#undef CROSSWISE_EXTENSION_SUM

template <detail::extension_field F>
[[nodiscard]] constexpr F operator-(const F& a) noexcept {
  return F{} - a;
}

template <detail::extension_field F>
[[nodiscard]] CROSSWISE_NOINLINE constexpr F operator*(const F& a, const F& b) noexcept {
  return detail::tower_product<false>(a, b);
}

template <detail::extension_field F>
[[nodiscard]] CROSSWISE_NOINLINE constexpr F square(const F& a) noexcept {
  return detail::tower_product<true>(a, a);
}

// By an element of any field below, or by a public integer.
template <detail::extension_field F, class S>
  requires detail::is_subfield<S, F>
[[nodiscard]] constexpr F operator*(const F& a, const S& k) noexcept {
  return detail::from_coefficients<F>([&](std::size_t i) { return a[i] * k; });
}

template <class S, detail::extension_field F>
  requires detail::is_subfield<S, F>
[[nodiscard]] constexpr F operator*(const S& k, const F& a) noexcept {
  return a * k;
}

template <detail::extension_field F, detail::builtin_integer K>
[[nodiscard]] constexpr F operator*(const F& a, const K& k) noexcept {
  return detail::from_coefficients<F>([&](std::size_t i) { return a[i] * k; });
}

template <detail::extension_field F, std::same_as<F>... More>
  requires(sizeof...(More) % 2 == 0)
[[nodiscard]] constexpr F sum_of_products(const F& a, const F& b, const More&... more) noexcept {
  const F* const factors[] = {&a, &b, &more...};
  unreduced<F> sum = mul_wide(a, b);
  for (std::size_t i = 2; i < 2 + sizeof...(More); i += 2)
    sum += mul_wide(*factors[i], *factors[i + 1]);
  return reduce(sum);
}

template <detail::extension_field F>
[[nodiscard]] constexpr F halve(const F& a) noexcept {
  return detail::from_coefficients<F>([&](std::size_t k) { return halve(a[k]); });
}

template <detail::extension_field F>
[[nodiscard]] constexpr choice is_zero(const F& a) noexcept {
  choice all = is_zero(a[0]);
  for (std::size_t k = 1; k < F::degree; ++k) all = all & is_zero(a[k]);
  return all;
}

template <detail::extension_field F>
[[nodiscard]] constexpr F select(choice condition, const F& if_true, const F& if_false) noexcept {
  F r = if_false;
  detail::selection<F>::assign_if(condition, r, if_true);
  return r;
}

}  // namespace crosswise::inline CROSSWISE_TARGET

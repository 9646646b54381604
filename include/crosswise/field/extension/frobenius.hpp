// The Frobenius map of a tower, and what comes from an element's conjugates: its norm, its inverse
// and its square root. Constant-time.
//
// Whether a NonResidue is one would take a compiler too long to find. So the first use of any of
// these checks it, and throws std::domain_error if it is not.
#pragma once

#include "extension.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

template <class F>
constexpr F frobenius_of(const F& a, size_t times);

// (v^k)^p is a multiple of v^(k p mod Degree).
template <class F>
class frobenius_map {
  using base = typename F::base;
  static constexpr size_t d = F::degree;
  static constexpr size_t turn = remainder_by(F::modulus, d);

 public:
  static constexpr F of(const F& a, size_t times) {
    if (std::is_constant_evaluated()) return frobenius_map().repeated(a, times);
    return stored().repeated(a, times);
  }

  static constexpr void check() {
    if (!std::is_constant_evaluated()) stored();
  }

 private:
  constexpr frobenius_map() {
    constexpr auto quotient = F::modulus / d;
    const base first = pow_vartime(F::non_residue, quotient);
    factors_[0] = 1;
    for (size_t k = 1; k < d; ++k) {
      const bool wraps = (k - 1) * turn % d + turn >= d;
      factors_[k] = factors_[k - 1] * (wraps ? first * F::non_residue : first);
    }
    // If the polynomial has a factor, then v lies in a smaller field.
    F v;
    v[1] = 1;
    for (size_t less = 1; less < d; ++less) {
      if (d % less == 0 && repeated(v, less * total_degree<base>) == v)
        fail<std::domain_error>(
            "crosswise: v^Degree - NonResidue has a factor, so this extension is no field");
    }
  }

  static const frobenius_map& stored() {
    static const frobenius_map map = found_now();
    return map;
  }
  // Not constexpr, or a compiler would try to find it itself.
  static frobenius_map found_now() { return {}; }

  [[nodiscard]] CROSSWISE_NOINLINE constexpr F repeated(F a, size_t times) const {
    for (; times != 0; --times) {
      const F before = a;
      a[0] = frobenius_of(before[0], 1);
      for (size_t k = 1; k < d; ++k) a[k * turn % d] = frobenius_of(before[k], 1) * factors_[k];
    }
    return a;
  }

  base factors_[d];
};

template <class F>
constexpr F frobenius_of(const F& a, size_t times) {
  if constexpr (extension_field<F>) {
    return frobenius_map<F>::of(a, times % total_degree<F>);
  } else if constexpr (has_coefficients<F>) {
    return times % 2 != 0 ? conjugate(a) : a;
  } else {
    return a;
  }
}

template <class F>
struct norm_and_cofactor {
  typename F::base norm;
  F cofactor;  // the product of the other conjugates over the base
};

template <class F>
CROSSWISE_NOINLINE constexpr norm_and_cofactor<F> split_norm(const F& a) {
  frobenius_map<F>::check();
  const auto times_non_residue = [](const auto& x) { return mul_constant<F::non_residue>(x); };
  if constexpr (F::degree == 2) {
    return {square(a[0]) - times_non_residue(square(a[1])), F(a[0], -a[1])};
  } else if constexpr (F::degree == 3) {
    const F c(square(a[0]) - times_non_residue(a[1] * a[2]),
              times_non_residue(square(a[2])) - a[0] * a[1], square(a[1]) - a[0] * a[2]);
    return {a[0] * c[0] + times_non_residue(a[2] * c[1] + a[1] * c[2]), c};
  } else {
    constexpr size_t step = total_degree<typename F::base>;
    F others = frobenius_of(a, step);
    for (size_t k = 2; k < F::degree; ++k) others = frobenius_of(others * a, step);
    return {(others * a)[0], others};
  }
}

template <extension_field F>
struct unwiped<F> {
  static constexpr F inverse_of(const F& a) {
    const auto [norm, cofactor] = split_norm(a);
    return cofactor * unwiped<typename F::base>::inverse_of(norm);
  }
};

// A root if there is one. After Adj and Rodríguez-Henríquez 2014.
template <class F>
CROSSWISE_NOINLINE constexpr F tower_root(const F& a) {
  using base = typename F::base;
  constexpr size_t d = F::degree;
  if constexpr (d == 2) {
    // As in fp2.
    const base part = select(is_zero(a[1]), a[0], halve(a[0] + sqrt(split_norm(a).norm).value));
    const auto [as_first, is_first] = sqrt(part);
    const base found = select(is_first, as_first, sqrt(part / F::non_residue).value);
    const base other = a[1] / (found + found);
    return {select(is_first, found, other), select(is_first, other, found)};
  } else if constexpr (d % 2 == 0) {
    // The even and the odd coefficients are two elements of the field that v^2 makes.
    using half = crosswise::extension<base, d / 2, F::non_residue>;
    crosswise::extension<half, 2, half{0, 1}> twofold;
    for (size_t k = 0; k < d; ++k) twofold[k % 2][k / 2] = a[k];
    twofold = tower_root(twofold);
    return from_coefficients<F>([&](size_t k) { return twofold[k % 2][k / 2]; });
  } else {
    // The norm is a m^2, where m is a^((q + 1) / 2) to the power q + q^3 + ... + q^(d - 2).
    constexpr size_t step = total_degree<base>;
    uint<F::modulus.bits * step> q = 1;
    for (size_t k = 0; k < step; ++k) q *= F::modulus;
    F conjugate = frobenius_of(pow_vartime(a, (q >> 1) + 1), step);
    F m = conjugate;
    for (size_t k = 3; k < d; k += 2) m *= conjugate = frobenius_of(conjugate, 2 * step);
    return unwiped<F>::inverse_of(m) * sqrt((a * square(m))[0]).value;
  }
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// a^(p^times), for a public count that is 1 unless it is given. As a pack it yields to a user's own
// function of this name.
template <field F, detail::builtin_integer... Times>
  requires(sizeof...(Times) <= 1)
[[nodiscard]] constexpr F frobenius(const F& a, Times... times) {
  if ((detail::is_below_zero(times) || ...))
    detail::fail<std::domain_error>("crosswise: frobenius takes no negative count");
  [[maybe_unused]] constexpr std::size_t period = detail::total_degree<F>;
  return detail::frobenius_of(
      a, (std::size_t{1} * ... * static_cast<std::size_t>(times % int{period})));
}

// The other root of its polynomial over the base.
template <detail::extension_field F>
  requires(F::degree == 2)
[[nodiscard]] constexpr F conjugate(const F& a) noexcept {
  return {a[0], -a[1]};
}

// The product of its conjugates over the base.
template <detail::extension_field F>
[[nodiscard]] constexpr typename F::base norm(const F& a) {
  return detail::split_norm(a).norm;
}

template <detail::extension_field F>
[[nodiscard]] constexpr F inverse(const F& a) {
  return detail::wiping<F, 8>([&]() CROSSWISE_LAMBDA { return detail::unwiped<F>::inverse_of(a); });
}

template <detail::extension_field F>
[[nodiscard]] constexpr choice is_square(const F& a) {
  return detail::wiping<F, 8>([&]() CROSSWISE_LAMBDA { return is_square(norm(a)); });
}

template <detail::extension_field F>
[[nodiscard]] constexpr ct_result<F> sqrt(const F& a) {
  return detail::wiping<F, 16>(
      [&]() CROSSWISE_LAMBDA { return detail::checked_root(detail::tower_root(a), a); });
}

}  // namespace crosswise::inline CROSSWISE_TARGET

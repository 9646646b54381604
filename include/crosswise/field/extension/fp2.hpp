// fp2<F>: the quadratic extension of a prime field, of a batch of one, or of residues.
// Constant-time.
#pragma once

#include "../prime/square_roots.hpp"
#include "complex_arithmetic.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// What an fp2 can know of its prime at compile time: of a run-time one, nothing.
template <class F>
struct known_prime {
  static constexpr auto modulus = F::modulus;
  static constexpr int simplest = simplest_non_residue(F::modulus);
  static constexpr bool allows(int non_residue) { return is_non_residue(non_residue, F::modulus); }
};
template <has_run_time_modulus F>
struct known_prime<F> {
  static constexpr std::nullptr_t modulus{};
  static constexpr int simplest = -1;
  static constexpr bool allows(int non_residue) { return non_residue != 0; }
};

constexpr size_t checked_coefficient(size_t k, size_t degree) {
  if (k >= degree) fail<std::out_of_range>("crosswise: no such coefficient");
  return k;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise {

// real + imag i, where i^2 = NonResidue. That is -1 by default, or the least positive non-residue
// if -1 is known to be a square.
template <detail::over_prime F, int NonResidue = detail::known_prime<F>::simplest>
class fp2 {
  static_assert(
      NonResidue > -(1 << 20) && NonResidue < 1 << 20 && detail::known_prime<F>::allows(NonResidue),
      "crosswise: i^2 in an fp2 must be a small number that is not a square in the field");

 public:
  using is_ring_element = fp2;
  using condition = typename F::condition;
  using base = F;

  static constexpr auto modulus = detail::known_prime<F>::modulus;
  static constexpr int non_residue = NonResidue;
  static constexpr std::size_t degree = 2;
  static constexpr std::size_t bytes = 2 * F::scalar::bytes;

  CROSSWISE_MEMBER constexpr fp2() noexcept : real{}, imag{} {}
  CROSSWISE_MEMBER constexpr fp2(
      const F& real_part,
      const F& imag_part = detail::zero_of<F>()) noexcept(!detail::has_run_time_modulus<F>)
      : real(real_part), imag(imag_part) {
    // A constant takes the modulus of the other part.
    if constexpr (detail::has_run_time_modulus<F>) {
      if (real.storage.is_constant() != imag.storage.is_constant()) {
        const F zero = real.storage.is_constant() ? imag - imag : real - real;
        real += zero;
        imag += zero;
      }
    }
  }
  template <detail::any_integer T>
  CROSSWISE_MEMBER constexpr explicit(!detail::builtin_integer<T>)
      fp2(const T& x) noexcept(!detail::has_run_time_modulus<F>)
      : real(x), imag(detail::zero_of<F>()) {}
  CROSSWISE_MEMBER constexpr explicit fp2(detail::uninitialized_t tag) noexcept
      : real(tag), imag(tag) {}

  [[nodiscard]] CROSSWISE_MEMBER constexpr F& operator[](std::size_t k) {
    return detail::checked_coefficient(k, 2) == 0 ? real : imag;
  }
  [[nodiscard]] CROSSWISE_MEMBER constexpr const F& operator[](std::size_t k) const {
    return detail::checked_coefficient(k, 2) == 0 ? real : imag;
  }

  F real;
  F imag;
};

}  // namespace crosswise

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Sums and products are right modulo anything, but the rest needs a field.
template <class F, int N>
constexpr void check_non_residue([[maybe_unused]] const fp2<F, N>& a) {
  if constexpr (has_run_time_modulus<F>) {
    const F& bound = a.real.storage.owner != nullptr ? a.real : a.imag;
    if (bound.storage.owner != nullptr && !(N == -1 ? bound.modulus().storage.m[0] % 4 == 3
                                                    : is_non_residue(N, bound.modulus().value())))
      fail<std::domain_error>(
          "crosswise: i^2 is a square modulo this number: name another, as in fp2<F, 5>");
  }
}

// Only residues can throw.
#define CROSSWISE_IF_FIXED noexcept(!detail::has_run_time_modulus<F>)

template <class F, int N>
struct unwiped<fp2<F, N>> {
  CROSSWISE_INLINE static constexpr fp2<F, N> inverse_of(const fp2<F, N>& a) CROSSWISE_IF_FIXED {
    check_non_residue(a);
    return conjugate(a) * unwiped<F>::inverse_of(norm(a));
  }
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

template <class F, int N>
[[nodiscard]] constexpr fp2<F, N> operator+(const fp2<F, N>& a,
                                            const fp2<F, N>& b) CROSSWISE_IF_FIXED {
  return {a.real + b.real, a.imag + b.imag};
}

template <class F, int N>
[[nodiscard]] constexpr fp2<F, N> operator-(const fp2<F, N>& a,
                                            const fp2<F, N>& b) CROSSWISE_IF_FIXED {
  return {a.real - b.real, a.imag - b.imag};
}

// The forms for a single element. Each stays a call, since curve formulas have hundreds.
#define CROSSWISE_COMPLEX_SUM(symbol, op)                                              \
  template <auto P, int N, class T = fp2<field_element<P>, N>>                         \
  [[nodiscard]] CROSSWISE_NOINLINE constexpr T operator symbol(                        \
      const fp2<field_element<P>, N>& a, const fp2<field_element<P>, N>& b) noexcept { \
    T r(detail::uninitialized_t{});                                                    \
    detail::complex_arithmetic<T>::template sum_here<detail::sum_op::op>(r, a, b);     \
    return r;                                                                          \
  }

CROSSWISE_COMPLEX_SUM(+, add)
CROSSWISE_COMPLEX_SUM(-, sub)

#undef CROSSWISE_COMPLEX_SUM

template <auto P, class T = fp2<field_element<P>, -1>>
  requires detail::complex_arithmetic<T>::has_room
[[nodiscard]] CROSSWISE_NOINLINE constexpr T operator*(
    const fp2<field_element<P>, -1>& a, const fp2<field_element<P>, -1>& b) noexcept {
  T r(detail::uninitialized_t{});
  detail::complex_arithmetic<T>::multiply_here(r, a, b);
  return r;
}

template <auto P, class T = fp2<field_element<P>, -1>>
  requires detail::complex_arithmetic<T>::has_room
[[nodiscard]] CROSSWISE_NOINLINE constexpr T square(const fp2<field_element<P>, -1>& a) noexcept {
  T r(detail::uninitialized_t{});
  detail::complex_arithmetic<T>::square_here(r, a);
  return r;
}

template <class F, int N>
[[nodiscard]] constexpr fp2<F, N> operator-(const fp2<F, N>& a) CROSSWISE_IF_FIXED {
  return {-a.real, -a.imag};
}

// Karatsuba's three products. A single element reduces only the two results.
// Karatsuba and Ofman 1962.
template <class F, int N>
[[nodiscard]] constexpr fp2<F, N> operator*(const fp2<F, N>& a,
                                            const fp2<F, N>& b) CROSSWISE_IF_FIXED {
  const F a_sum = a.real + a.imag;
  const F b_sum = b.real + b.imag;
  if constexpr (!std::is_same_v<F, typename F::scalar> || detail::has_run_time_modulus<F>) {
    const F reals = a.real * b.real;
    const F imags = a.imag * b.imag;
    return {N == -1 ? reals - imags : reals + imags * N, a_sum * b_sum - reals - imags};
  } else if constexpr (N == -1) {
    using sum = detail::product_sum<F::modulus>;
    sum reals(a.real.storage, b.real.storage);
    const sum imags(a.imag.storage, b.imag.storage);
    sum cross(a_sum.storage, b_sum.storage);
    cross.subtract(reals);
    cross.subtract(imags);
    reals.subtract(imags);
    return {detail::reduced_sum(reals), detail::reduced_sum(cross)};
  } else {
    return {sum_of_products(a.real, b.real, a.imag * N, b.imag),
            sum_of_products(a.real, b.imag, a.imag, b.real)};
  }
}

// By an element of the base field, or by a public integer.
template <class F, int N>
[[nodiscard]] constexpr fp2<F, N> operator*(const fp2<F, N>& a, const F& k) CROSSWISE_IF_FIXED {
  return {a.real * k, a.imag * k};
}

template <class F, int N>
[[nodiscard]] constexpr fp2<F, N> operator*(const F& k, const fp2<F, N>& a) CROSSWISE_IF_FIXED {
  return a * k;
}

template <class F, int N, detail::builtin_integer K>
[[nodiscard]] CROSSWISE_INLINE constexpr fp2<F, N> operator*(const fp2<F, N>& a,
                                                             const K& k) CROSSWISE_IF_FIXED {
  return {a.real * k, a.imag * k};
}

template <class F, int N>
[[nodiscard]] constexpr fp2<F, N> square(const fp2<F, N>& a) CROSSWISE_IF_FIXED {
  if constexpr (N == -1) {
    return {(a.real + a.imag) * (a.real - a.imag), (a.real + a.real) * a.imag};
  } else {
    const F cross = a.real * a.imag;
    return {(a.real + a.imag) * (a.real + a.imag * N) - cross * (N + 1), cross + cross};
  }
}

template <class F, int N, std::same_as<fp2<F, N>>... More>
  requires(sizeof...(More) % 2 == 0)
[[nodiscard]] constexpr fp2<F, N> sum_of_products(const fp2<F, N>& a, const fp2<F, N>& b,
                                                  const More&... more) CROSSWISE_IF_FIXED {
  if constexpr (sizeof...(More) == 0) {
    return a * b;
  } else {
    return a * b + sum_of_products(more...);
  }
}

template <class F, int N>
[[nodiscard]] constexpr fp2<F, N> halve(const fp2<F, N>& a) CROSSWISE_IF_FIXED {
  return {halve(a.real), halve(a.imag)};
}

// Also the Frobenius map, a^p.
template <class F, int N>
[[nodiscard]] constexpr fp2<F, N> conjugate(const fp2<F, N>& a) CROSSWISE_IF_FIXED {
  return {a.real, -a.imag};
}

// a times its conjugate.
template <class F, int N>
[[nodiscard]] constexpr F norm(const fp2<F, N>& a) CROSSWISE_IF_FIXED {
  return N == -1 ? square(a.real) + square(a.imag) : square(a.real) - square(a.imag) * N;
}

template <class F, int N>
[[nodiscard]] constexpr fp2<F, N> inverse(const fp2<F, N>& a) CROSSWISE_IF_FIXED {
  return detail::wiping<F>(
      [&]() CROSSWISE_LAMBDA { return detail::unwiped<fp2<F, N>>::inverse_of(a); });
}

template <class F, int N>
[[nodiscard]] constexpr typename F::condition is_zero(const fp2<F, N>& a) CROSSWISE_IF_FIXED {
  return is_zero(a.real) & is_zero(a.imag);
}

template <class Condition, class F, int N>
  requires detail::selects<F, Condition>
[[nodiscard]] constexpr fp2<F, N> select(const Condition& condition, const fp2<F, N>& if_true,
                                         const fp2<F, N>& if_false) CROSSWISE_IF_FIXED {
  return {select(condition, if_true.real, if_false.real),
          select(condition, if_true.imag, if_false.imag)};
}

template <class F, int N>
[[nodiscard]] constexpr typename F::condition is_square(const fp2<F, N>& a) {
  detail::check_non_residue(a);
  return detail::wiping<F>([&]() CROSSWISE_LAMBDA { return is_square(norm(a)); });
}

// If (x + y i)^2 = a, then x^2 and N y^2 are (a.real +- sqrt(norm)) / 2, and just one of those is a
// square. With no imaginary part the other is zero, and so must not be the one taken.
// After the complex method, as in Adj and Rodríguez-Henríquez 2014.
template <class F, int N>
[[nodiscard]] constexpr ct_result<fp2<F, N>, typename F::condition> sqrt(const fp2<F, N>& a) {
  detail::check_non_residue(a);
  return detail::wiping<F, detail::root_finder<F>::values + 8>([&]() CROSSWISE_LAMBDA {
    const auto root = [](const F& x)
                          CROSSWISE_LAMBDA { return detail::root_finder<F>::candidate(x); };
    const F part = select(is_zero(a.imag), a.real, halve(a.real + root(norm(a))));
    const F as_real = root(part);
    const auto is_real = ct_equal(square(as_real), part);
    // If -1 is no square, the candidate for a non-residue is the root of its negative.
    const F as_imag = N == -1 ? as_real : root(part * N) / N;
    const F found = select(is_real, as_real, as_imag);
    const F other = a.imag / (found + found);
    return detail::checked_root(
        fp2<F, N>(select(is_real, found, other), select(is_real, other, found)), a);
  });
}

}  // namespace crosswise::inline CROSSWISE_TARGET

#undef CROSSWISE_IF_FIXED

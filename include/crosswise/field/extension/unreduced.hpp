// unreduced<F>: sums of products in a prime field or a tower over one, which wait for one reduction
// in each prime coefficient. After Aranha et al. 2011. Constant-time.
#pragma once

#include "fp2.hpp"

namespace crosswise::detail {

// A single prime field, or an fp2 or an extension over one.
template <class T>
concept tower_field =
    ring_element<T> && std::is_same_v<typename T::condition, choice> && !has_run_time_modulus<T>;

template <class T>
concept has_coefficients = requires { T::degree; };

}  // namespace crosswise::detail

namespace crosswise {

// A prime field's limbs are kept modulo a multiple of p that its reduction takes, so no sum of any
// length can overflow. It is zero by default.
template <detail::tower_field F>
class CROSSWISE_LAYOUT unreduced {
 public:
  CROSSWISE_MEMBER constexpr unreduced() noexcept : storage{} {}
  CROSSWISE_MEMBER constexpr explicit unreduced(detail::uninitialized_t) noexcept {
    detail::opaque(0);  // As in fixed_int.
  }

  // Not part of the interface.
  detail::word_for<F::bits> storage[detail::field_arithmetic<F::modulus>::wide_length];
};

template <detail::tower_field F>
  requires detail::has_coefficients<F>
class unreduced<F> {
  using part = unreduced<typename F::base>;

 public:
  CROSSWISE_MEMBER constexpr unreduced() noexcept : storage{} {}
  CROSSWISE_MEMBER constexpr explicit unreduced(detail::uninitialized_t) noexcept
      : unreduced(std::make_index_sequence<F::degree>{}) {}

  [[nodiscard]] CROSSWISE_MEMBER constexpr part& operator[](std::size_t k) {
    return storage[detail::checked_coefficient(k, F::degree)];
  }
  [[nodiscard]] CROSSWISE_MEMBER constexpr const part& operator[](std::size_t k) const {
    return storage[detail::checked_coefficient(k, F::degree)];
  }

  part storage[F::degree];  // Not part of the interface.

 private:
  template <std::size_t... K>
  CROSSWISE_MEMBER constexpr explicit unreduced(std::index_sequence<K...>) noexcept
      : storage{part((void(K), detail::uninitialized_t{}))...} {}
};

}  // namespace crosswise

namespace crosswise::detail::inline CROSSWISE_TARGET {

// What the root of F's polynomial gives at its degree.
template <class F>
inline constexpr typename F::base non_residue_of = F::non_residue;

// The next few take a Value that is F or unreduced<F>. Everything over a prime field is inlined,
// and everything above that is a call.

// r = a +- b. r may be either.
template <sum_op Op, class F, class Value>
CROSSWISE_INLINE constexpr void set_sum(Value& r, const Value& a, const Value& b) noexcept;

template <sum_op Op, class F, class Value>
CROSSWISE_NOINLINE constexpr void set_each_sum(Value& r, const Value& a, const Value& b) noexcept {
  for_each_index(fixed_up_to<3>(fixed<F::degree>{}), [&](size_t k) CROSSWISE_LAMBDA {
    set_sum<Op, typename F::base>(r[k], a[k], b[k]);
  });
}

template <sum_op Op, class F, class Value>
CROSSWISE_INLINE constexpr void set_sum(Value& r, const Value& a, const Value& b) noexcept {
  if constexpr (has_coefficients<F>) {
    set_each_sum<Op, F>(r, a, b);
  } else {
    using arithmetic = field_arithmetic<F::modulus>;
    if constexpr (!std::is_same_v<Value, F>) {
      arithmetic::template sum_wide<Op>(r.storage, a.storage, b.storage);
    } else if constexpr (Op == sum_op::add) {
      arithmetic::add(r.storage, a.storage, b.storage);
    } else {
      arithmetic::subtract(r.storage, a.storage, b.storage);
    }
  }
}

// This uses `wide` up.
template <class F>
CROSSWISE_INLINE constexpr void set_reduced(F& r, unreduced<F>& wide) noexcept {
  if constexpr (has_coefficients<F>) {
    for (size_t k = 0; k < F::degree; ++k) set_reduced(r[k], wide[k]);
  } else {
    field_arithmetic<F::modulus>::shared_reduce(r.storage, wide.storage);
  }
}

// The constant as an integer of at most this size, or else one more than that.
inline constexpr int most_summed_constant = 16;
template <auto C>
constexpr int small_value() noexcept {
  if (const auto size = C.value(); size <= most_summed_constant) return static_cast<int>(size);
  if (const auto size = (-C).value(); size <= most_summed_constant) return -static_cast<int>(size);
  return most_summed_constant + 1;
}

// r += C x, by no more work than the constant's coefficients need. r is not x.
template <auto C, class Value, class F = std::remove_cv_t<decltype(C)>>
CROSSWISE_INLINE constexpr void add_constant_multiple(Value& r, const Value& x) noexcept;

// Of a copy: GCC 12 cannot read the zeros that end a template argument's own array.
template <class F>
constexpr typename F::base coefficient_of(F constant, size_t k) noexcept {
  return constant[k];
}

// r += K v^Power x.
template <class F, size_t Power, auto K, class Value>
CROSSWISE_INLINE constexpr void add_monomial_multiple(Value& r, const Value& x) noexcept {
  constexpr size_t d = F::degree;
  if constexpr (K != 0) {
    for (size_t j = 0; Power + j < d; ++j) add_constant_multiple<K>(r[Power + j], x[j]);
    if constexpr (Power != 0) {
      for (size_t j = 0; j < Power; ++j)
        add_constant_multiple<K * non_residue_of<F>>(r[j], x[d - Power + j]);
    }
  }
}

template <auto C, class Value, size_t... Power>
CROSSWISE_NOINLINE constexpr void add_each_multiple(Value& r, const Value& x,
                                                    std::index_sequence<Power...>) noexcept {
  using F = std::remove_cv_t<decltype(C)>;
  (add_monomial_multiple<F, Power, coefficient_of(C, Power)>(r, x), ...);
}

template <auto C, class Value, class F>
CROSSWISE_INLINE constexpr void add_constant_multiple(Value& r, const Value& x) noexcept {
  if constexpr (has_coefficients<F>) {
    add_each_multiple<C>(r, x, std::make_index_sequence<F::degree>{});
  } else {
    constexpr int k = small_value<C>();
    constexpr int size = k < 0 ? -k : k;
    constexpr sum_op op = k < 0 ? sum_op::sub : sum_op::add;
    if constexpr (size == 1) {
      set_sum<op, F>(r, r, x);
    } else if constexpr (size <= (limbs_for(F::bits) == 1 ? 2 : most_summed_constant)) {
      Value doubled = x;
      for (auto rest = static_cast<unsigned>(size); rest != 0; rest >>= 1) {
        if (rest % 2 != 0) set_sum<op, F>(r, r, doubled);
        if (rest > 1) set_sum<sum_op::add, F>(doubled, doubled, doubled);
      }
    } else if constexpr (std::is_same_v<Value, F>) {
      r += x * C;
    } else {
      Value wide = x;
      F plain;
      set_reduced(plain, wide);
      field_arithmetic<F::modulus>::shared_multiply_wide(wide.storage, plain.storage, C.storage);
      set_sum<sum_op::add, F>(r, r, wide);
    }
  }
}

// r = a b. With Squares, b is a.
template <bool Squares, class F>
CROSSWISE_INLINE constexpr void set_wide_product(unreduced<F>& r, const F& a, const F& b) noexcept;

// Karatsuba and Ofman 1962, on each pair of coefficients: degree (degree + 1) / 2 products.
template <bool Squares, class F>
CROSSWISE_NOINLINE constexpr void set_tower_product(unreduced<F>& r, const F& a,
                                                    const F& b) noexcept {
  using base = typename F::base;
  using wide = unreduced<base>;
  constexpr size_t d = F::degree;
  // Columns from d on; and the products a[k] b[k], of which the first and the last are columns.
  unreduced<F> high(uninitialized_t{});
  unreduced<F> middle(uninitialized_t{});
  const auto column = [&](size_t k)
                          CROSSWISE_LAMBDA -> wide& { return k < d ? r[k] : high[k - d]; };
  const auto diagonal = [&](size_t k) CROSSWISE_LAMBDA -> wide& {
    return k == 0 || k == d - 1 ? column(2 * k) : middle[k];
  };
  for (size_t k = 0; k < d; ++k) set_wide_product<Squares>(diagonal(k), a[k], b[k]);
  for_each_index(fixed_up_to<9>(fixed<2 * d - 3>{}), [&](size_t before) CROSSWISE_LAMBDA {
    const size_t k = before + 1;
    const size_t first = excess(k, d - 1);
    for (size_t i = first; 2 * i < k; ++i) {
      wide& cross = i == first ? column(k) : high[d - 1];
      auto x = uninitialized<base>();
      auto y = uninitialized<base>();
      set_sum<sum_op::add, base>(x, a[i], a[k - i]);
      if constexpr (!Squares) set_sum<sum_op::add, base>(y, b[i], b[k - i]);
      set_wide_product<Squares>(cross, x, Squares ? x : y);
      set_sum<sum_op::sub, base>(cross, cross, diagonal(i));
      set_sum<sum_op::sub, base>(cross, cross, diagonal(k - i));
      if (i != first) set_sum<sum_op::add, base>(column(k), column(k), cross);
    }
    if (k % 2 == 0) set_sum<sum_op::add, base>(column(k), column(k), diagonal(k / 2));
  });
  for (size_t k = 0; k + 1 < d; ++k) add_constant_multiple<non_residue_of<F>>(r[k], high[k]);
}

// Where sums of two parts need no reduction.
template <bool Squares, class F>
CROSSWISE_NOINLINE constexpr void set_complex_product(unreduced<F>& r, const F& a,
                                                      const F& b) noexcept {
  if constexpr (Squares) {
    complex_arithmetic<F>::wide_square(r[0].storage, r[1].storage, a);
  } else {
    complex_arithmetic<F>::wide_product(r[0].storage, r[1].storage, a, b);
  }
}

template <class F>
concept has_complex_room = requires(F x) { x.imag; } && complex_arithmetic<F>::has_room;

template <bool Squares, class F>
CROSSWISE_INLINE constexpr void set_wide_product(unreduced<F>& r, const F& a, const F& b) noexcept {
  if constexpr (has_complex_room<F>) {
    set_complex_product<Squares>(r, a, b);
  } else if constexpr (has_coefficients<F>) {
    set_tower_product<Squares>(r, a, b);
  } else {
    field_arithmetic<F::modulus>::shared_multiply_wide(r.storage, a.storage, b.storage);
  }
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

template <detail::tower_field F>
[[nodiscard]] constexpr unreduced<F> mul_wide(const F& a,
                                              const std::type_identity_t<F>& b) noexcept {
  auto r = detail::uninitialized<unreduced<F>>();
  detail::set_wide_product<false>(r, a, b);
  return r;
}

template <detail::tower_field F>
[[nodiscard]] constexpr unreduced<F> square_wide(const F& a) noexcept {
  auto r = detail::uninitialized<unreduced<F>>();
  detail::set_wide_product<detail::has_coefficients<F>>(r, a, a);
  return r;
}

template <class F>
[[nodiscard]] constexpr F reduce(unreduced<F> wide) noexcept {
  auto r = detail::uninitialized<F>();
  detail::set_reduced(r, wide);
  return r;
}

#define CROSSWISE_UNREDUCED_SUM(symbol, op)                                                     \
  template <class F>                                                                            \
  [[nodiscard]] constexpr unreduced<F> operator symbol(const unreduced<F>& a,                   \
                                                       const unreduced<F>& b) noexcept {        \
    auto r = detail::uninitialized<unreduced<F>>();                                             \
    detail::set_sum<detail::sum_op::op, F>(r, a, b);                                            \
    return r;                                                                                   \
  }                                                                                             \
  template <class F>                                                                            \
  constexpr unreduced<F>& operator symbol##=(unreduced<F>& a, const unreduced<F>& b) noexcept { \
    detail::set_sum<detail::sum_op::op, F>(a, a, b);                                            \
    return a;                                                                                   \
  }

CROSSWISE_UNREDUCED_SUM(+, add)
CROSSWISE_UNREDUCED_SUM(-, sub)

#undef CROSSWISE_UNREDUCED_SUM

template <class F>
[[nodiscard]] constexpr unreduced<F> operator-(const unreduced<F>& a) noexcept {
  return unreduced<F>{} - a;
}

// C x, for a constant of the field and an element or an unreduced sum. Coefficients of C that are
// zero cost nothing, and small ones a few sums.
template <auto C, class Value, detail::tower_field F = std::remove_cv_t<decltype(C)>>
  requires(std::is_same_v<Value, F> || std::is_same_v<Value, unreduced<F>>)
[[nodiscard]] constexpr Value mul_constant(const Value& x) noexcept {
  Value r{};
  detail::add_constant_multiple<C>(r, x);
  return r;
}

}  // namespace crosswise::inline CROSSWISE_TARGET

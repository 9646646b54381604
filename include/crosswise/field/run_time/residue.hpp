// The operators of residue<N>. Constant-time.
//
// Constants that have met no modulus yet compute as integers, as far as that holds for every one.
#pragma once

#include "../../integer/fixed/overflow.hpp"
#include "modulus.hpp"
#include "selection.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The residue that fill(limbs, arithmetic) makes.
template <size_t Bits, class Fill>
CROSSWISE_INLINE constexpr residue<Bits> residue_from(const modulus<Bits>& m, Fill fill) {
  residue<Bits> r;
  r.storage.belong_to(m);
  fill(r.storage.limbs, residue_arithmetic<limbs_for(Bits)>{m.storage});
  return r;
}

// x, with the modulus of `other` if it is a constant. Equal moduli mix, which reveals that they
// are.
template <size_t Bits>
CROSSWISE_NOINLINE constexpr residue<Bits> beside(const residue<Bits>& x,
                                                  const residue<Bits>& other) {
  if (x.storage.is_constant()) return other.modulus().residue(x.storage.note);
  const auto& own = x.modulus().storage;
  if (other.storage.is_constant() || x.storage.owner == other.storage.owner) return x;
  if (differing_bits(own.m, other.modulus().storage.m, limbs_for(Bits)) != 0)
    fail<std::domain_error>("crosswise: the residues have different moduli");
  if (own.length != other.modulus().storage.length)
    fail<std::domain_error>(
        "crosswise: the residues' moduli are equal, but only one has a public length");
  return x;
}

template <class Body>
CROSSWISE_NOINLINE constexpr auto apart(const Body& body) {
  return body();
}

// The residue that fill(limbs, arithmetic, x, y) makes of the operands' limbs. Two constants give
// of_constants(j, k) instead, which is an overflow_result.
template <size_t Bits, class Fill, class OfConstants>
CROSSWISE_INLINE constexpr residue<Bits> combined(const residue<Bits>& a, const residue<Bits>& b,
                                                  Fill fill, OfConstants of_constants) {
  const auto of_bound = [&](const residue<Bits>& x, const residue<Bits>& y) CROSSWISE_LAMBDA {
    static_cast<void>(y.modulus());
    return residue_from(x.modulus(), [&](limb* r, auto arithmetic) CROSSWISE_LAMBDA {
      fill(r, arithmetic, x.storage.limbs, y.storage.limbs);
    });
  };
  if (a.storage.owner == b.storage.owner && a.storage.owner != nullptr) [[likely]]
    return of_bound(a, b);
  return apart([&]() -> residue<Bits> {
    if (!a.storage.is_constant() || !b.storage.is_constant())
      return of_bound(beside(a, b), beside(b, a));
    const auto [value, overflow] = of_constants(sint<64>{a.storage.note}, sint<64>{b.storage.note});
    if (reveal(choice_from(overflow)))
      fail<std::domain_error>(
          "crosswise: constants that have no modulus yet have grown past 63 bits");
    return static_cast<std::int64_t>(value);
  });
}

// Whether a constant is within this distance of zero, which it reveals.
template <size_t Bits>
constexpr bool is_constant_within(const residue<Bits>& a, std::uint64_t most) noexcept {
  return a.storage.is_constant() &&
         reveal(choice_from(static_cast<std::uint64_t>(a.storage.note) + most <= 2 * most));
}

template <timing Timing, size_t Bits, class E>
constexpr residue<Bits> residue_power(const residue<Bits>& x, const E& e) {
  return residue_arithmetic<limbs_for(Bits)>::template with_table_for<Timing>(
      e, 0, [&](arena space) {
        return residue_from(x.modulus(), [&](limb* r, auto arithmetic) {
          arithmetic.template power<Timing>(r, x.storage.limbs, e, space);
          arithmetic.multiply(r, r, arithmetic.c.r_squared, space);
        });
      });
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

#define CROSSWISE_RESIDUE_OPERATOR(symbol, member, of_constants)                                 \
  template <std::size_t N>                                                                       \
  [[nodiscard]] constexpr residue<N> operator symbol(const residue<N>& a, const residue<N>& b) { \
    return detail::combined(                                                                     \
        a, b,                                                                                    \
        [](limb* r, auto arithmetic, const limb* x, const limb* y)                               \
            CROSSWISE_LAMBDA { arithmetic.member(r, x, y); },                                    \
        [](const auto& j, const auto& k) { return of_constants(j, k); });                        \
  }

CROSSWISE_RESIDUE_OPERATOR(+, template sum<detail::sum_op::add>, overflowing_add)
CROSSWISE_RESIDUE_OPERATOR(-, template sum<detail::sum_op::sub>, overflowing_sub)
CROSSWISE_RESIDUE_OPERATOR(*, multiply, overflowing_mul)

#undef CROSSWISE_RESIDUE_OPERATOR

template <std::size_t N>
[[nodiscard]] constexpr residue<N> operator-(const residue<N>& a) {
  if (a.storage.is_constant()) return residue<N>(0) - a;
  return detail::residue_from(a.modulus(), [&](limb* r, auto arithmetic) {
    arithmetic.template sum<detail::sum_op::sub>(r, r, a.storage.limbs);
  });
}

// k is public, and the smallest take sums.
template <std::size_t N, detail::builtin_integer K>
[[nodiscard]] constexpr residue<N> operator*(const residue<N>& a, const K& k) {
  const auto wide = detail::as_fixed(k);
  if (wide == 0 || wide == 1 || wide < -8 || wide > 8) return a * detail::constant_like(a, k);
  const auto size = static_cast<unsigned>(wide < 0 ? -wide : wide);
  residue<N> r = a;
  for (unsigned place = size >= 8 ? 4 : size >= 4 ? 2 : size / 2; place != 0; place /= 2)
    r = (size & place) != 0 ? r + r + a : r + r;
  return wide < 0 ? -r : r;
}

template <std::size_t N>
[[nodiscard]] constexpr residue<N> square(const residue<N>& a) {
  return a * a;
}

template <std::size_t N, std::same_as<residue<N>>... More>
  requires(sizeof...(More) % 2 == 0)
[[nodiscard]] constexpr residue<N> sum_of_products(const residue<N>& a, const residue<N>& b,
                                                   const More&... more) {
  if constexpr (sizeof...(More) == 0) {
    return a * b;
  } else {
    return a * b + sum_of_products(more...);
  }
}

template <std::size_t N>
[[nodiscard]] constexpr residue<N> halve(const residue<N>& a) {
  return detail::residue_from(a.modulus(), [&](limb* r, auto arithmetic) {
    detail::halve_modulo<detail::limbs_for(N)>(r, a.storage.limbs, arithmetic.c.m);
  });
}

// Zero if a has a factor in common with the modulus.
template <std::size_t N>
[[nodiscard]] constexpr residue<N> inverse(const residue<N>& a) {
  if (detail::is_constant_within(a, 1)) return a;
  return detail::with_wiped_frames({sizeof a}, [&]() CROSSWISE_LAMBDA {
    return detail::residue_from(a.modulus(), [&](limb* r, auto arithmetic) CROSSWISE_LAMBDA {
      detail::safegcd::divide<N>(r, arithmetic.c.r_squared, a.storage.limbs, arithmetic.c.m,
                                 detail::min_of(N, arithmetic.used() * limb_bits));
    });
  });
}

template <std::size_t N>
[[nodiscard]] constexpr residue<N> operator/(const residue<N>& a, const residue<N>& b) {
  return detail::wiping<residue<N>, 4>([&]() CROSSWISE_LAMBDA {
    return a * inverse(a.storage.is_constant() ? b : detail::beside(b, a));
  });
}

// No odd modulus but 1 divides 1 or 2.
template <std::size_t N>
[[nodiscard]] constexpr choice is_zero(const residue<N>& a) {
  if (detail::is_constant_within(a, 2)) return detail::choice_from(a.storage.note == 0);
  static_cast<void>(a.modulus());
  return detail::choice_of(detail::zero_mask(a.storage.limbs, detail::limbs_for(N)));
}

template <std::size_t N>
[[nodiscard]] constexpr choice is_odd(const residue<N>& a) {
  return is_odd(a.value());
}

template <std::size_t N>
[[nodiscard]] constexpr residue<N> select(choice condition, const residue<N>& if_true,
                                          const residue<N>& if_false) {
  return detail::combined(
      if_true, if_false,
      [&](limb* r, auto, const limb* x, const limb* y) CROSSWISE_LAMBDA {
        detail::select_limbs<detail::limbs_for(N)>(r, condition.storage, x, y);
      },
      [&](const sint<64>& j, const sint<64>& k) {
        return overflow_result<sint<64>>{select(condition, j, k), false};
      });
}

template <std::size_t N, detail::any_integer E>
[[nodiscard]] constexpr residue<N> pow(const residue<N>& x, const E& e) {
  return detail::residue_power<detail::timing::constant>(x, e);
}

template <std::size_t N, detail::any_integer E>
[[nodiscard]] constexpr residue<N> pow_vartime(const residue<N>& x, const E& e) {
  return detail::residue_power<detail::timing::variable>(x, e);
}

}  // namespace crosswise::inline CROSSWISE_TARGET

// Euclid's algorithm to its end: the gcd, its cofactor, and the modular inverse.
#pragma once

#include <array>

#include "../common/one_limb.hpp"
#include "half_gcd.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The gcd of two numbers of one or two limbs.
CROSSWISE_INLINE constexpr std::array<limb, 2> short_gcd(signed_span a, signed_span b) noexcept {
  CROSSWISE_ASSERT(a.size - 1 < 2 && b.size - 1 < 2);
  if (a.size == 1 && b.size == 1) {
    const limb x = a.data[0];
    const limb y = b.data[0];
    return {odd_gcd(x >> trailing_zeros(x), y >> trailing_zeros(y)) << trailing_zeros(x | y), 0};
  }
  const size_t a_twos = trailing_zero_bits(a);
  const size_t b_twos = trailing_zero_bits(b);
  const auto odd_pair = [](signed_span x, size_t twos) {
    return limb_pair{bits_at(x.data, x.size, twos), bits_at(x.data, x.size, twos + limb_bits)};
  };
  const limb_pair odd = odd_gcd(odd_pair(a, a_twos), odd_pair(b, b_twos));
  const size_t twos = min_of(a_twos, b_twos);
  const unsigned part = twos % limb_bits;
  if (twos >= limb_bits) return {0, odd.low << part};
  return {odd.low << part, funnel_left(odd.high, odd.low, part)};
}

// The factors of two go first, so a power of two costs no step of Euclid's. It takes two numbers.
template <class Int>
constexpr Int gcd_of(signed_span a, signed_span b, workspace<Int>& space) {
  if (a.size == 0 || b.size == 0) return space.number((a.size == 0 ? b : a).absolute());
  const size_t a_twos = trailing_zero_bits(a);
  const size_t b_twos = trailing_zero_bits(b);
  euclid_pair<Int> pair{space.number(), space.number()};
  if (a_twos + 1 == a.bits() || b_twos + 1 == b.bits()) {
    pair.x = 1;
  } else {
    dyn_shift_right(store_of(pair.x), a.absolute(), a_twos);
    dyn_shift_right(store_of(pair.y), b.absolute(), b_twos);
    shorten(pair, {}, 2, space);
  }
  if (pair.shorter() != 0)
    assign_span<true>(store_of(pair.x), {short_gcd(view(pair.x), view(pair.y)).data(), 2, false});
  return std::move((pair.x ? pair.x : pair.y) <<= min_of(a_twos, b_twos));
}

template <class Int>
struct gcd_and_cofactor {
  Int gcd;
  Int cofactor;  // times |a|, it is the gcd modulo |b|
};

// The pair, its cofactors and a quotient.
inline constexpr size_t cofactor_numbers = 5;

// As for the factors in lehmer.hpp, a cofactor stays below a small multiple of |b|.
template <class Int>
constexpr gcd_and_cofactor<Int> gcd_with_cofactor(signed_span a, signed_span b,
                                                  workspace<Int>& space) {
  euclid_pair<Int> pair{space.number(a.absolute()), space.number(b.absolute())};
  euclid_pair<Int> cofactors{space.number(view(1)), space.number()};
  for (Int* const cofactor : {&cofactors.x, &cofactors.y})
    reserve_limbs(store_of(*cofactor), b.size + 1);
  shorten(pair, {&cofactors, 1}, 0, space);
  CROSSWISE_ASSERT(cofactors.longer() <= b.size + 1);
  if (pair.x) return {std::move(pair.x), std::move(cofactors.x)};
  return {std::move(pair.y), std::move(cofactors.y)};
}

// out = 1 / a modulo m, in [0, m), for m > 0; or false if there is none.
template <class Int>
constexpr bool set_inverse(Int& out, signed_span a, signed_span m, workspace<Int> space) {
  if (m.size == 1 && m.data[0] != 1) {
    const limb modulus = m.data[0];
    const limb inverse = inverse_modulo_limb(magnitude_modulo(a, modulus), modulus);
    if (inverse != 0) set_limb(store_of(out), a.negative ? modulus - inverse : inverse, false);
    return inverse != 0;
  }
  const gcd_and_cofactor<Int> found = gcd_with_cofactor(a, m, space);
  if (found.gcd != 1) return false;
  const signed_span cofactor = view(found.cofactor);
  set_residue(out, a.negative ? cofactor.negated() : cofactor, m);
  return true;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

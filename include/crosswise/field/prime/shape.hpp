// Works out a prime's form: its reduction and its constants. Each is evaluated only when it is
// used, and none depends on anything but the prime and the size of a limb.
#pragma once

#include <cstdint>

#include "../../algorithm/division/divide.hpp"
#include "../../integer/fixed/add.hpp"
#include "../../integer/fixed/bitwise.hpp"
#include "../../integer/fixed/compare.hpp"
#include "../../integer/fixed/multiply.hpp"
#include "../../integer/generic/bit.hpp"
#include "../../kernel/modular/pseudo_mersenne.hpp"
#include "../../kernel/modular/solinas.hpp"
#include "../../kernel/modular/word.hpp"

namespace crosswise {

enum class reduction {
  pseudo_mersenne,      // 2^n - c for a small c
  solinas,              // 2^n less a few terms +-2^(32 i), where n fills the limbs
  montgomery_friendly,  // c 2^f - 1, where f is a limb or more
  montgomery,           // any other
};

}  // namespace crosswise

namespace crosswise::detail::inline CROSSWISE_TARGET {

inline constexpr size_t most_field_bits = 1024;

// The constants of every field are worked out in these two types, so that each operation on them
// is compiled once.
using any_prime = uint<most_field_bits + limb_bits>;
using any_product = uint<2 * most_field_bits + 2 * limb_bits>;

template <size_t N>
constexpr limb remainder_by(const uint<N>& x, limb divisor) noexcept {
  limb quotient[uint<N>::limb_count];
  const size_t n = significant_limbs(x.storage, uint<N>::limb_count);
  return divide_by_limb(quotient, x.storage, n, one_limb_divisor(divisor));
}

// 2^exponent / p, for a power that an any_product holds. The quotient is cut to one limb.
template <class = void>
constexpr divmod_result<any_prime> divide_power_of_two(size_t exponent, const any_prime& p) {
  const size_t n = significant_limbs(p.storage, any_prime::limb_count);
  limb power[any_product::limb_count] = {};
  limb quotient[any_product::limb_count] = {};
  power[exponent / limb_bits] = limb{1} << exponent % limb_bits;
  any_prime rest;
  divide_spans<limbs_for(most_field_bits)>(quotient, rest.storage, power,
                                           max_of(exponent / limb_bits + 1, n), p.storage, n, {});
  return {quotient[0], rest};
}

// Whether p has a factor below 1024, other than itself.
template <class = void>
constexpr bool has_small_factor(const any_prime& p) noexcept {
  // Three odd numbers at a time, whose product fits any limb.
  for (limb q = 3; q < 1024; q += 6) {
    const limb rest = remainder_by(p, q * (q + 2) * (q + 4));
    for (limb factor = q; factor < q + 6; factor += 2) {
      if (rest % factor == 0 && p != factor) return true;
    }
  }
  return false;
}

// Whether a small number is no square modulo the odd prime p. By reciprocity its symbol depends
// only on p modulo 4 |a|.
template <size_t N>
constexpr bool is_non_residue(int a, const uint<N>& p) noexcept {
  if (a == 0) return false;
  auto top = static_cast<limb>(a < 0 ? -a : a);
  limb bottom = remainder_by(p, 4 * top);
  bool negative = a < 0 && bottom % 4 == 3;
  while ((top %= bottom) != 0) {
    for (; top % 2 == 0; top /= 2) negative = negative != (bottom % 8 == 3 || bottom % 8 == 5);
    negative = negative != (top % 4 == 3 && bottom % 4 == 3);
    const limb was = top;
    top = bottom;
    bottom = was;
  }
  return negative && bottom == 1;
}

// -1 if that is one, and otherwise the least positive one.
template <size_t N>
constexpr int simplest_non_residue(const uint<N>& p) {
  if (is_non_residue(-1, p)) return -1;
  for (int a = 2; a < (N <= most_field_bits ? 2000 : 65536); ++a) {
    if (is_non_residue(a, p)) return a;
  }
  fail<std::domain_error>("crosswise: the modulus is a square, not a prime");
}

template <class = void>
constexpr size_t least_fold(size_t length, size_t bits, const any_product& c) {
  return fold_condition(limb_bits, length, 1, bits, c)   ? 1
         : fold_condition(limb_bits, length, 2, bits, c) ? 2
                                                         : 0;
}

template <auto P>
struct field_shape {
  static constexpr size_t bits = P.bits;
  static constexpr size_t length = limbs_for(bits);
  static constexpr size_t spare_bits = length * limb_bits - bits;
  using whole = uint<length * limb_bits>;

  // A prime of one limb has the arithmetic of modular/word.hpp, and may be stored in less.
  static constexpr bool is_word = length == 1;
  using word = word_for<bits>;

  static constexpr any_prime prime = P;
  static constexpr whole p = P;
  static constexpr any_prime deficit = (any_prime{1} << bits) - prime;

  // The least m for which `fold` is proved, or 0.
  static constexpr size_t folded_first = least_fold(length, bits, deficit);
  static constexpr bool folds_fully = spare_bits == 0 && length >= 2 && deficit <= limb_max;
  static constexpr solinas_matrix<length> solinas{p.storage};
  static constexpr any_prime successor = prime + 1;
  static constexpr size_t zero_limbs = static_cast<size_t>(countr_zero(successor)) / limb_bits;

  static constexpr reduction kind = [] {
    if (folded_first != 0 || folds_fully) return reduction::pseudo_mersenne;
    if constexpr (spare_bits == 0 && length >= 2) {
      if (solinas.applies) return reduction::solinas;
    }
    return zero_limbs != 0 ? reduction::montgomery_friendly : reduction::montgomery;
  }();

  // x is stored as x R, where R is B^length in Montgomery's form and otherwise 1. A word has its
  // own.
  static constexpr bool in_montgomery_form = kind == reduction::montgomery ||
                                             kind == reduction::montgomery_friendly ||
                                             is_p256(p.storage, length);

  // Stored values are below the ceiling. It is 2p where that saves a product its last subtraction.
  static constexpr bool is_lazy =
      in_montgomery_form ? spare_bits >= 2 && !is_word : folded_first != 0;
  static constexpr whole ceiling{is_lazy ? prime << 1 : prime};

  // A reduction takes anything below this multiple of p, which every product is. It is
  // wide_ceiling B^wide_zeros.
  static constexpr size_t wide_zeros = folded_first != 0 ? 0 : length;
  static constexpr uint<2 * length * limb_bits> wide_ceiling{
      folded_first != 0 ? any_product{prime} * any_product{prime} << 2 : any_product{prime}};

  static constexpr limb minus_inverse = 0 - inverse_of_odd(p.storage[0]);

  template <size_t Exponent>
  static constexpr whole power_of_two{divide_power_of_two(Exponent, prime).remainder};
  static constexpr size_t r_bits = is_word              ? word_r_bits(p.storage[0])
                                   : in_montgomery_form ? length * limb_bits
                                                        : 0;

  static constexpr int solinas_weight(size_t i, size_t j) noexcept { return solinas.at[i][j]; }
  static constexpr prime_form form{{p.storage, length, minus_inverse, is_lazy},
                                   spare_bits,
                                   ceiling.storage,
                                   in_montgomery_form,
                                   folded_first,
                                   folds_fully,
                                   solinas_weight,
                                   zero_limbs};
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

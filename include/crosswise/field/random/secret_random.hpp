// Random primes and field elements, for use as secrets.
#pragma once

#include "../../integer/secret/draw.hpp"
#include "../../number_theory/primes/trial_division.hpp"
#include "../convert/encoding.hpp"
#include "../run_time/residue.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

template <size_t Bits, class Generator>
CROSSWISE_INLINE uint<Bits> drawn(Generator& random, size_t bits = Bits) {
  std::uint8_t bytes[ceil_div(Bits, 8)] = {};
  draw_bytes(std::span(bytes, ceil_div(bits, 8)), random);
  const auto whole = from_bytes<uint<8 * sizeof bytes>, byte_order::little>(std::span(bytes));
  return uint<Bits>(whole) & (~uint<Bits>{} >> (Bits - bits));
}

// Whether an odd prime below `limit` divides a[n]. Only the primes that do not are revealed.
//
// Dividing from the low end, as Montgomery's reduction does, leaves a multiple of the remainder by
// a product of several. A multiple of an odd p is one that its inverse takes below B / p.
template <class = void>
bool shows_small_factor(const limb* a, size_t n, limb limit) noexcept {
  const auto& primes = odd_primes<>.at;
  for (size_t first = 0, last = 0; first < std::size(primes) && primes[first] < limit;
       first = last) {
    limb product = 1;
    while (last < std::size(primes) && primes[last] < limit &&
           mul_pair(product, primes[last]).high == 0)
      product *= primes[last++];
    const limb inverse = inverse_of_odd(product);
    limb rest = 0;
    for (size_t i = 0; i < n; ++i) {
      limb borrow = 0;
      const limb digit = sub_borrow(a[i], rest, borrow) * inverse;
      rest = mul_pair(digit, product).high + borrow;
    }
    limb divides = 0;
    for (size_t k = first; k < last; ++k)
      divides |= zero_mask(mul_pair(rest * inverse_of_odd(primes[k]), primes[k]).high);
    if (reveal(choice_of(divides))) return true;
  }
  return false;
}

// Enough strong tests for a random candidate that passes to be composite with a chance below
// 2^-128. For 3 <= t <= k / 9 that chance is below k^(3/2) 2^t t^(-1/2) 4^(2 - sqrt(t k)): Damgård
// et al. 1993. Eight bits are spared, since candidates come from part of the range.
constexpr size_t strong_tests_for(size_t bits) noexcept {
  const size_t log = limb_bits - leading_zeros(static_cast<limb>(bits));
  for (size_t t = 3; 9 * t <= bits; ++t) {
    const size_t needed = 140 + 3 * log / 2 + t;
    if (4 * t * bits >= needed * needed) return t;
  }
  return 68;
}

// The squarings of a strong test must not show the twos in n - 1, so there are always this many,
// and a candidate with more fails.
inline constexpr int most_hidden_twos = 32;

// Miller 1976 and Rabin 1980. Only a failure is revealed.
template <size_t Bits, class Generator>
CROSSWISE_NOINLINE bool passes_hidden_tests(const uint<Bits>& n, size_t bits, Generator& random) {
  const modulus<Bits> m(n, public_length);
  const int twos = ct_countr_zero(n - 1);
  const uint<Bits> odd = ct_shr(n, twos);
  const residue<Bits> one = m.residue(1);
  const residue<Bits> minus_one = -one;
  for (size_t left = strong_tests_for(bits); left != 0; --left) {
    const residue<Bits> base = m.residue(drawn<Bits + 64>(random, bits + 64));
    residue<Bits> x = pow(base, odd);
    choice passes = is_zero(base) | ct_equal(x, one);
    for (int k = 0; k < most_hidden_twos; ++k, x = square(x))
      passes = passes | (ct_equal(x, minus_one) & choice_from(k < opaque(twos)));
    if (!reveal(passes & choice_from(twos <= most_hidden_twos))) return false;
  }
  return true;
}

template <class F, class Generator>
CROSSWISE_INLINE F drawn_like(const F& like, Generator& random) {
  if constexpr (requires { F::degree; }) {
    F x = like;
    for (size_t k = 0; k < F::degree; ++k) x[k] = drawn_like(like[k], random);
    return x;
  } else if constexpr (has_run_time_modulus<F>) {
    return like.modulus().residue(drawn<F::bits + 128>(random));
  } else {
    return F(drawn<F::bits + 128>(random));
  }
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// A prime of exactly this many bits whose top two are set, so that the product of two has twice as
// many. Every candidate is drawn afresh, so those that fail tell nothing of the one that is
// returned.
template <detail::big_integer T, std::uniform_random_bit_generator Generator>
[[nodiscard]] T random_prime(Generator& random, std::size_t bits) {
  static_assert(detail::fixed_operand<T>,
                "crosswise: a dynamic integer shows its length: use uint<N>");
  constexpr std::size_t most =
      detail::min_of(T::bits - (T::is_signed ? 1 : 0), detail::most_modulus_bits);
  if (bits < 2) detail::fail<std::domain_error>("crosswise: a prime has at least 2 bits");
  if (bits > most)
    detail::fail<std::out_of_range>(
        "crosswise: random_prime: more bits than the type has, or than 8192");
  using U = uint<most>;
  return detail::wiping<residue<most>, 24>([&]() CROSSWISE_LAMBDA {
    const U fixed_bits = U{3} << (bits - 2) | 1;
    const limb limit = limb{1} << detail::min_of(bits - 1, 16);
    // A sound generator fails this often with a chance below 2^-256.
    for (std::size_t left = 64 * bits + 256; left != 0; --left) {
      const U candidate = detail::drawn<most>(random, bits) | fixed_bits;
      if (!detail::shows_small_factor(candidate.storage, detail::limbs_for(bits), limit) &&
          detail::passes_hidden_tests(candidate, bits, random))
        return T(candidate);
    }
    detail::fail<std::runtime_error>(
        "crosswise: random_prime found none: the generator is not random");
  });
}

// Within 2^-128 of uniform in each prime coefficient. `like` gives a run-time modulus.
template <detail::encodable F, std::uniform_random_bit_generator Generator>
[[nodiscard]] F random_element(Generator& random, const F& like = {}) {
  return detail::wiping<F, 8>([&]() CROSSWISE_LAMBDA { return detail::drawn_like(like, random); });
}

}  // namespace crosswise::inline CROSSWISE_TARGET

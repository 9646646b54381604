// Primality, by the Baillie-PSW test (Baillie and Wagstaff 1980; Pomerance et al. 1980).
// Variable-time.
#pragma once

#include <cstdint>

#include "../gcd/jacobi.hpp"
#include "../powers/modular.hpp"
#include "../powers/roots.hpp"
#include "trial_division.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The strong test to base 2, for odd n > 2. Miller 1976 and Rabin 1980.
template <class Int>
CROSSWISE_NOINLINE constexpr bool passes_strong_test(const Int& n, workspace<Int> space) {
  Int minus_one = space.number(view(n));
  Int odd = space.number(view(minus_one -= 1));
  const size_t twos = remove_twos(odd);
  Int x = space.number(view(2));
  raise_modulo(x, view(odd), view(n));
  if (x == 1) return true;
  for (size_t left = twos - 1; left != 0 && x != minus_one; --left) multiply_modulo(x, x, view(n));
  return x == minus_one;
}

template <class Int>
constexpr bool is_square_number(const Int& n, workspace<Int> space) {
  Int root = square_root_of(view(n), space);
  return (root *= root) == n;
}

// x = x B^(n's limbs) modulo n.
template <class Int>
constexpr void enter_montgomery_form(Int& x, const Int& n, workspace<Int> space) {
  Int wide = space.number(view(x), 2);
  set_residue(x, view(wide <<= n.limbs().size() * limb_bits), view(n));
}

// The strong Lucas test with Selfridge's parameters: P = 1 and Q = (1 - D) / 4, for the first D of
// 5, -7, 9, ... with (D / n) = -1. n is odd, and greater than any D.
// Baillie and Wagstaff 1980.
template <class Int>
CROSSWISE_NOINLINE constexpr bool passes_lucas_test(const Int& n, workspace<Int> space) {
  std::int64_t d = 5;
  for (int symbol = 0; (symbol = jacobi_of(view(d), view(n), space)) != -1;) {
    // A square has no such D.
    if (symbol == 0 || (d == 17 && is_square_number(n, space))) return false;
    d = d < 0 ? 2 - d : -2 - d;
  }

  // W(k) = V(2k) / Q^k is the sequence for 1 / Q - 2 and 1, which needs no powers of Q. These are
  // in Montgomery's form. After Crandall and Pomerance 2005, Algorithm 3.6.9.
  Int first = space.number();
  if (!set_inverse(first, view((1 - d) / 4), view(n), space)) return false;
  Int two = space.number(view(2));
  enter_montgomery_form(first -= 2, n, space);
  enter_montgomery_form(two, n, space);
  const size_t size = n.limbs().size();
  const modulus_form form = form_of(n.limbs().data(), size);
  const auto multiply_and_take = [&](Int& x, Int& y, const Int& taken) {
    limb* const limbs = padded_limbs(x, size);
    const limb* const other = padded_limbs(y, size);
    with_block(block_for(size), nullptr,
               [&](arena block) { ring_product(limbs, limbs, other, form, block); });
    set_size(store_of(x), size, false);
    x -= taken;
    if (x.is_negative()) x += n;
    if (x >= n) x -= n;
  };

  // W(k) and W(k + 1), as k takes on the bits of n + 1's odd part.
  Int odd = space.number(view(n));
  const size_t twos = remove_twos(odd += 1);
  Int pair[] = {space.number(view(two)), space.number(view(first))};
  for (size_t i = bits_of(odd); i-- != 0;) {
    const size_t doubled = signed_span(view(odd)).bit(i) ? 1 : 0;
    multiply_and_take(pair[1 - doubled], pair[doubled], first);
    multiply_and_take(pair[doubled], pair[doubled], two);
  }
  // These say that U(k) is zero, and that V(k) is.
  if (pair[0] == two && pair[1] == first) return true;
  (pair[1] += first) %= n;
  if (!pair[1]) {
    (pair[1] = pair[0]) += two;
    if (pair[1] == n) return true;
  }
  for (size_t left = twos - 1; left != 0; --left) {
    if (!pair[0]) return true;
    multiply_and_take(pair[0], pair[0], two);
  }
  return false;
}

// n itself, and the Lucas test's inverse, which takes the most.
inline constexpr size_t primality_numbers = 2 + cofactor_numbers;

template <class Int>
constexpr bool is_prime(signed_span value, workspace<Int> space) {
  if (value.size == 1) return !value.negative && is_prime_limb<std::void_t<Int>>(value.data[0]);
  if (value.negative || !value.is_odd() || has_small_odd_factor<std::void_t<Int>>(value))
    return false;
  const Int n = space.number(value);
  return passes_strong_test(n, space) && passes_lucas_test(n, space);
}

// The search stops at 2^bits, so that it tests no number that is longer than the operands.
template <class Int>
constexpr Int prime_after(signed_span value, size_t bits, workspace<Int>& space) {
  if (compare_signed(value, view(2)) < 0) return space.number(view(2));
  Int n = space.number(value);
  n += value.is_odd() ? 2 : 1;
  for (; n.limbs().size() == 1; n += 2) {
    if (bits_of(n) > bits || is_prime_limb<std::void_t<Int>>(n.limbs()[0])) return n;
  }
  while (true) {
    const odd_sieve sieve(view{n});
    for (size_t i = 0; i < sieve.size; ++i, n += 2) {
      if (sieve.has_factor(i)) continue;
      if (bits_of(n) > bits || (passes_strong_test(n, space) && passes_lucas_test(n, space)))
        return n;
    }
  }
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// Never wrong below 2^64, and no composite is known that passes. Negative numbers are not prime.
template <detail::big_integer T>
[[nodiscard]] constexpr bool is_probable_prime(const T& n) {
  detail::workspace_for<T, detail::primality_numbers> space;
  return detail::is_prime(detail::view(n), space);
}

// The least probable prime above n. Throws std::overflow_error if the type has none.
template <detail::big_integer T>
[[nodiscard]] constexpr detail::common_t<T, int> next_prime(const T& n) {
  detail::workspace_for<T, 1 + detail::primality_numbers> space;
  return detail::result_as<detail::common_t<T, int>>(
      detail::prime_after(detail::view(n), detail::integer_traits<T>::max_bits, space));
}

}  // namespace crosswise::inline CROSSWISE_TARGET

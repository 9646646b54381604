// Primality, by the Baillie-PSW test (Baillie and Wagstaff 1980; Pomerance et al. 1980).
// Variable-time.
#pragma once

#include <cstdint>

#include "jacobi.hpp"
#include "modular.hpp"
#include "roots.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The odd primes below trial_limit. A template, so that only files that use it compute it.
template <class = void>
inline constexpr auto odd_primes = [] {
  struct {
    std::uint16_t at[308];
  } table{};
  bool composite[trial_limit] = {};
  size_t count = 0;
  for (size_t p = 3; p < trial_limit; p += 2) {
    if (composite[p]) continue;
    table.at[count++] = static_cast<std::uint16_t>(p);
    for (size_t multiple = p * p; multiple < trial_limit; multiple += 2 * p)
      composite[multiple] = true;
  }
  CROSSWISE_ASSERT(count == std::size(table.at));
  return table;
}();

// Tries primes on a number. Each pass over it serves as many as one limb can hold the product of.
class trial_divider {
 public:
  constexpr explicit trial_divider(signed_span n) noexcept : n_(n) {}

  // Whether one of the earlier primes has turned out to divide it.
  constexpr bool add(limb p) noexcept {
    if ((mul_pair(product_, p).high != 0 || count_ == std::size(primes_)) && finish()) return true;
    product_ *= primes_[count_++] = p;
    return false;
  }

  constexpr bool finish() noexcept {
    const limb rest = magnitude_modulo(n_, std::exchange(product_, 1));
    while (count_ != 0) {
      if (rest % primes_[--count_] == 0) return true;
    }
    return false;
  }

 private:
  signed_span n_;
  limb product_ = 1;
  limb primes_[15] = {};
  size_t count_ = 0;
};

// Goes on from trial_limit, with the primes that a sieve by those of the table finds.
template <class Unused>
CROSSWISE_NOINLINE constexpr bool has_sieved_factor(trial_divider& trial, size_t limit) noexcept {
  constexpr size_t segment = 2 * trial_limit;
  for (size_t first = trial_limit + 1; first < limit; first += segment) {
    bool composite[segment / 2] = {};  // of the odd numbers from `first`
    for (const size_t p : odd_primes<Unused>.at) {
      if (p * p >= first + segment) break;
      for (size_t i = ((ceil_div(first, p) | 1) * p - first) / 2; i < segment / 2; i += p)
        composite[i] = true;
    }
    for (size_t i = 0; i < segment / 2 && first + 2 * i < limit; ++i) {
      if (!composite[i] && trial.add(static_cast<limb>(first + 2 * i))) return true;
    }
  }
  return false;
}

// Whether an odd prime below trial_limit_for(n's bits) divides n.
template <class Unused>
CROSSWISE_NOINLINE constexpr bool has_small_odd_factor(signed_span n) noexcept {
  const size_t limit = trial_limit_for(n.bits());
  trial_divider trial(n);
  for (const limb p : odd_primes<Unused>.at) {
    if (p >= limit) return trial.finish();
    if (trial.add(p)) return true;
  }
  return has_sieved_factor<Unused>(trial, limit) || trial.finish();
}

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
  for (n += value.is_odd() ? 2 : 1; bits_of(n) <= bits && !is_prime(view(n), space);) n += 2;
  return n;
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

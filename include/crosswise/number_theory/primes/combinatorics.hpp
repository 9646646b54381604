// Factorials, binomial coefficients and Fibonacci numbers. Variable-time.
#pragma once

#include <cstdint>
#include <vector>

#include "../common/workspace.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// A product of many factors, taken so that the operands of each multiplication are about equal.
// A scratch_int is too short to gain by that, and takes them a word at a time.
template <class Int>
class balanced_product {
 public:
  constexpr explicit balanced_product(workspace<Int> space) : leaf_(space.number(view(1))) {}

  constexpr void include(Int&& factor) {
    for (; !parts_.empty() && parts_.back().limbs().size() < 2 * factor.limbs().size();
         parts_.pop_back()) {
      factor *= parts_.back();
    }
    parts_.push_back(std::move(factor));
  }

  constexpr void include_small(std::uint64_t factor) {
    if (word_ > ~std::uint64_t{0} / factor) {
      leaf_ *= std::exchange(word_, 1);
      if constexpr (dyn_operand<Int>) {
        if (leaf_.limbs().size() >= longest_product_leaf) include(std::exchange(leaf_, 1));
      }
    }
    word_ *= factor;
  }

  constexpr const Int& finish() {
    leaf_ *= word_;
    if constexpr (dyn_operand<Int>) {
      for (; !parts_.empty(); parts_.pop_back()) leaf_ *= parts_.back();
    }
    return leaf_;
  }

 private:
  // Each is at least twice as long as the next.
  std::conditional_t<dyn_operand<Int>, std::vector<Int>, std::nullptr_t> parts_{};
  Int leaf_;
  std::uint64_t word_ = 1;
};

// How often the prime p divides n!.
constexpr size_t multiplicity_in_factorial(size_t n, size_t p) noexcept {
  size_t total = 0;
  for (; n >= p; total += n) n /= p;
  return total;
}

// n! / (j! k!), for j + k <= n, from the exponents of its primes. Those are read a bit at a time,
// so that most of the work is in squares. After Borwein 1985. It takes two numbers.
template <class Int>
constexpr Int factorial_ratio(size_t n, size_t j, size_t k, workspace<Int>& space) {
  const auto exponent_of = [=](size_t p) {
    return multiplicity_in_factorial(n, p) - multiplicity_in_factorial(j, p) -
           multiplicity_in_factorial(k, p);
  };
  Int odd_part = space.number(view(1));
  const size_t words = n / (2 * limb_bits) + 1;
  // For a scratch_int, check_result_bits has kept n below about 2^16.
  with_block(dyn_operand<Int> ? 0 : words, nullptr, [&](arena block) {
    const scratch composite(block, words);  // a bit for each odd number
    const auto word_of = [&](size_t odd) -> limb& { return composite[odd / (2 * limb_bits)]; };
    const auto bit_of = [](size_t odd) { return limb{1} << (odd / 2 % limb_bits); };
    fill_limbs(composite, words, 0);
    for (size_t p = 3; p <= n / p; p += 2) {
      if ((word_of(p) & bit_of(p)) != 0) continue;
      for (size_t odd = p * p; odd <= n; odd += 2 * p) word_of(odd) |= bit_of(odd);
    }
    for (size_t bit = bits_of(n); bit-- != 0;) {
      balanced_product<Int> primes(space);
      // An exponent is below n / (p - 1).
      for (size_t p = 3; p <= min_of(n, (n >> bit) + 1); p += 2) {
        if ((word_of(p) & bit_of(p)) == 0 && (exponent_of(p) >> bit & 1) != 0)
          primes.include_small(p);
      }
      (odd_part *= odd_part) *= primes.finish();
    }
  });
  return std::move(odd_part <<= exponent_of(2));
}

// n (n - 1) ... (n - k + 1) / k!, for k so far below n that a sieve up to n would cost more.
template <class Int>
constexpr Int binomial_by_division(signed_span n, size_t k, workspace<Int>& space) {
  Int factor = space.number(n);
  if constexpr (dyn_operand<Int>) {
    balanced_product<Int> falling(space);
    for (size_t i = 0; i < k; ++i) {
      n.bits() <= 64 ? falling.include_small(static_cast<std::uint64_t>(factor) - i)
                     : falling.include(factor - i);
    }
    return falling.finish() / factorial_ratio(k, 0, 0, space);
  } else {
    // There is no room for the whole dividend, but no quotient on the way exceeds the last.
    Int product = space.number(view(1), 2);
    for (size_t i = 1; i <= k; ++i, factor -= 1) (product *= factor) /= i;
    return product;
  }
}

// Doubles the index with two squares, and the last time with one product.
// The formulas are those of GMP's manual, "Fibonacci Numbers".
template <class Int>
constexpr Int fibonacci_of(std::uint64_t n, workspace<Int>& space) {
  if (n < 2) return space.number(view(n));
  Int previous = space.number();
  Int current = space.number(view(1));  // number n >> bit
  Int above = space.number();
  const auto twice_sign = [n](size_t bit) { return (n >> bit) % 2 == 0 ? 2 : -2; };
  for (size_t bit = bits_of(n) - 1; bit > 1; --bit) {
    previous *= previous;
    dyn_shift_left(store_of(above), view(current *= current), 2);
    (above -= previous) += twice_sign(bit);
    previous += current;
    current = std::move(above);
    if ((n >> (bit - 1)) % 2 == 0) {
      current -= previous;
    } else {
      change_sign(previous -= current);
    }
  }
  if (n % 2 == 0) return std::move(current *= (previous <<= 1) += current);
  dyn_add<true>(store_of(above), view(current <<= 1), view(previous));
  return std::move(((current -= previous) *= above) += twice_sign(1));
}

// An argument that is not negative. Any that is far past max_bits counts as 2^40.
constexpr std::uint64_t count_from(signed_span n, const char* if_negative) {
  if (n.negative && n.size != 0) fail<std::domain_error>(if_negative);
  return n.bits() > 40 ? std::uint64_t{1} << 40 : to_builtin<std::uint64_t>(n.data, n.size, 0);
}

// At least 2^16 log2(x), and by less than 2, for x >= 1. Squaring the mantissa brings up each bit.
constexpr std::uint64_t scaled_log2(std::uint64_t x) noexcept {
  const size_t top = bits_of(x) - 1;
  std::uint64_t log = top;
  std::uint64_t mantissa = x << (63 - top) >> 32;
  for (int i = 0; i < 16; ++i) {
    mantissa = mantissa * mantissa >> 31;
    const std::uint64_t bit = mantissa >> 32;
    log = 2 * log + bit;
    mantissa >>= bit;
  }
  return log + 2;
}

inline constexpr std::uint64_t scaled_log2_e = 94548;  // rounded down

// Refuses, before any work, a result whose bits lie between these bounds.
template <class T>
constexpr void check_result_bits(std::uint64_t least, std::uint64_t most) {
  if (fixed_operand<T> && least > integer_traits<T>::max_bits) fail_to_fit();
  if (most > max_bits) check_dyn_bits(never);
}

template <class T, class Int>
constexpr T binomial_as(signed_span n, signed_span k, workspace<Int>& space) {
  constexpr const char* negative = "crosswise: binomial of a negative number";
  const std::uint64_t total = count_from(n, negative);
  count_from(k, negative);
  if (compare_signed(k, n) > 0) return exactly<T>(view(0));
  Int rest = space.number();
  dyn_sub<true>(store_of(rest), n, k);
  if (compare_signed(view(rest), k) < 0) k = view(rest);
  const std::uint64_t count = count_from(k, negative);
  if (count == 0) return exactly<T>(view(1));
  // (n / k)^k <= the result <= (e n / k)^k, and it is below 2^n.
  const auto times_count = [=](std::uint64_t bits) {
    return bits > 2 * std::uint64_t{max_bits} / count ? ~std::uint64_t{0} : bits * count;
  };
  const size_t gap = n.bits() - k.bits();
  const bool sieved = n.bits() <= 40 && total / sparsest_sieved_binomial <= count;
  const std::uint64_t each = scaled_log2(total) - scaled_log2(count) + scaled_log2_e + 3;
  const std::uint64_t most = sieved ? (count * each >> 16) + 1 : times_count(n.bits());
  check_result_bits<T>(times_count(gap > 2 ? gap - 1 : 1), sieved && total < most ? total : most);
  const auto fewer = static_cast<size_t>(count);
  if (!sieved) return result_as<T>(binomial_by_division(n, fewer, space));
  const auto all = static_cast<size_t>(total);
  return result_as<T>(factorial_ratio(all, fewer, all - fewer, space));
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// These three throw std::domain_error for a negative argument, std::overflow_error if the result
// does not fit a fixed T, and std::length_error if it would be about max_bits long or more.

template <detail::big_integer T = dyn_uint, detail::any_integer N>
[[nodiscard]] constexpr T factorial(const N& n) {
  const std::uint64_t count =
      detail::count_from(detail::view(n), "crosswise: factorial of a negative number");
  if (count < 2) return detail::exactly<T>(detail::view(1));
  // n! <= e n (n / e)^n.
  const std::uint64_t log = detail::scaled_log2(count);
  detail::check_result_bits<T>(count,
                               (((count + 1) * log - count * detail::scaled_log2_e) >> 16) + 3);
  detail::workspace_for<T, 2> space;
  return detail::result_as<T>(
      detail::factorial_ratio(static_cast<std::size_t>(count), 0, 0, space));
}

// The number of ways to choose k things from n, which is 0 for k > n.
template <detail::big_integer T = dyn_uint, detail::any_integer N, detail::any_integer K>
[[nodiscard]] constexpr T binomial(const N& n, const K& k) {
  detail::workspace_of<4, detail::most_limbs<T, N, K>> space;
  return detail::binomial_as<T>(detail::view(n), detail::view(k), space);
}

// fibonacci(0) is 0, and fibonacci(1) is 1.
template <detail::big_integer T = dyn_uint, detail::any_integer N>
[[nodiscard]] constexpr T fibonacci(const N& n) {
  const std::uint64_t index =
      detail::count_from(detail::view(n), "crosswise: fibonacci of a negative number");
  // Each step adds log2 of the golden ratio, which is 0.69424 bits.
  detail::check_result_bits<T>(index / 2, (index * 45498 >> 16) + 1);
  detail::workspace_for<T, 3> space;
  return detail::result_as<T>(detail::fibonacci_of(index, space));
}

}  // namespace crosswise::inline CROSSWISE_TARGET

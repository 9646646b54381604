#include <boost/multiprecision/miller_rabin.hpp>
#include <crosswise/crosswise.hpp>
#include <set>

#include "../support/check.hpp"
#include "../support/gmp_oracle.hpp"

namespace cw = crosswise;
using namespace testing;

namespace {

using type = const shape&;
using in = const values&;

bool is_prime(const big& n) {
  if (n < 1000) {
    int divisor = 2;
    while (divisor < n && n % divisor != 0) ++divisor;
    return n == divisor;
  }
  std::mt19937 generator(1);  // NOLINT(cert-msc*): the test is repeatable
  return miller_rabin_test(n, 20, generator);
}

big prime_after(big n) {
  n = std::max(n, big{1});
  while (!is_prime(++n)) {
  }
  return n;
}

// Primes with p - 1 divisible by few and by many twos.
const values& some_primes() {
  static const values primes{2,
                             3,
                             5,
                             7,
                             17,
                             97,
                             65537,
                             48'473'881,  // its least non-residue is 67
                             power_of_two(61) - 1,
                             power_of_two(64) - power_of_two(32) + 1,
                             power_of_two(224) - power_of_two(96) + 1,
                             power_of_two(255) - 19,
                             power_of_two(256) - 189};
  return primes;
}

int euler_criterion(const big& a, const big& p) {
  const big power = powm(floor_remainder(a, p), (p - 1) / 2, p);
  return power > 1 ? -1 : static_cast<int>(power);
}

void keep_short(const subject&, values& x, operand_source& source) {
  x[0] %= power_of_two(source.one_in(20) ? 130 : 8 + source.below(40));
}

}  // namespace

TEST_CASE("primality agrees with the oracle", "[number_theory]") {
  check(
      "is_probable_prime", [](type, in x) -> outcome { return {truth(is_prime(x[0]))}; },
      adjusted(keep_short));
  const auto next = [](type t, in x) {
    const big prime = prime_after(x[0]);
    return fits(prime, t) ? outcome{prime} : outcome::throwing("overflow_error");
  };
  check("next_prime", next, adjusted(keep_short));
  CHECK_THROWS_AS(next_prime(cw::u256{-189}), std::overflow_error);
  CHECK(next_prime(cw::u256{-190}) == cw::u256{-189});
}

TEST_CASE("the search crosses a gap that is longer than its sieve", "[number_theory]") {
  // Two maximal gaps: one in a limb, and one just past it.
  CHECK(next_prime(cw::u128{1693182318746371}) == 1693182318746371 + 1132);
  const auto start = cw::from_string<cw::u128>("18470057946260698231");
  CHECK((is_probable_prime(start) && next_prime(start) == start + 1552));
  CHECK(next_prime(cw::u128{~std::uint64_t{0}} - 58) == (cw::u128{1} << 64) + 13);
}

TEST_CASE("trial division reaches further as the number grows", "[number_theory]") {
  const cw::dyn_int prime = (cw::dyn_int{1} << 9689) - 1;
  const auto divides = [](const cw::dyn_int& n) {
    return cw::detail::has_small_odd_factor(cw::detail::view(n));
  };
  CHECK(!divides(prime));
  for (const int factor : {3, 2039, 2053, 4099, 6143, 6151, 65537}) CHECK(divides(prime * factor));
}

TEST_CASE("pseudoprimes are composite", "[number_theory]") {
  // Carmichael numbers; the squares of the Wieferich primes; the least strong pseudoprimes to the
  // first 3, 4, 5, 6, 7, 9, 12 and 13 prime bases; a square and a product of large primes.
  for (const char* n :
       {"561", "41041", "1194649", "12327121", "25326001", "3215031751", "2152302898747",
        "3474749660383", "341550071728321", "3825123056546413051", "318665857834031151167461",
        "3317044064679887385961981", "1000000014000000049", "1000000016000000063"}) {
    CAPTURE(n);
    CHECK(!is_probable_prime(cw::from_string<cw::u128>(n)));
  }
  for (const int exponent : {61, 127, 521, 607})
    CHECK(is_probable_prime((cw::dyn_int{1} << exponent) - 1));
  // With a prime exponent, these all pass the strong test to base 2.
  for (const int exponent : {67, 101, 257, 523})
    CHECK(!is_probable_prime((cw::dyn_int{1} << exponent) - 1));
}

TEST_CASE("the widest types without a heap have primes and square roots", "[number_theory]") {
  const auto known = [](const enrolled& target, operand_source& source) {
    const bool wide = target.entry.type.bits >= 3520 && target.entry.type.bits <= 4096;
    const big p = power_of_two(wide ? 3217 : 2) - 1;
    const big root = source.uniform(wide ? 3216 : 1);
    if (target.entry.operand_count == 1) return std::vector{trial{{p}, {}}};
    return std::vector{trial{{root * root % p, p}, {}}};
  };
  check("is_probable_prime", [](type, in) -> outcome { return {1}; }, known);
  check(
      "sqrt_mod",
      [](type, in x) -> outcome {
        const big root = gmp::power_mod(x[0], (x[1] + 1) / 4, x[1]);
        return {std::min<big>(root, x[1] - root)};
      },
      known);
}

TEST_CASE("each half of Baillie-PSW has exactly its known pseudoprimes", "[number_theory]") {
  std::set<int> strong;
  std::set<int> lucas;
  for (int n = 101; n < 17'000; n += 2) {
    const bool prime = is_prime(n);
    if (cw::detail::passes_strong_test<cw::dyn_int>(n, {}) != prime) strong.insert(n);
    if (cw::detail::passes_lucas_test<cw::dyn_int>(n, {}) != prime) lucas.insert(n);
  }
  CHECK(strong == std::set{2047, 3277, 4033, 4681, 8321, 15841});
  CHECK(lucas == std::set{5459, 5777, 10877, 16109});
}

TEST_CASE("the Jacobi symbol is the product of Euler's criteria", "[number_theory]") {
  const auto product_of_primes = [](const subject& entry, values& x, operand_source& source) {
    x[1] = source.one_in(20) && entry.type.is_signed ? -3 : 1;
    for (size_t count = source.below(4); count != 0; --count) {
      const big larger = x[1] * some_primes()[source.below(some_primes().size())];
      if (fits(larger, entry.type)) x[1] = larger;
    }
  };
  const auto expected = [](type, in x) -> outcome {
    if (x[1] < 0 || x[1] % 2 == 0) return outcome::throwing("domain_error");
    int symbol = 1;
    for (const big& p : some_primes()) {
      for (big n = x[1]; n % p == 0; n /= p) symbol *= euler_criterion(x[0], p);
    }
    return {symbol};
  };
  check("jacobi", expected, adjusted(product_of_primes));
}

TEST_CASE("the Jacobi symbol of long numbers agrees with GMP's", "[number_theory]") {
  const auto long_odd = [](const enrolled& target, operand_source& source) {
    std::vector<trial> trials = any_values(target, source);
    trials.resize(std::min<size_t>(trials.size(), 40));
    for (trial& next : trials) {
      const size_t bits = source.one_in(20) ? 16'000 : 1500;
      next.operands = {source.value_of(target.entry.operands[0], bits),
                       abs(source.value_of(target.entry.operands[1], bits)) / 2 | 1};
    }
    return trials;
  };
  const auto expected = [](type, in x) -> outcome {
    return {gmp::jacobi(floor_remainder(x[0], x[1]), x[1])};
  };
  check("jacobi", expected, long_odd);
}

TEST_CASE("sqrt_mod finds the smaller root, and no false one for any modulus", "[number_theory]") {
  const auto choose_modulus = [](const enrolled& target, operand_source& source) {
    std::vector<trial> trials = any_values(target, source);
    if (target.entry.type.kind == form::fixed && target.entry.type.bits <= 8) return trials;
    trials.resize(std::min<size_t>(trials.size(), 60));
    for (trial& next : trials) {
      const big& p = some_primes()[source.below(some_primes().size())];
      const big modulus = source.one_in(4) ? p * (source.one_in(2) ? p : 65537) : p;
      next.operands[1] = fits(modulus, target.entry.operands[1]) ? modulus : 97;
    }
    return trials;
  };
  const auto expected = [](const enrolled& target, const trial& input) -> outcome {
    const big& a = input.operands[0];
    const big& p = input.operands[1];
    if (p <= 0) return outcome::throwing("domain_error");
    const values got = run(target, input).numbers;
    if (got.size() == 1 && (got[0] * got[0] - a) % p == 0 && got[0] >= 0 && 2 * got[0] <= p)
      return {got[0]};
    const bool must_find = is_prime(p) && (p == 2 || euler_criterion(a, p) >= 0);
    return must_find ? outcome::throwing("a root") : outcome{};
  };
  check_trials("sqrt_mod", expected, choose_modulus);
}

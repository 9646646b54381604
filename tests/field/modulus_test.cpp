// Run-time moduli, on every back end, against Boost and GMP.

#include "../support/check.hpp"
#include "../support/gmp_oracle.hpp"

using namespace testing;

namespace {

// Moduli that fill the type, that are far shorter, and that are 1.
generator with_odd_moduli(size_t most_trials) {
  return [most_trials](const enrolled& target, operand_source& source) {
    std::vector<trial> trials = any_values(target, source);
    const shape& type = target.entry.type;
    trials.resize(std::min(trials.size(), type.bits > 2000 ? 4 : most_trials));
    for (size_t i = 0; i < trials.size(); ++i) {
      big& m = trials[i].operands[0];
      m = i == 0 ? highest(type) : i == 1 ? 1 : i % 2 == 0 ? source.full(type.bits) | 1 : m | 1;
      if (i % 4 == 3) m = source.full(source.below(type.bits) + 1) | 1;
      if (i % 5 == 2) trials[i].operands[1] = m - 1;
    }
    return trials;
  };
}

}  // namespace

TEST_CASE("residues compute as the integers do", "[modular]") {
  const auto expected = [](const shape&, const values& x) -> outcome {
    const big& m = x[0];
    const big& e = x[2];
    const big a = floor_remainder(x[1], m);
    const big power = gmp::power_mod(a, e, m);
    return {a,
            floor_remainder(a * e - e * e + a * (m / 2 + 8), m),
            gmp::inverse(a, m).value_or(0),
            power,
            power,
            gmp::jacobi(a, m)};
  };
  check("modulus", expected, with_odd_moduli(100));
}

TEST_CASE("powers in pairs and in batches are the single ones", "[modular]") {
  const auto expected = [](const shape& type, const values& x) {
    outcome powers;
    for (unsigned i = 0; i < 13; ++i) {
      powers.numbers.push_back(gmp::power_mod(wrapped(x[1] + i, type), x[2] ^ i, x[0] ^ 2 * i));
    }
    const values pair(powers.numbers.begin(), powers.numbers.begin() + 2);
    powers.numbers.insert(powers.numbers.begin(), pair.begin(), pair.end());
    return powers;
  };
  check("many powers", expected, with_odd_moduli(10));
}

// With IFMA each of these lengths is the first or the last for a kernel.
TEST_CASE("pow_mod takes moduli of every length", "[modular]") {
  const auto lengths = [](const enrolled&, operand_source& source) {
    std::vector<trial> trials;
    for (const size_t n : {9U, 11U, 12U, 19U, 20U, 25U, 26U, 32U, 33U, 51U, 52U, 64U, 65U, 97U, 98U,
                           128U, 129U, 300U, 900U}) {
      for (const big& m : {power_of_two(64 * n) - 1, source.full(64 * n) | 1}) {
        trials.push_back(
            {{m - 1 - source.magnitude(source.below(60 * n) + 1), source.full(n > 200 ? 8 : 40), m},
             {}});
      }
    }
    return trials;
  };
  check(
      "pow_mod",
      [](const shape&, const values& x) -> outcome { return {gmp::power_mod(x[0], x[1], x[2])}; },
      lengths, among::dynamic_types);
}

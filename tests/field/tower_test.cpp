// Extensions and unreduced sums: BLS12-381's on every back end against Boost, and others by their
// laws.

#include <crosswise/crosswise.hpp>
#include <crosswise/interop/cpp_int.hpp>
#include <crosswise/random.hpp>
#include <sstream>
#include <unordered_set>

#include "../subjects/primes.hpp"
#include "../support/check.hpp"

using namespace testing;
namespace cw = crosswise;

namespace {

// Coefficient 6a + 2b + c of the tower is that of w^(a + 2b) i^c, where w^6 = 1 + i.
values tower_product(const values& x, const values& y, const big& p) {
  values r(12);
  const auto power = [](size_t k) { return k / 6 + k % 6 / 2 * 2; };
  for (size_t j = 0; j < 12; ++j) {
    for (size_t k = 0; k < 12; ++k) {
      const size_t w = power(j) + power(k);
      for (size_t extra = 0; extra <= w / 6; ++extra) {
        const size_t i = j % 2 + k % 2 + extra;
        r[w % 2 * 6 + w % 6 / 2 * 2 + i % 2] += (i < 2 ? 1 : -1) * x[j] * y[k];
      }
    }
  }
  for (big& c : r) c = floor_remainder(c, p);
  return r;
}

using f7 = cw::prime_field<7>;
using f13 = cw::prime_field<13>;
using f49 = cw::fp2<f7>;
using cubic = cw::extension<f7, 3, 2>;
// Here the Frobenius map moves coefficients, since 11 is 2 modulo 3.
using f121 = cw::fp2<cw::prime_field<11>>;
using turning = cw::extension<f121, 3, f121{1, 2}>;
using quartic = cw::extension<cw::prime_field<primes::baby_bear>, 4, 11>;
using bn2 = cw::fp2<cw::prime_field<primes::bn254>>;
using bn6 = cw::extension<bn2, 3, bn2{9, 1}>;
// A non-residue that is not small, over a prime that is not in Montgomery's form.
using folded = cw::extension<cw::prime_field<primes::below<127>(1)>, 2, -1'000'000>;

}  // namespace

TEST_CASE("BLS12-381's tower multiplies as polynomials do", "[modular]") {
  const big p = cw::to_cpp_int<big>(primes::bls12_381);
  const auto coefficients = [](const big& digits) {
    values all;
    for (size_t k = 0; k < 12; ++k) all.push_back((digits >> 384 * k) % power_of_two(384));
    return all;
  };
  const auto expected = [&](const shape&, const values& x) {
    const values a = coefficients(x[0]);
    const values b = coefficients(x[1]);
    values difference = a;
    for (size_t k = 0; k < 12; ++k) difference[k] -= b[k];
    values one(12);
    one[0] = truth(std::ranges::any_of(a, [&](const big& c) { return c % p != 0; }));
    outcome all;
    for (const values& r :
         {tower_product(a, b, p), tower_product(a, a, p), tower_product(difference, b, p), one})
      all.numbers.insert(all.numbers.end(), r.begin(), r.end());
    return all;
  };
  // Values whose stored form is next to 0 or p.
  const big over_r = powm(p / 2 + 1, 384, p);
  check("BLS12-381's tower", expected, [&](const enrolled&, operand_source& source) {
    std::vector<trial> trials(24, {{0, 0}, {}});
    for (size_t i = 1; i < trials.size(); ++i) {
      for (size_t k = 0; k < 24; ++k) {
        const big stored = i % 2 == 0 ? source.magnitude(384) : p - source.below(3);
        trials[i].operands[k / 12] |= stored * over_r % p << 384 * (k % 12);
      }
    }
    return trials;
  });
}

TEMPLATE_TEST_CASE("an extension obeys the laws of a field", "[modular]", cubic, turning, quartic,
                   bn6, folded, (cw::extension<f13, 6, 2>),
                   (cw::extension<cw::prime_field<11>, 5, 2>)) {
  using F = TestType;
  using base = typename F::base;
  STATIC_REQUIRE((cw::field<F> && sizeof(F) == F::degree * sizeof(base)));
  std::mt19937 random(F::degree);
  const F v{0, 1};
  CHECK(pow_vartime(v, F::degree) == F(F::non_residue));
  for (int trial = 0; trial < (F::bytes > 32 ? 1 : 12); ++trial) {
    const F a = cw::random_element<F>(random);
    const F b = cw::random_element<F>(random);
    F schoolbook;
    for (size_t k = F::degree; k-- != 0;)
      schoolbook = cw::mul_constant<F{0, 1}>(schoolbook) + a * b[k];
    CHECK((a * b == schoolbook && square(a) == a * a && cw::mul_constant<F{0, 1}>(a) == a * v));
    CHECK(sum_of_products(a, b, a, a) == a * (a + b));
    CHECK(reduce(cw::mul_constant<F{-3, 20}>(-mul_wide(a, b))) == a * b * (3 - v * 20));
    CHECK((halve(a) * 2 == a && (a == 0 || a * b / a == b) && inverse(F{}) == 0));
    CHECK(frobenius(a) == pow_vartime(a, F::modulus));
    CHECK(frobenius(frobenius(a, 2), cw::detail::total_degree<F> - 2) == a);
    CHECK(norm(a * b) == norm(a) * norm(b));
    const auto [root, valid] = sqrt(a);
    CHECK((static_cast<bool>(valid) == static_cast<bool>(is_square(a)) &&
           square(root) == (valid ? a : 0)));
    CHECK(square(sqrt_ratio(square(a) * b, b).value) * b == square(a) * b);
    CHECK(cw::from_be_bytes<F>(to_be_bytes(a)).value == a);
  }
}

TEST_CASE("exactly the squares of a small extension have roots", "[modular]") {
  using F = cw::extension<cw::prime_field<5>, 4, 2>;
  std::unordered_set<F> squares;
  const auto element = [](int n) { return F{n, n / 5, n / 25, n / 125}; };
  for (int n = 0; n < 625; ++n) squares.insert(square(element(n)));
  CHECK(squares.size() == 313);
  for (int n = 0; n < 625; n += 2)
    CHECK(static_cast<bool>(sqrt(element(n)).valid) == squares.contains(element(n)));
}

TEST_CASE("an unreduced sum of any length is right", "[modular]") {
  const bn2 a{-1, -2};
  cw::unreduced<bn2> sum = square_wide(a);
  for (int i = 0; i < 200; ++i) sum += sum;
  CHECK(reduce(sum) == square(a) * pow(bn2{2}, 200));
  CHECK(reduce(sum[1] - mul_wide(a.real, 5)) == reduce(sum).imag + 5);
}

TEST_CASE("extensions have text, and refuse what makes no field", "[modular]") {
  using F = cw::extension<cubic, 2, cubic{3}>;
  STATIC_REQUIRE(cubic{1, 2, 3} * cubic{0, 1} == cubic{6, 1, 2});
  STATIC_REQUIRE(std::is_same_v<cw::extension<cubic, 3, cubic{0, 1}>,
                                cw::extension<cubic, 3, cubic(0, 8, 0)>>);
  STATIC_REQUIRE(inverse(cubic{0, 1}) == cubic{0, 0, 4});
  F x{{1, 2}, 4};
  CHECK((to_string(x) == "((1,2,0),(4,0,0))" && conjugate(x) == frobenius(x, 3) &&
         x * f7{2} == x + x));
  std::istringstream in("((6), (0, 1)) (1,2,3)");
  CHECK((in >> x && x == F{6, {0, 1}}));
  CHECK((!(in >> x) && x == F{6, {0, 1}}));
  CHECK_THROWS_WITH(x[2], mentions("no such coefficient"));
  CHECK_THROWS_AS((cubic{1, 2, 3, 4}), std::out_of_range);
  CHECK(!static_cast<bool>(cw::from_le_bytes<cubic>({1, 7, 1}).valid));
  CHECK_THROWS_WITH(inverse(cw::extension<f7, 3, 6>{1}), mentions("is no field"));
  CHECK_THROWS_WITH(inverse(cw::extension<f13, 6, 4>{1}), mentions("is no field"));
  CHECK_THROWS_WITH(sqrt(cw::extension<f49, 2, 3>{1}), mentions("is no field"));
}

// Arrays of small fields and the NTT: on every back end against Boost, and as a user meets them.

#include <crosswise/ntt.hpp>
#include <crosswise/random.hpp>
#include <crosswise/thread_executor.hpp>

#include "../subjects/primes.hpp"
#include "../support/check.hpp"

using namespace testing;
namespace cw = crosswise;

namespace {

values progression(const big& first, const big& step, size_t count, const big& p) {
  values all;
  for (size_t i = 0; i < count; ++i) all.push_back((first + step * (i * (i + 1) / 2)) % p);
  return all;
}

big value_at(const values& coefficients, const big& x, const big& p) {
  big sum = 0;
  for (size_t i = coefficients.size(); i-- != 0;) sum = (sum * x + coefficients[i]) % p;
  return sum;
}

// The first two operands, with stored forms that are carry-heavy or next to 0 or p.
generator with_third(const std::vector<size_t>& thirds) {
  return [=](const enrolled& target, operand_source& source) {
    const big p = run(target, {{0, 0, 1}, {}}).numbers.at(0);
    const size_t r_bits = bits_in(p) <= 16   ? 16
                          : bits_in(p) <= 32 ? 32
                          : bits_in(p) <= 64 ? 64
                                             : 256;
    const big over_r = p == 0x7fff'ffff ? 1 : powm(p / 2 + 1, r_bits, p);
    const auto next = [&] {
      return (source.one_in(2) ? source.magnitude(bits_in(p)) : p - 2 + source.below(4)) * over_r %
             p;
    };
    std::vector<trial> trials;
    trials.reserve(thirds.size());
    for (const size_t third : thirds) trials.push_back({{next(), next(), third}, {}});
    return trials;
  };
}

template <class F>
std::vector<F> random_values(size_t count, std::mt19937& random, const F& like = {}) {
  std::vector<F> all(count);
  for (F& x : all) x = cw::random_element(random, like);
  return all;
}

// Modulo x^size - wrap.
template <class F>
std::vector<F> schoolbook(const std::vector<F>& a, const std::vector<F>& b, size_t size, int wrap) {
  std::vector<F> r(size, F(0));
  for (size_t i = 0; i < a.size(); ++i) {
    for (size_t j = 0; j < b.size(); ++j)
      r[(i + j) % size] += a[i] * b[j] * (i + j < size ? 1 : wrap);
  }
  return r;
}

using baby_bear = cw::prime_field<primes::baby_bear>;

}  // namespace

TEST_CASE("small primes have small elements", "[modular]") {
  STATIC_REQUIRE((sizeof(cw::prime_field<3329>) == 2 && sizeof(cw::prime_field<65537>) == 4));
  STATIC_REQUIRE((sizeof(baby_bear) == 4 && sizeof(cw::prime_field<0x7fff'ffff>) == 4));
  STATIC_REQUIRE(sizeof(cw::prime_field<primes::goldilocks>) == 8);
  CHECK(to_be_bytes(cw::prime_field<65537>{-1}) == std::array<std::uint8_t, 3>{1, 0, 0});
}

TEST_CASE("arrays of a small field compute as the integers do", "[modular]") {
  const auto expected = [](const enrolled& target, const trial& input) {
    const values& x = input.operands;
    const big p = run(target, {{0, 0, 1}, {}}).numbers.at(0);
    const values a = progression(x[0], x[1], static_cast<size_t>(x[2]), p);
    const values b = progression(x[1], x[0], a.size(), p);
    outcome all{p};
    for (int op = 0; op < 4; ++op) {
      values r;
      for (size_t i = 0; i < a.size(); ++i) {
        const big product = a[i] * b[i];
        r.push_back(floor_remainder(
            values{a[i] + b[i], a[i] - b[i], product, product * product}[static_cast<size_t>(op)],
            p));
      }
      all.numbers.insert(all.numbers.end(), {value_at(r, 3, p), r[0]});
    }
    return all;
  };
  std::vector<size_t> counts(60, 17);
  counts.insert(counts.end(), {1, 3, 4, 8, 15, 16, 31, 32, 33, 100});
  check_trials("arrays", expected, with_third(counts));
}

TEST_CASE("an ntt evaluates its polynomial at the powers of its root", "[modular]") {
  const auto expected = [](const enrolled& target, const trial& input) {
    const values& x = input.operands;
    outcome all = run(target, {{0, 0, x[2]}, {}});
    all.numbers.resize(3);
    const big p = all.numbers[0];
    const big root = all.numbers[2];
    const auto size = static_cast<size_t>(all.numbers[1]);
    if (size > 1 && powm(root, size / 2, p) != p - 1) return outcome::throwing("a wrong root");
    const values given = progression(x[0], x[1], size, p);
    for (const int shift : {1, 5}) {
      // The sum over k of 3^k root^(i k) is a product over the bits of k.
      values weighted = given;
      big power = 1;
      for (size_t i = 0; i < size; ++i, power = power * root % p) {
        big ratio = 3 * power % p;
        for (size_t k = 1; k < size; k *= 2, ratio = ratio * ratio % p)
          weighted[i] = weighted[i] * (1 + ratio) % p;
      }
      all.numbers.insert(
          all.numbers.end(),
          {value_at(weighted, shift, p), value_at(given, shift * powm(root, x[2] / 256, p), p), 1});
    }
    return all;
  };
  std::vector<size_t> shapes;
  for (size_t log = 0; log <= 11; ++log) shapes.push_back(log + 256 * (7919 * log + 1));
  check_trials("ntt", expected, with_third(shapes));
}

TEMPLATE_TEST_CASE("products of polynomials are the schoolbook's", "[modular]", baby_bear,
                   cw::prime_field<primes::stark>, cw::fp2<cw::prime_field<0x7fff'ffff>>,
                   (cw::extension<cw::prime_field<13>, 4, 2>)) {
  using F = TestType;
  std::mt19937 random(1);
  for (const size_t size : {1U, 2U, 8U}) {
    const cw::ntt<F> plan{size};
    CHECK(square(cw::ntt<F>{2 * size}.root()) == plan.root());
    std::vector<F> a = random_values<F>(size, random);
    const std::vector<F> b = random_values<F>(size, random);
    std::vector<F> out(size);
    plan.multiply_cyclic(out, a, b);
    CHECK(out == schoolbook(a, b, size, 1));
    plan.multiply_negacyclic(out, a, a);
    CHECK(out == schoolbook(a, a, size, -1));
    plan.forward_negacyclic(a);
    cw::batch_square(a, a);
    plan.inverse_negacyclic(a);
    CHECK(a == out);
    a.resize(size / 2 + 2, 1);
    CHECK(cw::polynomial_product(a, b) == schoolbook(a, b, a.size() + size - 1, 0));
  }
  CHECK(cw::polynomial_product(std::vector<F>{}, std::array<F, 1>{1}).empty());
}

TEST_CASE("an ntt takes a given root, residues and batches", "[modular]") {
  using F = cw::prime_field<3329>;
  std::array<F, 256> x{0, 1};
  cw::ntt<F>{256, 17}.forward(x);
  CHECK((x[1] == 17 && x[255] == 1 / F{17}));

  const cw::modulus<64> m{3329};
  std::mt19937 random(2);
  const auto a = random_values(5, random, m.residue(0));
  const cw::ntt<cw::residue<64>> plan{16, pow(m.residue(17), 16)};
  CHECK(plan.multiply(a, a) == schoolbook(a, a, 9, 0));
  std::vector<cw::residue<64>> constants(16, std::int64_t{1} << 62);
  plan.forward_coset(constants, 3);
  plan.inverse_coset(constants, 3);
  CHECK(constants.back().value() == m.reduce(std::int64_t{1} << 62));
  std::vector<cw::residue<64>> unset(16);
  CHECK_THROWS_WITH(plan.forward(unset), mentions("no modulus"));

  std::array<cw::batch<F>, 4> lanes{0, 1, 0, 0};
  lanes[1].set(5, 2);
  cw::ntt<cw::batch<F>>{4}.forward(lanes);
  CHECK((lanes[1][0] == F::root_of_unity(4) && lanes[2][5] == -2));
}

TEST_CASE("an extension's ntt takes shifts from its base and from beyond it", "[modular]") {
  using F = cw::extension<baby_bear, 4, 11>;
  std::mt19937 random(3);
  const cw::ntt<F> plan{16};
  const std::vector<F> given = random_values<F>(16, random);
  for (const F& shift : {F{31}, F{1, 2, 3}}) {
    std::vector<F> values = given;
    plan.forward_coset(values, shift);
    F expected;
    for (size_t i = 16; i-- != 0;) expected = expected * shift * pow(plan.root(), 5) + given[i];
    CHECK(values[5] == expected);
    plan.inverse_coset(values, shift);
    CHECK(values == given);
  }
}

TEST_CASE("an ntt on an executor gives the same, or changes nothing", "[modular]") {
  const size_t size = cw::detail::fewest_threaded_ntt_bytes / sizeof(baby_bear);
  const cw::ntt<baby_bear> plan{size};
  std::vector<baby_bear> given(size, 1);
  for (size_t i = 1; i < size; ++i) given[i] = square(given[i - 1]) + 1;
  std::vector<baby_bear> alone = given;
  std::vector<baby_bear> shared = given;
  plan.forward_coset(alone, 7);
  plan.forward_coset(shared, 7, cw::thread_executor{2});
  CHECK((shared == alone));
  int calls = 0;
  const auto backwards = [&](size_t count, const auto& task) {
    if (++calls == 3) throw std::runtime_error("no threads");
    while (count-- != 0) task(count);
  };
  CHECK_THROWS_WITH(plan.inverse_coset(shared, 7, backwards), mentions("no threads"));
  CHECK((shared == alone));
  plan.inverse_coset(shared, 7, backwards);
  CHECK((shared == given));
}

TEST_CASE("an ntt names what it lacks", "[modular]") {
  using F = cw::prime_field<3329>;
  using plan = cw::ntt<F>;
  CHECK_THROWS_WITH(plan{0}, mentions("power of two"));
  CHECK_THROWS_WITH(plan{13}, mentions("power of two"));
  CHECK_THROWS_WITH(plan{512}, mentions("no root of unity"));
  CHECK_THROWS_WITH(cw::ntt<cw::fp2<F>>{1024}, mentions("no root of unity"));
  CHECK_THROWS_AS(cw::ntt<cw::prime_field<primes::stark>>{~size_t{0} / 2 + 1}, std::length_error);
  CHECK_THROWS_WITH((plan{128, 17}), mentions("order"));
  std::vector<F> x(256, 1);
  CHECK_THROWS_WITH(plan{256}.forward_negacyclic(x), mentions("twice its size"));
  CHECK_THROWS_WITH(plan{128}.forward(x), mentions("number of values"));
  CHECK_THROWS_WITH(plan{128}.multiply_cyclic(x, x, x), mentions("number of values"));
  CHECK_THROWS_WITH(plan{256}.inverse_coset(x, 3329), mentions("not be zero"));
  CHECK_THROWS_WITH(plan{256}.multiply(x, x), mentions("more coefficients"));
  CHECK(x == std::vector<F>(256, 1));
}

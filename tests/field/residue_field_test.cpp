// Residues as a field: generic code, constants, extensions, bytes, and how long a modulus lives.

#include <crosswise/crosswise.hpp>
#include <crosswise/random.hpp>
#include <sstream>

#include "../subjects/primes.hpp"
#include "../support/catch.hpp"

using namespace testing;
namespace cw = crosswise;

namespace {

using R = cw::residue<256>;

template <cw::field F>
struct x_point {
  F x = 1;
  F z = 0;
};

template <cw::field F>
class built_point {
 public:
  built_point(const F& x, const F& z) : x_(x), z_(z) {}
  [[nodiscard]] const F& z() const { return z_; }

 private:
  F x_;
  F z_;
};

template <cw::field F>
struct flagged_point {
  x_point<F> at;
  cw::choice is_infinity;
  bool is_set = false;
};

// Montgomery's ladder on y^2 = x^3 + a x^2 + x. It starts from constants alone.
template <cw::field F>
F x_of_multiple(const F& x, const F& a, const cw::u128& k) {
  x_point<F> low;
  x_point<F> high{x, 1};
  for (int i = 20; i >= 0; --i) {
    swap_if(ct_test_bit(k, i), low, high);
    high = {square(low.x * high.x - low.z * high.z), x * square(low.x * high.z - low.z * high.x)};
    const F cross = low.x * low.z;
    low = {square(square(low.x) - square(low.z)),
           cross * 4 * (sum_of_products(low.x, low.x, low.z, low.z) + a * cross)};
    swap_if(ct_test_bit(k, i), low, high);
  }
  return low.x / low.z;
}

template <class Modulus>
struct holder {
  Modulus m;
  R b = m.residue(7);
};

}  // namespace

TEST_CASE("one curve's code serves both kinds of field, and their extensions", "[modular]") {
  using F = cw::prime_field<primes::sqisign1>;
  const cw::modulus<256> m{F::modulus};
  const cw::u128 k = 0x5'4321;
  CHECK(x_of_multiple(m.residue(9), R(6), k).value() == x_of_multiple(F{9}, F{6}, k).value());
  const cw::fp2<R> x{m.residue(9), 2};
  CHECK(to_le_bytes(x_of_multiple(x, cw::fp2<R>(6), k)) ==
        to_le_bytes(x_of_multiple(cw::fp2<F>{9, 2}, cw::fp2<F>(6), k)));
  CHECK(to_string(sqrt(square(x)).value) == to_string(sqrt(square(cw::fp2<F>{9, 2})).value));
}

TEST_CASE("selecting between points binds their constants", "[modular]") {
  const cw::modulus<256> m{101};
  const std::array<x_point<R>, 2> table{{{}, {m.residue(3), m.residue(4)}}};
  for (const int index : {0, 1}) {
    const x_point<R> found = cw::ct_lookup(table, index);
    CHECK((&found.x.modulus() == &m && &found.z.modulus() == &m && found.z == 4 * index));
  }
  const cw::choice yes{true};
  CHECK(&select(yes, built_point<R>{1, 0}, {m.residue(3), m.residue(4)}).z().modulus() == &m);
  const auto [at, is_infinity, is_set] =
      select(yes, flagged_point<R>{{}, yes}, {table[1], !yes, true});
  CHECK((&at.z.modulus() == &m && at.z == 0 && static_cast<bool>(is_infinity) && !is_set));
  const cw::fp2<R> partly{m.residue(4), 3};
  CHECK((halve(partly) * 2 == partly && partly != cw::fp2<R>{m.residue(4), 7}));
}

TEST_CASE("constants compute as integers until they meet a modulus", "[modular]") {
  const cw::modulus<256> m{101};
  CHECK((m.residue(1) * (R(3) * R(-40) + 1) == 83 && m.residue(1) / R(2) == 51 &&
         R(5) == m.residue(106)));
  CHECK((R(1) != R(0) && inverse(R(-1)) == -1 && R(1).value() == 1 && -R(2) == R(-2)));
  CHECK_THROWS_WITH(R(101) == 0, mentions("no modulus"));
  CHECK_THROWS_WITH(inverse(R(2)), mentions("no modulus"));
  CHECK_THROWS_WITH(R(2).value(), mentions("no modulus"));
  CHECK_THROWS_WITH(R{} + R(1), mentions("no modulus"));
  CHECK_THROWS_WITH(square(R(INT64_MAX)), mentions("past 63 bits"));
  CHECK_THROWS_AS(R(UINT64_MAX), std::out_of_range);
  CHECK(m.residue(0) + UINT64_MAX == m.residue(UINT64_MAX));
  for (int k = -10; k <= 10; ++k) CHECK(m.residue(50) * k == m.residue(50 * k));
}

TEST_CASE("residues have bytes, parity, and many inverses at once", "[modular]") {
  const cw::modulus<17> m{3329};
  const auto zero = m.residue(0);
  CHECK(to_be_bytes(m.residue(-1)) == std::array<std::uint8_t, 3>{0, 13, 0});
  CHECK((cw::from_be_bytes({13, 0}, zero).value == -1 &&
         cw::from_le_bytes({0, 13, 0}, zero).value == -1));
  CHECK(!static_cast<bool>(cw::from_be_bytes({13, 1}, zero).valid));
  CHECK_THROWS_AS(cw::from_be_bytes({0, 0, 0, 1}, zero), std::invalid_argument);
  CHECK(static_cast<bool>(is_odd(m.residue(-2)) & is_square(zero - 1) & !is_square(zero + 3)));
  std::vector many{zero + 2, zero, zero - 1};
  cw::batch_inverse(many, many);
  CHECK(many == std::vector{zero + 1665, zero, zero - 1});

  using E = cw::fp2<cw::residue<17>, 3>;
  E x{zero, zero};
  std::istringstream("(5, 7)") >> x;
  CHECK((x * inverse(x) == 1 && square(sqrt(square(x)).value) == square(x) && x.imag == 7));
  CHECK(cw::from_le_bytes(to_le_bytes(x), x).value == x);
  CHECK_THROWS_WITH(inverse(cw::fp2<cw::residue<17>>{zero + 1}), mentions("name another"));
}

TEST_CASE("modulo a composite number a valid root is still one, and the search ends", "[modular]") {
  for (const int n : {1, 15, 21, 65, 561}) {
    const cw::modulus<10> m{n};
    for (int a = 0; a < 20; ++a) {
      const auto [root, valid] = sqrt(m.residue(a));
      CHECK(square(root) == (valid ? a : 0));
    }
  }
  const cw::modulus<10> m{49};
  CHECK_THROWS_WITH(sqrt(m.residue(2)), mentions("not a prime"));
}

TEST_CASE("a public length changes no result", "[modular]") {
  using T = cw::u256;
  const T p = (T{1} << 89) - 1;
  const cw::modulus<256> hidden{p};
  const cw::modulus<256> shown{p, cw::public_length};
  const T power = hidden.pow(7, 12345);
  CHECK(pow_pair(shown, 7, 12345, hidden, 7, 12345) == std::array{power, power});
  std::vector<T> powers{7, 7};
  cw::batch_pow(powers, powers, std::vector<cw::u128>(2, 12345), std::vector{hidden, shown});
  CHECK(powers == std::vector{power, power});
  CHECK_THROWS_WITH(hidden.residue(1) + shown.residue(1), mentions("only one has a public length"));
}

TEST_CASE("a struct with a shared modulus can be returned, copied and moved", "[modular]") {
  using safe = holder<cw::shared_modulus<256>>;
  std::vector<safe> all;
  for (const int p : {101, 103, 107}) {
    const safe made{cw::shared_modulus<256>{p, cw::public_value}};
    all.push_back(made);  // NOLINT(performance-*): growing moves the others
  }
  const safe moved = std::move(all[0]);
  all.clear();
  CHECK((moved.b * 15 == 4 && moved.m->value() == 101 && &moved.b.modulus() == &*moved.m));
}

#ifdef CROSSWISE_CHECKED
TEST_CASE("a checked build finds a residue that has outlived its modulus", "[modular]") {
  using unsafe = holder<cw::modulus<256>>;
  std::optional<unsafe> first = unsafe{cw::modulus<256>{101}};
  first->b = first->m.residue(7);
  const unsafe copy = *first;
  CHECK(copy.b * 15 == 4);
  first->m = cw::modulus<256>{103};
  CHECK_THROWS_WITH(copy.b * 15, mentions("outlived its modulus"));
  first->m = copy.m;
  first.reset();
  CHECK_THROWS_WITH(copy.b.value(), mentions("shared_modulus"));
}
#endif

// The laws of the quaternion layer on small primes, and its checked integer against dyn_int.

#include <crosswise/quaternions.hpp>
#include <set>

#include "../support/check.hpp"

using namespace testing;
namespace cw = crosswise;
namespace quaternion = cw::quaternion;
using cw::dyn_int;
using narrow = quaternion::checked<256>;

namespace {

quaternion::sampler seeded() { return {std::string_view("a seed"), std::string_view("test")}; }

template <class Z>
quaternion::element<Z> any_element(quaternion::sampler& random, int size) {
  const auto part = [&] { return random.below(Z{2 * size + 1}, 32) - size; };
  return quaternion::element<Z>::on_basis({part(), part()}, {part(), part()});
}

// Of any norm up to a few million, inert or not.
template <class Z>
quaternion::ideal<Z> any_ideal(const quaternion::order<Z>& o, quaternion::sampler& random) {
  for (;;) {
    const auto a = any_element<Z>(random, 40);
    if (content(a) == 1 && o.norm(a) % o.p != 0)
      return ideal_of(o, a, gcd(o.norm(a), Z{2 * 9 * 125 * 7 * 11 * 169 * 8}));
  }
}

// Calls visit(c) for each nonzero vector of coefficients up to the radius.
template <size_t Rank, class Visit>
void for_each_vector(int radius, Visit visit) {
  std::array<int, Rank> c;
  for (c.fill(-radius);;) {
    if (c != std::array<int, Rank>{}) visit(c);
    size_t k = 0;
    for (; k < Rank && c[k] == radius; ++k) c[k] = -radius;
    if (k == Rank) return;
    ++c[k];
  }
}

template <size_t Rank>
void check_reduction(operand_source& source) {
  using vector = std::array<dyn_int, Rank>;
  std::array<vector, Rank> basis;
  const size_t bits = 2 + source.below(70);
  for (size_t k = 0; k < Rank; ++k) {
    for (size_t j = 0; j <= k; ++j)
      basis[k][j] =
          cw::from_string<dyn_int>(source.uniform(bits >> j % 2 * k).str()) + (j == k ? 1 : 0);
  }
  const auto dot = [](const vector& a, const vector& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), dyn_int{});
  };
  quaternion::gram_matrix<dyn_int, Rank> gram;
  for (size_t k = 0; k < Rank * Rank; ++k)
    gram[k / Rank][k % Rank] = dot(basis[k / Rank], basis[k % Rank]);
  const auto by_length = quaternion::reduce(gram, [&](size_t k, size_t j, const dyn_int& q) {
    for (size_t c = 0; c < Rank; ++c) basis[k][c] -= q * basis[j][c];
  });
  // No vector that needs the k-th is shorter than that.
  bool is_minimal = true;
  for_each_vector<Rank>(2, [&](const std::array<int, Rank>& c) {
    vector sum;
    size_t last = 0;
    for (size_t k = 0; k < Rank; ++k) {
      for (size_t j = 0; j < Rank; ++j) sum[j] += c[k] * basis[by_length[k]][j];
      last = c[k] != 0 ? by_length[k] : last;
    }
    is_minimal = is_minimal && dot(sum, sum) >= gram[last][last];
  });
  CHECK(is_minimal);
  for (size_t k = 0; k < Rank; ++k) CHECK(gram[0][k] == dot(basis[0], basis[k]));
}

}  // namespace

TEST_CASE("a checked integer gives the exact result, or throws", "[quaternion]") {
  operand_source source(184);
  const shape type{form::fixed, 256, true};
  const auto own = [](const big& x) { return narrow{cw::from_string<dyn_int>(x.str())}; };
  for (int trial = 0; trial < 1500; ++trial) {
    const big x = source.value_of(type) / power_of_two(source.below(2) * source.below(256));
    const big y = source.value_of(type) / power_of_two(source.below(2) * source.below(256));
    const narrow a = own(x);
    const narrow b = own(y);
    const size_t count = source.below(300);
    const auto gives = [&](const big& exact, const auto& operation) {
      try {
        const narrow got = operation();
        return fits(exact, type) && got == own(exact);
      } catch (const std::overflow_error&) {
        return !fits(exact, type);
      }
    };
    CAPTURE(x, y, count);
    CHECK((gives(x + y, [&] { return a + b; }) && gives(x - y, [&] { return a - b; }) &&
           gives(x * y, [&] { return a * b; }) && gives(-x, [&] { return -a; }) &&
           gives(x * power_of_two(count), [&] { return a << count; }) &&
           (a <=> b) == (x.compare(y) <=> 0)));
    if (y != 0) CHECK((gives(x / y, [&] { return a / b; }) && gives(x % y, [&] { return a % b; })));
  }
  const narrow lowest = narrow{-1} << 255;
  CHECK((lowest / 1 == lowest && lowest % -1 == 0 &&
         (narrow{-1} << 128) * (narrow{1} << 127) == lowest && bit_width(lowest) == 256));
  CHECK_THROWS_AS(lowest / -1, std::overflow_error);
  CHECK_THROWS_AS(lowest / 0, std::domain_error);
  CHECK_THROWS_AS(narrow{cw::u256{1} << 255}, std::overflow_error);
}

TEMPLATE_TEST_CASE("Cornacchia solves just the primes that are sums of two squares", "[quaternion]",
                   dyn_int, narrow) {
  for (int m = -3; m < 600; ++m) {
    const auto found = quaternion::cornacchia(TestType{m});
    CHECK(found.has_value() == (is_probable_prime(dyn_int{m}) && m % 4 != 3));
    if (found) CHECK((norm(*found) == m && found->real <= found->imag));
  }
  const TestType prime = (TestType{1} << 100) + 277;
  CHECK(norm(quaternion::cornacchia(prime).value()) == prime);
  CHECK(!quaternion::cornacchia(TestType{2'147'483'647} * 2'147'483'647 * 2'147'483'647 *
                                2'147'483'647));
}

TEMPLATE_TEST_CASE("the order is a ring with a multiplicative norm", "[quaternion]", dyn_int,
                   narrow) {
  using element = quaternion::element<TestType>;
  const quaternion::order<TestType> o(103);
  const element i = element::of(0, 1, 0, 0);
  const element j = element::of(0, 0, 1, 0);
  CHECK((o.product(j, j) == element::of(-103, 0, 0, 0) &&
         o.product(i, j) == element::of(0, 0, 0, 1) &&
         o.product(j, i) == element::of(0, 0, 0, -1)));
  quaternion::sampler random = seeded();
  for (int trial = 0; trial < 30; ++trial) {
    const auto [a, b, c] =
        std::array{any_element<TestType>(random, 999), any_element<TestType>(random, 999),
                   any_element<TestType>(random, 999)};
    const element ab = o.product(a, b);
    CHECK((ab.is_in_order() && o.norm(ab) == o.norm(a) * o.norm(b) &&
           o.product(ab, c) == o.product(a, o.product(b, c))));
    CHECK((conjugate(ab) == o.product(conjugate(b), conjugate(a)) &&
           o.pairing(a, b) == trace(o.product(a, conjugate(b))) &&
           content(a * TestType{6}) == content(a) * 6));
  }
  CHECK_THROWS_AS(quaternion::order<TestType>(101), std::invalid_argument);
}

TEMPLATE_TEST_CASE("ideals, their intersections, reduced bases and equivalents", "[quaternion]",
                   dyn_int, narrow) {
  using Z = TestType;
  const quaternion::order<Z> o(10007);
  quaternion::sampler random = seeded();
  int with_factor = 0;
  int intersected = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const auto first = any_ideal(o, random);
    const auto second = any_ideal(o, random);
    const auto any = any_element<Z>(random, 99);
    with_factor += norm(first.factor) != 1 ? 1 : 0;
    for (const auto& b : first.basis())
      CHECK((first.contains(o.product(any, b)) && o.norm(b) % norm(first) == 0));
    if (gcd(norm(first), norm(second)) == 1) {
      const auto both = intersection(first, second);
      CHECK((is_ideal(o, both) && norm(both) == norm(first) * norm(second)));
      for (const auto& b : both.basis()) CHECK((first.contains(b) && second.contains(b)));
      ++intersected;
    } else {
      CHECK_THROWS_AS(intersection(first, second), std::invalid_argument);
    }
    const auto basis = reduce(o, first);
    const auto& [a, b] = basis.vectors;
    const quaternion::gaussian<Z> u{3, trial % 5};
    const quaternion::gaussian<Z> v{trial % 7, -1};
    const auto sum = u * a + v * b;
    // The determinant of the Hermitian form is p.
    CHECK((first.contains(a) && first.contains(b) &&
           basis.lengths[0] * basis.lengths[1] - norm(basis.cross) == o.p));
    CHECK((basis.lengths[0] <= basis.lengths[1] && basis.cross.real * 2 <= basis.lengths[0] &&
           basis.cross.imag * 2 <= basis.lengths[0]));
    CHECK(o.norm(sum) == basis.relative_norm(u, v) * norm(first));
    const auto other = equivalent(o, first, sum);
    CHECK((norm(other) == basis.relative_norm(u, v) && other.contains(conjugate(sum)) &&
           reduce(o, other).lengths == basis.lengths));
    CHECK(norm(equivalent(o, first, sum * Z{3})) == norm(other) * 9);
    CHECK_THROWS_AS(equivalent(o, first, sum * Z{0}), std::invalid_argument);
  }
  CHECK((with_factor > 5 && intersected > 5));
  CHECK_THROWS_AS(ideal_of(o, quaternion::element<Z>::of(5, 0, 0, 0), Z{5}), std::invalid_argument);
  CHECK_THROWS_AS(reduce(o, quaternion::ideal<Z>{0}), std::invalid_argument);
}

TEST_CASE("reduction finds the successive minima", "[quaternion]") {
  operand_source source(185);
  for (int trial = 0; trial < 20; ++trial) {
    check_reduction<2>(source);
    check_reduction<3>(source);
    check_reduction<4>(source);
  }
  quaternion::gram_matrix<dyn_int, 2> indefinite{{{1, 5}, {5, 2}}};
  CHECK_THROWS_AS(quaternion::reduce(indefinite, [](auto&&...) {}), std::invalid_argument);
}

TEST_CASE("samples reach every ideal of a norm, and every short isogeny", "[quaternion]") {
  const quaternion::order<dyn_int> o(103);
  quaternion::sampler random = seeded();
  std::set<std::pair<dyn_int, dyn_int>> seen;
  for (int trial = 0; trial < 200; ++trial) {
    const auto found = random_prime_ideal(o, dyn_int{17}, random, random).value();
    seen.emplace(found.s.real, found.s.imag);
  }
  // Of the 18 ideals, two are Gaussian.
  CHECK(seen.size() == 16);
  const dyn_int wanted = 3 * 5 * 7 * (dyn_int{1} << 30);
  CHECK(o.norm(represent_integer(o, wanted, random).value()) == wanted);
  CHECK(!represent_integer(o, dyn_int{21}, random));

  const auto from = random_ideal(o, dyn_int{15}, dyn_int{1} << 30, random).value();
  const auto to = random_prime_ideal(o, dyn_int{7}, random, random).value();
  // The count of all with a degree of 8 or less, by a search of O0.
  int count = 0;
  for (int k = 0; k < 25 * 25; ++k) {
    const quaternion::gaussian<dyn_int> w{k / 25 - 12, k % 25 - 12};
    for (int n = 0; norm(w) * 103 <= 4 * 8 * 105 && n < 59 * 59; ++n) {
      const quaternion::element<dyn_int> a{
          {2 * (n / 59 - 29) + w.imag % 2, 2 * (n % 59 - 29) + w.real % 2}, w};
      const dyn_int size = o.norm(a);
      count += size != 0 && size <= 8 * 105 && size % 105 == 0 && to.contains(a) &&
                       from.contains(conjugate(a))
                   ? 1
                   : 0;
    }
  }
  const quaternion::connecting_lattice lattice(o, from, to);
  std::set<std::array<dyn_int, 4>> isogenies;
  for (int trial = 0; trial < 300; ++trial) {
    const auto [a, degree] =
        lattice.random_element(dyn_int{8}, 1000, random, [](const dyn_int&) { return true; })
            .value();
    REQUIRE((to.contains(a) && from.contains(conjugate(a)) && o.norm(a) == degree * 105));
    isogenies.insert({a.z.real, a.z.imag, a.w.real, a.w.imag});
  }
  CHECK(std::ssize(isogenies) == count);
  CHECK(!lattice.random_element(dyn_int{8}, 50, random, [](const dyn_int&) { return false; }));
}

// Pairings, logarithms, coordinates and secret matrices, against the affine group law.

#include "small_curves.hpp"

using namespace testing;
using namespace testing::small;

namespace {

constexpr size_t twos = std::countr_zero(exponent);
using entry = cw::uint<twos>;
using matrix = curve::torsion_matrix<twos>;

// Miller's algorithm, for a P of order 2^n.
F miller_pairing(const affine_curve& e, point p, const point& q, size_t n) {
  F value = 1;
  for (size_t k = 1; k < n; ++k) {
    const F slope = ((p.x * 3 + e.a * 2) * p.x + 1) / (p.y * 2);
    const point next = e.add(p, p);
    value = square(value) * (q.y - p.y - slope * (q.x - p.x)) / (q.x - next.x);
    p = next;
  }
  value = square(value) * (q.x - p.x);
  return pow(pow(value, exponent - 2), exponent >> n);
}

entry any_entry(operand_source& source) {
  return source.magnitude(twos).convert_to<std::uint64_t>();
}

}  // namespace

TEST_CASE("the Tate pairing is Miller's", "[curve]") {
  operand_source source(181);
  const affine_curve e = random_curve(source);
  for (size_t n = 3; n <= twos; n += 2) {
    for (const bool above_origin : {false, true}) {
      const point p = e.generator(n, above_origin, source);
      const point q = e.random(source);
      CAPTURE(n, above_origin);
      CHECK(tate_pairing(lift(e.projective(), e.x_basis(p, q)).value(), n) ==
            miller_pairing(e, p, q, n));
    }
  }
  const auto [p, q] = e.basis(8, source);
  const auto basis = lift(e.projective(), e.x_basis(p, q)).value();
  CHECK_THROWS_AS(tate_pairing(basis, 0), std::invalid_argument);
  CHECK_THROWS_AS(tate_pairing(basis, twos + 1), std::invalid_argument);
}

TEST_CASE("logarithms of every order", "[curve]") {
  operand_source source(182);
  const affine_curve e = random_curve(source);
  const auto [p, q] = e.basis(std::uint64_t{1} << twos, source);
  F root = miller_pairing(e, p, q, twos);
  for (size_t n = twos; n != 0; --n, root = square(root)) {
    const curve::logarithms<F, twos> log(root, n);
    for (const entry& any : {entry{0}, ~entry{0}, any_entry(source), any_entry(source)}) {
      const entry k = any >> (twos - n);
      CHECK(log.of(pow(root, k)) == k);
    }
  }
}

TEST_CASE("a secret matrix acts as the group law says, and coordinates find it again", "[curve]") {
  operand_source source(183);
  const affine_curve e = random_curve(source);
  const auto [p, q] = e.basis(std::uint64_t{1} << twos, source);
  const auto basis = lift(e.projective(), e.x_basis(p, q)).value();
  CHECK(curve::coordinates_of<twos>(basis, basis) == matrix{1, 0, 0, 1});
  for (size_t trial = 0; trial < 12; ++trial) {
    const size_t lost = trial % 3;
    // Each point keeps a high order, but the two need be no basis.
    matrix m{any_entry(source) | 2, any_entry(source), any_entry(source), any_entry(source) | 1};
    for (entry& x : m) x &= ~entry{0} >> lost;
    const auto image = ct_transformed(doubled(basis, lost), m, twos - lost);
    const auto column = [&, p = p, q = q](size_t j) {
      return e.add(e.times(static_cast<std::uint64_t>(m[j]) << lost, p),
                   e.times(static_cast<std::uint64_t>(m[j + 2]) << lost, q));
    };
    CAPTURE(trial);
    CHECK(same(x_coordinates(image).p, column(0).abscissa()));
    CHECK(same(x_coordinates(image).difference, e.add(column(0), -column(1)).abscissa()));
    matrix found = curve::coordinates_of<twos>(image, basis, twos - lost);
    CHECK(found == m);
    found = {m[0] | 1, m[1], m[2] << 1, m[3]};
    CHECK(curve::product(found, curve::inverse_matrix(found)) == matrix{1, 0, 0, 1});
  }
}

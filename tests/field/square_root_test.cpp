// Square roots at any 2-adicity, and roots of unity.

#include <crosswise/crosswise.hpp>
#include <crosswise/random.hpp>

#include "../subjects/primes.hpp"
#include "../support/catch.hpp"

using namespace testing;
namespace cw = crosswise;

namespace {

// Tonelli and Shanks's, whose choice between the two roots programs may have stored.
template <class F>
F textbook_root(const F& x) {
  const auto odd = F::modulus >> F::two_adicity;
  F unity = 2;
  while (pow_vartime(unity, F::modulus >> 1) != -1) unity += 1;
  unity = pow_vartime(unity, odd);
  F root = pow_vartime(x, (odd >> 1) + 1);
  F error = pow_vartime(x, odd);
  for (size_t order = F::two_adicity; order >= 2; --order, unity = square(unity)) {
    if (pow_vartime(error, cw::u256{1} << (order - 2)) == 1) continue;
    root *= unity;
    error *= square(unity);
  }
  return square(root) == x ? root : 0;
}

}  // namespace

// Their twos leave each remainder by the width of a digit.
TEMPLATE_TEST_CASE("every form of a square root finds the same one", "[modular]",
                   cw::prime_field<7>, cw::prime_field<13>, cw::prime_field<41>,
                   cw::prime_field<97>, cw::prime_field<193>, cw::prime_field<3329>,
                   cw::prime_field<primes::baby_bear>, cw::prime_field<primes::stark>) {
  using F = TestType;
  const cw::modulus<256> m{F::modulus, cw::public_value};
  std::mt19937 random(F::bits);
  for (int trial = 0; trial < (F::bits < 8 ? F::modulus : F::bits < 64 ? 24 : 4); ++trial) {
    const F x = F::bits < 8 || trial < 2 ? F{trial * 3} : square(cw::random_element<F>(random));
    const F root = textbook_root(x);
    const bool has_root = root != 0 || x == 0;
    CAPTURE(x);
    CHECK((sqrt(x).value == root && static_cast<bool>(sqrt(x).valid) == has_root));
    CHECK(legendre(x) == (x == 0 ? 0 : has_root ? 1 : -1));
    CHECK(sqrt(m.residue(x.value())).value.value() == root.value());
    const auto [of_ratio, valid] = sqrt_ratio(x * 5, 5);
    CHECK((square(of_ratio) == square(root) && static_cast<bool>(valid) == has_root));
    const auto plain = cw::sqrt_mod(cw::u256{x.value()}, F::modulus);
    CHECK(plain == (has_root ? std::optional<cw::u256>(std::min(root.value(), (-root).value()))
                             : std::nullopt));
  }
  CHECK(static_cast<bool>(sqrt_ratio(F{0}, 0).valid & !sqrt_ratio(F{1}, 0).valid));
}

TEST_CASE("the Jacobi symbol by division steps is right for all small pairs", "[modular]") {
  for (unsigned n = 1; n < 128; n += 2) {
    const cw::modulus<7> m{n};
    for (unsigned a = 0; a < n; ++a) REQUIRE(legendre(m.residue(a)) == cw::jacobi(cw::u128{a}, n));
  }
}

TEST_CASE("a root of unity has exactly the order asked for", "[modular]") {
  using F = cw::prime_field<primes::baby_bear>;
  using stark = cw::prime_field<primes::stark>;
  STATIC_REQUIRE((F::two_adicity == 27 && stark::two_adicity == 192));
  STATIC_REQUIRE((F::root_of_unity(1) == 1 && F::root_of_unity(2) == -1));
  CHECK(square(F::root_of_unity(1 << 27)) == F::root_of_unity(cw::dyn_int{1} << 26));
  CHECK(pow_vartime(stark::root_of_unity(cw::u256{1} << 192), cw::u256{1} << 191) == -1);
  for (const int order : {3, 5, 15, 120}) {
    int found = 1;
    for (F power = F::root_of_unity(order); power != 1; ++found) power *= F::root_of_unity(order);
    CHECK(found == order);
  }
  CHECK_THROWS_WITH(F::root_of_unity(0), mentions("positive"));
  CHECK_THROWS_WITH(F::root_of_unity(7), mentions("must divide p - 1"));
  CHECK_THROWS_WITH(F::root_of_unity(1 << 28), mentions("must divide p - 1"));
  CHECK_THROWS_WITH(F::root_of_unity((cw::u128{1} << 64) + 1), mentions("must divide p - 1"));
  CHECK_THROWS_AS(stark::root_of_unity(stark::modulus - 1), std::out_of_range);
}

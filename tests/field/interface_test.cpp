// The modular types as a user meets them: their names, their errors, and constant evaluation.

#include <crosswise/crosswise.hpp>
#include <sstream>

#include "../subjects/primes.hpp"
#include "../support/check.hpp"

using namespace testing;
namespace cw = crosswise;
using namespace cw::literals;

namespace {

using F = cw::prime_field<(1_u256 << 255) - 19>;
using small = cw::prime_field<101>;

template <auto P>
constexpr cw::reduction reduction_of = cw::prime_field<P>::reduction;

}  // namespace

TEST_CASE("one prime is one type, with the reduction that its shape allows", "[modular]") {
  using enum cw::reduction;
  STATIC_REQUIRE(std::is_same_v<F, cw::prime_field<(1_i512 << 255) - 19>>);
  STATIC_REQUIRE(std::is_same_v<small, cw::prime_field<101_u256>>);
  STATIC_REQUIRE(
      (sizeof(F) == 32 && F::bits == 255 && F::bytes == 32 && std::is_trivially_copyable_v<F>));
  STATIC_REQUIRE((cw::field<F> && cw::field<cw::fp2<F>> && cw::field<cw::batch<F>> &&
                  cw::field<cw::fp2<cw::batch<F, 3>>>));
  STATIC_REQUIRE((!cw::field<cw::u256> && cw::field<cw::residue<256>>));
  STATIC_REQUIRE((!std::is_convertible_v<cw::choice, bool> && !std::is_convertible_v<cw::u256, F>));
  STATIC_REQUIRE(F::reduction == pseudo_mersenne);
  STATIC_REQUIRE(reduction_of<primes::below<256>(189)> == pseudo_mersenne);
  STATIC_REQUIRE(reduction_of<primes::below<130>(5)> == montgomery);
  STATIC_REQUIRE(reduction_of<primes::p256> == solinas);
  STATIC_REQUIRE(reduction_of<primes::p384> == solinas);
  STATIC_REQUIRE(reduction_of<primes::p448> == solinas);
  STATIC_REQUIRE(reduction_of<primes::sqisign1> == montgomery_friendly);
  STATIC_REQUIRE(reduction_of<primes::bn254> == montgomery);
}

TEST_CASE("fields work at compile time", "[modular]") {
  STATIC_REQUIRE((square(F{9}) * 121665 + inverse(F{2})).value() ==
                 81 * 121665 + F::modulus / 2 + 1);
  STATIC_REQUIRE(cw::pow<65537>(F{-1}) == -1);
  STATIC_REQUIRE((pow(small{2}, 100) == 1 && legendre(small{2}) == -1));
  STATIC_REQUIRE(square(sqrt(small{5}).value) == 5);
  STATIC_REQUIRE(square(cw::fp2<small>{0, 1}) == cw::fp2<small>::non_residue);
  using widest = cw::prime_field<primes::long_general>;
  STATIC_REQUIRE(widest{-3} * widest{-5} == 15);
  STATIC_REQUIRE(cw::modulus<128>{1009}.pow(11, 1008) == 1);
}

TEST_CASE("built-in operands count at their value in the field", "[modular]") {
  small x = 7;
  x += 100;
  x *= -2;
  x -= small{1};
  x /= 13;
  CHECK((x == -1 && 1 - x == 2 && 3 * x == 98 && 2 / x == 99 && x / 0 == 0));
  CHECK(F{1} * INT64_MIN == F{-(cw::dyn_int{1} << 63)});
  CHECK(F{1} * UINT64_MAX == F{~0_u128 >> 64});
  CHECK(F{1} * (std::uint64_t{1} << 32) == F{1_u128 << 32});
  CHECK(static_cast<bool>(is_odd(small{-2}) & !is_odd(small{-1})));
  CHECK_THROWS_WITH(pow(x, -1), mentions("negative exponent"));
  std::ostringstream text;
  text << x << ' ' << cw::fp2<small>{1, -2} << ' ' << to_string(x, 16);
  CHECK(text.str() == "100 (1,99) 64");
}

TEST_CASE("fixed exponents of every pattern get a right chain, and usual ones a short one",
          "[modular]") {
  const auto agree = []<auto... E>(primes::list<E...>) {
    return ((cw::pow<E>(F{3}) == pow_vartime(F{3}, E)) && ...);
  };
  CHECK(agree(
      primes::list<0, 1, 2, 3, 4, 7, 255, 256, 0x5555'5555, 0x7fff'ffff, 0xffff'0fff'f0f1'ff00,
                   primes::p256 - 2, primes::bls12_381, primes::p448>{}));
  // The best known take 265 and 267.
  STATIC_REQUIRE(cw::detail::best_chain<primes::p25519 - 2>::chain.cost <= 272);
  STATIC_REQUIRE(cw::detail::best_chain<primes::p256 - 2>::chain.cost <= 272);
}

TEST_CASE("choices select and swap, and secrets can be wiped", "[modular]") {
  const cw::choice yes{true};
  CHECK(static_cast<bool>((yes ^ cw::choice{}) & (yes | !yes) & !cw::choice{false}));
  F a = 1;
  F b = 2;
  swap_if(!yes, a, b);
  CHECK((a == 1 && select(yes, a, b) == 1));
  swap_if(ct_equal(a, 1), a, b);
  CHECK((a == 2 && b == 1));
  std::vector<F> many(3, a);
  cw::wipe(a);
  cw::wipe(many);
  CHECK((a == 0 && many == std::vector<F>(3)));
}

TEST_CASE("decoding refuses other lengths and values of p or more", "[modular]") {
  CHECK(!static_cast<bool>(cw::from_le_bytes<F>(to_le_bytes(F::modulus)).valid));
  CHECK(cw::from_le_bytes<F>(to_le_bytes(F::modulus - 1)).value == -1);
  CHECK_THROWS_AS(cw::from_be_bytes<F>(std::vector<std::uint8_t>(31)), std::invalid_argument);
  using E = cw::fp2<small>;
  CHECK(to_be_bytes(E{3, 4}) == std::array<std::uint8_t, 2>{3, 4});
  CHECK(cw::from_be_bytes<E>({3, 4}).value == E{3, 4});
  const auto refused = cw::from_be_bytes<E>({3, 101});
  CHECK((!static_cast<bool>(refused.valid) && refused.value == 0));
}

TEST_CASE("range functions take any length, and refuse what does not match", "[modular]") {
  for (const size_t n : {0U, 1U, 9U}) {
    std::vector<small> a(n), b(n), out(n);
    for (size_t i = 0; i < n; ++i) a[i] = i % 4 * 7, b[i] = i + 1;
    cw::batch_add(out, a, b);
    cw::batch_square(out, out);
    cw::batch_sub(out, a, out);
    cw::batch_inverse(a, a);
    for (size_t i = 0; i < n; ++i) {
      const small was = i % 4 * 7;
      CHECK((out[i] == was - square(was + b[i]) && a[i] == inverse(was)));
    }
  }
  std::vector<small> values(4, 5);
  const std::span all(values);
  CHECK_THROWS_WITH(cw::batch_mul(values, values, all.first(3)), mentions("differ in length"));
  CHECK_THROWS_WITH(cw::batch_mul(all.last(3), all.first(3), all.first(3)), mentions("overlaps"));
  CHECK(values == std::vector<small>(4, 5));
}

TEST_CASE("conjugates and norms follow the extension's own non-residue", "[modular]") {
  using E = cw::fp2<small>;
  STATIC_REQUIRE(E::non_residue == 2);
  const E a{17, 40};
  CHECK((conjugate(a) == E{17, 61} && conjugate(a) == pow_vartime(a, 101)));
  CHECK(norm(a) == 17 * 17 - 2 * 40 * 40);
  using B = cw::batch<small, 3>;
  const cw::fp2<B> x{B{std::array<small, 3>{0, 5, 17}}, B{std::array<small, 3>{3, 0, 40}}};
  CHECK(conjugate(x).real == x.real);
  CHECK(conjugate(x).imag.values() == std::array<small, 3>{98, 0, 61});
  CHECK(norm(x).values() == std::array<small, 3>{-18, 25, 17 * 17 - 2 * 40 * 40});
}

TEST_CASE("an extension of a batch is a batch of extensions", "[modular]") {
  using B = cw::batch<small, 3>;
  using E = cw::fp2<small>;
  const std::array<small, 3> reals{0, 5, 17};
  const std::array<small, 3> imags{0, 0, 40};
  const cw::fp2<B> x{B{reals}, B{imags}};
  const cw::fp2<B> y = halve(x * x + 3) / (square(x) - 1) + pow(x, 5);
  const auto root = sqrt(x * x);
  CHECK(static_cast<bool>(all(root.valid) & any(is_zero(x)) & !all(is_zero(x))));
  CHECK(square(root.value) == x * x);
  for (size_t lane = 0; lane < 3; ++lane) {
    const E one{reals[lane], imags[lane]};
    CHECK(E{y.real[lane], y.imag[lane]} == halve(one * one + 3) / (square(one) - 1) + pow(one, 5));
  }
  CHECK(sum_of_products(x.real, x.real, x.imag, B{2}).values() ==
        std::array<small, 3>{0, 25, 17 * 17 + 80});
  CHECK_THROWS_AS(x.real[3], std::out_of_range);
  CHECK_THROWS_AS(B{std::vector<small>(4)}, std::out_of_range);
}

TEST_CASE("a modulus must be odd, positive and short enough, and residues must share one",
          "[modular]") {
  using M = cw::modulus<70>;
  CHECK_THROWS_WITH(M{0}, mentions("must be odd"));
  CHECK_THROWS_WITH(M{1_u128 << 69}, mentions("must be odd"));
  CHECK_THROWS_AS(M{cw::dyn_uint{}}, std::domain_error);
  CHECK_THROWS_WITH(M{-7}, mentions("positive"));
  CHECK_THROWS_AS(M{(1_u128 << 70) + 1}, std::out_of_range);
  const M m{15};
  const M same{cw::dyn_int{15}};
  const M other{17};
  const auto x = m.residue(-2);
  CHECK((m.value() == 15 && m.reduce(cw::dyn_int{1} << 400) == 1));
  CHECK((x * same.residue(2) == 11 && -x + 1 == 3 && 1 / x == 7 && inverse(m.residue(6)) == 0));
  CHECK((pow(x, 3) == 7 && pow_vartime(x, 0) == 1 && cw::pow<3>(x) == 7));
  CHECK_THROWS_WITH(x + other.residue(1), mentions("different moduli"));
  CHECK_THROWS_WITH(x * cw::residue<70>{}, mentions("no modulus"));
  CHECK_THROWS_AS(m.pow(2, -1), std::domain_error);
  std::vector<M::integer> powers{2, 3};
  cw::batch_pow(powers, powers, std::vector<cw::u128>{4, 2}, other);
  CHECK(powers == std::vector<M::integer>{16, 9});
  CHECK_THROWS_AS(cw::batch_pow(powers, powers, powers, std::vector{m}), std::invalid_argument);
}

TEST_CASE("mul on field elements may write to an operand", "[modular]") {
  small x{5};
  small out;
  mul(out, x, 7);
  mul(x, x, x);
  CHECK((out == 35 && x == 25 && (x *= out) == 875));
}

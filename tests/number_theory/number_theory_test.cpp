#include <crosswise/crosswise.hpp>

#include "../support/allocation.hpp"
#include "../support/check.hpp"

namespace cw = crosswise;
using namespace cw::literals;
using namespace testing;

namespace {

using type = const shape&;
using in = const values&;

outcome undefined() { return outcome::throwing("domain_error"); }

outcome exactly(type t, const big& value) {
  return fits(value, t) ? outcome{value} : outcome::throwing("overflow_error");
}

struct bezout {
  big gcd;
  big x;
};

// Euclid's algorithm as the textbooks have it: x a = gcd modulo b.
bezout textbook_euclid(const big& a, const big& b) {
  bezout current{abs(a), a < 0 ? -1 : 1};
  bezout next{abs(b), 0};
  while (next.gcd != 0) {
    const big quotient = current.gcd / next.gcd;
    current =
        std::exchange(next, {current.gcd - quotient * next.gcd, current.x - quotient * next.x});
  }
  return current;
}

// The pairs that strain a gcd: a large common factor, top limbs that agree, and quotients that are
// all 1 or huge. One in ten is long.
std::vector<trial> gcd_pairs(const enrolled& target, operand_source& source) {
  std::vector<trial> trials = any_values(target, source);
  const shape* const types = target.entry.operands;
  if (types[0].kind == form::fixed && types[0].bits <= 8) return trials;
  trials.resize(std::min<size_t>(trials.size(), types[0].bits > 1000 ? 10 : 240));
  for (trial& next : trials) {
    const size_t bits = types[0].kind == form::fixed ? types[0].bits - 1
                        : source.one_in(10)          ? 5000
                                                     : 400;
    big a = source.magnitude(source.below(bits));
    big b = source.one_in(2) ? big{0} : a + source.magnitude(source.below(bits));
    const size_t quotient_bits = source.one_in(2) ? 0 : source.below(80);
    while (b != 0 || a != 0) {
      const big larger = a * (1 + source.magnitude(quotient_bits)) + b;
      if (bits_in(larger) > bits || source.one_in(bits)) break;
      b = std::exchange(a, larger);
    }
    if (source.one_in(2)) std::swap(a, b);
    if (source.one_in(2) && fits(a, types[0]) && fits(b, types[1])) next.operands = {a, b};
  }
  return trials;
}

// Short exponents for long moduli, which keeps the oracle quick.
void limit_exponent(const subject& entry, values& x, operand_source& source) {
  if (bits_in(abs(x[2])) > 300) x[1] %= power_of_two(source.below(90) + 1);
  if (x[2] < 0 && !source.one_in(10) && fits(-x[2], entry.type)) x[2] = -x[2];
}

// Every combination of both ends of each type, with a number between them and one far shorter.
// What takes many long powers gets few, or short numbers.
std::vector<trial> extremes(const subject& entry) {
  const std::string_view name = entry.operation;
  const bool slow = entry.type.bits > 1000 && (name == "pow_mod" || name == "next_prime");
  std::vector<trial> all(1);
  for (size_t i = 0; i < entry.operand_count; ++i) {
    const big top = highest(entry.operands[i]);
    values choices{lowest(entry.operands[i]), top, top - 1, top / 7, (top >> bits_in(top) / 2) / 5};
    if (i == 1 && (name == "pow" || name == "iroot")) choices = {2, 3, 31};
    if (slow && i < 2)
      choices = {name == "pow_mod" ? choices[3 - 3 * i] | 5 : top % power_of_two(300)};
    std::vector<trial> longer;
    for (const trial& start : all) {
      for (const big& x : choices) longer.emplace_back(start).operands.push_back(x);
    }
    all = std::move(longer);
  }
  return all;
}

}  // namespace

TEST_CASE("gcd and lcm", "[number_theory]") {
  check("gcd", [](type t, in x) { return exactly(t, textbook_euclid(x[0], x[1]).gcd); }, gcd_pairs);
  check("lcm", [](type t, in x) {
    return exactly(t, x[0] == 0 ? 0 : abs(x[0] * x[1]) / textbook_euclid(x[0], x[1]).gcd);
  });
}

TEST_CASE("extended_gcd gives the smallest cofactors", "[number_theory]") {
  const auto expected = [](const enrolled& target, const trial& input) -> outcome {
    const big& a = input.operands[0];
    const big& b = input.operands[1];
    const big gcd = textbook_euclid(a, b).gcd;
    if (!fits(gcd, target.entry.type)) return outcome::throwing("overflow_error");
    // Where two pairs of cofactors tie, either is right.
    values got = run(target, input).numbers;
    got.resize(3);
    const auto is_small = [&](const big& cofactor, const big& other) {
      return abs(cofactor) <= 1 || 2 * gcd * abs(cofactor) <= abs(other);
    };
    if (a * got[1] + b * got[2] == gcd && is_small(got[1], b) && is_small(got[2], a))
      return {gcd, got[1], got[2]};
    return outcome::throwing("small cofactors that give the gcd");
  };
  check_trials("extended_gcd", expected, gcd_pairs);
}

TEST_CASE("inverse_mod", "[number_theory]") {
  const auto expected = [](type, in x) {
    if (x[1] <= 0) return undefined();
    const bezout found = textbook_euclid(x[0], x[1]);
    return found.gcd == 1 ? outcome{floor_remainder(found.x, x[1])} : outcome{};
  };
  check("inverse_mod", expected, gcd_pairs);
}

TEST_CASE("add_mod, mul_mod and pow_mod do not overflow", "[number_theory]") {
  check("add_mod", [](type, in x) {
    return x[2] <= 0 ? undefined() : outcome{floor_remainder(x[0] + x[1], x[2])};
  });
  check("mul_mod", [](type, in x) {
    return x[2] <= 0 ? undefined() : outcome{floor_remainder(x[0] * x[1], x[2])};
  });
  const auto power = [](type, in x) -> outcome {
    if (x[2] <= 0) return undefined();
    const bezout base = x[1] < 0 ? textbook_euclid(x[0], x[2]) : bezout{1, x[0]};
    if (base.gcd != 1) return undefined();
    return {big{powm(floor_remainder(base.x, x[2]), abs(x[1]), x[2])} % x[2]};
  };
  check("pow_mod", power, adjusted(limit_exponent));
}

TEST_CASE("powers and roots", "[number_theory]") {
  const auto small_exponent = [](const subject&, values& x, operand_source& source) {
    x[1] = big{source.below(14)} - 1;
  };
  const auto power = [](type t, in x) {
    return x[1] < 0 ? undefined() : result_in(t, pow(x[0], static_cast<unsigned>(x[1])));
  };
  check("pow", power, adjusted(small_exponent));

  const auto near_a_power = [](const subject& entry, values& x, operand_source& source) {
    const size_t bits = bits_in(abs(x[0]));
    const size_t degree = source.below(source.one_in(4) ? bits + 3 : 6);
    const big near =
        pow(source.magnitude(bits / (degree + 1)), static_cast<unsigned>(degree)) - source.below(2);
    if (source.one_in(2) && fits(near, entry.type)) x[0] = near;
    x[1] = degree;
  };
  const auto root = [](type, in x) -> outcome {
    if (x[1] < 1 || (x[0] < 0 && x[1] % 2 == 0)) return undefined();
    const auto degree = static_cast<unsigned>(x[1]);
    big found;
    for (size_t bit = bits_in(abs(x[0])) / degree + 1; bit-- != 0;) {
      if (pow(found + power_of_two(bit), degree) <= abs(x[0])) found += power_of_two(bit);
    }
    return {x[0] < 0 ? -found : found};
  };
  check("iroot", root, adjusted(near_a_power));
}

TEST_CASE("roots on both sides of a perfect power", "[number_theory]") {
  operand_source source(3);
  for (int i = 0; i < 600; ++i) {
    const size_t degree = 2 + source.below(i % 3 == 0 ? 1 : i % 3 == 1 ? 6 : 300);
    const size_t bits = 2 + source.below(i % 2 == 0 ? 140 : 3000 / degree);
    const auto root = cw::from_string<cw::dyn_int>(source.full(bits).str());
    const cw::dyn_int power = pow(root, degree);
    CAPTURE(degree, to_string(root));
    CHECK((iroot(power, degree) == root && iroot(power - 1, degree) == root - 1 &&
           iroot(power + pow(root, degree - 1), degree) == root));
  }
}

TEST_CASE("long powers modulo short and even numbers", "[number_theory]") {
  operand_source source(4);
  const auto own = [](const big& x) { return cw::from_string<cw::dyn_int>(x.str()); };
  for (int i = 0; i < 300; ++i) {
    const size_t most = i % 3 == 0 ? 32 : 300;
    const big odd = i % 4 == 0 ? 1 : source.full(1 + source.below(most)) | 1;
    const big m = odd << (i % 5 == 0 ? 0 : source.below(most));
    const big x = source.magnitude(2 * most);
    const big e = source.magnitude(i % 7 == 0 ? 6 : 400);
    CAPTURE(x, e, m);
    CHECK(pow_mod(own(x), own(e), own(m)) == own(big{powm(x, e, m)} % m));
  }
}

// The cases above hold dyn_int to the oracle.
TEST_CASE("fixed widths agree with dyn_int at their extremes, and allocate nothing",
          "[number_theory]") {
  for (const std::string_view name :
       {"gcd", "lcm", "extended_gcd", "inverse_mod", "add_mod", "mul_mod", "pow_mod", "pow",
        "iroot", "jacobi", "sqrt_mod", "is_probable_prime", "next_prime"}) {
    const std::vector<enrolled> targets = subjects_of(name);
    const enrolled& unbounded = *std::ranges::find_if(targets, [](const enrolled& target) {
      return target.entry.type.kind == form::dynamic && target.entry.type.is_signed;
    });
    for (const enrolled& target : targets) {
      const shape& own = target.entry.type;
      if (own.kind != form::fixed || own.bits < 8 || own.bits > 4096) continue;
      for (const trial& input : extremes(target.entry)) {
        CAPTURE(name, own.bits, input.operands);
        const size_t before = allocation::total();
        const outcome got = run(target, input);
        REQUIRE(allocation::total() == before);
        outcome wanted = run(unbounded, input);
        if (name == "pow") wanted = result_in(own, wanted.numbers[0]);
        if (name != "jacobi" && !wanted.numbers.empty() && !fits(wanted.numbers[0], own))
          wanted = outcome::throwing("overflow_error");
        REQUIRE((got == wanted));
      }
    }
  }
}

TEST_CASE("moduli that fill their limbs, or are far shorter than the type", "[number_theory]") {
  constexpr cw::u256 p = 0_u256 - 189;
  CHECK(mul_mod(p - 1, p - 1, p) == 1);
  CHECK(add_mod(p - 1, p - 1, p) == p - 2);
  CHECK(inverse_mod(2_u256, p) == p / 2 + 1);
  CHECK(pow_mod(3, p - 1, p) == 1);
  CHECK(mul_mod(p, p, 3) == 1);
  CHECK(pow_mod(3_u256, -1, 10) == 7);
  CHECK_THROWS_WITH(pow_mod(2_u256, -1, 10), mentions("no inverse"));
  CHECK_THROWS_AS(mul_mod(cw::uint<8>{200}, 200, 100'000), std::overflow_error);
}

TEST_CASE("number theory is constexpr", "[number_theory]") {
  STATIC_REQUIRE(gcd(12_u256 << 200, 18_u256 << 130) == 6_u256 << 130);
  STATIC_REQUIRE(lcm(4_u128, 6) == 12);
  STATIC_REQUIRE(extended_gcd(240_u128, 46).x == -9);
  STATIC_REQUIRE(inverse_mod(2_u256, (1_u256 << 255) - 19) == (1_u256 << 254) - 9);
  STATIC_REQUIRE(pow_mod(2_u128, 127, (1_u128 << 127) - 1) == 1);
  STATIC_REQUIRE(pow(3_u128, 80) == 147808829414345923316083210206383297601_u128);
  STATIC_REQUIRE(isqrt(1_u512 << 400) == 1_u512 << 200);
  STATIC_REQUIRE(iroot(-(1_i256 << 200), 5) == -(1_i256 << 40));
  STATIC_REQUIRE(extended_gcd(cw::dyn_int{240} << 200, cw::dyn_int{46} << 200).x == -9);
  STATIC_REQUIRE(jacobi(2_u128, 15) == 1);
  STATIC_REQUIRE(sqrt_mod(2_u128, 17) == 6);
  STATIC_REQUIRE(next_prime(1000000000_u128) == 1000000007);
}

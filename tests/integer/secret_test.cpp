// Secret integers, on every back end, against Boost and GMP; and the tools for the user's own
// secrets.

#include <crosswise/crosswise.hpp>
#include <crosswise/random.hpp>
#include <set>

#include "../support/check.hpp"
#include "../support/gmp_oracle.hpp"

using namespace testing;
namespace cw = crosswise;
using namespace cw::literals;

namespace {

struct mixed {
  cw::u128 number;
  bool flag;
  std::array<std::uint8_t, 3> bytes;

  bool operator==(const mixed&) const = default;
};

// Helpers that a user had to write, which must still be the ones that are called.
namespace own {
template <class T>
int is_odd(const T&) {
  return 7;
}
template <class T>
int select(cw::choice, const T&, const T&) {
  return 8;
}
template <class Table, class Index>
int ct_lookup(const Table&, Index) {
  return 9;
}
template <class T>
int frobenius(const T&) {
  return 10;
}
template <class T>
int sqrt_ratio(const T&, const T&) {
  return 11;
}
inline bool still_win() {
  const cw::prime_field<7> x = 1;
  if (ct_lookup(std::array{x}, 0) + frobenius(x) + sqrt_ratio(x, x) != 30) return false;
  return is_odd(1_u128) == 7 && select(cw::choice{}, 1_u128, 2_u128) == 8;
}
}  // namespace own

template <class T>
concept prints = requires(std::ostream& out, const T& x) { out << x; };

template <std::uint32_t Value>
struct stuck {
  using result_type = std::uint32_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return 0xffffffff; }
  result_type operator()() const { return Value; }
};

}  // namespace

TEST_CASE("conditions and secret shifts agree with the integers", "[integer]") {
  const auto expected = [](const shape& type, const values& x) -> outcome {
    const big& a = x[0];
    const size_t count = x[2] < 0 || x[2] > type.bits ? type.bits : static_cast<size_t>(x[2]);
    const big bits = wrapped(a, {form::fixed, type.bits, false});
    return {std::min(a, x[1]),
            truth(a == x[1]),
            truth(a == 0),
            bits & 1,
            floor_remainder(floor_shift(a, count), 2),
            wrapped(a * power_of_two(count), type),
            floor_shift(a, count),
            bits_in(bits),
            bits == 0 ? type.bits : lsb(bits)};
  };
  check("secret bits", expected,
        adjusted([](const subject& entry, values& x, operand_source& source) {
          if (!source.one_in(8)) x[2] = source.below(entry.type.bits + 3);
          if (source.one_in(8)) x[1] = x[0];
          if (source.one_in(4))
            x[0] = wrapped(x[0] * power_of_two(source.below(entry.type.bits)), entry.type);
        }));
}

TEST_CASE("secret division, gcd, lcm and inverses agree with the integers", "[integer]") {
  const auto expected = [](const shape& type, const values& x) -> outcome {
    const big& a = x[0];
    const big& b = x[1];
    const auto if_fits = [&](const big& n) { return fits(n, type) ? n : 0; };
    const big gcd = gmp::gcd(abs(a), abs(b));
    const bool valid = b > 0 && gcd == 1;
    return {b == 0 ? 0 : wrapped(a / b, type),
            b == 0 ? a : a % b,
            if_fits(gcd),
            gcd == 0 ? 0 : if_fits(abs(a * b) / gcd),
            valid ? gmp::inverse(floor_remainder(a, b), b).value_or(0) : 0,
            truth(valid)};
  };
  check("secret arithmetic", expected,
        adjusted([](const subject& entry, values& x, operand_source& source) {
          const shape& narrow = entry.operands[1];
          if (source.one_in(3)) x[1] = floor_shift(x[1], source.below(narrow.bits));
          if (source.one_in(4)) {
            // A common factor, and a quotient whose estimates are too large.
            const big factor = source.magnitude(narrow.bits / 2 + 1)
                               << source.below(narrow.bits / 4);
            x[1] = wrapped(factor * source.magnitude(narrow.bits / 4 + 1), narrow);
            x[0] = wrapped(factor * source.magnitude(narrow.bits / 4 + 1), entry.type);
          } else if (source.one_in(4)) {
            x[0] = wrapped(x[1] * power_of_two(64 * source.below(3)) - 1, entry.type);
          }
        }));
}

TEST_CASE("secret arithmetic mixes with built-ins, and works at compile time", "[integer]") {
  STATIC_REQUIRE(cw::ct_inverse_mod(65537, 3120_u128).value == 2753);
  STATIC_REQUIRE(cw::ct_inverse_mod(-3, 10_u128).value == 3);
  STATIC_REQUIRE((cw::ct_gcd(48_u256, -18) == 6 && cw::ct_lcm(4_u128, 6_u256) == 12));
  STATIC_REQUIRE(cw::ct_divmod(-7_i128, 2).remainder == -1);
  STATIC_REQUIRE(
      ((cw::ct_shl(1_u256, 255_u128) >> 255) == 1 && cw::ct_shr(~0_u256, 1_u128 << 64) == 0));
  STATIC_REQUIRE(cw::select(cw::ct_less(-1, 0_u128), 1_u128, 2) == 1);
  CHECK(!static_cast<bool>(cw::ct_inverse_mod(cw::uint<8>{3}, 1000).valid));
  CHECK(own::still_win());
}

TEST_CASE("arrays and plain structs can be selected, swapped and looked up", "[integer]") {
  const cw::choice yes{true};
  mixed a{1, true, {1, 2, 3}};
  mixed b{~0_u128, false, {4, 5, 6}};
  const mixed table[] = {a, b, {7, true, {}}};
  CHECK((select(yes, a, b) == a && select(!yes, a, b) == b && select(yes, 'x', 'y') == 'x'));
  swap_if(!yes, a, b);
  CHECK(a == table[0]);
  swap_if(yes, a, b);
  CHECK((a == table[1] && b == table[0]));
  swap_if(yes, a.bytes, b.bytes);
  swap_if(yes, a.number, a.number);
  CHECK((a.bytes == table[0].bytes && a.number == ~0_u128));
  int left[2] = {1, 2};
  int right[2] = {3, 4};
  swap_if(yes, left, right);
  CHECK((left[1] == 4 && right[0] == 1));
  struct padded {
    std::uint64_t wide = 0;
    char narrow = 0;
  };
  struct derived : padded {
    char own;
  } first{{1, 2}, 3}, second{{4, 5}, 6};
  cw::swap_if<padded>(yes, first, second);
  CHECK((first.narrow == 5 && first.own == 3 && second.own == 6));
  for (int i = -1; i < 5; ++i) CHECK(cw::ct_lookup(table, i) == table[i < 0 || i > 2 ? 0 : i]);
  CHECK(cw::ct_lookup(std::vector{1_u256, 2_u256}, (1_u128 << 64) + 1) == 1);
  CHECK_THROWS_WITH(cw::ct_lookup(std::vector<int>{}, 0), mentions("empty table"));
}

TEST_CASE("a secret wipes itself and its source, and does not print", "[integer]") {
  using key = cw::secret<cw::u256>;
  STATIC_REQUIRE((prints<cw::u256> && !prints<key> && !std::is_convertible_v<key, cw::u256>));
  alignas(key) std::array<unsigned char, sizeof(key)> room{};
  cw::u256 source = ~0_u256;
  key* const held = new (room.data()) key{static_cast<cw::u256&&>(source)};
  key copy = *held;
  CHECK((**held == ~0_u256 && source == 0 && !held->operator->()->is_negative()));
  held->~key();
  asm volatile("" : : "r"(room.data()) : "memory");
  CHECK(room == decltype(room){});
  const key moved = std::move(copy);
  CHECK((*moved == ~0_u256 && *copy == 0));  // NOLINT(*-use-after-move, *.Move)
}

TEST_CASE("with_wiped_stack passes on results and exceptions", "[integer]") {
  int calls = 0;
  cw::with_wiped_stack([&] { ++calls; });
  auto counter = [calls]() mutable { return ++calls; };
  CHECK(cw::with_wiped_stack(counter, 0) == 2);
  CHECK(*cw::with_wiped_stack([] { return std::make_unique<int>(3); }) == 3);
  CHECK_THROWS_AS(cw::with_wiped_stack([] { return 1_u128 / 0; }), std::domain_error);
  CHECK_THROWS_WITH(cw::with_wiped_stack([&] { ++calls; }, ~size_t{0}), mentions("at most 4 MiB"));
  CHECK(calls == 1);
}

TEST_CASE("random primes have their size, and every one can come", "[number_theory]") {
  std::minstd_rand random(1);
  for (const size_t bits : {2U, 3U, 4U, 12U, 13U, 33U, 64U, 65U, 127U}) {
    const auto p = cw::random_prime<cw::i128>(random, bits);
    CHECK((cw::is_probable_prime(p) && (p >> (bits - 2)) == 3));
  }
  std::set<cw::uint<7>> seen;
  for (int i = 0; i < 40; ++i) seen.insert(cw::random_prime<cw::uint<7>>(random, 7));
  CHECK(seen == std::set<cw::uint<7>>{97, 101, 103, 107, 109, 113, 127});
  CHECK_THROWS_WITH(cw::random_prime<cw::i128>(random, 1), mentions("at least 2 bits"));
  CHECK_THROWS_AS(cw::random_prime<cw::i128>(random, 128), std::out_of_range);
  stuck<0> zeros;
  CHECK_THROWS_WITH(cw::random_prime<cw::uint<7>>(zeros, 6), mentions("not random"));
}

TEST_CASE("the hidden tests refuse strong pseudoprimes, and find exactly the small factors",
          "[number_theory]") {
  std::minstd_rand random(2);
  for (const auto n : {3'215'031'751_u128, 3'825'123'056'546'413'051_u128, 2053_u128 * 2053})
    CHECK(!cw::detail::passes_hidden_tests(cw::uint<127>{n}, 127, random));
  CHECK(cw::detail::passes_hidden_tests(cw::uint<127>{0xffff'ffff'0000'0001}, 127, random));
  for (unsigned k = 1; k < 2100; k += 2) {
    const cw::u256 n = ((1_u256 << 127) - 1) * k;
    const bool is_smooth = k != 1 && (k < 2048 || !cw::is_probable_prime(cw::u128{k}));
    CHECK(cw::detail::shows_small_factor(n.storage, n.limb_count, 65536) == is_smooth);
  }
  STATIC_REQUIRE(
      (cw::detail::strong_tests_for(1024) == 7 && cw::detail::strong_tests_for(128) == 68));
}

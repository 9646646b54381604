// The Boost.Multiprecision back end. One generic program runs on Boost's types and on ours, and
// must give the same text, or the same exception.

#include <crosswise/interop/boost.hpp>
#include <iomanip>
#include <sstream>
#include <string>
#include <vector>

#include "../support/check.hpp"

namespace cw = crosswise;
namespace mp = boost::multiprecision;
namespace ours = crosswise::multiprecision;
using testing::big;

namespace {

// A line for each expression: its source, and its value or the type of its exception.
using transcript = std::vector<std::string>;

class line {
 public:
  line(transcript& lines, const char* source) : lines_(lines) {
    out << source << " gives " << std::setprecision(20);
  }
  ~line() { lines_.push_back(out.str()); }

  // Any other exception goes on to fail the test.
  void name_exception() {
    try {
      throw;
    } catch (const std::runtime_error& error) {
      out << (dynamic_cast<const std::overflow_error*>(&error) != nullptr ? "overflow"
              : dynamic_cast<const std::range_error*>(&error) != nullptr  ? "range"
                                                                          : "runtime");
    } catch (const std::domain_error&) {
      out << "domain";
    }
  }

  std::ostringstream out;

 private:
  transcript& lines_;
};

// A lambda for each would take seconds longer to compile.
#define NOTE(...)                   \
  do {                              \
    line next(lines, #__VA_ARGS__); \
    try {                           \
      next.out << __VA_ARGS__;      \
    } catch (...) {                 \
      next.name_exception();        \
    }                               \
  } while (false)

void check_same(const transcript& actual, const transcript& expected) {
  REQUIRE(actual.size() == expected.size());
  for (std::size_t i = 0; i < actual.size(); ++i) CHECK(actual[i] == expected[i]);
}

template <class N>
transcript operators(const big& first, const big& second, long long k) {
  transcript lines;
  const N a(first.str());
  const N b(second.str());
  const auto u = static_cast<unsigned>(k);
  N x;
  NOTE(N(a + b) << ' ' << N(a - b) << ' ' << N(a * b));
  NOTE(N(a / b) << ' ' << N(a % b));
  NOTE(N(a & b) << ' ' << N(a | b) << ' ' << N(a ^ b) << ' ' << N(a << u % 300));
  NOTE(N(a + k) << ' ' << N(k - a) << ' ' << N(a * k) << ' ' << N(a & k) << ' ' << N(u ^ a));
  NOTE(N(a / k) << ' ' << N(a % k));
  NOTE(N(k / b) << ' ' << N(u % b));
  NOTE((a == b) << (a < b) << (a > k) << (k == a) << a.sign() << !a);
  NOTE(((x = a) += a * b) << ' ' << (x -= x * k) << ' ' << (x *= x) << ' ' << ++x << ' ' << --x);
  // Boost 1.74 gets these wrong for some negative values.
  if (a >= 0) NOTE(N(a >> u % 300) << ' ' << N(~a));
  return lines;
}

template <class N>
transcript functions(const big& first, const big& second, long long k) {
  transcript lines;
  const N a(first.str());
  const N b(second.str());
  const unsigned u = static_cast<unsigned>(k) % 400;
  N x;
  N y;
  NOTE(msb(a) << ' ' << lsb(a));
  NOTE(bit_test(a, u) << ' ' << bit_set(x = a, u));
  // Boost can clear the last bit and keep the sign, and its uint256_t terminates in divide_qr by 0.
  if (a >= 0 || abs(first) != testing::power_of_two(u))
    NOTE(bit_unset(x = a, u) << bit_flip(y = a, u));
  if (b != 0) NOTE((divide_qr(a, b, x, y), x) << ' ' << y);
  NOTE(sqrt(a, x) << ' ' << x);
  NOTE(N(pow(a, u % 7)));
  NOTE(N(powm(a, N(b % 1000), b)) << ' ' << N(powm(a, u, b)));
  // Boost casts a built-in modulus to the unsigned type of a built-in exponent.
  NOTE(N(powm(a, N(u), k)) << ' ' << N(powm(a, 3LL, k < 0 ? -k : k)));
  // With a zero, Boost's gcd may be negative, and its integer_modulus divides by it.
  if (a != 0 && b != 0 && k != 0) {
    // Newer versions overflow, and abort, in the gcd of two values that fill a fixed width.
    const N c = std::numeric_limits<N>::is_bounded ? N(a >> 64 | 1) : a;
    const N d = std::numeric_limits<N>::is_bounded ? N(b >> 64 | 1) : b;
    NOTE(N(gcd(c, d)) << ' ' << N(lcm(c, d)) << ' ' << N(gcd(a, u + 1)) << ' ' << N(lcm(6U, b)));
    NOTE(integer_modulus(a, k) << ' ' << integer_modulus(a, u + 1));
  }
  NOTE(a.template convert_to<int>() << ' ' << static_cast<long long>(a));
  NOTE(static_cast<unsigned short>(a) << ' ' << static_cast<std::uint64_t>(a));
  NOTE(std::showpos << std::setw(30) << std::left << a);
  NOTE(std::hex << std::showbase << std::uppercase << a << std::oct << ' ' << a);
  NOTE(mp::cpp_int(a) << ' ' << mp::uint256_t(a) << ' ' << N(first));
  return lines;
}

template <class N>
transcript conversions() {
  transcript lines;
  for (const char* text : {"", "-", "0", "-0", "017", "-017", "08", "0x", "0XfF", "-0x10", "0xg",
                           "+1", " 1", "1 ", "1'0", "0b1", "--1", "123456789012345678901234567"}) {
    NOTE(text << ' ' << N(text));
  }
  for (const double value : {0.0, 0.9, 2.5, -2.5, 0x1p64, -0x1.fffffffffffffp200}) NOTE(N(value));
  N x;
  NOTE((std::istringstream("ff 1") >> std::hex >> x).good() << ' ' << x);
  NOTE(N(true) << N('a') << N(std::string("12")) << N(-1) << ' ' << N(0x1p70L) << N(3.5F));

  const std::vector<std::uint8_t> bytes{1, 2, 3, 4, 5, 6, 7, 8, 9, 0xfe};
  std::vector<std::uint16_t> words;
  NOTE(mp::import_bits(x, bytes.begin(), bytes.end()));
  export_bits(x, std::back_inserter(words), 11, false);
  for (const std::uint16_t word : words) NOTE(word);

  using limits = std::numeric_limits<N>;
  NOTE((limits::max)() << ' ' << (limits::min)() << ' ' << limits::digits << ' '
                       << limits::digits10);
  NOTE(limits::is_signed << limits::is_bounded << limits::is_modulo << limits::is_integer);
  return lines;
}

template <class Q>
transcript rationals(const big& first, const big& second, long long k) {
  transcript lines;
  using N = typename Q::value_type;
  const Q a(N(first), N(abs(second) + 1));
  const Q b = Q(N(second)) / 360;
  NOTE(Q(a + b) << ' ' << Q(a - b) << ' ' << Q(a * b) << ' ' << Q(a * k + 1));
  NOTE(Q(a / b));
  NOTE((a < b) << (a == b) << (a > k) << ' ' << numerator(a) << ' ' << denominator(b));
  NOTE(static_cast<double>(a) << ' ' << N(a) << ' ' << Q("-6/0x10") << ' ' << Q(0.375));
  return lines;
}

using program = transcript(const big&, const big&, long long);

void check_program(program& actual, program& expected, std::size_t bits) {
  testing::operand_source source(bits);
  const auto operand = [&] {
    const big magnitude = source.magnitude(source.one_in(2) ? bits : source.below(bits));
    return source.one_in(3) ? -magnitude : magnitude;
  };
  for (int i = 0; i < 150; ++i) {
    const big a = operand();
    const big b = operand();
    const auto k = static_cast<long long>(source.magnitude(63)) * (source.one_in(2) ? 1 : -1);
    INFO("a = " << a << ", b = " << b << ", k = " << k);
    check_same(actual(a, b, k), expected(a, b, k));
  }
}

#undef NOTE

}  // namespace

TEST_CASE("The back end behaves as cpp_int", "[interop]") {
  check_program(operators<ours::cpp_int>, operators<mp::cpp_int>, 700);
  check_program(functions<ours::cpp_int>, functions<mp::cpp_int>, 700);
  check_same(conversions<ours::cpp_int>(), conversions<mp::cpp_int>());
}

// This one also has expression templates off.
TEST_CASE("The back end behaves as uint256_t", "[interop]") {
  check_program(operators<ours::uint256_t>, operators<mp::uint256_t>, 256);
  check_program(functions<ours::uint256_t>, functions<mp::uint256_t>, 256);
  check_same(conversions<ours::uint256_t>(), conversions<mp::uint256_t>());
}

TEST_CASE("The back end behaves as cpp_rational", "[interop]") {
  check_program(rationals<ours::cpp_rational>, rationals<mp::cpp_rational>, 300);
}

TEST_CASE("The back end is exact where some versions of cpp_int are not", "[interop]") {
  using N = ours::cpp_int;
  CHECK((N(-(N(1) << 128)) >> 64 == -(N(1) << 64) && N(-777'777'777) >> 1 == -388'888'889));
  CHECK((~N(-(N(1) << 137) - 1) == N(1) << 137));
  CHECK((powm(N(-5425387), 3, -127) == N(-5425387) * 5425387 * 5425387 % 127));
  N x = -1;
  CHECK(bit_flip(x, 0).str() == "0");
  ours::uint256_t y = 100;
  CHECK((y / -7 == 0 && y % -7 == 2 && (y /= -7) == 0));
  CHECK_THROWS_AS(divide_qr(y, y, y, y), std::overflow_error);
  CHECK((gcd(N(0), N(-5)) == 5 && gcd(N(-5), N(0)) == 5));
  CHECK(static_cast<double>(N((N(1) << 117) + (N(1) << 64) + 1)) == 0x1.0000000000001p117);
  CHECK_THROWS_AS(integer_modulus(N(1), 0), std::overflow_error);
  CHECK_THROWS_AS(N(std::numeric_limits<double>::infinity()), std::runtime_error);
}

TEST_CASE("The back end swaps, and takes any integer by assignment", "[interop]") {
  ours::cpp_int x = ours::cpp_int(3) << 1000;
  ours::cpp_int y;
  y.backend() = -7;
  x.swap(y);
  CHECK((x.str() == "-7" && y.str() == (big(3) << 1000).str()));
  ours::uint256_t wrapped;
  wrapped.backend() = x.backend();
  CHECK(wrapped.str() == (testing::power_of_two(256) - 7).str());
  STATIC_REQUIRE(std::is_same_v<ours::uint512_t::backend_type, ours::backend<cw::u512>>);
  STATIC_REQUIRE(std::is_same_v<ours::uint1024_t, ours::uint_t<1024>>);
}

TEST_CASE("The back end computes in the storage that the result has", "[interop]") {
  const ours::cpp_int a = ours::cpp_int(3) << 1000;
  ours::cpp_int x = a;
  x.backend().value().reserve(4000);
  const cw::limb* const storage = x.backend().value().limbs().data();
  x = a * a;
  x += a * a;
  x = x / a - a;
  x = x << 3;
  CHECK((x == 8 * a && x.backend().value().limbs().data() == storage));
}

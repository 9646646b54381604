// The Boost.Multiprecision back end beside the rest of Boost, and in the rarer forms of expression.

#include <boost/multiprecision/cpp_bin_float.hpp>
#include <boost/multiprecision/cpp_dec_float.hpp>
#include <boost/multiprecision/miller_rabin.hpp>
#include <boost/random/mersenne_twister.hpp>
#include <boost/random/uniform_int_distribution.hpp>
#include <crosswise/interop/boost.hpp>
#include <string_view>
#include <unordered_set>

#include "../support/catch.hpp"

namespace cw = crosswise;
namespace mp = boost::multiprecision;
namespace ours = crosswise::multiprecision;

namespace {

using plain_int = mp::number<ours::backend<cw::dyn_int>, mp::et_off>;
using lazy_uint = mp::number<ours::backend<cw::u256>, mp::et_on>;

enum unscoped { seven = 7 };

template <class N, class Builtin>
bool takes_operand() {
  const Builtin k = 6;
  N x = k;
  x = k;
  ((((x += k) *= k) -= k) /= k) %= k;
  (((x |= k) ^= k) &= k) += 20;
  return x == 20 && k < x && x / k == 3 && k % x == 6 && k * x + k == 126 && x.compare(k) > 0 &&
         gcd(x, k) == 2 && lcm(k, x) == 60 && static_cast<Builtin>(x) == 20;
}

}  // namespace

TEST_CASE("The back end's widths mix, and widen implicitly", "[interop]") {
  static_assert(std::is_convertible_v<ours::uint128_t, ours::uint256_t> &&
                std::is_convertible_v<ours::uint256_t, ours::cpp_int> &&
                std::is_convertible_v<mp::cpp_int, ours::cpp_int> &&
                !std::is_convertible_v<ours::cpp_int, ours::uint256_t> &&
                !std::is_convertible_v<double, ours::cpp_int>);
  constexpr ours::uint128_t top = (std::numeric_limits<ours::uint128_t>::max)();
  static_assert(top * top == 1);
  ours::uint256_t wide;
  multiply(wide, top, top);
  CHECK((wide + top + top == ~ours::uint256_t() && ours::uint128_t(wide) == 1 && top < wide));
  CHECK((ours::cpp_int(cw::u256{7}).backend().value() == 7));
  CHECK((ours::cpp_int(5) == mp::cpp_int(5) && mp::cpp_int(4) < ours::cpp_int(5)));
  CHECK((ours::cpp_int(ours::cpp_int(5) * mp::int256_t(-3)) == -15));
  CHECK_THROWS_AS(mp::checked_uint128_t(wide), std::runtime_error);
}

TEMPLATE_TEST_CASE("The back end serves Boost's generic code", "[interop]", ours::cpp_int,
                   plain_int, ours::uint256_t, lazy_uint) {
  using N = TestType;
  CHECK((takes_operand<N, signed char>() && takes_operand<N, unsigned long>()));
#ifdef BOOST_HAS_INT128
  CHECK(takes_operand<N, boost::int128_type>());
#endif
  CHECK((N(seven) == 7 && N(std::string_view("0x1fz", 4)) == 31));

  const N x("123456789012345678901234567890");
  CHECK((mp::cpp_bin_float_50(x) == mp::cpp_bin_float_50(x.str())));
  CHECK((mp::cpp_dec_float_50(x) == mp::cpp_dec_float_50(x.str())));
  CHECK((N(mp::cpp_bin_float_50(x.str() + ".75")) == x));
  CHECK((N(mp::cpp_dec_float_50(x.str() + ".75")) == x));
  CHECK(std::unordered_set<N>{x, 1, N(x + 1 - 1)}.size() == 2);

  const N prime = (N(1) << 127) - 1;
  CHECK((miller_rabin_test(prime, 5) && !miller_rabin_test(N(prime * prime), 5)));
  boost::random::mt19937 engine;  // NOLINT(cert-msc*): the test is seeded
  const N drawn = boost::random::uniform_int_distribution<N>(x, prime)(engine);
  CHECK((x < drawn && drawn < prime));
}

TEST_CASE("The back end's rationals convert to and from Boost's types", "[interop]") {
  const ours::cpp_rational q(-22, 8);
  CHECK((mp::cpp_rational(q) == mp::cpp_rational(-11, 4)));
  CHECK((ours::cpp_rational(mp::cpp_rational(-11, 4)) == q));
  CHECK((mp::cpp_bin_float_50(q) == -2.75 && ours::cpp_rational(mp::cpp_bin_float_50(-2.75)) == q));
  CHECK((abs(q) / ours::cpp_int(11) * 4U == 1 && q.convert_to<int>() == -2));
  CHECK(std::hash<ours::cpp_rational>{}(q) == std::hash<ours::cpp_rational>{}({-11, 4}));
}

// Arithmetic and number theory against the oracle.

#include <span>
#include <vector>

#include "fuzz.hpp"

using namespace testing;

namespace {

// Each pair of input bytes is a run of one byte, so short inputs reach long carries and the
// recursive algorithms.
cw::dyn_int expanded(std::span<const std::uint8_t> runs) {
  constexpr size_t most_bytes = 2400;
  std::vector<std::uint8_t> bytes;
  for (size_t i = 0; i + 1 < runs.size() && bytes.size() < most_bytes; i += 2) {
    bytes.insert(bytes.end(), runs[i + 1] < 128 ? 1 : runs[i + 1] - 127U, runs[i]);
  }
  return cw::from_be_bytes<cw::dyn_int>(bytes);
}

template <class T>
void check_operators(const T& x, const T& y, size_t count) {
  const big a = to_big(x);
  const big b = to_big(y);
  const auto same = [](const T& got, const big& exact, const char* what) {
    require(to_big(got) == wrapped(exact, shape_of<T>()), what);
  };
  same(x + y, a + b, "+");
  same(x - y, a - b, "-");
  same(x * y, a * b, "*");
  same(x * x, a * a, "square");
  same((x & y) + (x | y), a + b, "& and |");
  same(x << count, a * power_of_two(count), "<<");
  same(x >> count, floor_shift(a, count), ">>");
  require((x < y) == (a < b) && (x == y) == (a == b), "comparison");
  if constexpr (cw::fixed_integer<T>) {
    require(to_big(mul_wide(x, y)) == a * b, "mul_wide");
    require(overflowing_mul(x, y).overflow != fits(a * b, shape_of<T>()), "overflowing_mul");
  }
  if (b == 0) return;
  same(x / y, a / b, "/");
  same(mod(x, y), floor_remainder(a, b), "mod");
}

void check_number_theory(const cw::dyn_int& x, const cw::dyn_int& y, unsigned small) {
  const big a = to_big(x);
  const big b = to_big(y);
  const auto [divisor, u, v] = extended_gcd(x, y);
  const big g = to_big(divisor);
  // A common divisor that is a combination of both is the greatest.
  require(g >= 0 && a * to_big(u) + b * to_big(v) == g, "extended_gcd");
  require(g == 0 ? a == 0 && b == 0 : a % g == 0 && b % g == 0, "the common divisor");
  require(gcd(x, y) == divisor, "gcd");
  const unsigned degree = small % 9 + 1;
  const big root = to_big(iroot(abs(x), degree));
  require(pow(root, degree) <= abs(a) && pow(root + 1, degree) > abs(a), "iroot");
  if (b > 0)
    require(to_big(pow_mod(x, small, y)) == big{powm(floor_remainder(a, b), small, b)} % b,
            "pow_mod");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  if (size < 2) return 0;
  const std::span runs(data + 2, size - 2);
  const size_t split = runs.size() / 2 * data[0] / 255 * 2;
  const cw::dyn_int x = expanded(runs.first(split));
  const cw::dyn_int y = expanded(runs.subspan(split));
  check_operators(x, y, data[1]);
  check_operators(cw::u256{x}, cw::u256{y}, data[1]);
  check_operators(cw::sint<521>{x}, cw::sint<521>{y}, data[1]);
  check_operators(cw::u4096{x}, cw::u4096{y}, data[1]);
  check_number_theory(x, y, data[1]);
  return 0;
}

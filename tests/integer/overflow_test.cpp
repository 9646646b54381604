#include <algorithm>

#include "../support/check.hpp"

using namespace testing;

namespace {

using type = const shape&;
using in = const values&;

// The overflowing form's two results, the saturating form's, and the checked form's if it has one.
outcome forms(type t, const big& exact) {
  outcome all{wrapped(exact, t), truth(!fits(exact, t)), std::clamp(exact, lowest(t), highest(t))};
  if (fits(exact, t)) all.numbers.push_back(exact);
  return all;
}

// A second factor that brings the product next to the type's limit.
void near_the_limit(const subject& entry, values& x, operand_source& source) {
  if (entry.type.bits <= 5 || x[0] == 0 || source.one_in(2)) return;
  const big factor =
      (source.one_in(2) ? highest(entry.type) : lowest(entry.type)) / x[0] + source.below(3) - 1;
  if (fits(factor, entry.operands[1])) x[1] = factor;
}

// A count or an exponent that brings the result near the width.
void near_the_width(const subject& entry, values& x, operand_source& source) {
  const size_t kept = source.below(entry.type.bits) / (1 + source.below(20));
  x[0] = floor_shift(x[0], entry.type.bits - 1 - kept);
  const size_t room = entry.type.bits;
  const size_t used = std::max<size_t>(bits_in(abs(x[0])), 1);
  x[1] = big{source.one_in(2) ? room - std::min(room, used) : room / used} + source.below(5) - 2;
}

}  // namespace

TEST_CASE("sums and products report overflow by true value", "[integer]") {
  check("overflow add", [](type t, in x) { return forms(t, x[0] + x[1]); });
  check("overflow sub", [](type t, in x) { return forms(t, x[0] - x[1]); });
  check(
      "overflow mul", [](type t, in x) { return forms(t, x[0] * x[1]); }, adjusted(near_the_limit));
}

TEST_CASE("shifts and powers report overflow", "[integer]") {
  const auto with = [](big (*exact)(const big&, unsigned)) {
    return [=](type t, in x) {
      return x[1] < 0 ? outcome::throwing("domain_error")
                      : forms(t, exact(x[0], static_cast<unsigned>(x[1])));
    };
  };
  check("overflow shl", with([](const big& a, unsigned n) { return a * power_of_two(n); }),
        adjusted(near_the_width));
  check("overflow pow", with([](const big& a, unsigned n) { return big{pow(a, n)}; }),
        adjusted(near_the_width));
}

TEST_CASE("floor_div rounds down, and mod takes the divisor's sign", "[integer]") {
  check("floor_div", [](type t, in x) -> outcome {
    if (x[1] == 0) return outcome::throwing("domain_error");
    return {wrapped(floor_quotient(x[0], x[1]), t), floor_remainder(x[0], x[1])};
  });
  check("abs", [](type t, in x) { return result_in(t, abs(x[0])); });
}

// The operators of every type, on every back end.

#include <algorithm>

#include "../support/check.hpp"

using namespace testing;

namespace {

using type = const shape&;
using in = const values&;

// Bitwise operations act on two's complement, of a width that holds both operands.
outcome bitwise(type t, in x) {
  const shape wide{form::fixed, std::max(bits_in(abs(x[0])), bits_in(abs(x[1]))) + 1, true};
  const big a = wrapped(x[0], {form::fixed, wide.bits});
  const big b = wrapped(x[1], {form::fixed, wide.bits});
  outcome all;
  for (const big& bits : {a & b, a | b, a ^ b}) {
    const outcome one = result_in(t, wrapped(bits, wide));
    if (!one.error.empty()) return one;
    all.numbers.push_back(one.numbers[0]);
  }
  return all;
}

// Mostly the counts that matter for the width, and sometimes anything that the count's type holds.
void choose_count(const subject& entry, values& x, operand_source& source) {
  const size_t bits = entry.type.kind == form::fixed ? entry.type.bits : 700;
  const size_t edges[] = {0, 1, 31, 32, 63, 64, 65, 128, bits - 1, bits, bits + 1};
  const bool refused_at_once = x[1] < 0 || bits_in(abs(x[1])) > 40;
  if (source.one_in(6) && (entry.type.kind == form::fixed || refused_at_once)) return;
  x[1] = source.one_in(2) ? edges[source.below(std::size(edges))] : source.below(bits + 1);
}

void shorten_divisor(const subject& entry, values& x, operand_source& source) {
  if (entry.type.kind == form::fixed && entry.type.bits <= 8) return;
  if (source.one_in(2)) x[1] = floor_shift(x[1], source.below(bits_in(abs(x[1])) + 1));
  const big multiple = x[1] == 0 ? x[0] : x[0] / x[1] * x[1] - source.below(2);
  if (source.one_in(3) && fits(multiple, entry.operands[0])) x[0] = multiple;
}

}  // namespace

TEST_CASE("+, - and * are exact, or wrap", "[integer]") {
  check("+", [](type t, in x) { return result_in(t, x[0] + x[1]); });
  check("-", [](type t, in x) { return result_in(t, x[0] - x[1]); });
  check("*", [](type t, in x) { return result_in(t, x[0] * x[1]); });
}

TEST_CASE("wide products are exact", "[integer]") {
  check("mul_wide", [](type, in x) -> outcome { return {x[0] * x[1]}; });
  check("square_wide", [](type, in x) -> outcome { return {x[0] * x[0]}; });
}

TEST_CASE("division truncates, by true value", "[integer]") {
  const auto expected = [](type t, in x) -> outcome {
    if (x[1] == 0 || (!t.is_signed && (x[0] < 0 || x[1] < 0)))
      return outcome::throwing("domain_error");
    return {wrapped(x[0] / x[1], t), wrapped(x[0] % x[1], t)};
  };
  check("divmod", expected, adjusted(shorten_divisor));
}

TEST_CASE("comparisons go by true value", "[integer]") {
  check("compare", [](type, in x) -> outcome {
    const big less = truth(x[0] < x[1]);
    const big equal = truth(x[0] == x[1]);
    const big greater = truth(x[0] > x[1]);
    return {equal, 1 - equal, less, 1 - greater, greater, 1 - less, less, equal, greater};
  });
}

TEST_CASE("bitwise operators act on two's complement", "[integer]") {
  check("&|^", bitwise);
  check("~", [](type t, in x) { return result_in(t, -x[0] - 1); });
}

TEST_CASE("shifts take their count at full value", "[integer]") {
  const auto left = [](type t, in x) -> outcome {
    if (x[1] < 0) return outcome::throwing("domain_error");
    if (x[1] < 100'000) return result_in(t, x[0] * power_of_two(static_cast<size_t>(x[1])));
    return t.kind == form::fixed || x[0] == 0 ? outcome{0} : outcome::throwing("length_error");
  };
  check("<<", left, adjusted(choose_count));

  const auto right = [](type, in x) -> outcome {
    if (x[1] < 0) return outcome::throwing("domain_error");
    return {floor_shift(x[0], static_cast<size_t>(std::min(x[1], big{100'000})))};
  };
  check(">>", right, adjusted(choose_count));
}

TEST_CASE("unary operators", "[integer]") {
  check("negate", [](type t, in x) { return result_in(t, -x[0]); });
  check("++", [](type t, in x) -> outcome {
    const big after = wrapped(x[0] + 2, t);
    return {x[0], after, truth(after != 0)};
  });
  check("--", [](type t, in x) {
    outcome after = result_in(t, x[0] - 2);
    if (after.error.empty()) after.numbers.insert(after.numbers.begin(), x[0]);
    return after;
  });
}

TEST_CASE("an operand may be the result", "[integer]") {
  check("x op= x", [](type t, in x) -> outcome {
    return {wrapped(2 * x[0], t), 0, wrapped(x[0] * x[0], t), 0, wrapped(truth(x[0] != 0), t), 0};
  });
}

TEST_CASE("conversions wrap into a fixed type", "[integer][generic]") {
  check("convert", [](type t, in x) { return result_in(t, x[0]); });
}

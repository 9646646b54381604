#include <algorithm>
#include <string>

#include "../support/check.hpp"

using namespace testing;

namespace {

using type = const shape&;
using in = const values&;

// The bits that the counting functions see, lowest first: all N, or those of the magnitude.
std::string pattern(type t, const big& x) {
  const big bits = t.kind == form::fixed ? wrapped(x, {form::fixed, t.bits}) : abs(x);
  std::string text = bits == 0 ? "" : in_base(bits, 2);
  std::reverse(text.begin(), text.end());
  text.resize(std::max(text.size(), t.bits), '0');
  return text;
}

big from_pattern(type t, const std::string& bits) {
  big value;
  for (size_t i = 0; i < bits.size(); ++i) {
    if (bits[i] == '1') bit_set(value, static_cast<unsigned>(i));
  }
  return wrapped(value, t);
}

size_t run_of(char bit, const std::string& bits) {
  return std::min(bits.find_first_not_of(bit), bits.size());
}

bool bit_of(in x) { return floor_shift(x[0], static_cast<size_t>(x[1])) % 2 != 0; }

void choose_position(const subject& entry, values& x, operand_source& source) {
  x[1] = big{source.below(std::max(entry.type.bits, bits_in(abs(x[0]))) + 70)} - 2;
}

}  // namespace

TEST_CASE("bits are counted", "[integer]") {
  check("counts", [](type t, in x) -> outcome {
    const std::string bits = pattern(t, x[0]);
    if (bits.empty()) return outcome::throwing("domain_error");
    const auto ones = std::count(bits.begin(), bits.end(), '1');
    return {ones, bits.rfind('1') + 1, run_of('1', bits), truth(ones == 1), run_of('0', bits)};
  });
  check("left counts", [](type t, in x) -> outcome {
    const std::string bits = pattern(t, x[0]);
    const std::string from_top(bits.rbegin(), bits.rend());
    return {run_of('0', from_top), run_of('1', from_top)};
  });
}

TEST_CASE("powers of two bound a value", "[integer]") {
  check("bit_floor", [](type, in x) -> outcome { return {power_of_two(bits_in(x[0])) / 2}; });
  check("bit_ceil", [](type t, in x) -> outcome {
    const big power = power_of_two(x[0] == 0 ? 0 : bits_in(x[0] - 1));
    return fits(power, t) ? outcome{power} : outcome::throwing("overflow_error");
  });
}

TEST_CASE("bits rotate and bytes swap", "[integer]") {
  check("rotate", [](type t, in x) -> outcome {
    const auto rightward = [&](const big& count) {
      std::string bits = pattern(t, x[0]);
      std::rotate(bits.begin(), bits.begin() + static_cast<int>(floor_remainder(count, t.bits)),
                  bits.end());
      return from_pattern(t, bits);
    };
    return {rightward(-x[1]), rightward(x[1])};
  });
  check("byteswap", [](type t, in x) -> outcome {
    const std::string bits = pattern(t, x[0]);
    std::string swapped;
    for (size_t i = 0; i < bits.size(); i += 8) swapped.insert(0, bits, i, 8);
    return {from_pattern(t, swapped)};
  });
}

TEST_CASE("single bits are those of the two's complement", "[integer]") {
  const auto tested = [](type, in x) {
    return x[1] < 0 ? outcome::throwing("domain_error") : outcome{truth(bit_of(x))};
  };
  check("test_bit", tested, adjusted(choose_position));

  const auto changed = [](type t, in x) -> outcome {
    if (x[1] < 0) return outcome::throwing("domain_error");
    if (t.kind == form::fixed && x[1] >= t.bits) return outcome::throwing("out_of_range");
    const big bit = power_of_two(static_cast<size_t>(x[1]));
    const big flipped = wrapped(bit_of(x) ? x[0] - bit : x[0] + bit, t);
    return {bit_of(x) ? x[0] : flipped, bit_of(x) ? flipped : x[0], flipped};
  };
  check("change bits", changed, adjusted(choose_position));
}

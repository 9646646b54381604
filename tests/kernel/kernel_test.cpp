#include "../support/check.hpp"

using namespace testing;

namespace {

// Two spans of each length, and one limb.
std::vector<trial> two_spans_and_a_limb(const enrolled& target, operand_source& source) {
  const size_t limb_bits = target.owner->limb_bits;
  std::vector<trial> trials;
  for (const size_t n : lengths_of(*target.owner, 100, 300)) {
    const big ones = power_of_two(n * limb_bits) - 1;
    const big a = source.magnitude(n * limb_bits);
    // The complement and the value itself make every lane pass a carry or a borrow on.
    const big noise = source.one_in(2) ? 0 : power_of_two(source.below(n * limb_bits));
    for (const big& b : {ones ^ a ^ noise, a ^ noise, source.magnitude(n * limb_bits)}) {
      trials.push_back({{a, b, source.magnitude(limb_bits)}, {n, n, 1}});
    }
    trials.push_back({{ones, ones, power_of_two(limb_bits) - 1}, {n, n, 1}});
  }
  return trials;
}

// `exact` takes a, b, the limb, and B. A kernel gives its n limbs, and the size of what is above.
void check_linear(std::string_view operation,
                  big (*exact)(const big&, const big&, const big&, const big&)) {
  const auto expected = [&](const enrolled& target, const trial& input) -> outcome {
    const values& x = input.operands;
    const size_t bits = input.lengths[0] * target.owner->limb_bits;
    const big value = exact(x[0], x[1], x[2], power_of_two(target.owner->limb_bits));
    return {wrapped(value, {form::fixed, bits}), abs(floor_shift(value, bits))};
  };
  check_trials(operation, expected, two_spans_and_a_limb);
}

using in = const big&;

}  // namespace

TEST_CASE("spans add and subtract with a carry in and out", "[kernel]") {
  check_linear("span +", [](in a, in b, in carry, in) { return a + b + carry % 2; });
  check_linear("span -", [](in a, in b, in borrow, in) { return a - b - borrow % 2; });
  check_linear("span + limb", [](in a, in, in y, in) { return a + y; });
  check_linear("span - limb", [](in a, in, in y, in) { return a - y; });
}

TEST_CASE("a span times a limb is stored, added or subtracted", "[kernel]") {
  check_linear("span * limb", [](in a, in carry, in y, in base) { return a * y + carry % base; });
  check_linear("span + product", [](in r, in a, in y, in) { return r + a * y; });
  check_linear("span - product", [](in r, in a, in y, in) { return r - a * y; });
}

TEST_CASE("spans negate and shift in place", "[kernel]") {
  const auto negated = [](const enrolled& target, const trial& input) -> outcome {
    const values& x = input.operands;
    const shape type{form::fixed, input.lengths[0] * target.owner->limb_bits};
    return {wrapped(x[2] % 2 == 0 ? x[0] : -x[0], type)};
  };
  check_trials("span negate", negated, two_spans_and_a_limb);

  const auto shifted = [](const enrolled& target, const trial& input) -> outcome {
    const values& x = input.operands;
    const size_t bits = input.lengths[0] * target.owner->limb_bits;
    const auto count = static_cast<size_t>(x[2] % target.owner->limb_bits);
    return {wrapped(x[0] << count, {form::fixed, bits}), (x[0] << count) >> bits, x[1] >> count};
  };
  check_trials("span shifts", shifted, two_spans_and_a_limb);
}

TEST_CASE("single limbs have the right product and reciprocal", "[kernel]") {
  // The ends of each interval that shares a seed of the reciprocal, and a value inside it.
  const auto normalised = [](const enrolled& target, operand_source& source) {
    const size_t low_bits = target.owner->limb_bits - 9;
    std::vector<trial> trials;
    for (big top = 256; top < 512; ++top) {
      for (const big& low : {big{0}, power_of_two(low_bits) - 1, source.uniform(low_bits)}) {
        trials.push_back({{(top << low_bits) + low, source.magnitude(low_bits + 9)}, {1, 1}});
      }
    }
    return trials;
  };
  const auto reciprocal = [](const enrolled& target, const trial& input) -> outcome {
    const big base = power_of_two(target.owner->limb_bits);
    return {(base * base - 1) / input.operands[0] - base};
  };
  check_trials("reciprocal", reciprocal, normalised);

  const auto product = [](const enrolled& target, const trial& input) -> outcome {
    const big base = power_of_two(target.owner->limb_bits);
    const big exact = input.operands[0] * input.operands[1];
    return {exact % base, exact / base};
  };
  check_trials("limb *", product, normalised);
}

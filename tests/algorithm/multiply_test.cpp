#include "../support/check.hpp"

using namespace testing;

namespace {

// All ones gives the largest columns. Ones in alternate halves, quarters and so on give Karatsuba's
// terms their extremes at each level.
void add_trials(std::vector<trial>& trials, size_t an, size_t bn, size_t limb_bits,
                operand_source& source) {
  const auto ones = [&](size_t n) { return power_of_two(n * limb_bits) - 1; };
  const auto stripes = [&](size_t n) {
    const size_t width = (n >> (1 + source.below(4))) + 1;
    big value;
    for (size_t at = source.below(2) * width; at < n; at += 2 * width)
      value |= ones(width) << (at * limb_bits);
    return value & ones(n);
  };
  trials.push_back({{ones(an), ones(bn)}, {an, bn}});
  trials.push_back({{stripes(an), stripes(bn)}, {an, bn}});
  trials.push_back({{source.uniform(an * limb_bits), source.uniform(bn * limb_bits)}, {an, bn}});
  trials.push_back(
      {{source.magnitude(an * limb_bits), source.magnitude(bn * limb_bits)}, {an, bn}});
}

std::vector<trial> equal_lengths(const enrolled& target, operand_source& source) {
  std::vector<trial> trials;
  for (const size_t n : lengths_of(*target.owner, 135, 1100)) {
    add_trials(trials, n, n, target.owner->limb_bits, source);
  }
  return trials;
}

std::vector<trial> unequal_lengths(const enrolled& target, operand_source& source) {
  std::vector<trial> trials;
  for (const size_t an : lengths_of(*target.owner, 70, 600)) {
    for (size_t bn = 1; bn < an; ++bn) {
      const bool near_half = 2 * bn + 2 >= an && 2 * bn <= an + 3;
      if (an <= 18 || near_half || source.below(an) < 4) {
        add_trials(trials, an, bn, target.owner->limb_bits, source);
      }
    }
  }
  return trials;
}

outcome product(const shape&, const values& x) { return {x[0] * x[1]}; }

}  // namespace

TEST_CASE("spans of equal length multiply", "[algorithm]") {
  check("span *", product, equal_lengths);
}

TEST_CASE("spans of unequal length multiply", "[algorithm]") {
  check("span *", product, unequal_lengths);
}

TEST_CASE("spans square", "[algorithm]") {
  check(
      "span square", [](const shape&, const values& x) -> outcome { return {x[0] * x[0]}; },
      equal_lengths);
}

TEST_CASE("spans give the low half of a product", "[algorithm]") {
  const auto low_half = [](const enrolled& target, const trial& input) -> outcome {
    const shape type{form::fixed, input.lengths[0] * target.owner->limb_bits};
    return {wrapped(input.operands[0] * input.operands[1], type)};
  };
  check_trials("span low *", low_half, equal_lengths);
}

#include "../support/check.hpp"

using namespace testing;

namespace {

// Dividends next to a multiple of the divisor make every estimate err: the reciprocal's two
// corrections, the add-back, the quotient limb of B - 1, and the recursion's equal top halves.
void add_trials(std::vector<trial>& trials, size_t an, size_t bn, size_t limb_bits,
                operand_source& source) {
  const big limit = power_of_two(an * limb_bits);
  for (int i = 0; i < (an <= 12 ? 24 : 4); ++i) {
    const size_t spare = source.one_in(2) ? 0 : source.below(limb_bits);
    const big b = source.full(bn * limb_bits - spare);
    const big multiple = b * source.magnitude((an - bn) * limb_bits + spare);
    const big choices[] = {multiple + b - 1, multiple, source.magnitude(an * limb_bits),
                           (b << ((an - bn) * limb_bits)) - 1};
    trials.push_back({{choices[i % 4] % limit, b}, {an, bn}});
  }
}

std::vector<trial> divisions(const enrolled& target, operand_source& source) {
  std::vector<trial> trials;
  for (const size_t bn : lengths_of(*target.owner, 45, 300)) {
    for (const size_t more :
         {size_t{0}, size_t{1}, size_t{3}, bn / 2, bn - 1, bn, source.below(3 * bn)}) {
      add_trials(trials, bn + more, bn, target.owner->limb_bits, source);
    }
  }
  return trials;
}

}  // namespace

TEST_CASE("spans divide", "[algorithm]") {
  check(
      "span /", [](const shape&, const values& x) -> outcome { return {x[0] / x[1], x[0] % x[1]}; },
      divisions);
}

#include "operands.hpp"

#include <algorithm>
#include <vector>

namespace testing {
namespace {

big from_words(const std::vector<std::uint64_t>& words, size_t word_bits, size_t bits) {
  big value;
  import_bits(value, words.begin(), words.end(), static_cast<unsigned>(word_bits), false);
  return value & (power_of_two(bits) - 1);
}

}  // namespace

big operand_source::uniform(size_t bits) {
  std::vector<std::uint64_t> words(bits / 64 + 1);
  for (auto& word : words) word = engine_();
  return from_words(words, 64, bits);
}

big operand_source::runs(size_t bits) {
  const size_t longest = one_in(2) ? bits + 1 : bits / 8 + 70;
  big value;
  for (size_t top = bits; top != 0; top -= std::min(top, 1 + below(longest))) {
    value ^= power_of_two(top) - 1;
  }
  return one_in(2) ? value : value ^ (power_of_two(bits) - 1);
}

big operand_source::extreme_words(size_t bits, size_t word_bits) {
  const std::uint64_t ones = ~std::uint64_t{0} >> (64 - word_bits);
  const std::uint64_t extremes[] = {ones, ones, ones, 0, 0, 1, ones - 1, ones / 2, ones / 2 + 1};
  std::vector<std::uint64_t> words(bits / word_bits + 1);
  for (auto& word : words) word = extremes[below(std::size(extremes))];
  return from_words(words, word_bits, bits);
}

big operand_source::magnitude(size_t bits) {
  big ones = power_of_two(bits) - 1;
  switch (below(12)) {
    case 0: return ones;
    case 1: return (ones - below(3) + ones + 1) & ones;
    case 2: return big{below(4)} & ones;
    case 3: return magnitude(below(bits + 1));
    case 4: return extreme_words(bits, 64);
    case 5: return extreme_words(bits, one_in(2) ? 32 : 52);
    case 6: return (power_of_two(below(bits + 1)) + below(3) - 1) & ones;
    case 7:
    case 8: return runs(bits);
    default: return uniform(bits);
  }
}

big operand_source::value_of(const shape& type, size_t dynamic_bits) {
  if (type.kind == form::fixed) {
    const big value = magnitude(type.bits);
    return wrapped(type.is_signed && one_in(3) ? -value : value, type);
  }
  const size_t bits = one_in(2) ? 32 * below(11) : below(dynamic_bits + 1);
  const big value = magnitude(std::min(bits, dynamic_bits));
  return type.is_signed && one_in(2) ? -value : value;
}

}  // namespace testing

// Seeded operands: uniform ones, and the long runs of ones and zeros that provoke carries.
#pragma once

#include <cstdint>
#include <random>

#include "oracle.hpp"

namespace testing {

class operand_source {
 public:
  explicit operand_source(std::uint64_t seed) : engine_(seed) {}

  size_t below(size_t bound) { return static_cast<size_t>(engine_() % bound); }
  bool one_in(size_t chances) { return below(chances) == 0; }

  big uniform(size_t bits);

  // Below 2^bits, and usually near it.
  big magnitude(size_t bits);

  // Of exactly this many bits.
  big full(size_t bits) { return magnitude(bits) | power_of_two(bits - 1); }

  // Any value of the type. A dynamic type gets up to `dynamic_bits` bits.
  big value_of(const shape& type, size_t dynamic_bits = 1200);

 private:
  big runs(size_t bits);
  big extreme_words(size_t bits, size_t word_bits);

  std::mt19937_64 engine_;
};

}  // namespace testing

// A standard generator that gives chosen bytes, in turn and then over again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace testing {

struct seed_generator {
  using result_type = std::uint8_t;

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return 255; }
  result_type operator()() { return bytes[given++ % bytes.size()]; }

  std::span<const std::uint8_t> bytes;
  std::size_t given = 0;
};

}  // namespace testing

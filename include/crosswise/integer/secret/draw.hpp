// Secret bytes from any standard generator.
#pragma once

#include <bit>
#include <cstdint>
#include <random>
#include <span>

#include "../../base/error.hpp"
#include "../../base/length.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Each call gives as many low bits as its range holds whole, and is repeated if it lies above
// those. The standard's distributions would differ between libraries, and may divide.
template <std::uniform_random_bit_generator Generator>
void draw_bytes(std::span<std::uint8_t> out, Generator& random) {
  constexpr auto range = static_cast<std::uint64_t>(Generator::max() - Generator::min());
  constexpr bool is_whole = (range & (range + 1)) == 0;
  constexpr auto bits = static_cast<size_t>(std::bit_width(range)) - (is_whole ? 0 : 1);
  for (std::uint8_t& byte : out) byte = 0;
  size_t filled = 0;
  for (int refused = 0; filled < 8 * out.size();) {
    auto value = static_cast<std::uint64_t>(random() - Generator::min());
    if (!is_whole && value >> (bits - 1) > 1) {
      if (++refused == 4096)
        fail<std::runtime_error>("crosswise: the generator is stuck at the top of its range");
      continue;
    }
    refused = 0;
    for (size_t left = bits; left != 0 && filled < 8 * out.size();) {
      const size_t taken = min_of(left, 8 - filled % 8);
      out[filled / 8] |= static_cast<std::uint8_t>(value << filled % 8);
      value >>= taken;
      left -= taken;
      filled += taken;
    }
  }
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

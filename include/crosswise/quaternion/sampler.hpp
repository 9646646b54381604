// Integers from a seed, as Aardal et al. 2026 draw them. Variable-time.
#pragma once

#include "../hash/shake256.hpp"
#include "checked.hpp"

namespace crosswise::quaternion::inline CROSSWISE_TARGET {

// The stream SHAKE256(seed || domain).
class sampler {
 public:
  static constexpr std::size_t most_bits = 2048 - 64;

  sampler(detail::byte_view seed, detail::byte_view domain) noexcept
      : stream_(start(seed, domain)) {}

  // In [0, count), within 2^-64 of uniform: width + 64 bits of the stream, in whole bytes, modulo
  // the count. It needs 0 < count <= 2^width, and a width of at most most_bits.
  template <class Z>
  [[nodiscard]] CROSSWISE_NOINLINE Z below(const Z& count, std::size_t width) {
    if (count <= 0 || width > most_bits || static_cast<std::size_t>(bit_width(count - 1)) > width)
      detail::fail<std::invalid_argument>("crosswise: a sample's range is empty, or too wide");
    const std::size_t bits = width + 64;
    const std::size_t size = detail::ceil_div(bits, 8);
    // The specification draws again in the top `count` of the range, which has a chance of 2^-64.
    for (int draws = 0; draws < 4; ++draws) {
      std::uint8_t bytes[(most_bits + 64) / 8];
      stream_.read({bytes, size});
      bytes[size - 1] &= static_cast<std::uint8_t>(0xff >> (8 * size - bits));
      const Z x{from_le_bytes<uint<most_bits + 64>>(std::span<const std::uint8_t>(bytes, size))};
      if (static_cast<std::size_t>(bit_width(x + count)) <= bits) return x % count;
    }
    detail::fail<std::runtime_error>("crosswise: the sampler ran out of draws");
  }

  // In [1, most], with the width that the specification gives a plain integer.
  template <class Z>
  [[nodiscard]] Z up_to(const Z& most) {
    return below(most, static_cast<std::size_t>(bit_width(most)) + 1) + 1;
  }

 private:
  static detail::keccak::output start(detail::byte_view seed, detail::byte_view domain) noexcept {
    detail::keccak::state lanes{};
    const std::size_t used =
        detail::keccak::absorb(lanes, detail::keccak::absorb(lanes, 0, seed), domain);
    return {lanes, used};
  }

  detail::keccak::output stream_;
};

}  // namespace crosswise::quaternion::inline CROSSWISE_TARGET

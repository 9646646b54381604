// Puts the fields of a key or a signature in order. Constant-time.
#pragma once

#include <algorithm>

#include "../common/reader.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::schemes {

class writer {
 public:
  explicit writer(std::span<std::uint8_t> bytes) noexcept : rest_(bytes) {}

  writer& bytes(byte_view given) noexcept {
    CROSSWISE_ASSERT(given.size() <= rest_.size());
    std::ranges::copy(given, rest_.begin());
    rest_ = rest_.subspan(given.size());
    return *this;
  }

  writer& byte(size_t value) noexcept {
    return bytes(std::array{static_cast<std::uint8_t>(value)});
  }

  // Modulo 2^(8 Bytes).
  template <size_t Bytes, class T>
  writer& scalar(const T& value) {
    return bytes(to_le_bytes(static_cast<uint<8 * Bytes>>(value)));
  }

  template <size_t Bytes, class T>
  writer& scalars(const T& values) {
    for (const auto& value : values) scalar<Bytes>(value);
    return *this;
  }

 private:
  std::span<std::uint8_t> rest_;
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::schemes

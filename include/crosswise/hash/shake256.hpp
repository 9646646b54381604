// SHAKE256, as FIPS 202 defines it.
#pragma once

#include <array>
#include <cstdint>

#include "byte_view.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::keccak {

using lane = std::uint64_t;
using state = std::array<lane, 25>;  // lane (x, y) is at x + 5y

// From the standard's shift register, x^8 + x^6 + x^5 + x^4 + 1.
inline constexpr auto round_constants = [] {
  std::array<lane, 24> all{};
  unsigned bits = 1;
  for (lane& constant : all) {
    for (unsigned j = 0; j < 7; ++j) {
      constant |= lane{bits & 1} << ((1U << j) - 1);
      bits = (bits << 1) ^ (bits >> 7) * 0x171;
    }
  }
  return all;
}();

inline constexpr auto rotations = [] {
  std::array<int, 25> all{};
  for (size_t t = 0, x = 1, y = 0; t < 24; ++t) {
    all[x + 5 * y] = static_cast<int>((t + 1) * (t + 2) / 2 % 64);
    const size_t next = (2 * x + 3 * y) % 5;
    x = y;
    y = next;
  }
  return all;
}();

template <int Count>
CROSSWISE_INLINE lane rotated(lane x) noexcept {
  return x << Count | x >> (64 - Count) % 64;
}

CROSSWISE_INLINE void round(state& out, const state& in, lane constant) noexcept {
  constexpr fixed<5> five;
  lane parities[5];
  lane mixed[5];
  for_each_index(five, [&](size_t x) CROSSWISE_LAMBDA {
    parities[x] = in[x] ^ in[x + 5] ^ in[x + 10] ^ in[x + 15] ^ in[x + 20];
  });
  for_each_index(five, [&](size_t x) CROSSWISE_LAMBDA {
    mixed[x] = parities[(x + 4) % 5] ^ rotated<1>(parities[(x + 1) % 5]);
  });
  for_each_index(five, [&]<size_t Y>(fixed<Y>) CROSSWISE_LAMBDA {
    lane plane[5];
    for_each_index(five, [&]<size_t X>(fixed<X>) CROSSWISE_LAMBDA {
      constexpr size_t column = (X + 3 * Y) % 5;
      plane[X] = rotated<rotations[column + 5 * X]>(in[column + 5 * X] ^ mixed[column]);
    });
    for_each_index(five, [&](size_t x) CROSSWISE_LAMBDA {
      out[x + 5 * Y] = plane[x] ^ (~plane[(x + 1) % 5] & plane[(x + 2) % 5]);
    });
  });
  out[0] ^= constant;
}

CROSSWISE_NOINLINE inline void permute(state& lanes) noexcept {
  state other;
  for (size_t i = 0; i < round_constants.size(); i += 2) {
    round(other, lanes, round_constants[i]);
    round(lanes, other, round_constants[i + 1]);
  }
}

inline constexpr size_t rate = 136;

inline void mix(state& lanes, size_t at, std::uint8_t byte) noexcept {
  lanes[at / 8] ^= lane{byte} << at % 8 * 8;
}

// `used` bytes of the block, fewer than `rate`, are in the lanes. Returns that count afterwards.
inline size_t absorb(state& lanes, size_t used, byte_view bytes) noexcept {
  for (size_t i = 0; i < bytes.size();) {
    if (used % 8 == 0 && bytes.size() - i >= 8) {
      lane word = 0;
      for_each_index(fixed<8>{},
                     [&](size_t k) CROSSWISE_LAMBDA { word |= lane{bytes[i + k]} << 8 * k; });
      lanes[used / 8] ^= word;
      used += 8;
      i += 8;
    } else {
      mix(lanes, used++, bytes[i++]);
    }
    if (used == rate) {
      permute(lanes);
      used = 0;
    }
  }
  return used;
}

// The output for what the lanes have absorbed, read in any number of pieces.
class output {
 public:
  output(const state& lanes, size_t used) noexcept : lanes_(lanes) {
    mix(lanes_, used, 0x1f);
    mix(lanes_, rate - 1, 0x80);
  }

  void read(std::span<std::uint8_t> out) noexcept {
    size_t at = at_;
    for (size_t i = 0; i < out.size(); ++i, at = at + 1 == rate ? 0 : at + 1) {
      if (at == 0) permute(lanes_);
      out[i] = static_cast<std::uint8_t>(lanes_[at / 8] >> at % 8 * 8);
    }
    at_ = at;
  }

 private:
  state lanes_;
  size_t at_ = 0;
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::keccak

namespace crosswise::sqisign {

class shake256 {
 public:
  CROSSWISE_MEMBER constexpr shake256() noexcept = default;

  CROSSWISE_MEMBER shake256& absorb(detail::byte_view bytes) noexcept {
    used_ = detail::keccak::absorb(lanes_, used_, bytes);
    return *this;
  }

  // The first bytes of the output for all that has been absorbed. More may be absorbed afterwards.
  CROSSWISE_MEMBER void digest(std::span<std::uint8_t> out) const noexcept {
    detail::keccak::output(lanes_, used_).read(out);
  }

  template <std::size_t Bytes>
  [[nodiscard]] CROSSWISE_MEMBER std::array<std::uint8_t, Bytes> digest() const noexcept {
    std::array<std::uint8_t, Bytes> out;
    digest(out);
    return out;
  }

 private:
  detail::keccak::state lanes_{};
  std::size_t used_ = 0;
};

}  // namespace crosswise::sqisign

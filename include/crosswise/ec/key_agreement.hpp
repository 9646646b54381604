// The functions of RFC 7748, for either of its curves. Constant-time.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "../field/convert/encoding.hpp"
#include "../field/convert/text.hpp"
#include "ladder.hpp"

namespace crosswise::detail {

// What the compiled library holds of key_agreement, for a field of this many bits.
template <std::size_t Bits>
struct key_entries {
  using key = std::array<std::uint8_t, (Bits + 7) / 8>;

  key (*multiply)(const uint<Bits>& scalar, const uint<Bits>& u) noexcept;
  void (*multiply_all)(std::span<key> out, std::span<const key> secrets,
                       std::span<const key> peers);
};

struct curve_table : key_entries<255>, key_entries<448> {};

}  // namespace crosswise::detail

namespace crosswise::detail::inline CROSSWISE_TARGET {

struct curve25519 {
  using field = prime_field<(uint<256>{1} << 255) - 19>;
  static constexpr int a24 = 121666;  // (A + 2) / 4
  static constexpr int base_point = 9;
  static constexpr size_t cofactor_bits = 3;
};

struct curve448 {
  using field = prime_field<uint<448>{0} - (uint<448>{1} << 224) - 1>;
  static constexpr int a24 = 39082;
  static constexpr int base_point = 5;
  static constexpr size_t cofactor_bits = 2;
};

template <class Curve>
struct key_agreement {
  using F = typename Curve::field;
  using integer = typename F::integer;
  using key = std::array<std::uint8_t, F::bytes>;

  // Bits past the field's are dropped. The value may be p or more.
  template <byte_range Bytes>
  static constexpr integer read(const Bytes& bytes) {
    const std::span in(bytes);
    static_assert(in.extent == std::dynamic_extent || in.extent == F::bytes,
                  "crosswise: a key has 32 bytes for X25519, and 56 for X448");
    if (in.size() != F::bytes)
      fail<std::invalid_argument>("crosswise: a key has 32 bytes for X25519, and 56 for X448");
    return integer(from_bytes<uint<8 * F::bytes>, byte_order::little>(in));
  }

  // Bit i of the clamped scalar.
  CROSSWISE_INLINE static constexpr limb bit_mask(const integer& scalar, size_t i) noexcept {
    if (i + 1 == F::bits) return limb_max;
    return i < Curve::cofactor_bits ? 0
                                    : mask_of(scalar.storage[i / limb_bits] >> (i % limb_bits) & 1);
  }

  static constexpr key multiply(const integer& scalar, const integer& u) noexcept {
    CROSSWISE_IN_LIBRARY(curves->key_entries<F::bits>::multiply(scalar, u));
    // A product holds four values, and in lanes eight that each take eight elements' room.
    constexpr size_t below = curves_take_lanes ? 8 * sizeof(batch<F, lane_group>) : 4 * sizeof(F);
    return with_wiped_frames({below}, [&]() CROSSWISE_LAMBDA {
      const auto bit_of = [&](size_t i) CROSSWISE_LAMBDA { return choice_of(bit_mask(scalar, i)); };
      const curve::x_point<F> point = [&]() CROSSWISE_LAMBDA {
        if constexpr (curves_take_lanes) {
          if (!std::is_constant_evaluated())
            return packed_ladder(F(u), F(Curve::a24), F::bits, bit_of);
        }
        return ladder(F(u), F(1), Curve::a24, F::bits, bit_of);
      }();
      return to_le_bytes(point.x * unwiped<F>::inverse_of(point.z));
    });
  }

  template <byte_range Secret>
  static constexpr key public_key(const Secret& secret) {
    return with_wiped_frames(
        {}, [&]() CROSSWISE_LAMBDA { return multiply(read(secret), Curve::base_point); });
  }

  template <byte_range Secret, byte_range Peer>
  static constexpr key agree(const Secret& secret, const Peer& peer) {
    return with_wiped_frames({},
                             [&]() CROSSWISE_LAMBDA { return multiply(read(secret), read(peer)); });
  }

  template <byte_range Secret, byte_range Peer>
  static constexpr std::optional<key> agree_unless_zero(const Secret& secret, const Peer& peer) {
    return with_wiped_frames({}, [&]() CROSSWISE_LAMBDA -> std::optional<key> {
      const key shared = agree(secret, peer);
      limb bits = 0;
      for (const std::uint8_t byte : shared) bits = opaque(bits | byte);
      if (bits == 0) return std::nullopt;
      return shared;
    });
  }

  // Up to lane_group of them.
  CROSSWISE_INLINE static void multiply_in_lanes(key* out, const key* secrets, const key* peers,
                                                 size_t count) {
    using group = std::conditional_t<curves_take_lanes, lanes<F>, batch<F, lane_group>>;
    [[maybe_unused]] const digit_lanes::environment set_once;
    integer scalars[lane_group];
    std::array<F, lane_group> u;
    for (size_t lane = 0; lane < count; ++lane) {
      scalars[lane] = read(secrets[lane]);
      u[lane] = F(read(peers[lane]));
    }
    const auto bit_of = [&](size_t i) {
      choices<lane_group> bits;
      for (size_t lane = 0; lane < lane_group; ++lane)
        bits.storage[lane] = bit_mask(scalars[lane], i);
      return bits;
    };
    const curve::x_point<group> points =
        ladder(group(u), group(F(1)), group(F(Curve::a24)), F::bits, bit_of);
    const std::array<F, lane_group> x = points.x.values();
    std::array<F, lane_group> z = points.z.values();
    invert_all(z.data(), z.data(), lane_group, u.data());
    for (size_t lane = 0; lane < count; ++lane) out[lane] = to_le_bytes(x[lane] * z[lane]);
  }

  static void multiply_all(std::span<key> out, std::span<const key> secrets,
                           std::span<const key> peers) {
    CROSSWISE_LIBRARY_OR(curves->key_entries<F::bits>::multiply_all, multiply_all_here)(
        out, secrets, peers);
  }

  static void multiply_all_here(std::span<key> out, std::span<const key> secrets,
                                std::span<const key> peers) {
    check_range(out, secrets);
    check_range(out, peers);
    size_t i = 0;
    if constexpr (digit_lanes::count > 1 && F::bits <= most_lane_ladder_bits) {
      for (; i + fewest_lane_ladders <= out.size(); i += lane_group) {
        wiping<batch<F, lane_group>>([&]() CROSSWISE_LAMBDA {
          multiply_in_lanes(&out[i], &secrets[i], &peers[i], min_of(lane_group, out.size() - i));
        });
      }
    }
    with_wiped_frames({}, [&]() CROSSWISE_LAMBDA {
      for (; i < out.size(); ++i) out[i] = agree(secrets[i], peers[i]);
    });
  }
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

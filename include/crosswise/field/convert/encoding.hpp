// Field elements as bytes, in constant time.
#pragma once

#include <array>
#include <cstdint>

#include "../../convert/bytes.hpp"
#include "../extension/fp2.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Any field but a batch.
template <class T>
concept encodable =
    ring_element<T> && std::is_same_v<typename T::condition, choice> && requires { T::bytes; };

template <class T>
constexpr size_t prime_bytes() noexcept {
  if constexpr (over_prime<T>) {
    return T::bytes;
  } else {
    return prime_bytes<typename T::base>();
  }
}

// An extension's lowest coefficient comes first, in either order of bytes.
template <byte_order Order, encodable T>
constexpr void encode(const T& x, std::span<std::uint8_t> out) {
  if constexpr (over_prime<T>) {
    const typename T::integer value = x.value();
    for (size_t i = 0; i < T::bytes; ++i) {
      byte_at<Order>(out, i) =
          static_cast<std::uint8_t>(value.storage[i / sizeof(limb)] >> (i % sizeof(limb) * 8));
    }
  } else {
    for (size_t k = 0; k < T::degree; ++k)
      encode<Order>(x[k], out.subspan(k * T::base::bytes, T::base::bytes));
  }
}

// Residues may come in fewer bytes, since their modulus may be shorter than its type.
template <byte_order Order, encodable T, class Span>
constexpr ct_result<T> decode(Span in, const T& like) {
  constexpr size_t parts = T::bytes / prime_bytes<T>();
  if (!has_run_time_modulus<T> && in.size() != T::bytes)
    fail<std::invalid_argument>("crosswise: a field element takes exactly F::bytes bytes");
  if (in.empty() || in.size() > T::bytes || in.size() % parts != 0)
    fail<std::invalid_argument>(
        "crosswise: each residue takes from 1 to F::bytes bytes, and all alike");
  if constexpr (over_prime<T>) {
    const auto value = from_bytes<uint<limbs_for(T::bits) * limb_bits>, Order>(in);
    if constexpr (has_run_time_modulus<T>) {
      return if_valid(like.modulus().residue(value), ct_less(value, like.modulus().value()));
    } else {
      return if_valid(T(value), ct_less(value, T::modulus));
    }
  } else {
    const size_t each = in.size() / T::degree;
    T x = like;
    choice valid(true);
    for (size_t k = 0; k < T::degree; ++k) {
      const auto part = decode<Order>(in.subspan(k * each, each), like[k]);
      x[k] = part.value;
      valid = valid & part.valid;
    }
    return if_valid(x, valid);
  }
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// The encoding is canonical. Decoding refuses a value of p or more through its choice, and throws
// std::invalid_argument for any length but F::bytes. `like` gives a run-time modulus.
#define CROSSWISE_FIELD_BYTES(name, order)                                                        \
  template <detail::encodable F>                                                                  \
  [[nodiscard]] constexpr auto to_##name##_bytes(const F& x) noexcept(                            \
      !detail::has_run_time_modulus<F>) {                                                         \
    std::array<std::uint8_t, F::bytes> out{};                                                     \
    detail::encode<order>(x, out);                                                                \
    return out;                                                                                   \
  }                                                                                               \
  template <detail::encodable F, detail::byte_range In = std::initializer_list<std::uint8_t>>     \
  [[nodiscard]] constexpr ct_result<F> from_##name##_bytes(const In& in) {                        \
    static_assert(!detail::has_run_time_modulus<F>,                                               \
                  "crosswise: bytes hold no modulus: pass a residue of it as a second argument"); \
    return detail::decode<order>(std::span(in), F{});                                             \
  }                                                                                               \
  template <detail::encodable F, detail::byte_range In = std::initializer_list<std::uint8_t>>     \
  [[nodiscard]] constexpr ct_result<F> from_##name##_bytes(const In& in, const F& like) {         \
    return detail::decode<order>(std::span(in), like);                                            \
  }

CROSSWISE_FIELD_BYTES(be, detail::byte_order::big)
CROSSWISE_FIELD_BYTES(le, detail::byte_order::little)

#undef CROSSWISE_FIELD_BYTES

}  // namespace crosswise::inline CROSSWISE_TARGET

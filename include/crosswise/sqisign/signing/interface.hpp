// generate and sign, for each scheme that has a signer.
#pragma once

#include "../../integer/secret/draw.hpp"
#include "round2_signer.hpp"
#include "round3_signer.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::schemes {

template <class Scheme>
struct signer_for {
  static_assert(sizeof(Scheme) == 0, "crosswise: only round2 and round3 can sign");
};
template <int Level>
struct signer_for<sqisign::round2<Level>> : std::type_identity<round2_signer<Level>> {};
template <int Level>
struct signer_for<sqisign::round3<Level>> : std::type_identity<round3_signer<Level>> {};
template <class Scheme>
using signer_t = typename signer_for<Scheme>::type;

template <std::uniform_random_bit_generator Generator>
seed_bytes draw_seed(Generator& random) {
  seed_bytes seed{};
  draw_bytes(seed, random);
  return seed;
}

// Each returns how many attempts failed, and wipes nothing.
template <class Signer>
CROSSWISE_NOINLINE int generate_from(std::span<std::uint8_t> secret_key, const seed_bytes& seed) {
  Signer signer(seed, "key");
  typename Signer::walk secret;
  return with_retries(
      [&] { return signer.random_walk(secret, true) && Signer::write_key(secret_key, secret); });
}

template <class Signer>
CROSSWISE_NOINLINE int sign_from(typename Signer::signature& result, byte_view secret_key,
                                 const message_source& message, const seed_bytes& seed) {
  Signer signer(seed, "com");
  const typename Signer::key secret = signer.parse(secret_key);
  typename Signer::walk commitment;
  return with_retries([&] {
    return signer.random_walk(commitment, Signer::commits_to_prime_norm) &&
           signer.respond(result, secret, commitment, message);
  });
}

// tests/stack shows that this covers a signer's frames. The longer fields keep more points.
template <class Signer, size_t Bytes = sizeof(typename Signer::F)>
inline constexpr callee_stack signing_stack{.values = (Bytes <= 96 ? 896 : 1152) * Bytes};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::schemes

namespace crosswise::sqisign {

template <class Scheme>
inline constexpr std::size_t secret_key_bytes = detail::schemes::signer_t<Scheme>::secret_key_bytes;

template <class Scheme>
struct key_pair {
  std::array<std::uint8_t, Scheme::public_key_bytes> public_key;
  std::array<std::uint8_t, secret_key_bytes<Scheme>> secret_key;
};

}  // namespace crosswise::sqisign

namespace crosswise::sqisign::inline CROSSWISE_TARGET {

template <class Scheme, class Generator>
  requires std::uniform_random_bit_generator<std::remove_reference_t<Generator>>
[[nodiscard]] key_pair<Scheme> generate(Generator&& random) {
  using signer = detail::schemes::signer_t<Scheme>;
  return detail::with_wiped_frames(detail::schemes::signing_stack<signer>, [&]() CROSSWISE_LAMBDA {
    key_pair<Scheme> keys{};
    detail::schemes::generate_from<signer>(keys.secret_key, detail::schemes::draw_seed(random));
    std::copy_n(keys.secret_key.begin(), keys.public_key.size(), keys.public_key.begin());
    return keys;
  });
}

// The message is a contiguous range of bytes, or a function that absorbs it into a shake256. A
// secret key that is malformed, or whose parts do not belong together, throws
// std::invalid_argument.
template <class Scheme, class Generator>
  requires std::uniform_random_bit_generator<std::remove_reference_t<Generator>>
[[nodiscard]] std::array<std::uint8_t, Scheme::signature_bytes> sign(
    detail::byte_view secret_key, const detail::schemes::message_source& message,
    Generator&& random) {
  using signer = detail::schemes::signer_t<Scheme>;
  return detail::with_wiped_frames(detail::schemes::signing_stack<signer>, [&]() CROSSWISE_LAMBDA {
    typename signer::signature signature{};
    detail::schemes::sign_from<signer>(signature, secret_key, message,
                                       detail::schemes::draw_seed(random));
    return signature;
  });
}

// Scheme::verify, for such a message. Only its function can throw.
template <class Scheme>
verdict verify(detail::byte_view public_key, const detail::schemes::message_source& message,
               detail::byte_view signature) {
  return detail::schemes::signer_t<Scheme>::verifier::verify_from(public_key, message, signature);
}

}  // namespace crosswise::sqisign::inline CROSSWISE_TARGET

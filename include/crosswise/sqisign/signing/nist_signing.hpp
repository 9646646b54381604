// Key generation and signing behind the C interface of NIST's submissions.
#pragma once

#include "../common/nist.hpp"
#include "interface.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::schemes {

// Runs body(seed), and returns NIST's status. fill(bytes, count) returns nothing, or 0 for success.
template <class Signer, class Fill, class Body>
int with_nist_seed(Fill fill, Body body) noexcept {
  const auto seeded = [&]() CROSSWISE_LAMBDA {
    seed_bytes seed{};
    if constexpr (std::is_void_v<decltype(fill(seed.data(), seed.size()))>) {
      fill(seed.data(), seed.size());
    } else if (fill(seed.data(), seed.size()) != 0) {
      return -1;
    }
    body(seed);
    return 0;
  };
#if CROSSWISE_EXCEPTIONS
  try {
    return with_wiped_frames(signing_stack<Signer>, seeded);
  } catch (...) {
    return -1;
  }
#else
  return with_wiped_frames(signing_stack<Signer>, seeded);
#endif
}

template <class Scheme, class Fill>
int make_key_pair(unsigned char* public_key, unsigned char* secret_key, Fill fill) noexcept {
  using signer = signer_t<Scheme>;
  return with_nist_seed<signer>(fill, [=](const seed_bytes& seed) {
    std::array<std::uint8_t, signer::secret_key_bytes> made{};
    generate_from<signer>(made, seed);
    std::memcpy(secret_key, made.data(), made.size());
    std::memcpy(public_key, made.data(), Scheme::public_key_bytes);
  });
}

// The message may overlap the signed message. A failure writes nothing but a length of zero.
template <class Scheme, class Length, class Fill>
int make_signed(unsigned char* signed_message, Length* signed_length, const unsigned char* message,
                Length message_length, const unsigned char* secret_key, Fill fill) noexcept {
  using signer = signer_t<Scheme>;
  *signed_length = 0;
  if (message_length > never - Scheme::signature_bytes) return -1;
  return with_nist_seed<signer>(fill, [=](const seed_bytes& seed) {
    const byte_view text(message, static_cast<size_t>(message_length));
    typename signer::signature signature{};
    sign_from<signer>(signature, {secret_key, signer::secret_key_bytes}, text, seed);
    if (!text.empty()) std::memmove(signed_message + signature.size(), message, text.size());
    std::memcpy(signed_message, signature.data(), signature.size());
    *signed_length = signature.size() + text.size();
  });
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::schemes

// As CROSSWISE_DEFINE_SIGN_OPEN, with <prefix>crypto_sign_keypair and <prefix>crypto_sign too. Each
// calls randombytes once, which must have been declared.
#define CROSSWISE_DEFINE_SIGN(scheme, prefix) \
  CROSSWISE_DEFINE_SIGN_PASTED(scheme, prefix, unsigned long long)

#define CROSSWISE_DEFINE_SIGN_SIZE_T(scheme, prefix) \
  CROSSWISE_DEFINE_SIGN_PASTED(scheme, prefix, std::size_t)

#define CROSSWISE_DEFINE_SIGN_PASTED(scheme, prefix, length) \
  CROSSWISE_DEFINE_SIGN_OPEN_PASTED(scheme, prefix, length)  \
  CROSSWISE_DEFINE_SIGN_AS(scheme, prefix##crypto_sign_keypair, prefix##crypto_sign, length)

#define CROSSWISE_DEFINE_SIGN_AS(scheme, keypair_name, sign_name, length)                         \
  extern "C" int keypair_name(unsigned char* pk, unsigned char* sk) {                             \
    return ::crosswise::detail::schemes::make_key_pair<scheme>(                                   \
        pk, sk, [](unsigned char* x, std::size_t n) { return randombytes(x, n); });               \
  }                                                                                               \
  extern "C" int sign_name(unsigned char* sm, length* smlen, const unsigned char* m, length mlen, \
                           const unsigned char* sk) {                                             \
    return ::crosswise::detail::schemes::make_signed<scheme>(                                     \
        sm, smlen, m, mlen, sk,                                                                   \
        [](unsigned char* x, std::size_t n) { return randombytes(x, n); });                       \
  }

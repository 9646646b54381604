// The SQIsign verifiers and signers. Compiled once for each back end.

#include <crosswise/sqisign_sign.hpp>
#include <vector>

#include "../../support/seed_generator.hpp"
#include "enrol.hpp"

namespace testing {
namespace {

namespace sqisign = cw::sqisign;

// Bytes travel as a little-endian number, with a 1 after them.
[[gnu::noinline]] std::vector<std::uint8_t> bytes_of(const cw::dyn_uint& x) {
  std::vector<std::uint8_t> bytes = to_le_bytes(x);
  return {bytes.begin(), bytes.end() - 1};
}

// No order of the tasks may matter.
constexpr auto backwards = [](size_t count, const auto& task) {
  while (count-- != 0) task(count);
};

template <class Scheme, auto... Executor>
void offer_scheme(const char* name) {
  using T = cw::dyn_uint;
  offer<T, T, T, T>(name, [](const T& key, const T& message, const T& signature) {
    return static_cast<int>(
        Scheme::verify(bytes_of(key), bytes_of(message), bytes_of(signature), Executor...)
            .reason());
  });
}

[[gnu::noinline]] cw::dyn_uint number_of(std::span<const std::uint8_t> bytes) {
  return cw::from_le_bytes<cw::dyn_uint>(bytes) | cw::dyn_uint{1} << 8 * bytes.size();
}

template <class Scheme>
void offer_signer(const char* generate, const char* sign) {
  using T = cw::dyn_uint;
  offer<T, T>(generate, [](const T& seed) {
    return number_of(sqisign::generate<Scheme>(seed_generator{bytes_of(seed)}).secret_key);
  });
  offer<T, T, T, T>(sign, [](const T& key, const T& message, const T& seed) {
    return number_of(
        sqisign::sign<Scheme>(bytes_of(key), bytes_of(message), seed_generator{bytes_of(seed)}));
  });
}

[[gnu::constructor]] void offer_all() {
  using sqisign::one_dim;
  offer_scheme<sqisign::round2<1>>("round2-1");
  offer_scheme<sqisign::round3<1>>("round3-1");
  offer_signer<sqisign::round2<1>>("round2-1 generate", "round2-1 sign");
  offer_signer<sqisign::round3<1>>("round3-1 generate", "round3-1 sign");
#ifndef ONLY_LEVEL_1
  offer_signer<sqisign::round2<3>>("round2-3 generate", "round2-3 sign");
  offer_signer<sqisign::round2<5>>("round2-5 generate", "round2-5 sign");
  offer_signer<sqisign::round3<3>>("round3-3 generate", "round3-3 sign");
  offer_signer<sqisign::round3<5>>("round3-5 generate", "round3-5 sign");
  offer_scheme<sqisign::round2<3>>("round2-3");
  offer_scheme<sqisign::round2<5>>("round2-5");
  offer_scheme<sqisign::round3<3>>("round3-3");
  offer_scheme<sqisign::round3<5>>("round3-5");
#endif
  offer_scheme<one_dim<sqisign::compressed>>("compressed");
  offer_scheme<one_dim<sqisign::uncompressed>>("uncompressed");
  offer_scheme<one_dim<sqisign::parallel_compressed>>("parallel-compressed");
  offer_scheme<one_dim<sqisign::parallel_uncompressed>>("parallel-uncompressed");
  offer_scheme<one_dim<sqisign::parallel_compressed>, backwards>("parallel-compressed");
  offer_scheme<one_dim<sqisign::parallel_uncompressed>, backwards>("parallel-uncompressed");
}

}  // namespace
}  // namespace testing

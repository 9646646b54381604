// The SQIsign verifiers. Compiled once for each back end.

#include <crosswise/sqisign.hpp>
#include <vector>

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

[[gnu::constructor]] void offer_all() {
  using sqisign::one_dim;
  offer_scheme<sqisign::round2<1>>("round2-1");
  offer_scheme<sqisign::round3<1>>("round3-1");
#ifndef ONLY_LEVEL_1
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

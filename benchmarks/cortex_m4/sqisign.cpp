// SQIsign verification at level 1, on the records that records.py puts in records.hpp.

#include <crosswise/sqisign.hpp>

#include "measure.hpp"

namespace bench {
namespace {

namespace sqisign = crosswise::sqisign;

struct record {
  const char* scheme;
  std::initializer_list<std::uint8_t> public_key;
  std::initializer_list<std::uint8_t> signed_message;
};

const record records[] = {
#if __has_include("records.hpp")
#include "records.hpp"
#endif
    {"", {}, {}}};

template <class Scheme>
void verify_all(const char* name) {
  for (const record& next : records) {
    if (std::string_view(next.scheme) != name) continue;
    const auto verdict =
        measure(name, next.public_key, next.signed_message,
                [](const auto& key, const auto& signed_message) {
                  const std::span bytes(signed_message);
                  return Scheme::verify(key, bytes.subspan(Scheme::signature_bytes),
                                        bytes.first(Scheme::signature_bytes));
                });
    if (!verdict) {
      board::print(describe(verdict.reason()));
      board::quit(1);
    }
  }
}

}  // namespace
}  // namespace bench

int board::run() {
  using namespace bench;
  verify_all<sqisign::round2<1>>("round2");
  verify_all<sqisign::round3<1>>("round3");
  verify_all<sqisign::one_dim<sqisign::compressed>>("1d-compressed");
  verify_all<sqisign::one_dim<sqisign::uncompressed>>("1d-uncompressed");
  verify_all<sqisign::one_dim<sqisign::parallel_compressed>>("1d-parallel-compressed");
  verify_all<sqisign::one_dim<sqisign::parallel_uncompressed>>("1d-parallel-uncompressed");
  return 0;
}

// SQIsign key generation and signing, for Round 3 at level 1.

#include <crosswise/sqisign_sign.hpp>

#define PAINTED_BYTES 131072
#include "measure.hpp"

int board::run() {
  namespace sqisign = crosswise::sqisign;
  using scheme = sqisign::round3<1>;
  using generator = std::minstd_rand;
  constexpr std::string_view message = "a message";
  bench::measure("tables of E0", 0, 0, [](int, int) {
    return &crosswise::curve::e0<crosswise::detail::schemes::signer_t<scheme>::F>();
  });
  const auto keys = bench::measure("generate", 1U, 0, [](unsigned seed, int) {
    return sqisign::generate<scheme>(generator{seed});
  });
  const auto signature =
      bench::measure("sign", keys.secret_key, message, [](const auto& key, std::string_view text) {
        return sqisign::sign<scheme>(key, text, generator{key[0]});
      });
  return scheme::verify(keys.public_key, message, signature) ? 0 : 1;
}

// Any bytes are a secret key, or are refused with std::invalid_argument. Random ones seldom pass
// the first check, so the input is a list of changes to a sound key.

#include <crosswise/sqisign_sign.hpp>
#include <cstdlib>

namespace {

namespace sqisign = crosswise::sqisign;

// Each four bytes give a place, a count, and the byte to put there.
template <class Scheme>
void attempt(std::span<const std::uint8_t> data, bool signs) {
  static const auto sound = sqisign::generate<Scheme>(std::mt19937_64{Scheme::signature_bytes});
  auto key = sound.secret_key;
  for (std::size_t i = 0; i + 4 <= data.size(); i += 4) {
    const std::size_t at = (data[i] + std::size_t{256} * data[i + 1]) % key.size();
    const std::size_t count = data[i + 2] < 128 ? 1 : data[i + 2] - 127U;
    std::fill_n(key.data() + at, std::min(count, key.size() - at), data[i + 3]);
  }
  try {
    static const crosswise::detail::schemes::signer_t<Scheme> signer({}, "com");
    static_cast<void>(signer.parse(key));
    if (!signs) return;
    const auto signature = sqisign::sign<Scheme>(key, data, std::mt19937_64{data.size()});
    if (!Scheme::verify(std::span(key).first(Scheme::public_key_bytes), data, signature))
      std::abort();
  } catch (const std::invalid_argument&) {
    if (key == sound.secret_key) std::abort();
  }
}

}  // namespace

// The first byte picks the scheme, and whether to go on to sign, which takes far longer.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const auto run = data[0] % 2 == 0 ? attempt<sqisign::round2<1>> : attempt<sqisign::round3<1>>;
  run({data + 1, size - 1}, data[0] >= 240);
  return 0;
}

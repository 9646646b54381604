// Key generation and signing keep within their stack, take no heap, and leave no secret behind.
//
// They take many paths, so two runs cannot be compared. Instead the wiping must have reached as
// deep as any frame: then all that is not paint, below the first frames, is zero.

#include <crosswise/sqisign_sign.hpp>
#include <cstdlib>

#include "dead_stack.hpp"

namespace sqisign = crosswise::sqisign;

namespace {

using namespace stack;

#ifdef __OPTIMIZE__
constexpr bool is_optimised = true;
#else
constexpr bool is_optimised = false;
#endif

// What the wiping leaves: its own frames at the top, and memset's at the bottom.
constexpr size_t top_frames = is_optimised ? 2048 : 4096;
constexpr size_t last_frame = 256;

size_t allocations = 0;
std::mt19937 generator;  // NOLINT(bugprone-random-generator-seed): a run is to be repeatable

void check(const char* scheme, const char* name, size_t most_kib, void (*body)(),
           bool wipes = true) {
  static image used;
  allocations = 0;
  capture(used, body);
  const size_t depth = used.depth();
  const auto left =
      std::count_if(used.bytes + top_frames, used.bytes + std::max(depth - last_frame, top_frames),
                    [](unsigned char byte) { return byte != 0; });
  const bool fits = depth <= (is_optimised ? most_kib * 1024 : watched_bytes - 1);
  report(fits && (left == 0) == wipes && allocations == 0, scheme, ": ", name, ": takes ", depth,
         " bytes, and leaves ", static_cast<size_t>(left));
}

template <class Scheme>
void check_scheme(const char* name, size_t most_kib) {
  static sqisign::key_pair<Scheme> keys;
  static std::array<std::uint8_t, Scheme::signature_bytes> signature;
  static constexpr std::string_view message = "a message";
  using signer = crosswise::detail::schemes::signer_t<Scheme>;
  // The first call also computes E0's tables.
  check(name, "generate", most_kib, [] { keys = sqisign::generate<Scheme>(generator); });
  for (int i = 0; i < (is_optimised && CROSSWISE_MICROCONTROLLER == 0 ? 4 : 1); ++i) {
    check(name, "sign", most_kib,
          [] { signature = sqisign::sign<Scheme>(keys.secret_key, message, generator); });
    report(static_cast<bool>(Scheme::verify(keys.public_key, message, signature)), name,
           ": verifies");
  }
  const auto unwiped = [] {
    crosswise::detail::schemes::sign_from<signer>(signature, keys.secret_key, message, {});
  };
  check(name, "control: no wiping", most_kib, unwiped, false);
}

int run_all() {
  check_scheme<sqisign::round3<1>>("round3-1", 96);
#ifdef MORE_CASES
  check_scheme<sqisign::round2<1>>("round2-1", 96);
  check_scheme<sqisign::round3<5>>("round3-5", 256);
  check_scheme<sqisign::round2<5>>("round2-5", 256);
#endif
  return failures == 0 ? 0 : 1;
}

}  // namespace

#if CROSSWISE_MICROCONTROLLER

int board::run() { return run_all(); }

#else

void* operator new[](size_t bytes) {
  ++allocations;
  return operator new(bytes);
}
void operator delete[](void* block) noexcept { operator delete(block); }
void operator delete[](void* block, size_t) noexcept { operator delete(block); }

int main() { return run_all(); }

#endif

#include <crosswise/sqisign_sign.hpp>

#include "../../support/seed_generator.hpp"
#include "own_subjects.hpp"

namespace bench::profile {
namespace {

namespace sqisign = crosswise::sqisign;
using seed = std::array<std::uint8_t, 48>;
using testing::seed_generator;

template <class Scheme>
void add_signer(subjects& all, const std::string& name) {
  // The least count of samples would take minutes at the other levels.
  const bool tests_leaks = name.ends_with("-1");
  const auto generate = [](const seed& bytes) {
    return sqisign::generate<Scheme>(seed_generator{bytes});
  };
  add(
      all, "sqisign " + name + " keypair", "crosswise",
      [](source& from) { return from.next<seed>(); }, generate)
      .has_secrets = tests_leaks;
  const auto make = [=](source& from) {
    return std::pair{generate(from.next<seed>()).secret_key, from.next<seed>()};
  };
  add(all, "sqisign " + name + " sign", "crosswise", make, [](const auto& job) {
    return sqisign::sign<Scheme>(job.first, std::array<std::uint8_t, 32>{},
                                 seed_generator{job.second});
  }).has_secrets = tests_leaks;
}

}  // namespace

void add_signers(subjects& all) {
  add_signer<sqisign::round3<1>>(all, "round3-1");
  add_signer<sqisign::round3<3>>(all, "round3-3");
  add_signer<sqisign::round3<5>>(all, "round3-5");
  add_signer<sqisign::round2<1>>(all, "round2-1");
  add_signer<sqisign::round2<3>>(all, "round2-3");
  add_signer<sqisign::round2<5>>(all, "round2-5");
}

}  // namespace bench::profile

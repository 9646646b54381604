#include <crosswise/sqisign.hpp>
#include <crosswise/thread_executor.hpp>
#include <iostream>

#include "own_subjects.hpp"

namespace bench::profile {
namespace {

namespace sqisign = crosswise::sqisign;

template <class Scheme>
sqisign::verdict verify(const files::record& next, auto... executor) {
  const std::span bytes(next.signed_message);
  const size_t end = std::min(bytes.size(), Scheme::signature_bytes);
  return Scheme::verify(next.public_key, bytes.subspan(end), bytes.first(end), executor...);
}

void require(sqisign::verdict verdict) {
  if (!verdict) throw std::runtime_error(describe(verdict.reason()));
}

template <class Scheme>
void add_scheme(subjects& all, const std::string& name, const options& chosen) {
  const std::string operation = "sqisign " + name + " verify";
  const auto make = any_of(records_of(name, chosen));
  using record = const files::record*;
  add(all, operation, "crosswise", make, [](record next) { require(verify<Scheme>(*next)); });
  if constexpr (requires { Scheme::verify({}, {}, {}, crosswise::thread_executor{2}); }) {
    add(all, operation, "crosswise, 2 threads", make, [](record next) {
      require(verify<Scheme>(*next, crosswise::thread_executor{2}));
    }).has_threads = true;
    // The longer of these two is the least that five cores can take.
    for (const size_t only : {0U, 4U}) {
      add(all, "sqisign " + name + " task", only == 0 ? "crosswise, block" : "crosswise, challenge",
          make, [only](record next) {
            return verify<Scheme>(*next, [only](size_t, const auto& task) { task(only); });
          });
    }
  }
}

}  // namespace

void add_sqisign(subjects& all, const options& chosen) {
  if (!std::filesystem::is_directory(chosen.vectors)) {
    std::cerr << "SQIsign verification is skipped: there is no folder " << chosen.vectors
              << " (see --vectors)\n";
    return;
  }
  using sqisign::one_dim;
  add_scheme<sqisign::round3<1>>(all, "round3-1", chosen);
  add_scheme<sqisign::round3<3>>(all, "round3-3", chosen);
  add_scheme<sqisign::round3<5>>(all, "round3-5", chosen);
  add_scheme<sqisign::round2<1>>(all, "round2-1", chosen);
  add_scheme<sqisign::round2<3>>(all, "round2-3", chosen);
  add_scheme<sqisign::round2<5>>(all, "round2-5", chosen);
  add_scheme<one_dim<sqisign::compressed>>(all, "compressed", chosen);
  add_scheme<one_dim<sqisign::uncompressed>>(all, "uncompressed", chosen);
  add_scheme<one_dim<sqisign::parallel_compressed>>(all, "parallel-compressed", chosen);
  add_scheme<one_dim<sqisign::parallel_uncompressed>>(all, "parallel-uncompressed", chosen);
}

}  // namespace bench::profile

#include "contest.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <memory>

#include "gmp_kernels.hpp"
#include "operands.hpp"

namespace bench {
namespace {

// Returns whether the entrant beat its best time.
bool stretch(entrant& one) {
  using clock = std::chrono::steady_clock;
  using namespace std::chrono_literals;
  // Some CPUs keep a lower clock for two milliseconds after 512-bit code. Waiting that out makes
  // each entrant pay for its own.
  constexpr auto settling = 2200us;
  constexpr auto length = 3500us;
  constexpr auto shortest_batch = 20us;
  if (one.before) one.before();
  const double earlier = one.best;
  const auto start = clock::now();
  for (size_t times = 1, batches = 0; batches == 0 || clock::now() - start < length;) {
    const auto before = clock::now();
    one.run(times);
    const std::chrono::duration<double, std::nano> taken = clock::now() - before;
    if (taken < shortest_batch) {
      times *= 2;
    } else if (before - start >= settling || taken > 10 * settling) {
      one.best = std::min(one.best, taken.count() / static_cast<double>(times));
      ++batches;
    }
  }
  return one.best < earlier;
}

source stream(1, "");

}  // namespace

entrant entrant_of(const char* name, task* owned) {
  const std::shared_ptr<task> held(owned);
  return {name, [held](size_t times) { held->run(times); }, [held] { return held->answer(); }};
}

void race(std::span<entrant> all) {
  // GMP's best kernels are the same for all long runs, so those keep the last ones that won.
  static std::string last_winner;
  for (entrant& one : all) {
    if (one.name != "gmp") {
      stretch(one);
      continue;
    }
    const bool is_settled =
        std::isfinite(all.front().best) && all.front().best > long_time && !last_winner.empty();
    for (const std::string& family : is_settled ? std::vector{last_winner} : gmp_kernel_names()) {
      use_gmp_kernels(family);
      if (stretch(one)) last_winner = one.gmp_kernels = family;
    }
  }
}

void restart_random() { stream = source(1, ""); }

void fill_random(void* data, size_t bytes) { stream.fill(data, bytes); }

}  // namespace bench

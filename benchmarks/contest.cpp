#include "contest.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <iostream>

#include "operands.hpp"

namespace bench {

double best_time(const work& run) {
  using clock = std::chrono::steady_clock;
  using namespace std::chrono_literals;
  // Some CPUs keep a lower clock for two milliseconds after 512-bit code. Waiting that out makes
  // each contender pay for its own.
  constexpr auto settling = 2200us;
  constexpr auto stretch = 3500us;
  constexpr auto shortest_batch = 20us;
  const auto start = clock::now();
  double best = standing::none;
  for (size_t times = 1; best == standing::none || clock::now() - start < stretch;) {
    const auto before = clock::now();
    run(times);
    const std::chrono::duration<double, std::nano> taken = clock::now() - before;
    if (taken < shortest_batch) {
      times *= 2;
    } else if (before - start >= settling || taken > 10 * settling) {
      best = std::min(best, taken.count() / static_cast<double>(times));
    }
  }
  return best;
}

void race(const contest& entry, standing& best, std::string_view gmp_kernels) {
  best.crosswise = std::min(best.crosswise, best_time(entry.crosswise));
  for (const std::string& family : gmp_kernel_names()) {
    if (!gmp_kernels.empty() && family != gmp_kernels) continue;
    use_gmp_kernels(family);
    const double time = best_time(entry.gmp);
    if (time < best.gmp) {
      best.gmp = time;
      best.gmp_kernels = family;
    }
  }
  if (entry.boost) best.boost = std::min(best.boost, best_time(entry.boost));
}

void require_agreement(bool agree, std::string_view what, size_t bits) {
  if (agree) return;
  std::cerr << "results differ: " << what << " at " << bits << " bits\n";
  std::exit(1);
}

void fill_random(void* data, size_t bytes) {
  static source stream(1, "");
  stream.fill(data, bytes);
}

}  // namespace bench

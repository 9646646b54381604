// Runs the contests under Google Benchmark, which interleaves their rounds at random, and prints
// each one's best times as ratios. Takes Google Benchmark's flags, and --csv=FILE.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <crosswise/uint.hpp>
#include <iostream>

#include "contest.hpp"
#include "table.hpp"

namespace bench {
namespace {

// The time for one vector multiply-add with nothing else to do; on IFMA that is two instructions.
work multiply_add_alone() {
#if CROSSWISE_AVX512
  return [](size_t times) {
    using namespace crosswise::detail;
    using vector::vec;
    constexpr fixed<12> chains{};
    const crosswise::limb digit = 0;
    const vec x = vector::in_register(vector::hn::Zero(vector::d));
    vec sums[2 * chains];
    for (vec& sum : sums) sum = x;
    for (size_t done = 0; done < times; done += chains) {
      for_each_index(chains, [&](size_t i) CROSSWISE_LAMBDA {
        vector::mul_add52(x, vector::afresh(&digit), sums[2 * i], sums[2 * i + 1]);
      });
    }
    for_each_index(chains + chains, [&](size_t i) CROSSWISE_LAMBDA {
      asm volatile("" : : "v"(sums[i].raw));
    });
  };
#else
  return {};
#endif
}

row row_of(const contest& entry, const standing& best, double multiply_add_time) {
  return {entry.operation,
          entry.pattern,
          std::to_string(entry.bits),
          std::string(entry.kernel),
          rounded(best.crosswise, 1),
          rounded(best.gmp, 1),
          best.gmp_kernels,
          rounded(best.gmp / best.crosswise, 2),
          entry.boost ? rounded(best.boost / best.crosswise, 2) : "",
          entry.multiply_adds > 0
              ? rounded(entry.multiply_adds * multiply_add_time / best.crosswise, 2)
              : ""};
}

// The table is printed at the end, when every round has run.
class quiet_reporter : public benchmark::BenchmarkReporter {
  bool ReportContext(const Context& context) override {
    PrintBasicContext(&std::cout, context);
    std::cout << describe_gmp() << "\n\n" << std::flush;
    return true;
  }
  void ReportRuns(const std::vector<Run>&) override {}
};

int run(std::vector<std::string> arguments) {
  std::string csv;
  std::erase_if(arguments, [&](const std::string& argument) {
    if (argument.starts_with("--csv=")) csv = argument.substr(6);
    return argument.starts_with("--csv=");
  });
  arguments.insert(arguments.begin() + 1,
                   {"--benchmark_repetitions=15", "--benchmark_enable_random_interleaving=true"});
  std::vector<char*> pointers;
  pointers.reserve(arguments.size());
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  int count = static_cast<int>(pointers.size());
  benchmark::Initialize(&count, pointers.data());
  if (benchmark::ReportUnrecognizedArguments(count, pointers.data())) return 2;

  std::vector<contest> contests;
  add_fixed_contests(contests);
  add_dynamic_contests(contests);
  std::ranges::stable_sort(
      contests, {}, [](const contest& entry) { return std::tie(entry.operation, entry.pattern); });
  std::vector<standing> standings(contests.size());
  double multiply_add_time = standing::none;
  auto next_standing = standings.begin();
  for (const contest& entry : contests) {
    const auto round = [&, &best = *next_standing++](benchmark::State& state) {
      while (state.KeepRunning()) {
        race(entry, best);
        if (entry.multiply_adds > 0)
          multiply_add_time = std::min(multiply_add_time, best_time(multiply_add_alone()));
        state.SetIterationTime(best.crosswise * 1e-9);
      }
    };
    const std::string name =
        entry.operation + "/" + entry.pattern + "/" + std::to_string(entry.bits);
    benchmark::RegisterBenchmark(name.c_str(), round)->Iterations(1)->UseManualTime();
  }
  quiet_reporter reporter;
  if (benchmark::RunSpecifiedBenchmarks(&reporter) == 0) return 2;

  std::vector<row> rows{{"operation", "pattern", "bits", "kernel", "ns", "gmp_ns", "gmp_kernels",
                         "vs_gmp", "vs_boost", "port_share"}};
  for (size_t i = 0; i < contests.size(); ++i) {
    if (standings[i].crosswise != standing::none)
      rows.push_back(row_of(contests[i], standings[i], multiply_add_time));
  }
  return report(rows, csv);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) { return bench::run({argv, argv + argc}); }

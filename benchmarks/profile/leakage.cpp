// Test vector leakage assessment: Welch's t-test between a fixed secret and random ones.

#include <array>
#include <chrono>
#include <cmath>

#include "axes.hpp"

namespace bench::profile {
namespace {

using wall = std::chrono::steady_clock;

// Interrupts give the times a long tail, which hides a small difference. So the test also runs on
// the samples below each of these quantiles of the first batch.
constexpr std::array crops{0.5, 0.75, 0.9, 0.99};

// A crop with fewer samples than this in either class says nothing.
constexpr double fewest_in_a_class = 30;

class welch_test {
 public:
  // Welford's running mean and sum of squares.
  void add(size_t kind, double x) {
    moments& of = classes_[kind];
    const double step = x - of.mean;
    of.mean += step / ++of.count;
    of.squares += step * (x - of.mean);
  }

  [[nodiscard]] double t() const {
    double variance = 0;
    for (const moments& of : classes_) {
      if (of.count < fewest_in_a_class) return 0;
      // A clock's step adds a twelfth of its square, even where all readings agree.
      variance += std::max(of.squares / (of.count - 1), 1.0 / 12) / of.count;
    }
    return std::abs(classes_[0].mean - classes_[1].mean) / std::sqrt(variance);
  }

 private:
  struct moments {
    double count = 0;
    double mean = 0;
    double squares = 0;
  };

  moments classes_[2];
};

// Half of the slots get each class, in a new order every time.
class batch {
 public:
  batch(const subject& target, const conditions& under, size_t slots)
      : kinds(slots),
        ticks(slots),
        clock_(under.clock),
        work_(target.create(slots)),
        random_(under.seed, target.operation) {
    for (size_t i = 0; i < slots; ++i) kinds[i] = i % 2;
  }

  void run() {
    start_batch();
    random_.shuffle(kinds);
    for (size_t i = 0; i < kinds.size(); ++i) work_->prepare(i, kinds[i] == 0 ? fixed_ : random_);
    // Otherwise the class that was prepared last would leave its mark on the first call.
    work_->run(0, 1);
    for (size_t i = 0; i < kinds.size(); ++i) {
      const std::uint64_t before = clock_.read();
      work_->run(i, 1);
      ticks[i] = static_cast<double>(clock_.read() - before);
    }
  }

  std::vector<size_t> kinds;
  std::vector<double> ticks;

 private:
  counter clock_;
  std::unique_ptr<workload> work_;
  source random_;
  source fixed_ = source::zeros();
};

std::vector<leak_point> leak_points(const subject& target, const conditions& under) {
  constexpr size_t fewest_samples = 256;
  target.before();
  const auto end = wall::now() + std::chrono::duration<double>(4 * under.seconds);
  batch calls(target, under, 64);
  calls.run();
  calls.run();
  std::vector<double> sorted = calls.ticks;
  std::ranges::sort(sorted);
  std::array<welch_test, crops.size() + 1> tests;
  std::vector<leak_point> points;
  size_t samples = 0;
  for (bool is_last = false; !is_last;) {
    calls.run();
    for (size_t i = 0; i < calls.ticks.size(); ++i, ++samples) {
      for (size_t k = 0; k < tests.size(); ++k) {
        const bool kept =
            k == crops.size() ||
            calls.ticks[i] <=
                sorted[static_cast<size_t>(crops[k] * static_cast<double>(sorted.size()))];
        if (kept) tests[k].add(calls.kinds[i], calls.ticks[i]);
      }
    }
    is_last = samples >= fewest_samples && wall::now() >= end;
    if (is_last || points.empty() || 2 * samples >= 3 * points.back().samples) {
      points.push_back({samples, std::ranges::max(tests, {}, &welch_test::t).t()});
    }
  }
  return points;
}

}  // namespace

std::vector<leak_point> measure_leakage(const subject& target, const conditions& under) {
  return in_child([&] { return leak_points(target, under); }).value_or(std::vector<leak_point>());
}

}  // namespace bench::profile

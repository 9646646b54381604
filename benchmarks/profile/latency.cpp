#include <chrono>
#include <numeric>

#include "axes.hpp"

namespace bench::profile {
namespace {

using wall = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr size_t inputs = 32;
constexpr size_t fewest_rounds = 16;
constexpr size_t samples_in_a_round = 16;

// Some CPUs keep a lower clock for two milliseconds after 512-bit code. Waiting that out makes each
// contestant pay for its own.
constexpr auto settling = 2200us;

class runner {
 public:
  runner(const subject& target, size_t number, const conditions& under, const counter& clock)
      : target_(target), number_(number), under_(under), clock_(clock) {
    start_batch(number_);
    work_ = target.create(inputs);
    source from(under.seed, target.operation);
    for (size_t slot = 0; slot < inputs; ++slot) work_->prepare(slot, from);
    target_.before();
    work_->run(0, 1);
    // Enough calls in one sample to dwarf the reading of the clock.
    while (calls_ < 4096 && timed() * static_cast<double>(calls_) < 50 * clock.resolution())
      calls_ *= 2;
    slot_ = 0;
  }

  void take_round(size_t round, std::vector<sample>& samples) {
    start_batch(number_);
    target_.has_threads ? under_.cpu.release() : under_.cpu.hold();
    target_.before();
    const auto start = wall::now();
    for (size_t slot = 0; wall::now() - start < settling; ++slot) work_->run(slot % inputs, calls_);
    double ticks[samples_in_a_round];
    const size_t count = wall::now() - start > 2 * settling ? 2 : samples_in_a_round;
    for (size_t i = 0; i < count; ++i) ticks[i] = timed();
    for (size_t i = 0; i < count; ++i) samples.push_back({number_, round, ticks[i]});
  }

 private:
  double timed() {
    const std::uint64_t before = clock_.read();
    work_->run(slot_, calls_);
    const auto taken = static_cast<double>(clock_.read() - before);
    slot_ = (slot_ + calls_) % inputs;
    return std::max(taken - clock_.overhead(), 0.0) / static_cast<double>(calls_);
  }

  const subject& target_;
  size_t number_;
  const conditions& under_;
  const counter& clock_;
  std::unique_ptr<workload> work_;
  size_t calls_ = 1;
  size_t slot_ = 0;
};

std::vector<sample> interleaved(std::span<const subject* const> contestants,
                                std::vector<size_t> numbers, const conditions& under) {
  const counter clock(under.clock);
  std::vector<std::optional<runner>> runners(contestants.size());
  for (const size_t i : numbers) runners[i].emplace(*contestants[i], i, under, clock);
  std::vector<sample> samples;
  source shuffler(under.seed, "order");
  const auto end = wall::now() + std::chrono::duration<double>(under.seconds *
                                                               static_cast<double>(numbers.size()));
  for (size_t round = 0; round < fewest_rounds || wall::now() < end; ++round) {
    shuffler.shuffle(numbers);
    for (const size_t i : numbers) {
      if (auto& next = runners[i]) next->take_round(round, samples);
    }
  }
  return samples;
}

}  // namespace

std::vector<sample> measure_latency(std::span<const subject* const> contestants,
                                    const conditions& under) {
  std::vector<size_t> left(contestants.size());
  std::iota(left.begin(), left.end(), size_t{0});
  // After a crash the others start again.
  while (!left.empty()) {
    auto samples = in_child([&] { return interleaved(contestants, left, under); });
    if (samples) return std::move(*samples);
    if (std::erase(left, last_contestant()) == 0) break;
  }
  return {};
}

}  // namespace bench::profile

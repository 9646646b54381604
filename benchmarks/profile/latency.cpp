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
  runner(const subject& target, const conditions& under)
      : target_(target), under_(under), work_(target.create(inputs)) {
    source from(under.seed, target.operation);
    for (size_t slot = 0; slot < inputs; ++slot) work_->prepare(slot, from);
    target_.before();
    work_->run(0, 1);
    // Enough calls in one sample to dwarf the reading of the clock.
    while (calls_ < 4096 && timed() * static_cast<double>(calls_) < 50 * under.clock.overhead())
      calls_ *= 2;
    slot_ = 0;
  }

  void take_round(size_t round, std::vector<sample>& samples) {
    target_.has_threads ? under_.cpu.release() : under_.cpu.hold();
    target_.before();
    const auto start = wall::now();
    for (size_t slot = 0; wall::now() - start < settling; ++slot) work_->run(slot % inputs, calls_);
    double ticks[samples_in_a_round];
    const size_t count = wall::now() - start > 2 * settling ? 2 : samples_in_a_round;
    for (size_t i = 0; i < count; ++i) ticks[i] = timed();
    for (size_t i = 0; i < count; ++i) samples.push_back({round, ticks[i]});
  }

 private:
  double timed() {
    const std::uint64_t before = under_.clock.read();
    work_->run(slot_, calls_);
    const auto taken = static_cast<double>(under_.clock.read() - before);
    slot_ = (slot_ + calls_) % inputs;
    return std::max(taken - under_.clock.overhead(), 0.0) / static_cast<double>(calls_);
  }

  const subject& target_;
  const conditions& under_;
  std::unique_ptr<workload> work_;
  size_t calls_ = 1;
  size_t slot_ = 0;
};

}  // namespace

std::vector<std::vector<sample>> measure_latency(std::span<const subject* const> contestants,
                                                 const conditions& under) {
  std::vector<runner> runners;
  runners.reserve(contestants.size());
  for (const subject* target : contestants) runners.emplace_back(*target, under);
  std::vector<std::vector<sample>> samples(runners.size());
  std::vector<size_t> order(runners.size());
  std::iota(order.begin(), order.end(), size_t{0});
  source shuffler(under.seed, "order");
  const auto end = wall::now() + std::chrono::duration<double>(under.seconds *
                                                               static_cast<double>(runners.size()));
  for (size_t round = 0; interrupted == 0 && (round < fewest_rounds || wall::now() < end);
       ++round) {
    shuffler.shuffle(order);
    for (const size_t i : order) runners[i].take_round(round, samples[i]);
  }
  under.cpu.hold();
  return samples;
}

}  // namespace bench::profile

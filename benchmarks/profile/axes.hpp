// The three measurements. Each runs in a child process.
#pragma once

#include <span>

#include "child.hpp"
#include "clock.hpp"
#include "subject.hpp"

namespace bench::profile {

struct conditions {
  std::uint64_t seed;
  double seconds;  // for one contestant's latency; a test for leaks gets four times that
  size_t stack_limit;
  std::string clock;  // each child opens its own counter
  const pinning& cpu;
};

struct sample {
  size_t contestant;
  size_t round;
  double ticks;  // for one call
};

// In the order that they were taken. A contestant that crashes has none.
std::vector<sample> measure_latency(std::span<const subject* const> contestants,
                                    const conditions& under);

// In bytes.
struct memory_use {
  enum { measured, overflowed, crashed } outcome = crashed;
  size_t stack = 0;
  size_t heap = 0;
  size_t resident = 0;
};

memory_use measure_memory(const subject& target, const conditions& under);

inline constexpr double leak_threshold = 4.5;

struct leak_point {
  size_t samples;
  double t;  // the largest |t| of any crop
};

// As the samples grow. The last point is the result, and after a crash there is none.
std::vector<leak_point> measure_leakage(const subject& target, const conditions& under);

}  // namespace bench::profile

// The three measurements.
#pragma once

#include <csignal>
#include <span>

#include "clock.hpp"
#include "subject.hpp"

namespace bench::profile {

// Set by a signal. The measurement under way then gives up.
inline volatile std::sig_atomic_t interrupted = 0;

struct conditions {
  std::uint64_t seed;
  double seconds;  // for one contestant's latency; a test for leaks gets four times that
  size_t stack_limit;
  const counter& clock;
  const pinning& cpu;
};

struct sample {
  size_t round;
  double ticks;  // for one call
};

// The samples of each contestant, in the order that they were taken.
std::vector<std::vector<sample>> measure_latency(std::span<const subject* const> contestants,
                                                 const conditions& under);

// In bytes.
struct memory_use {
  enum { measured, overflowed, crashed } outcome = crashed;
  size_t stack = 0;
  size_t heap = 0;
  size_t resident = 0;
};

// In a child process, which takes any crash with it.
memory_use measure_memory(const subject& target, const conditions& under);

inline constexpr double leak_threshold = 4.5;

struct leak_point {
  size_t samples;
  double t;  // the largest |t| of any crop
};

// As the samples grow. The last point is the result.
std::vector<leak_point> measure_leakage(const subject& target, const conditions& under);

}  // namespace bench::profile

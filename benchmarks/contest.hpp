// A contest: one operation at one size, done by crosswise and by its peers on the same operands.
#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "gmp_kernels.hpp"

namespace bench {

using std::size_t;

// Does the work this many times.
using work = std::function<void(size_t)>;

template <class Body>
work repeated(const Body& body) {
  return [body](size_t times) {
    for (; times != 0; --times) {
      body();
      asm volatile("" : : : "memory");
    }
  };
}

struct contest {
  std::string operation;
  std::string pattern;
  size_t bits;
  std::string_view kernel;
  work crosswise;
  work gmp;
  work boost = {};
  double multiply_adds = 0;  // in the schoolbook product, if the crosswise kernel does it
};

// The best times so far, in nanoseconds.
struct standing {
  static constexpr double none = std::numeric_limits<double>::max();

  double crosswise = none;
  double gmp = none;
  double boost = none;
  std::string gmp_kernels;
};

// The shortest time for one piece of the work during a stretch of a few milliseconds.
double best_time(const work& run);

// Gives each contender one stretch, and GMP one with each set of kernels that it can run, or with
// the one that is named.
void race(const contest& entry, standing& best, std::string_view gmp_kernels = {});

// Ends the program if results differ.
void require_agreement(bool agree, std::string_view what, size_t bits);

// Seeded random bytes.
void fill_random(void* data, size_t bytes);

void add_fixed_contests(std::vector<contest>& all);
void add_dynamic_contests(std::vector<contest>& all);

}  // namespace bench

// Deliberate leaks. A check that misses one of them has failed.
#pragma once

#include "probe.hpp"

namespace constant_time {

[[gnu::noinline]] inline unsigned leaky_division(unsigned divisor) { return 1000003 / divisor; }

inline void controls() {
  unsigned x = 0;
  fill_with_secret(&x, sizeof x);
  examine("control", "branch", [&] {
    if ((x & 1) != 0) asm volatile("nop");
  });
  examine("control", "index", [&] {
    static volatile unsigned table[16];
    const unsigned entry = table[x % 16];
    keep(entry);
  });
  keep(leaky_division(x | 1));
}

}  // namespace constant_time

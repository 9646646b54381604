// Counts the arrays that the library allocates, and makes a chosen allocation fail.
#pragma once

#include <cstddef>

namespace testing::allocation {

std::size_t total();
std::size_t live();

// The allocation that follows `successes` more throws std::bad_alloc, once.
void fail_after(std::size_t successes);
void never_fail();

}  // namespace testing::allocation

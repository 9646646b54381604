// The same work from two builds of dispatch_cases.cpp: one for this CPU, and one for any x86-64.
#pragma once

#include "contest.hpp"

namespace bench {

struct built_case {
  std::string operation;
  size_t bits;
  work run;
  std::function<size_t()> digest;  // of the last result
};

std::vector<built_case> native_cases();
std::vector<built_case> dispatched_cases();

}  // namespace bench

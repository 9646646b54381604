// The profiler's harness alone, which is quick to build.

#include "../../benchmarks/profile/signatures.hpp"

void bench::profile::add_own_subjects(subjects&, const options&) {}

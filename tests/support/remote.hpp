// A back end in another process: the shell command in CROSSWISE_REMOTE, which runs
// cross/server.cpp.
#pragma once

#include "harness.hpp"

namespace testing {

// Starts the command. Without one there are none.
std::vector<enrolled> remote_subjects();

// As error_of.
std::string run_remotely(const enrolled& target, call& exchange);

}  // namespace testing

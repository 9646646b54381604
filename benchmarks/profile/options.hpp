// The profiler's command line.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace bench::profile {

// A shared library with NIST's signature interface.
struct outside_library {
  std::string path;
  std::string name = {};
  std::string prefix = {};
  std::string open_symbol = {};
  std::string records = {};  // the name of one of our schemes, or a .rsp file
};

struct options {
  std::vector<std::string> filters;
  std::uint64_t seed = 0x0557cd43;
  std::string out;
  double seconds = 0.25;
  std::size_t stack_limit = 1 << 20;
  std::string clock = "auto";
  std::string vectors = "../shared/vectors";
  std::string commit = "unknown";
  std::vector<std::string> plugins;
  std::vector<outside_library> libraries;
  bool lists = false;
  bool helps = false;
};

extern const char* const usage;

// Throws std::runtime_error, with a message for the user.
options parse_options(const std::vector<std::string>& words);

// In lower case.
std::string folded(std::string text);

}  // namespace bench::profile

// Run-time dispatch against a build for this CPU. Takes --csv=FILE.

#include "dispatch.hpp"

#include <algorithm>
#include <crosswise/uint.hpp>
#include <iostream>

#include "table.hpp"

int main(int argc, char** argv) {
  using namespace bench;
  const std::string flag = argc > 1 ? argv[1] : "";
  if (argc > 2 || (argc == 2 && !flag.starts_with("--csv="))) {
    std::cerr << "usage: dispatch [--csv=FILE]\n";
    return 2;
  }
  std::cout << "dispatched kernels: " << crosswise::dispatched_kernels() << "\n\n";
  const std::vector<built_case> native = native_cases();
  const std::vector<built_case> dispatched = dispatched_cases();
  std::vector<double> native_time(native.size(), standing::none);
  std::vector<double> dispatched_time = native_time;
  for (int round = 0; round < 80; ++round) {
    for (size_t i = 0; i < native.size(); ++i) {
      native_time[i] = std::min(native_time[i], best_time(native[i].run));
      dispatched_time[i] = std::min(dispatched_time[i], best_time(dispatched[i].run));
    }
  }
  std::vector<row> rows{{"operation", "bits", "ns", "native_ns", "vs_native"}};
  for (size_t i = 0; i < native.size(); ++i) {
    const built_case& entry = native[i];
    require_agreement(entry.digest() == dispatched[i].digest(), entry.operation, entry.bits);
    rows.push_back({entry.operation, std::to_string(entry.bits), rounded(dispatched_time[i], 1),
                    rounded(native_time[i], 1), rounded(native_time[i] / dispatched_time[i], 2)});
  }
  return report(rows, flag.empty() ? flag : flag.substr(6));
}

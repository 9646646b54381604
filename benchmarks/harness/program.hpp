// A benchmark program: its flags, the order of its rounds, and its table.
#pragma once

#include "contest.hpp"
#include "gmp_kernels.hpp"
#include "table.hpp"

namespace bench {

// A round of each contest, by operation/pattern/bits. It returns crosswise's best time so far.
using titled_rounds = std::vector<std::pair<std::string, std::function<double()>>>;

struct program {
  // Of operation, pattern, bits, kernel, ns and gmp_kernels; a peer's NAME_ns, vs_NAME and
  // memory_vs_NAME; the fastest one's peer, peer_ns and vs_peer; and a yardstick's NAME_share.
  row columns;
  size_t rounds;
  std::string heading = describe_gmp();
  int decimals = 1;            // of the times
  bool one_at_a_time = false;  // each contest ends, and frees its operands, before the next
  bool worst_first = false;
  size_t (*peak_bytes)(const std::function<void()>&) = [](auto& once) { return once(), size_t{}; };
  // Takes the other flags, and runs the rounds in its own order. Returns false if it refuses.
  bool (*schedule)(row flags, size_t rounds, const titled_rounds& each) = nullptr;
};

// The rest of main(). The status is 2 for a bad flag, and 1 if results differ or cannot be written.
int run(int argc, char** argv, const contests& all, const program& plan);

}  // namespace bench

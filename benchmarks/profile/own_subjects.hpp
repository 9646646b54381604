// The library's own operations, beside the packaged peers.
#pragma once

#include "signatures.hpp"

namespace bench::profile {

void add_integers(subjects& all);
void add_fields(subjects& all);
void add_powers(subjects& all);
void add_sqisign(subjects& all, const options& chosen);
void add_signers(subjects& all);

// An operation of ours that the docs call constant-time.
template <class Make, class Run>
void add_secret(subjects& all, const std::string& operation, Make make, Run run) {
  add(all, operation, "crosswise", make, run).has_secrets = true;
}

// Two operands.
template <class T>
struct operands {
  T a;
  T b;
};

}  // namespace bench::profile

// A body in the operands a and b.
#define OF_BOTH(...)                         \
  [](const auto& both) {                     \
    [[maybe_unused]] const auto& a = both.a; \
    [[maybe_unused]] const auto& b = both.b; \
    return __VA_ARGS__;                      \
  }

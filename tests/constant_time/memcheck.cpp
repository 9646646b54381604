// The observer that runs under Valgrind. Secrets are undefined memory, so memcheck reports each
// branch and address that depends on one. Prints "ok" or "leak" and the name of each case.

#include <valgrind/memcheck.h>

#include <cstdio>
#include <string>

#include "probe.hpp"

namespace constant_time {

// The values hardly matter: memcheck follows where they flow, whatever they are.
void fill_with_secret(void* bytes, std::size_t size) {
  static unsigned state = 1;
  for (std::size_t i = 0; i < size; ++i) {
    state = state * 1664525 + 1013904223;
    static_cast<unsigned char*>(bytes)[i] = static_cast<unsigned char>(state >> 24);
  }
  make_secret(bytes, size);
}

void make_secret(void* bytes, std::size_t size) { VALGRIND_MAKE_MEM_UNDEFINED(bytes, size); }
void make_public(void* bytes, std::size_t size) { VALGRIND_MAKE_MEM_DEFINED(bytes, size); }

namespace {

// The errors since the last call.
int new_errors() {
  static unsigned seen = 0;
  const unsigned before = seen;
  seen = VALGRIND_COUNT_ERRORS;
  return static_cast<int>(seen - before);
}

}  // namespace

void observe(std::string_view subject, std::string_view name, int verdicts,
             void (*run)(const void*), const void* closure) {
  const std::string title = std::string(subject).append(": ").append(name);
  if (new_errors() != 0) std::printf("leak the operands of %s\n", title.c_str());
  run(closure);
  std::printf("%s %s\n", new_errors() > verdicts ? "leak" : "ok", title.c_str());
}

}  // namespace constant_time

int main() {
  // Each line must follow Valgrind's reports on its case.
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  constant_time::print_back_end();
  constant_time::run_cases();
}

// A plug-in of operations whose stack, heap and leakage are known.

#include <cstdlib>
#include <cstring>

#include "../../benchmarks/profile/subject.hpp"

namespace {

using bench::source;
using std::size_t;

template <size_t Bytes>
[[gnu::noinline]] void fill_stack() {
  char room[Bytes];
  std::memset(room, 1, Bytes);
  asm volatile("" : : "r"(room) : "memory");
}

// Touches only the far end, so that a narrow guard would miss it.
[[gnu::noinline]] void leap() {
  char room[64 << 20];
  room[0] = 1;
  asm volatile("" : : "r"(room) : "memory");
}

void spin(size_t turns) {
  for (size_t x = 3; turns != 0; --turns) {
    x *= x;
    asm volatile("" : "+r"(x));
  }
}

}  // namespace

extern "C" void add_subjects(bench::profile::subjects& all) {
  const auto word = [](source& from) { return from.next<size_t>(); };
  add(all, "stack", "1000", word, [](size_t) { fill_stack<1000>(); });
  add(all, "stack", "too much", word, [](size_t) { fill_stack<2 << 20>(); });
  add(all, "stack", "a leap", word, [](size_t) { leap(); });
  add(all, "stack", "a crash", word, [](size_t) { std::abort(); });
  add(all, "stack", "40000", word, [](size_t) { fill_stack<40000>(); });
  add(all, "heap", "3000000", word, [](size_t) {
    const std::vector<char> block(3'000'000, 1);
    asm volatile("" : : "r"(block.data()) : "memory");
  });
  add(all, "leak", "planted", word, [](size_t secret) {
    spin(200 + (secret & 1) * 40);
  }).has_secrets = true;
  add(all, "leak", "nothing", word, [](size_t) {}).has_secrets = true;
  add(
      all, "late", "a crash", [count = 0](source&) mutable { return ++count; },
      [](int count) {
        if (count == 30) std::abort();
      });
  add(all, "late", "sound", word, [](size_t) { spin(100); });
  add(all, "late", "an exit on zero", word, [](size_t secret) {
    if (secret == 0) std::_Exit(0);
  }).has_secrets = true;
  add(all, "hang", "on zero", word, [](size_t secret) {
    if (secret != 0) return;
    for (;;) spin(100);
  }).has_secrets = true;
  add(all, "threads", "one", word, [](size_t) { spin(100); });
  add(all, "threads", "many", word, [](size_t) { spin(100); }).has_threads = true;
  // Its depth gives its input away.
  add(
      all, "seeded", "alloca", [](source& from) { return 1024 * from.below(500); },
      [](size_t bytes) {
        asm volatile("" : : "r"(std::memset(__builtin_alloca(bytes + 1), 1, bytes + 1)) : "memory");
      });
  add(all, "=1+1 <b>$x^$", "@a,\"b\"\n</table><script>", word, [](size_t) {
    spin(100);
  }).has_secrets = true;
}

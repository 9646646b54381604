// Looks at the stack that a call has used and left. It needs no system, so it also runs as
// firmware.
#pragma once

#include <charconv>
#include <crosswise/base/target.hpp>
#include <cstddef>
#include <cstdint>

#if CROSSWISE_MICROCONTROLLER
#include "../../support/board.hpp"
#else
#include <cstdio>
#endif

namespace stack {

using std::size_t;

inline constexpr size_t watched_bytes = CROSSWISE_MICROCONTROLLER != 0 ? 131072 : 1048576;
inline constexpr unsigned char paint = 0xa5;

// The bytes below a call, from its caller's frame down.
struct image {
  unsigned char bytes[watched_bytes];

  [[nodiscard]] size_t depth() const {
    size_t used = watched_bytes;
    while (used != 0 && bytes[used - 1] == paint) --used;
    return used;
  }
};

// A system maps the stack's pages only once a frame has reached them.
[[gnu::noinline]] inline void map_stack() {
  unsigned char room[watched_bytes + 256];
  for (size_t i = sizeof room; i >= 256; i -= 256)
    *static_cast<volatile unsigned char*>(room + i - 256) = 0;
}

// No call comes between the painting and the body, or between the body and the copy.
[[gnu::noinline]] inline void capture(image& out, void (*body)()) {
  map_stack();
  volatile unsigned char* top;
#ifdef __x86_64__
  asm volatile("mov %%rsp, %0" : "=r"(top), "+r"(body));
#else
  asm volatile("mov %0, sp" : "=r"(top), "+r"(body));
#endif
  for (size_t i = 0; i < watched_bytes; ++i) *(top - 1 - i) = paint;
  body();
  for (size_t i = 0; i < watched_bytes; ++i) out.bytes[i] = *(top - 1 - i);
}

// Makes the compiler compute a value, in memory.
template <class T>
[[gnu::always_inline]] inline void keep(const T& value) {
  asm volatile("" : : "r"(&value) : "memory");
}

inline void print(const char* text) {
#if CROSSWISE_MICROCONTROLLER
  board::print(text);
#else
  std::fputs(text, stdout);
#endif
}

inline void print(size_t number) {
  char digits[24] = {};
  std::to_chars(digits, digits + 23, number);
  print(digits);
}

inline size_t failures = 0;

// One line for each check.
template <class... Parts>
void report(bool passed, Parts... parts) {
  failures += passed ? 0 : 1;
  print(passed ? "ok " : "FAILED ");
  (print(parts), ...);
  print("\n");
}

}  // namespace stack

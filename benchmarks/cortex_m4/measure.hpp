// Calls operations so that run.py can find them in a trace, and reports the stack that they take.
#pragma once

#include <charconv>
#include <crosswise/base/compiler.hpp>
#include <crosswise/kernel/armv7em/naked.hpp>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <new>

#include "../../support/board.hpp"

#ifndef PAINTED_BYTES
#define PAINTED_BYTES 65536
#endif

namespace bench {

using operation = void (*)(void* result, const void* a, const void* b);

// The trace is priced from this blx through the return. It gives the stack pointer at the call.
extern "C" CROSSWISE_NAKED inline std::uint32_t* measured_call(void*, const void*, const void*,
                                                               operation) {
  asm("push {r4, lr}\n blx r3\n mov r0, sp\n pop {r4, pc}");
}

inline constexpr std::uint32_t paint = 0xc5c5c5c5;
inline constexpr std::size_t painted_words = PAINTED_BYTES / 4;

// Prints the name, and the peak stack in bytes.
[[gnu::noinline]] inline void measure_once(const char* name, operation run, void* result,
                                           const void* a, const void* b) {
  volatile std::uint32_t* top = nullptr;
  asm volatile("mov %0, sp" : "=r"(top));
  volatile std::uint32_t* at = top - painted_words;
  CROSSWISE_UNROLL(32)
  for (std::size_t i = 0; i < painted_words; ++i) at[i] = paint;
  asm volatile("" : : : "memory");
  top = measured_call(result, a, b, run);
  asm volatile("" : : : "memory");
  if (*at != paint) {
    board::print("an operation took more stack than is painted\n");
    board::quit(1);
  }
  while (at != top && *at == paint) at = at + 1;
  char bytes[12] = {};
  std::to_chars(bytes, bytes + 11, 4 * (top - at));
  for (const char* text : {name, "\t", static_cast<const char*>(bytes), "\n"}) board::print(text);
}

// One call of body(a, b), whose result is built in place.
template <class A, class B, class Body>
auto measure(const char* name, const A& a, const B& b, Body) {
  using result = decltype(Body{}(a, b));
  alignas(result) std::byte room[sizeof(result)];
  const auto run = [](void* out, const void* x, const void* y) {
    new (out) result(Body{}(*static_cast<const A*>(x), *static_cast<const B*>(y)));
  };
  measure_once(name, run, room, &a, &b);
  return *std::launder(reinterpret_cast<result*>(room));
}

}  // namespace bench

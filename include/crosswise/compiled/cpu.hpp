// What this x86-64 CPU, and the system on it, can run.
#pragma once

#include "../base/target.hpp"

namespace crosswise::detail {

// Each level has all that those before it have, but for AVX-IFMA.
enum class cpu_level { baseline, haswell, adx, avx_ifma, avx512, ifma };

}  // namespace crosswise::detail

#if CROSSWISE_X86_ASM

#include <cpuid.h>

namespace crosswise::detail::inline CROSSWISE_TARGET {

inline cpu_level this_cpu() noexcept {
  struct registers {
    unsigned a = 0, b = 0, c = 0, d = 0;
  };
  // Clang's <cpuid.h> has this only in AT&T's dialect. rbx may hold the base of the frame.
  const auto cpuid = [](unsigned number, unsigned part = 0) {
    registers r;
    asm volatile("xchg {%%rbx, %q1|%q1, rbx}\n cpuid\n xchg {%%rbx, %q1|%q1, rbx}"
                 : "=a"(r.a), "=&r"(r.b), "=c"(r.c), "=d"(r.d)
                 : "0"(number), "2"(part));
    return r;
  };
  // A leaf that the CPU lacks reads as zero. The first of each range gives the last.
  const auto leaf = [&](unsigned number) {
    return number <= cpuid(number & 0x80000000).a ? cpuid(number) : registers{};
  };
  const auto has = [](unsigned found, unsigned wanted) { return (found & wanted) == wanted; };

  const unsigned features = leaf(7).b;
  if (!has(leaf(1).c, bit_SSE3 | bit_SSSE3 | bit_SSE4_1 | bit_SSE4_2 | bit_POPCNT | bit_OSXSAVE |
                          bit_AVX | bit_FMA | bit_F16C) ||
      !has(features, bit_AVX2 | bit_BMI | bit_BMI2) || !has(leaf(0x80000001).c, bit_LZCNT)) {
    return cpu_level::baseline;
  }

  // The registers that the system saves on a switch of thread.
  constexpr unsigned avx_state = 0x06;
  constexpr unsigned avx512_state = 0xe6;
  registers saved;
  asm volatile("xgetbv" : "=a"(saved.a), "=d"(saved.d) : "c"(0));
  if (!has(saved.a, avx_state)) return cpu_level::baseline;
  if (!has(features, bit_ADX)) return cpu_level::haswell;
  if (!has(saved.a, avx512_state) ||
      !has(features, bit_AVX512F | bit_AVX512CD | bit_AVX512DQ | bit_AVX512BW | bit_AVX512VL)) {
    constexpr unsigned avx_ifma = 1U << 23;
    return leaf(7).a >= 1 && has(cpuid(7, 1).a, avx_ifma) ? cpu_level::avx_ifma : cpu_level::adx;
  }
  return has(features, bit_AVX512IFMA) ? cpu_level::ifma : cpu_level::avx512;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

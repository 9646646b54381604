// The few things that a build for x86-64 asks of the CPU, if its flags leave them open. Inline
// assembly needs no flag, so the kernels that use it can follow the answer.
#pragma once

#include "compiler.hpp"

#if CROSSWISE_X86_ASM

namespace crosswise::detail::inline CROSSWISE_TARGET {

struct cpu_answers {
  bool has_adx;           // and BMI2
  bool has_quick_divide;  // VAES came with it, in Ice Lake and Zen 3
  bool has_fma;           // and a system that saves its registers
};

// This runs before main on any CPU, even in a file whose flags allow more. So it is all assembly.
inline cpu_answers ask_cpu() noexcept {
  cpu_answers answers;
  // rbx may hold the base of the frame. A CPU that lacks leaf 7 leaves ebx and ecx at zero.
  asm volatile(
      "mov {%%rbx, %%rsi|rsi, rbx}\n xor {%%eax, %%eax|eax, eax}\n cpuid\n"
      "xor {%%ebx, %%ebx|ebx, ebx}\n xor {%%ecx, %%ecx|ecx, ecx}\n"
      "cmp {$7, %%eax|eax, 7}\n jb 2f\n mov {$7, %%eax|eax, 7}\n cpuid\n"
      "2: not {%%ebx|ebx}\n test {$0x80100, %%ebx|ebx, 0x80100}\n setz %0\n"
      "test {$0x200, %%ecx|ecx, 0x200}\n setnz %1\n mov {%%rsi, %%rbx|rbx, rsi}"
      : "=a"(answers.has_adx), "=d"(answers.has_quick_divide)
      :
      : "rcx", "rsi", "cc");
  // FMA, OSXSAVE and AVX, and then the state that the system saves.
  asm volatile(
      "mov {%%rbx, %%rsi|rsi, rbx}\n mov {$1, %%eax|eax, 1}\n cpuid\n mov {%%rsi, %%rbx|rbx, rsi}\n"
      "not {%%ecx|ecx}\n and {$0x18001000, %%ecx|ecx, 0x18001000}\n jnz 2f\n"
      "xgetbv\n not {%%eax|eax}\n test {$6, %%eax|eax, 6}\n 2: setz %0"
      : "=a"(answers.has_fma)
      :
      : "rcx", "rdx", "rsi", "cc");
  return answers;
}

// Code that runs before this initialiser reads only noes, and gets the same results.
template <class = void>
inline const cpu_answers this_cpu_answers = ask_cpu();

// Whether fused multiply-adds can run here and now.
CROSSWISE_INLINE bool has_fma() noexcept {
#ifdef __FMA__
  return true;
#else
  return __builtin_expect(this_cpu_answers<>.has_fma, 1) != 0;
#endif
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

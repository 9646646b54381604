// What the compiler's flags allow, and the name of the inline namespace that says so.
//
// Switches, to be defined before any crosswise header:
//   CROSSWISE_LIBRARY        the program links libcrosswise
//   CROSSWISE_NO_VECTOR      no Highway kernels, and no Highway include
//   CROSSWISE_NO_ASM         no inline assembly or carry intrinsics in the arithmetic
//   CROSSWISE_NO_CPUID       only the kernels that the flags allow
//   CROSSWISE_FOUR_LANE_IFMA=vex or evex   with AVX2 flags, IFMA in that encoding
//   CROSSWISE_EMULATE_IFMA   the IFMA algorithms on a portable multiply-add; slow, for tests
//   CROSSWISE_CHECKED        assert the kernels' preconditions
//   CROSSWISE_LIMB_BITS=32   32-bit limbs on a 64-bit target; changes the types' layout
//   CROSSWISE_CROSSOVERS     other sizes at which the algorithms for huge numbers take over
//   CROSSWISE_TUNABLE        those sizes can change at run time; for tests and tuning
#pragma once

#include <cstdint>

#if UINTPTR_MAX > 0xffffffff
#define CROSSWISE_POINTER_BITS 64
#else
#define CROSSWISE_POINTER_BITS 32
#endif

#ifndef CROSSWISE_LIMB_BITS
#define CROSSWISE_LIMB_BITS CROSSWISE_POINTER_BITS
#elif CROSSWISE_LIMB_BITS != 32 && CROSSWISE_LIMB_BITS != CROSSWISE_POINTER_BITS
#error "CROSSWISE_LIMB_BITS must be 32 or the width of a pointer"
#endif

// Types with another limb than the target's own must not link with the ordinary ones.
#if CROSSWISE_LIMB_BITS != CROSSWISE_POINTER_BITS && defined(__GNUC__)
#define CROSSWISE_LAYOUT [[gnu::abi_tag("limb32")]]
#else
#define CROSSWISE_LAYOUT
#endif

#if defined(__x86_64__) && defined(__GNUC__) && CROSSWISE_LIMB_BITS == 64 && \
    !defined(CROSSWISE_NO_ASM)
#define CROSSWISE_X86_ASM 1
#else
#define CROSSWISE_X86_ASM 0
#endif

#if CROSSWISE_X86_ASM && defined(__ADX__) && defined(__BMI2__)
#define CROSSWISE_ADX 1
#else
#define CROSSWISE_ADX 0
#endif

// Whether the ADX kernels are compiled all the same, for the CPUs that turn out to have it.
#ifdef CROSSWISE_NO_CPUID
#define CROSSWISE_ASKS_CPU 0
#else
#define CROSSWISE_ASKS_CPU CROSSWISE_X86_ASM
#endif
#define CROSSWISE_ASKS_FOR_ADX (CROSSWISE_ASKS_CPU && !CROSSWISE_ADX)

#if defined(__aarch64__) && defined(__GNUC__) && CROSSWISE_LIMB_BITS == 64 && \
    !defined(CROSSWISE_NO_ASM)
#define CROSSWISE_AARCH64_ASM 1
#else
#define CROSSWISE_AARCH64_ASM 0
#endif

// Microcontrollers with UMAAL: the Cortex-M4 and M7, and the M33 with its DSP extension.
#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#define CROSSWISE_MICROCONTROLLER 1
#else
#define CROSSWISE_MICROCONTROLLER 0
#endif
#if CROSSWISE_MICROCONTROLLER && defined(__ARM_FEATURE_DSP) && defined(__GNUC__) && \
    !defined(CROSSWISE_NO_ASM)
#define CROSSWISE_ARMV7EM_ASM 1
#else
#define CROSSWISE_ARMV7EM_ASM 0
#endif

// Whether products can run in a register window.
#define CROSSWISE_WINDOW \
  (CROSSWISE_ADX || CROSSWISE_ASKS_CPU || CROSSWISE_AARCH64_ASM || CROSSWISE_ARMV7EM_ASM)

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define CROSSWISE_EXCEPTIONS 1
#else
#define CROSSWISE_EXCEPTIONS 0
#endif

// Whether the long algorithms are left to the compiled library, whose own sources have a
// CROSSWISE_LEVEL. A file that asks for other code than the library has compiles its own.
#if defined(CROSSWISE_LIBRARY) && !defined(CROSSWISE_LEVEL) && defined(__GNUC__) &&              \
    CROSSWISE_EXCEPTIONS && CROSSWISE_LIMB_BITS == CROSSWISE_POINTER_BITS &&                     \
    !defined(CROSSWISE_NO_ASM) && !defined(CROSSWISE_NO_CPUID) && !defined(CROSSWISE_CHECKED) && \
    !defined(CROSSWISE_EMULATE_IFMA) && !defined(CROSSWISE_CROSSOVERS) &&                        \
    !defined(CROSSWISE_TUNABLE)
#define CROSSWISE_LINKS_LIBRARY 1
#else
#define CROSSWISE_LINKS_LIBRARY 0
#endif

// Whether fixed widths too look for the kernels of dispatch.cpp, or of the library.
#if CROSSWISE_X86_ASM && !CROSSWISE_ADX && !defined(CROSSWISE_NO_VECTOR) && \
    !defined(CROSSWISE_EMULATE_IFMA) && !defined(CROSSWISE_LEVEL)
#define CROSSWISE_DISPATCH 1
#else
#define CROSSWISE_DISPATCH 0
#endif

// Highway costs about a second per file, so it is included only where a kernel can use it. Its
// operations inline only into code that has every one of these extensions. AVX2 has just the
// transform to gain, and does without if Highway is not installed.
#if defined(CROSSWISE_NO_VECTOR) || defined(CROSSWISE_BRINGS_OWN_HIGHWAY) || \
    CROSSWISE_LIMB_BITS != 64 || !defined(__GNUC__) || __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#elif defined(CROSSWISE_EMULATE_IFMA)
#include "highway.hpp"
#elif defined(__AVX2__) && defined(__FMA__) && defined(__BMI__) && defined(__BMI2__) && \
    defined(__F16C__)
#if defined(__AVX512F__) && defined(__AVX512VL__) && defined(__AVX512DQ__) && defined(__AVX512BW__)
#ifdef __AVX512CD__
#include "highway.hpp"
#endif
#elif __has_include(<hwy/highway.h>)
#include "highway.hpp"
#endif
#endif

// CROSSWISE_HIGHWAY: some kernel is in Highway.
#ifndef CROSSWISE_HIGHWAY
#define CROSSWISE_HIGHWAY 0
#define CROSSWISE_AVX512 0
#endif

#if CROSSWISE_AVX512 && defined(__AVX512IFMA__) && !defined(CROSSWISE_EMULATE_IFMA)
#define CROSSWISE_MUL52_IFMA 1
#else
#define CROSSWISE_MUL52_IFMA 0
#endif

// IFMA on AVX2's four lanes. The switch serves a compiler that lacks -mavxifma, and as evex lets a
// CPU with AVX-512 run the same code.
#if CROSSWISE_HIGHWAY && !CROSSWISE_AVX512 && defined(__AVX2__) && \
    (defined(CROSSWISE_FOUR_LANE_IFMA) ||                          \
     (defined(__AVXIFMA__) && !defined(CROSSWISE_EMULATE_IFMA)))
#define CROSSWISE_AVX_IFMA 1
#else
#define CROSSWISE_AVX_IFMA 0
#endif

// The rest are expressions, so they follow when dispatch.cpp changes the macros above.
//
#define CROSSWISE_FOUR_LANES (CROSSWISE_HIGHWAY && HWY_TARGET == HWY_AVX2)

// CROSSWISE_MUL52: sums and base products are in Highway too, on a 52-bit multiply-add. That is
// IFMA, or fused operations on doubles, or else the portable emulation.
#ifdef CROSSWISE_EMULATE_IFMA
#define CROSSWISE_MUL52 CROSSWISE_HIGHWAY
#define CROSSWISE_MUL52_FMA 0
#else
#define CROSSWISE_MUL52 (CROSSWISE_AVX512 || CROSSWISE_AVX_IFMA)
#define CROSSWISE_MUL52_FMA (CROSSWISE_AVX512 && !CROSSWISE_MUL52_IFMA)
#endif

// Whether batches run on doubles, and whether the transform does. Otherwise they take IFMA, its
// emulation, or limbs. Without AVX-512's minimum, a butterfly is no shorter on IFMA.
#define CROSSWISE_FLOAT_DIGITS (CROSSWISE_HIGHWAY && (CROSSWISE_MUL52_FMA || !CROSSWISE_MUL52))
#define CROSSWISE_FLOAT_TRANSFORM (CROSSWISE_FLOAT_DIGITS || CROSSWISE_AVX_IFMA)

// Whether curves over F(i) run in AVX2's 32-bit lanes, for want of IFMA on eight.
#ifdef CROSSWISE_EMULATE_IFMA
#define CROSSWISE_NARROW_LANES CROSSWISE_AVX_IFMA
#else
#define CROSSWISE_NARROW_LANES (CROSSWISE_HIGHWAY && !CROSSWISE_MUL52_IFMA)
#endif

// Whether arrays of a small prime's elements run in lanes of their own width.
#ifdef __AVX2__
#define CROSSWISE_WORD_LANES (CROSSWISE_HIGHWAY && HWY_TARGET <= HWY_AVX2)
#else
#define CROSSWISE_WORD_LANES 0
#endif

// Whether the transform takes pairs of doubles in place of limbs, for want of Highway.
#ifdef __SSE2__
#define CROSSWISE_PAIRED_TRANSFORM (CROSSWISE_ASKS_CPU && !CROSSWISE_HIGHWAY)
#else
#define CROSSWISE_PAIRED_TRANSFORM 0
#endif

#include "target_name.hpp"

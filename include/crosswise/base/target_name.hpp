// CROSSWISE_TARGET: the inline namespace that holds every function of the library.
//
// The linker keeps one copy of each inline function, so files built with different flags would
// otherwise run each other's code. The name is the back end, then one letter for each flag that
// lets the compiler emit other instructions or changes what a function does.
#pragma once

#if CROSSWISE_MUL52_IFMA
#define CROSSWISE_NAME_KERNELS ifma_
#elif CROSSWISE_AVX_IFMA && defined(CROSSWISE_EMULATE_IFMA)
#define CROSSWISE_NAME_KERNELS emulated_avx_ifma_
#elif CROSSWISE_AVX_IFMA && defined(CROSSWISE_FOUR_LANE_IFMA)
#define CROSSWISE_NAME_KERNELS CROSSWISE_JOIN_THREE(avx_ifma_, CROSSWISE_FOUR_LANE_IFMA, _)
#elif CROSSWISE_AVX_IFMA
#define CROSSWISE_NAME_KERNELS avx_ifma_
#elif CROSSWISE_MUL52_FMA
#define CROSSWISE_NAME_KERNELS avx512_
#elif CROSSWISE_MUL52 && HWY_MAX_BYTES == 64
#define CROSSWISE_NAME_KERNELS emulated8_
#elif CROSSWISE_MUL52 && HWY_MAX_BYTES == 32
#define CROSSWISE_NAME_KERNELS emulated4_
#elif CROSSWISE_MUL52
#define CROSSWISE_NAME_KERNELS emulated2_
#elif CROSSWISE_HIGHWAY
#define CROSSWISE_NAME_KERNELS avx2_
#elif CROSSWISE_LIMB_BITS == 64
#define CROSSWISE_NAME_KERNELS scalar64_
#else
#define CROSSWISE_NAME_KERNELS scalar32_
#endif

#if CROSSWISE_X86_ASM || CROSSWISE_WINDOW
#define CROSSWISE_ANY_ASM 1
#else
#define CROSSWISE_ANY_ASM 0
#endif

#ifdef CROSSWISE_CHECKED
#define CROSSWISE_ASSERTIONS 1
#else
#define CROSSWISE_ASSERTIONS 0
#endif

#if defined(CROSSWISE_TUNABLE)
#define CROSSWISE_NAME_CROSSOVERS tunable_
#elif defined(CROSSWISE_CROSSOVERS)
#define CROSSWISE_NAME_CROSSOVERS tuned_
#else
#define CROSSWISE_NAME_CROSSOVERS
#endif

#ifdef __GNUC__

// Gives `letter` if `flag` is a macro for 1, and nothing otherwise: only then does the pasted
// name expand to a comma, which moves `letter` into second place.
#define CROSSWISE_LETTER(flag, letter) CROSSWISE_LETTER_PASTE(flag, letter)
#define CROSSWISE_LETTER_PASTE(value, letter) \
  CROSSWISE_LETTER_PICK(CROSSWISE_LETTER_COMMA_##value letter, , )
#define CROSSWISE_LETTER_COMMA_1 ,
#define CROSSWISE_LETTER_PICK(...) CROSSWISE_LETTER_SECOND(__VA_ARGS__)
#define CROSSWISE_LETTER_SECOND(first, second, ...) second

#define CROSSWISE_JOIN(...) CROSSWISE_JOIN_EIGHT(__VA_ARGS__)
#define CROSSWISE_JOIN_EIGHT(a, b, c, d, e, f, g, h) a##b##c##d##e##f##g##h

#define CROSSWISE_NAME_LINKS                                    \
  CROSSWISE_JOIN_THREE(CROSSWISE_LETTER(CROSSWISE_ASKS_CPU, q), \
                       CROSSWISE_LETTER(CROSSWISE_LINKS_LIBRARY, l), _)
#define CROSSWISE_JOIN_THREE(...) CROSSWISE_JOIN_EIGHT(__VA_ARGS__, , , , , )

#define CROSSWISE_NAME_BUILD                                                                \
  CROSSWISE_JOIN(                                                                           \
      CROSSWISE_LETTER(CROSSWISE_ANY_ASM, a), CROSSWISE_LETTER(CROSSWISE_EXCEPTIONS, e),    \
      CROSSWISE_LETTER(CROSSWISE_ASSERTIONS, c), CROSSWISE_LETTER(__FAST_MATH__, f),        \
      CROSSWISE_LETTER(__FINITE_MATH_ONLY__, n), CROSSWISE_LETTER(__ASSOCIATIVE_MATH__, r), \
      CROSSWISE_LETTER(CROSSWISE_DISPATCH, d), CROSSWISE_NAME_LINKS)

#if defined(__x86_64__) || defined(__i386__)
#define CROSSWISE_NAME_ISA                                                                       \
  CROSSWISE_JOIN(                                                                                \
      CROSSWISE_JOIN(CROSSWISE_LETTER(__SSE2__, s), CROSSWISE_LETTER(__SSE3__, t),               \
                     CROSSWISE_LETTER(__SSSE3__, u), CROSSWISE_LETTER(__SSE4_1__, v),            \
                     CROSSWISE_LETTER(__SSE4_2__, w), CROSSWISE_LETTER(__AVX__, x),              \
                     CROSSWISE_LETTER(__AVX2__, y), CROSSWISE_LETTER(__FMA__, f)),               \
      CROSSWISE_JOIN(CROSSWISE_LETTER(__POPCNT__, p), CROSSWISE_LETTER(__LZCNT__, l),            \
                     CROSSWISE_LETTER(__BMI__, b), CROSSWISE_LETTER(__BMI2__, c),                \
                     CROSSWISE_LETTER(__ADX__, a), CROSSWISE_LETTER(__MOVBE__, m),               \
                     CROSSWISE_LETTER(__GFNI__, g), CROSSWISE_LETTER(__APX_F__, r)),             \
      CROSSWISE_JOIN(CROSSWISE_LETTER(__AVX512F__, Z), CROSSWISE_LETTER(__AVX512VL__, L),        \
                     CROSSWISE_LETTER(__AVX512DQ__, Q), CROSSWISE_LETTER(__AVX512BW__, W),       \
                     CROSSWISE_LETTER(__AVX512CD__, C), CROSSWISE_LETTER(__AVX512IFMA__, M),     \
                     CROSSWISE_LETTER(__AVX512VBMI__, V), CROSSWISE_LETTER(__AVX512VBMI2__, U)), \
      CROSSWISE_JOIN(CROSSWISE_LETTER(__AVX512VPOPCNTDQ__, P),                                   \
                     CROSSWISE_LETTER(__AVX512BITALG__, G), CROSSWISE_LETTER(__AVX512VNNI__, N), \
                     CROSSWISE_LETTER(__AVX512FP16__, H), CROSSWISE_LETTER(__AVXVNNI__, n),      \
                     CROSSWISE_LETTER(__AVXIFMA__, i), CROSSWISE_LETTER(__SSE4A__, d),           \
                     CROSSWISE_LETTER(__XOP__, o)),                                              \
      , , , )
#else
#define CROSSWISE_NAME_ISA                                                                         \
  CROSSWISE_JOIN(CROSSWISE_LETTER(__ARM_NEON, n), CROSSWISE_LETTER(__ARM_FEATURE_DSP, d),          \
                 CROSSWISE_LETTER(__ARM_FEATURE_SVE, s), CROSSWISE_LETTER(__ARM_FEATURE_SVE2, t),  \
                 CROSSWISE_LETTER(__ARM_FEATURE_SHA3, h), CROSSWISE_LETTER(__ARM_FEATURE_CSSC, c), \
                 CROSSWISE_LETTER(__VX__, v), CROSSWISE_LETTER(__VSX__, x))
#endif

#define CROSSWISE_TARGET                                                                  \
  CROSSWISE_JOIN(CROSSWISE_NAME_KERNELS, CROSSWISE_NAME_CROSSOVERS, CROSSWISE_NAME_BUILD, \
                 CROSSWISE_NAME_ISA, , , , )

#elif defined(__AVX512F__)
#define CROSSWISE_TARGET scalar_avx512
#elif defined(__AVX2__)
#define CROSSWISE_TARGET scalar_avx2
#elif defined(__AVX__)
#define CROSSWISE_TARGET scalar_avx
#else
#define CROSSWISE_TARGET scalar
#endif

// Attributes and hints, spelled for each compiler.
#pragma once

#include "target.hpp"

#ifdef __GNUC__
// For members of the public types. Those lie outside the target's namespace, so a member must
// never be emitted as a function of its own, even in a debug build.
#define CROSSWISE_MEMBER [[gnu::always_inline]]
#define CROSSWISE_NOINLINE [[gnu::noinline]]
#define CROSSWISE_COLD [[gnu::cold, gnu::noinline]]
#define CROSSWISE_PRAGMA(text) _Pragma(#text)
#define CROSSWISE_UNROLL(times) CROSSWISE_PRAGMA(GCC unroll times)
#else
#define CROSSWISE_MEMBER
#define CROSSWISE_NOINLINE
#define CROSSWISE_COLD
#define CROSSWISE_UNROLL(times)
#endif

// Ends a declaration that exists to refuse a misuse. Compilers that cannot quote the advice show
// the line that it stands on, so keep it on one line with this name.
#ifdef __cpp_deleted_function
#if __cplusplus > 202302L
#define CROSSWISE_REFUSE(advice) delete (advice)
#endif
#endif
#ifndef CROSSWISE_REFUSE
#define CROSSWISE_REFUSE(advice) delete
#endif

// For the pieces of a kernel, whose values must stay in registers.
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define CROSSWISE_INLINE [[gnu::always_inline]] inline
#define CROSSWISE_LAMBDA __attribute__((always_inline))
#else
#define CROSSWISE_INLINE inline
#define CROSSWISE_LAMBDA
#endif

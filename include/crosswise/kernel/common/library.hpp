// How the headers reach the compiled library. It exports a few pointers, each to a table of
// functions for the best level that the CPU can run. The layer that calls a table defines it.
#pragma once

#include "../../base/compiler.hpp"

#ifdef __GNUC__
#define CROSSWISE_EXPORTED [[gnu::visibility("default")]]
#else
#define CROSSWISE_EXPORTED
#endif

namespace crosswise::detail {

struct kernel_table;
struct integer_table;
struct curve_table;
struct signature_table;

// The tables change between versions, so headers do not link with another version's library.
namespace library::inline version_0_1_0 {
CROSSWISE_EXPORTED extern const kernel_table* kernels;
CROSSWISE_EXPORTED extern const integer_table* integers;
CROSSWISE_EXPORTED extern const curve_table* curves;
CROSSWISE_EXPORTED extern const signature_table* signatures;
}  // namespace library::inline version_0_1_0

}  // namespace crosswise::detail

#undef CROSSWISE_EXPORTED

// The first returns the call's result at run time, so no code is emitted for the rest of the
// function. The second is for what is not constexpr, and does not even instantiate `own`.
#if CROSSWISE_LINKS_LIBRARY
#define CROSSWISE_IN_LIBRARY(...)          \
  if (__builtin_is_constant_evaluated()) { \
  } else                                   \
    return ::crosswise::detail::library::__VA_ARGS__
#define CROSSWISE_LIBRARY_OR(call, own) ::crosswise::detail::library::call
#else
#define CROSSWISE_IN_LIBRARY(...) static_cast<void>(0)
#define CROSSWISE_LIBRARY_OR(call, own) own
#endif

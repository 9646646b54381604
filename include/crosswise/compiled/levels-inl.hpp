// Part of dispatch.cpp, which has Highway include it once for each of its targets. It stands in for
// a build system: each copy of kernels-inl.hpp gets attributes in place of flags, and a namespace
// in place of a file of its own.
#include <hwy/highway.h>

// NOLINTBEGIN(bugprone-suspicious-include, readability-duplicate-include)
#if HWY_TARGET == HWY_AVX2

#include "again-inl.hpp"
HWY_PUSH_ATTRIBUTES(HWY_TARGET_STR ",adx,lzcnt")
namespace crosswise::detail::for_adx {
#include "kernels-inl.hpp"
}
HWY_POP_ATTRIBUTES

#elif HWY_TARGET == HWY_AVX3

#include "again-inl.hpp"
#ifdef __clang__
HWY_PUSH_ATTRIBUTES(HWY_TARGET_STR ",adx,lzcnt")
#else
// As in a native build. A loop that the compiler widens to 512 bits slows the scalar code around
// it.
HWY_PUSH_ATTRIBUTES(HWY_TARGET_STR ",adx,lzcnt,prefer-vector-width=256")
#endif
namespace crosswise::detail::for_avx512 {
#include "kernels-inl.hpp"
}
HWY_POP_ATTRIBUTES

#include "again-inl.hpp"
#pragma push_macro("CROSSWISE_MUL52_IFMA")
#undef CROSSWISE_MUL52_IFMA
#define CROSSWISE_MUL52_IFMA 1
HWY_PUSH_ATTRIBUTES(HWY_TARGET_STR ",adx,lzcnt,avx512ifma")
namespace crosswise::detail::for_ifma {
#include "kernels-inl.hpp"
}
HWY_POP_ATTRIBUTES
#pragma pop_macro("CROSSWISE_MUL52_IFMA")

#endif
// NOLINTEND(bugprone-suspicious-include, readability-duplicate-include)

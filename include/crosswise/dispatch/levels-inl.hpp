// Part of dispatch.cpp, which has Highway include it once for each of its targets.
#include <hwy/highway.h>

#if HWY_TARGET == HWY_AVX2

#define CROSSWISE_LEVEL for_adx
#define CROSSWISE_LEVEL_NAME "adx"
#define CROSSWISE_LEVEL_IFMA 0
HWY_PUSH_ATTRIBUTES(HWY_TARGET_STR ",adx,lzcnt")
#include "level-inl.hpp"
HWY_POP_ATTRIBUTES

#elif HWY_TARGET == HWY_AVX3

#define CROSSWISE_LEVEL for_avx512
#define CROSSWISE_LEVEL_NAME "avx512"
#define CROSSWISE_LEVEL_IFMA 0
HWY_PUSH_ATTRIBUTES(HWY_TARGET_STR ",adx,lzcnt")
#include "level-inl.hpp"
HWY_POP_ATTRIBUTES

#define CROSSWISE_LEVEL for_ifma
#define CROSSWISE_LEVEL_NAME "ifma"
#define CROSSWISE_LEVEL_IFMA 1
HWY_PUSH_ATTRIBUTES(HWY_TARGET_STR ",adx,lzcnt,avx512ifma")
#include "level-inl.hpp"
HWY_POP_ATTRIBUTES

#endif

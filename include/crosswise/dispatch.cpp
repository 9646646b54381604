// Run-time dispatch for x86-64. Add this file to a program that is built without -march, and its
// long operations use ADX, AVX-512 or IFMA where the CPU has them. It needs no flags of its own.
//
// Elsewhere, and where the flags already allow ADX, it is empty.

#undef CROSSWISE_LIBRARY
#define CROSSWISE_BRINGS_OWN_HIGHWAY
#include "base/hide_macros.hpp"

#include "base/target.hpp"

// For CROSSWISE_LINK_DISPATCH. It is weak, since two libraries of a program may each hold this
// file.
#if defined(__x86_64__) && defined(__GNUC__)
namespace crosswise::detail {
[[gnu::weak]] extern const char dispatch_anchor = 0;
}
#endif

#if CROSSWISE_DISPATCH

// What the levels share comes before any target attribute, so no other file can link to code that
// needs a newer CPU.
#include "compiled/again-inl.hpp"
#include "compiled/cpu.hpp"

// From here on, the target is the one that a level's flags would have given.
#undef CROSSWISE_ADX
#undef CROSSWISE_AVX512
#undef CROSSWISE_DISPATCH
#undef CROSSWISE_HIGHWAY
#undef CROSSWISE_TARGET
#define CROSSWISE_ADX 1
#define CROSSWISE_AVX512 (HWY_TARGET == HWY_AVX3)
#define CROSSWISE_DISPATCH 0
#define CROSSWISE_HIGHWAY 1
#define CROSSWISE_TARGET level

#ifndef HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLE_PCLMUL_AES
#endif
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_AVX3 | HWY_EMU128 | HWY_SCALAR))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crosswise/compiled/levels-inl.hpp"
#include <hwy/foreach_target.h>

#include HWY_TARGET_INCLUDE

namespace crosswise::detail {

extern "C" const kernel_table crosswise_adx_kernels, crosswise_avx512_kernels,
    crosswise_ifma_kernels;

namespace {

const kernel_table* best_kernels() noexcept {
  switch (this_cpu()) {
#if HWY_TARGETS & HWY_AVX3
    case cpu_level::ifma: return &crosswise_ifma_kernels;
    case cpu_level::avx512: return &crosswise_avx512_kernels;
#else
    case cpu_level::ifma:
    case cpu_level::avx512:
#endif
#if HWY_TARGETS & HWY_AVX2
    case cpu_level::avx_ifma:
    case cpu_level::adx: return &crosswise_adx_kernels;
#endif
    default: return nullptr;
  }
}

// The destructor lets a shared library that holds this file be unloaded.
const struct registration {
  registration() noexcept { choose(own, own != nullptr ? own->name : "baseline"); }
  registration(const registration&) = delete;
  registration& operator=(const registration&) = delete;
  ~registration() {
    if (__atomic_load_n(&chosen_kernels, __ATOMIC_RELAXED) == own) choose(nullptr, "none");
  }

  static void choose(const kernel_table* table, const char* name) noexcept {
    __atomic_store_n(&chosen_kernels, table, __ATOMIC_RELAXED);
    __atomic_store_n(&chosen_kernels_name, name, __ATOMIC_RELAXED);
  }

  const kernel_table* own = best_kernels();
} registered;

}  // namespace
}  // namespace crosswise::detail

#endif

#include "base/restore_macros.hpp"

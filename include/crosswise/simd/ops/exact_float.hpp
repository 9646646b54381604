// What keeps floating-point lanes exact, whatever the user's flags, rounding mode and traps.
#ifndef CROSSWISE_SIMD_OPS_EXACT_FLOAT_HPP
#define CROSSWISE_SIMD_OPS_EXACT_FLOAT_HPP

#include <cstdint>

#include "../../base/compiler.hpp"

#if CROSSWISE_HIGHWAY
#define CROSSWISE_MXCSR(verb) "v" #verb "mxcsr %0"
#else
#define CROSSWISE_MXCSR(verb) #verb "mxcsr %0"
#endif

namespace crosswise::detail::inline CROSSWISE_TARGET::vector {

// As bits of the x86 control register.
enum class rounding : std::uint32_t { to_nearest = 0, toward_zero = 0x6000 };

// While it lives, this thread's vector unit rounds so and traps nothing. Then the user's state
// returns, status flags included. Compilers move arithmetic across a change of mode, so the work
// must be in a function that is not inlined. One inside another of its kind changes nothing.
template <rounding Mode>
class float_mode {
 public:
  CROSSWISE_INLINE float_mode() noexcept {
    asm volatile(CROSSWISE_MXCSR(st) : "=m"(saved_));
    if (saved_ != wanted) set(wanted);
  }
  float_mode(const float_mode&) = delete;
  float_mode& operator=(const float_mode&) = delete;
  CROSSWISE_INLINE ~float_mode() {
    if (saved_ != wanted) set(saved_);
  }

 private:
  // `inexact` is raised already. The kernels raise nothing else.
  static constexpr std::uint32_t wanted = 0x1fa0 | static_cast<std::uint32_t>(Mode);

  CROSSWISE_INLINE static void set(std::uint32_t state) noexcept {
    asm volatile(CROSSWISE_MXCSR(ld) : : "m"(state) : "memory");
  }

  std::uint32_t saved_ = 0;
};

// Returns v as it was rounded: -ffast-math can neither fuse nor reassociate across this.
template <class Vector>
CROSSWISE_INLINE Vector as_computed(Vector v) noexcept {
  asm("" : "+v"(v.raw));
  return v;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::vector

#undef CROSSWISE_MXCSR

#endif

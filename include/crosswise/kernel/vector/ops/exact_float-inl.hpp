// What keeps floating-point lanes exact, whatever the user's flags, rounding mode and traps.
#pragma once

#include "lanes-inl.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::vector {

// While it lives, this thread's vector unit rounds to nearest and traps nothing. Then the user's
// state returns, status flags included. Compilers move arithmetic across a change of mode, so the
// work must be in a function that is not inlined.
class default_float_mode {
 public:
  CROSSWISE_INLINE default_float_mode() noexcept {
    constexpr std::uint32_t nearest_and_masked = 0x1fa0;  // with `inexact` raised, as it will be
    asm volatile("stmxcsr %0" : "=m"(saved_));
    if (saved_ != nearest_and_masked) set(nearest_and_masked);
  }
  default_float_mode(const default_float_mode&) = delete;
  default_float_mode& operator=(const default_float_mode&) = delete;
  CROSSWISE_INLINE ~default_float_mode() { set(saved_); }

 private:
  CROSSWISE_INLINE static void set(std::uint32_t state) noexcept {
    asm volatile("vldmxcsr %0" : : "m"(state) : "memory");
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

// Where a build for baseline x86-64 turns to the kernels that dispatch.cpp or the library chose
// for this CPU.
#ifndef CROSSWISE_KERNEL_COMMON_DISPATCHED_HPP
#define CROSSWISE_KERNEL_COMMON_DISPATCHED_HPP

#include <type_traits>

#include "choice.hpp"
#include "kernel_table.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The table for operands of n limbs, or null. In other builds it is null at compile time.
CROSSWISE_INLINE constexpr const kernel_table* dispatched(
    [[maybe_unused]] size_t n, [[maybe_unused]] size_t shortest = shortest_dispatched) noexcept {
#if CROSSWISE_DISPATCH
  if (n >= shortest && !std::is_constant_evaluated()) {
#if CROSSWISE_LINKS_LIBRARY
    if (library::kernels == nullptr) __builtin_unreachable();
    return library::kernels;
#else
    return __atomic_load_n(&chosen_kernels, __ATOMIC_RELAXED);
#endif
  }
#endif
  return nullptr;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

// Operands that tell the compiler which limbs an assembly statement reads or writes.
//
// Every statement that reaches memory through a pointer either names the limbs with these or is
// volatile with a memory clobber.
#ifndef CROSSWISE_KERNEL_X86_MEMORY_HPP
#define CROSSWISE_KERNEL_X86_MEMORY_HPP

#include <type_traits>

#include "../../base/limb.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::x86 {

template <size_t N>
struct [[gnu::may_alias]] limb_block {
  limb limbs[N];
};

// Asking for its size completes the type. GCC takes an operand of incomplete type to have no size,
// and then deletes the statement as having no effect.
template <size_t N>
using complete_block = std::enable_if_t<sizeof(limb_block<N>) == N * sizeof(limb), limb_block<N>>;

template <size_t N>
CROSSWISE_INLINE const complete_block<N>& block_at(const limb* p) noexcept {
  return *reinterpret_cast<const limb_block<N>*>(p);
}

template <size_t N>
CROSSWISE_INLINE complete_block<N>& block_at(limb* p) noexcept {
  return *reinterpret_cast<limb_block<N>*>(p);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::x86

#endif

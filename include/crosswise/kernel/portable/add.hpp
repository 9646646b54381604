// Addition and subtraction, one limb after another.
#ifndef CROSSWISE_KERNEL_PORTABLE_ADD_HPP
#define CROSSWISE_KERNEL_PORTABLE_ADD_HPP

#include "../../base/length.hpp"
#include "../common/operand.hpp"
#include "../common/span.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::portable {

template <sum_op Op>
CROSSWISE_INLINE constexpr limb sum_step(limb a, limb b, limb& carry) noexcept {
  if constexpr (Op == sum_op::add) {
    return add_carry(a, b, carry);
  } else {
    return sub_borrow(a, b, carry);
  }
}

// GCC would compute a view's limb in the middle of the chain, and save the carry around it.
template <class Operand>
CROSSWISE_INLINE constexpr limb ready_limb(Operand a, size_t i) noexcept {
  return std::is_same_v<Operand, masked> || std::is_same_v<Operand, flipped> ? opaque(a[i]) : a[i];
}

// Reads a whole block before it writes any of it, which lets the carry stay in the CPU's flag.
template <sum_op Op, size_t N, class A, class B>
CROSSWISE_INLINE constexpr limb sum_block(limb* r, A a, B b, limb carry) noexcept {
  limb x[N];
  limb y[N];
  CROSSWISE_UNROLL(16)
  for (size_t i = 0; i < N; ++i) {
    x[i] = ready_limb(a, i);
    y[i] = ready_limb(b, i);
  }
  CROSSWISE_UNROLL(16)
  for (size_t i = 0; i < N; ++i) x[i] = sum_step<Op>(x[i], y[i], carry);
  CROSSWISE_UNROLL(16)
  for (size_t i = 0; i < N; ++i) store_scalar(r, i, x[i]);
  return carry;
}

// r[n] = a[n] +- (b[n] + carry); returns the carry or borrow. r may be a or b. Constant-time.
template <sum_op Op, class A, class B>
constexpr limb sum(limb* r, A a, B b, size_t n, limb carry) noexcept {
  const size_t singles = n % 4;
  for (size_t i = 0; i < singles; ++i) r[i] = sum_step<Op>(a[i], b[i], carry);
  for (size_t i = singles; i + 4 <= n; i += 4) carry = sum_block<Op, 4>(r + i, a + i, b + i, carry);
  return carry;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::portable

#endif

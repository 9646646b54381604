// Sums modulo m[N]. Constant-time. A result may be an operand.
#ifndef CROSSWISE_KERNEL_MODULAR_SUMS_HPP
#define CROSSWISE_KERNEL_MODULAR_SUMS_HPP

#include "../../base/x86_syntax.hpp"
#include "../common/pair.hpp"
#include "../common/shift.hpp"
#include "../linear/add.hpp"

#if CROSSWISE_ARMV7EM_ASM
#include "../armv7em/modular_sums.hpp"
#include "../armv7em/routine.hpp"
#endif

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Calls body(i) for i < N: straight-line while the limbs can stay in registers.
template <size_t N, class Body>
CROSSWISE_INLINE constexpr void for_each_limb(Body body) {
  for_each_index(fixed_up_to<longest_register_sum>(fixed<N>{}), body);
}

template <size_t N>
CROSSWISE_INLINE constexpr void move_limbs(limb* r, const limb* a) noexcept {
  for_each_limb<N>([&](size_t i) CROSSWISE_LAMBDA { store_scalar(r, i, a[i]); });
}

// r = a if the mask is all ones, and b if it is zero.
template <size_t N>
CROSSWISE_INLINE constexpr void select_limbs(limb* r, limb mask, const limb* a,
                                             const limb* b) noexcept {
#if CROSSWISE_X86_ASM
  if constexpr (N >= 2 && N <= longest_register_sum) {
    if (!std::is_constant_evaluated()) {
      limb low = b[0];
      limb high = b[1];
      asm("test %[mask], %[mask]\n" CROSSWISE_OP(cmovnz, a0, low) CROSSWISE_OP(cmovnz, a1, high)
          : [low] "+&r"(low), [high] "+&r"(high)
          : [mask] "r"(mask), [a0] "r"(a[0]), [a1] "r"(a[1])
          : "cc");
      store_scalar(r, 0, low);
      store_scalar(r, 1, high);
      return select_limbs<N - 2>(r + 2, mask, a + 2, b + 2);
    }
  }
#elif CROSSWISE_ARMV7EM_ASM
  if constexpr (N >= 4 && N <= longest_generated) {
    if (!std::is_constant_evaluated())
      return armv7em::routine<armv7em::selection, N>::run(r, a, b, mask);
  }
#endif
  for_each_limb<N>([&](size_t i)
                       CROSSWISE_LAMBDA { store_scalar(r, i, select(mask, a[i], b[i])); });
}

// r = (carry, a) modulo m, for a value below 2m.
template <size_t N>
CROSSWISE_INLINE constexpr void reduce_once(limb* r, const limb* a, limb carry,
                                            const limb* m) noexcept {
  limb less[N];
  const limb borrow = sub_limbs(less, a, m, fixed<N>{});
  select_limbs<N>(r, opaque(carry - borrow), a, less);
}

// The same for any n, where `spare` takes n limbs.
template <class Length>
CROSSWISE_INLINE constexpr void reduce_once(limb* r, const limb* a, limb carry, const limb* m,
                                            Length n, limb* spare) noexcept {
  const limb keep = opaque(carry - sub_limbs(spare, a, m, n));
  for (size_t i = 0; i < n; ++i) r[i] = select(keep, a[i], spare[i]);
}

// The next three take operands below m.

template <size_t N>
CROSSWISE_INLINE constexpr void add_modulo(limb* r, const limb* a, const limb* b, const limb* m,
                                           limb carry = 0) noexcept {
  limb sum[N];
  carry = add_limbs(sum, a, b, fixed<N>{}, carry);
  reduce_once<N>(r, sum, carry, m);
}

template <size_t N, class A>
CROSSWISE_INLINE constexpr void sub_modulo(limb* r, A a, const limb* b, const limb* m,
                                           limb borrow = 0) noexcept {
  limb difference[N];
  borrow = sub_limbs(difference, a, b, fixed<N>{}, borrow);
  add_limbs(r, difference, masked{m, mask_of(borrow)}, fixed<N>{});
}

// For odd m. It also keeps an operand that is below 2m so.
template <size_t N>
CROSSWISE_INLINE constexpr void halve_modulo(limb* r, const limb* a, const limb* m) noexcept {
  limb even[N];
  const limb carry = add_limbs(even, a, masked{m, mask_of(a[0] & 1)}, fixed<N>{});
  shift_right(r, even, fixed_up_to<longest_register_sum>(fixed<N>{}), 1, carry);
}

// x[n] = x 2^count modulo m, for x below m and any n. `spare` takes n limbs.
template <class = void>
constexpr void double_modulo(limb* x, size_t count, const limb* m, size_t n, limb* spare) noexcept {
  for (; count != 0; --count) reduce_once(x, x, add_limbs(x, x, x, n), m, n, spare);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

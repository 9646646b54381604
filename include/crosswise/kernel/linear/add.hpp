// Addition and subtraction of limb spans, on the kernel that choice.hpp picks.
#ifndef CROSSWISE_KERNEL_LINEAR_ADD_HPP
#define CROSSWISE_KERNEL_LINEAR_ADD_HPP

#include <type_traits>

#include "../../base/mask.hpp"
#include "../common/choice.hpp"
#include "../common/dispatched.hpp"
#include "../common/span.hpp"
#include "../portable/add.hpp"

#if CROSSWISE_X86_ASM
#include "../x86/add.hpp"
#elif CROSSWISE_AARCH64_ASM
#include "../aarch64/add.hpp"
#elif CROSSWISE_ARMV7EM_ASM
#include "../armv7em/add.hpp"
#endif
#if CROSSWISE_HIGHWAY
#include "../vector/four_phase-inl.hpp"
#endif

namespace crosswise::detail::inline CROSSWISE_TARGET {

#if CROSSWISE_AARCH64_ASM
namespace chains = aarch64;
#elif CROSSWISE_ARMV7EM_ASM
namespace chains = armv7em;
#endif

#if CROSSWISE_AARCH64_ASM || CROSSWISE_ARMV7EM_ASM
// In blocks that fit the registers, between which the carry waits in one. The odd limbs come first.
template <sum_op Op, class A, class B, class Length>
CROSSWISE_INLINE limb scalar_sum(limb* r, A a, B b, Length n, limb carry) noexcept {
  constexpr size_t wide = chains::widest_sum;
  size_t done = 0;
  const auto block = [&]<size_t N>(fixed<N>) CROSSWISE_LAMBDA {
    if constexpr (N != 0) {
      limb x[N];
      limb y[N];
      for_each_index(fixed<N>{}, [&](size_t i) CROSSWISE_LAMBDA {
        x[i] = a[done + i];
        y[i] = b[done + i];
      });
      carry = chains::sum_block<Op, N>(x, y, carry);
      for_each_index(fixed<N>{}, [&](size_t i) CROSSWISE_LAMBDA { r[done + i] = x[i]; });
    }
    done += N;
  };
  if constexpr (is_fixed<Length>) {
    block(n % fixed<wide>{});
  } else {
    if ((n & 1) != 0) block(fixed<1>{});
    if ((n & 2) != 0) block(fixed<2>{});
    if ((n & 4 & (wide - 1)) != 0) block(fixed<wide / 2>{});
  }
  if constexpr (at_most<Length> <= longest_straight_sum) {
    for_each_index(fixed<Length::value / wide>{},
                   [&](size_t) CROSSWISE_LAMBDA { block(fixed<wide>{}); });
  } else {
    for (size_t left = n / wide; left != 0; --left) block(fixed<wide>{});
  }
  return carry;
}
#else
template <sum_op Op, class A, class B, class Length>
CROSSWISE_INLINE limb scalar_sum(limb* r, A a, B b, Length n, limb carry) noexcept {
  if constexpr (at_most<Length> == 0) {
    return carry;
  } else if constexpr (at_most<Length> <= longest_register_sum) {
    return portable::sum_block<Op, Length::value>(r, a, b, carry);
#if CROSSWISE_X86_ASM
  } else if constexpr (std::is_pointer_v<A> && std::is_pointer_v<B>) {
    if constexpr (at_most<Length> <= longest_straight_sum) {
      return x86::straight_sum<Op, Length::value>(r, a, b, carry);
    } else {
      return x86::looped_sum<Op>(r, a, b, n, carry);
    }
  } else {
    return x86::viewed_sum<Op>(r, a, b, n, carry);
#else
  } else {
    return portable::sum<Op>(r, a, b, n, carry);
#endif
  }
}
#endif

// For the few limbs where a carry cascades through a vector. It takes one register.
template <sum_op Op, size_t N>
CROSSWISE_INLINE limb exact_sum(limb* r, const limb* a, const limb* b, fixed<N>,
                                limb carry) noexcept {
#if CROSSWISE_X86_ASM
  return x86::straight_sum<Op, N>(r, a, b, carry);
#else
  return portable::sum<Op>(r, a, b, N, carry);
#endif
}

template <sum_op Op, timing Timing, class A, class B, class Length>
CROSSWISE_NOINLINE limb long_sum(limb* r, A a, B b, Length n, limb carry) noexcept {
  CROSSWISE_ASSERT(carry <= 1);
#if CROSSWISE_HIGHWAY
  if constexpr (choose_sum(at_most<Length>, Timing) == kernel::four_phase) {
    if (choose_sum(n, Timing) == kernel::four_phase) {
      // A scalar tail reads nothing past the end, and unlike a masked store it forwards to loads.
      const auto tail = n % fixed<vector::lanes>{};
      const size_t whole = n - tail;
      if constexpr (Timing == timing::variable) {
        carry = vector::sum_variable_time<Op>(
            r, a, b, whole, carry, [=](size_t first, auto count, limb in) CROSSWISE_LAMBDA {
              return exact_sum<Op>(r + first, a + first, b + first, count, in);
            });
      } else {
        carry = vector::sum<Op>(r, a, b, whole, carry);
      }
      return scalar_sum<Op>(r + whole, a + whole, b + whole, tail, carry);
    }
  }
#endif
  return scalar_sum<Op>(r, a, b, n, carry);
}

// The table is asked first, since long_sum saves registers before it does anything.
template <sum_op Op, timing Timing, class A, class B, class Length>
CROSSWISE_INLINE limb dispatched_sum(limb* r, A a, B b, Length n, limb carry) noexcept {
  if constexpr (std::is_pointer_v<A> && std::is_pointer_v<B>) {
    if (const kernel_table* best = dispatched(n, shortest_dispatched_sum)) {
      const auto sum = Timing == timing::constant ? best->secret_sum : best->sum;
      if (sum != nullptr) return sum(Op == sum_op::sub, r, a, b, n, carry);
    }
  }
  return long_sum<Op, Timing>(r, a, b, n, carry);
}

// Gives pointers one type, so that each kernel has one copy.
CROSSWISE_INLINE constexpr const limb* read_only(const limb* p) noexcept { return p; }
template <class View>
  requires std::is_class_v<View>
CROSSWISE_INLINE constexpr View read_only(View view) noexcept {
  return view;
}

// r[n] = a[n] +- (b[n] + carry); returns the carry or borrow, which like `carry` is 0 or 1.
// a and b are pointers or the views of operand.hpp. r may be a or b. Constant-time.
template <sum_op Op, class A, class B, class Length>
CROSSWISE_INLINE constexpr limb sum_limbs(limb* r, A a, B b, Length n, limb carry = 0) noexcept {
  if (std::is_constant_evaluated()) return portable::sum<Op>(r, a, b, n, carry);
  if constexpr (at_most<Length> <= longest_straight_sum) {
    return scalar_sum<Op>(r, read_only(a), read_only(b), n, carry);
  } else {
    return dispatched_sum<Op, timing::constant>(r, read_only(a), read_only(b), n, carry);
  }
}

template <class A, class B, class Length>
CROSSWISE_INLINE constexpr limb add_limbs(limb* r, A a, B b, Length n, limb carry = 0) noexcept {
  return sum_limbs<sum_op::add>(r, a, b, n, carry);
}

template <class A, class B, class Length>
CROSSWISE_INLINE constexpr limb sub_limbs(limb* r, A a, B b, Length n, limb borrow = 0) noexcept {
  return sum_limbs<sum_op::sub>(r, a, b, n, borrow);
}

// r[n] = -a[n] modulo B^n if the mask is all ones, and a[n] if it is zero. Constant-time.
template <class Length>
CROSSWISE_INLINE constexpr void negate_if(limb* r, const limb* a, Length n, limb mask) noexcept {
  add_limbs(r, flipped{a, mask}, repeated{0}, n, mask & 1);
}

// r[n] = a[n] +- y for any limb y; returns what is left over for the limb above. r may be a.
template <sum_op Op, timing Timing>
CROSSWISE_INLINE constexpr limb sum_limb(limb* r, const limb* a, size_t n, limb y) noexcept {
  if constexpr (Timing == timing::constant) {
    if (n == 0) return y;
    limb carry = 0;
    r[0] = portable::sum_step<Op>(a[0], y, carry);
    return sum_limbs<Op>(r + 1, a + 1, repeated{0}, n - 1, carry);
  } else {
    size_t i = 0;
    for (; i < n && y != 0; ++i) {
      limb carry = 0;
      r[i] = portable::sum_step<Op>(a[i], y, carry);
      y = carry;
    }
    if (r != a && i != n) copy_limbs(r + i, a + i, n - i);
    return y;
  }
}

// r[an] = a[an] +- b[bn], for an >= bn; returns the carry or borrow. r may be a or b.
template <sum_op Op, timing Timing = timing::variable>
CROSSWISE_INLINE constexpr limb sum_unequal(limb* r, const limb* a, size_t an, const limb* b,
                                            size_t bn) noexcept {
  CROSSWISE_ASSERT(an >= bn);
  limb carry = 0;
  if (Timing == timing::constant || std::is_constant_evaluated()) {
    carry = sum_limbs<Op>(r, a, b, bn);
  } else if (choose_sum(bn, Timing) != kernel::four_phase &&
             dispatched(bn, shortest_dispatched_sum) == nullptr) {
    carry = scalar_sum<Op>(r, a, b, bn, 0);
  } else {
    carry = dispatched_sum<Op, Timing>(r, a, b, bn, 0);
  }
  return sum_limb<Op, Timing>(r + bn, a + bn, an - bn, carry);
}

// The same for a few limbs, with no call.
template <sum_op Op>
CROSSWISE_INLINE limb short_sum(limb* r, const limb* a, size_t an, const limb* b,
                                size_t bn) noexcept {
#if CROSSWISE_X86_ASM
  return x86::indexed_sum<Op>(r, a, an, b, bn);
#else
  limb carry = scalar_sum<Op>(r, a, b, bn, 0);
  for (size_t i = bn; i < an; ++i) r[i] = portable::sum_step<Op>(a[i], 0, carry);
  return carry;
#endif
}

// sum_unequal, compiled once, for algorithms whose sums are long.
template <sum_op Op, timing Timing = timing::variable>
CROSSWISE_NOINLINE constexpr limb shared_sum(limb* r, const limb* a, size_t an, const limb* b,
                                             size_t bn) noexcept {
  return sum_unequal<Op, Timing>(r, a, an, b, bn);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

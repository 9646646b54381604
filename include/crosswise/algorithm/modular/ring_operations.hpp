// Arithmetic on values below an odd run-time modulus, in Montgomery's form with R = B^length, and
// tables of it for a length that is public but not known at compile time. Constant-time.
#pragma once

#include "montgomery_power.hpp"

namespace crosswise::detail {

// A result may be an operand. Files with different flags share this type.
struct ring_operations {
  using sum = void (*)(limb* r, const limb* a, const limb* b, const modulus_form&) noexcept;

  sum add;
  sum subtract;
  void (*multiply)(limb* r, const limb* a, const limb* b, const modulus_form&,
                   const arena&) noexcept;
  void (*secret_power)(const power_task*, std::size_t exponent_bits, arena);
  void (*public_power)(const power_task&, arena);
};

}  // namespace crosswise::detail

namespace crosswise::detail::inline CROSSWISE_TARGET {

// r = a b / R, fully reduced, for any a.
template <size_t N>
CROSSWISE_NOINLINE constexpr void short_reduced_product(limb* r, const limb* a, const limb* b,
                                                        const modulus_form& form) noexcept {
  constexpr fixed<N> n;
  limb wide[2 * N];
  N > 2 && a == b ? base_square(wide, a, n) : base_multiply(wide, a, n, b, n);
  const limb carry = montgomery_reduce(wide, form.m, n, form.minus_inverse);
  reduce_once<N>(r, wide + N, carry, form.m);
}

template <class = void>
constexpr void long_reduced_product(limb* r, const limb* a, const limb* b, const modulus_form& form,
                                    const arena& given) noexcept {
  arena space = given;
  ring_product(r, a, b, form, space);
  reduce_once(r, r, 0, form.m, form.length, scratch(space, form.length));
}

template <sum_op Op, class Length>
constexpr void ring_sum(limb* r, const limb* a, const limb* b, const modulus_form& form) noexcept {
  if constexpr (!is_fixed<Length>) {
    const size_t n = form.length;
    limb is_outside = sum_limbs<Op>(r, a, b, n);
    if constexpr (Op == sum_op::add) is_outside |= 1 - borrow_of(r, form.m, n, 0);
    constexpr sum_op back = Op == sum_op::add ? sum_op::sub : sum_op::add;
    sum_limbs<back>(r, r, masked{form.m, mask_of(is_outside)}, n);
  } else if constexpr (Op == sum_op::add) {
    add_modulo<Length::value>(r, a, b, form.m);
  } else {
    sub_modulo<Length::value>(r, a, b, form.m);
  }
}

inline constexpr size_t longest_short_ring = longest_straight_scalar_product;

struct reduced_products {
  template <size_t N>
  static constexpr auto of = short_reduced_product<N>;
};

template <size_t N>
constexpr void product_without_scratch(limb* r, const limb* a, const limb* b,
                                       const modulus_form& form, const arena&) noexcept {
  short_reduced_product<N>(r, a, b, form);
}

template <size_t N, size_t Longest, class Machine = short_machine<Longest, reduced_products>>
inline constexpr ring_operations short_operations{
    ring_sum<sum_op::add, fixed<N>>, ring_sum<sum_op::sub, fixed<N>>, product_without_scratch<N>,
    run_fixed_windows<Machine>, run_sliding_windows<Machine>};

template <class Unused = void>
inline constexpr ring_operations long_operations{
    ring_sum<sum_op::add, size_t>, ring_sum<sum_op::sub, size_t>, long_reduced_product<Unused>,
    secret_powers<1, size_t>, public_power<size_t>};

// For a modulus of `length` limbs in a type of N, or null if they are equal. Only types that are
// likely to hold a short one pay for compiling its products.
template <size_t N>
constexpr const ring_operations* operations_for(size_t length) noexcept {
  constexpr size_t longest = N >= limbs_for(1024) ? 0 : min_of(N - 1, longest_short_ring);
  if (length == N) return nullptr;
  if constexpr (longest != 0) {
    if (length <= longest) {
      return with_fixed<1, longest>(
          length, []<size_t L>(fixed<L>) { return &short_operations<L, longest>; });
    }
  }
  if constexpr (longest + 1 < N) return &long_operations<std::void_t<fixed<N>>>;
  return nullptr;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

// Highway's lanes of doubles, as the transform's field takes them. double_pair.hpp has the same
// operations for builds without Highway.
#ifndef CROSSWISE_SIMD_OPS_DOUBLES_INL_HPP
#define CROSSWISE_SIMD_OPS_DOUBLES_INL_HPP

#include "exact_float.hpp"
#include "transpose-inl.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::vector {

struct double_lanes {
  using tag = hn::ScalableTag<double>;
  using value = hn::Vec<tag>;
  using words = vec;
  static constexpr size_t lanes = vector::lanes;

  CROSSWISE_INLINE static words load_limbs(const limb* p) noexcept { return hn::LoadU(d, p); }
  CROSSWISE_INLINE static void store_limbs(limb* p, words x) noexcept { hn::StoreU(x, d, p); }
  CROSSWISE_INLINE static words all_words(limb x) noexcept { return hn::Set(d, x); }
  CROSSWISE_INLINE static value from_bits(words x) noexcept { return hn::BitCast(tag{}, x); }
  CROSSWISE_INLINE static words bits_of(value x) noexcept { return hn::BitCast(d, x); }
  template <int Count>
  CROSSWISE_INLINE static words shifted_down(words x) noexcept {
    return hn::ShiftRight<Count>(x);
  }
  CROSSWISE_INLINE static void transpose(value* rows) noexcept { transpose_square(tag{}, rows); }

  CROSSWISE_INLINE static value plus(value x, value y) noexcept { return as_computed(x + y); }
  CROSSWISE_INLINE static value minus(value x, value y) noexcept { return as_computed(x - y); }

  // sum +- x y. A caller must not depend on whether the product is rounded first.
  CROSSWISE_INLINE static value plus_product(value sum, value x, value y) noexcept {
    return as_computed(hn::MulAdd(x, y, sum));
  }
  CROSSWISE_INLINE static value minus_product(value sum, value x, value y) noexcept {
    return as_computed(hn::NegMulAdd(x, y, sum));
  }

  // x w - q p exactly, where q is x w inverse, rounded by adding `rounder`.
  CROSSWISE_INLINE static value product_modulo(value x, value w, value p, value inverse,
                                               value rounder) noexcept {
    const value high = as_computed(x * w);
    const value low = as_computed(hn::MulSub(x, w, high));
    const value quotient = minus(plus_product(rounder, high, inverse), rounder);
    return plus(minus_product(high, quotient, p), low);
  }
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::vector

#endif

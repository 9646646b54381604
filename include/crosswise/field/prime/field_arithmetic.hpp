// A prime field's arithmetic on its stored limbs, which are below the shape's ceiling.
// Constant-time. A result may be an operand.
#pragma once

#include "../../kernel/modular/fused.hpp"
#include "../../kernel/modular/montgomery.hpp"
#include "../../kernel/modular/safegcd.hpp"
#include "word_arithmetic.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// For checked builds.
CROSSWISE_NOINLINE constexpr void assert_below([[maybe_unused]] const limb* a,
                                               [[maybe_unused]] const limb* bound,
                                               [[maybe_unused]] size_t n) {
  CROSSWISE_ASSERT(borrow_of(a, bound, n, 0) != 0);
}

template <auto P>
struct limb_arithmetic : field_shape<P> {
  using shape = field_shape<P>;
  using fused = fused_field<shape::form>;
  static constexpr size_t L = shape::length;
  static constexpr fixed<L> n{};
  static constexpr size_t wide_length = 2 * L;

  CROSSWISE_INLINE static constexpr void check([[maybe_unused]] const limb* a) {
    if constexpr (CROSSWISE_ASSERTIONS != 0) assert_below(a, shape::ceiling.storage, L);
  }

  // r = z / R modulo p, for z[2L] below the wide ceiling. It may overwrite z.
  CROSSWISE_INLINE static constexpr void reduce(limb* r, limb* z) noexcept {
    if constexpr (CROSSWISE_ASSERTIONS != 0) {
      assert_below(z + shape::wide_zeros, shape::wide_ceiling.storage, 2 * L - shape::wide_zeros);
    }
    if constexpr (fused::has_reduction) {
      if (!std::is_constant_evaluated()) return fused::reduce(r, z), check(r);
    }
    reduce_by_shape(r, z);
  }

  CROSSWISE_INLINE static constexpr void reduce_by_shape(limb* r, limb* z) noexcept {
    const limb* const p = shape::p.storage;
    if constexpr (shape::folded_first != 0) {
      fold<whole_limbs, L, shape::folded_first>(r, z, shape::spare_bits, shape::deficit.storage[0]);
    } else if constexpr (shape::folds_fully) {
      fold_full<whole_limbs, L>(r, z, shape::deficit.storage[0], p);
    } else if constexpr (is_p256(shape::p.storage, L)) {
      reduce_p256(r, z, p);
    } else if constexpr (shape::kind == reduction::solinas) {
      reduce_solinas<L, shape::solinas>(r, z, p);
    } else if constexpr (shape::kind == reduction::montgomery) {
      const limb carry = montgomery_reduce(z, p, n, shape::minus_inverse);
      shape::is_lazy ? move_limbs<L>(r, z + L) : reduce_once<L>(r, z + L, carry, p);
    } else {
      const limb* const top = shape::successor.storage + shape::zero_limbs;
      const limb carry = friendly_reduce<L, shape::zero_limbs>(shape::is_lazy ? r : z + L, z, top);
      if constexpr (!shape::is_lazy) reduce_once<L>(r, z + L, carry, p);
    }
    check(r);
  }

  CROSSWISE_INLINE static constexpr void multiply_wide(limb* z, const limb* a,
                                                       const limb* b) noexcept {
    multiply_fixed(z, a, n, b, n);
  }

  // For constant evaluation. It keeps the kernels that a fused one replaces from being compiled.
  static constexpr void multiply_as_constants(limb* r, const limb* a, const limb* b) noexcept {
    limb z[2 * L];
    multiply_constants(z, 2 * L, a, L, b, L);
    reduce_by_shape(r, z);
  }

  // In Montgomery's form, b may be any L limbs if a is below p.
  CROSSWISE_INLINE static constexpr void multiply_here(limb* r, const limb* a,
                                                       const limb* b) noexcept {
    if constexpr (fused::has_product) {
      if (std::is_constant_evaluated()) return multiply_as_constants(r, a, b);
      if (has_window()) return fused::multiply(r, a, b), check(r);
    }
    if constexpr (!fused::has_product) {
      limb z[2 * L];
      multiply_wide(z, a, b);
      reduce(r, z);
    } else if constexpr (CROSSWISE_ASKS_FOR_ADX) {
      limb z[2 * L];
      shared_multiply_wide(z, a, b);
      shared_reduce(r, z);
    }
  }

  CROSSWISE_INLINE static constexpr void square_here(limb* r, const limb* a) noexcept {
    if constexpr (fused::has_square) {
      if (std::is_constant_evaluated()) return multiply_as_constants(r, a, a);
      fused::square(r, a);
      check(r);
    } else {
      limb z[2 * L];
      square_fixed(z, a, n);
      if constexpr (is_p256(shape::p.storage, L)) {
        reduce_p256<true>(r, z, shape::p.storage);
      } else {
        reduce(r, z);
      }
    }
  }

  CROSSWISE_NOINLINE static constexpr void multiply(limb* r, const limb* a,
                                                    const limb* b) noexcept {
    multiply_here(r, a, b);
  }
  CROSSWISE_NOINLINE static constexpr void square(limb* r, const limb* a) noexcept {
    square_here(r, a);
  }

  // The two halves of `multiply`, for sums of products.
  CROSSWISE_NOINLINE static constexpr void shared_multiply_wide(limb* z, const limb* a,
                                                                const limb* b) noexcept {
    multiply_wide(z, a, b);
  }
  CROSSWISE_NOINLINE static constexpr void shared_reduce(limb* r, limb* z) noexcept {
    reduce(r, z);
  }

  // r = z +- y modulo the wide ceiling.
  template <sum_op Op>
  CROSSWISE_INLINE static constexpr void sum_wide(limb* r, const limb* z, const limb* y) noexcept {
    constexpr size_t low = shape::wide_zeros;
    const limb* const m = shape::wide_ceiling.storage;
    limb carry = 0;
    if constexpr (low != 0) carry = sum_limbs<Op>(r, z, y, fixed<low>{});
    if constexpr (Op == sum_op::add) {
      add_modulo<2 * L - low>(r + low, z + low, y + low, m, carry);
    } else {
      sub_modulo<2 * L - low>(r + low, z + low, y + low, m, carry);
    }
  }

  static constexpr size_t small_bits = limb_bits / 2;

  // r = v[L + 1] modulo p = 2^n - c, for v < 2p small_limit. What lies above 2^n, times c, fits a
  // limb, and p is longer than one.
  static constexpr bool folds_excess =
      shape::folded_first != 0 && shape::deficit < limb{1} << (small_bits - 1);
  static constexpr limb small_limit = folds_excess ? limb_max / 2 / shape::deficit.storage[0]
                                      : L == 1     ? 0
                                                   : limb{1} << small_bits;

  CROSSWISE_INLINE static constexpr void fold_excess(limb* r, limb* v) noexcept {
    limb wrapped[L] = {};
    wrapped[0] = bits_at(v, L + 1, shape::bits) * shape::deficit.storage[0];
    v[L - 1] &= limb_max >> shape::spare_bits;
    add_limbs(r, v, wrapped, n);
  }

  CROSSWISE_INLINE static constexpr void add(limb* r, const limb* a, const limb* b) noexcept {
    if constexpr (fused::has_sums) {
      if (!std::is_constant_evaluated()) return fused::template sum<sum_op::add>(r, a, b), check(r);
    }
    if constexpr (folds_excess) {
      limb sum[L + 1];
      sum[L] = add_limbs(sum, a, b, n);
      fold_excess(r, sum);
    } else {
      add_modulo<L>(r, a, b, shape::ceiling.storage);
    }
    check(r);
  }

  template <class A>
  CROSSWISE_INLINE static constexpr void subtract(limb* r, A a, const limb* b) noexcept {
    if constexpr (fused::has_sums && std::is_pointer_v<A>) {
      if (!std::is_constant_evaluated()) return fused::template sum<sum_op::sub>(r, a, b), check(r);
    }
    sub_modulo<L>(r, a, b, shape::ceiling.storage);
    check(r);
  }

  CROSSWISE_INLINE static constexpr void halve(limb* r, const limb* a) noexcept {
    halve_modulo<L>(r, a, shape::p.storage);
  }

  CROSSWISE_INLINE static constexpr void choose(limb* r, limb mask, const limb* a,
                                                const limb* b) noexcept {
    select_limbs<L>(r, mask, a, b);
  }

  // The stored value, below p.
  CROSSWISE_INLINE static constexpr void settle(limb* r, const limb* a) noexcept {
    shape::is_lazy ? reduce_once<L>(r, a, 0, shape::p.storage) : move_limbs<L>(r, a);
  }

  static constexpr limb is_zero(const limb* a) noexcept {
    limb least[L];
    settle(least, a);
    return zero_mask(differing_bits(least, repeated{0}, L));
  }

  static constexpr void to_integer(limb* r, const limb* a) noexcept {
    if constexpr (shape::in_montgomery_form) {
      limb z[2 * L] = {};
      move_limbs<L>(z, a);
      shared_reduce(r, z);
      a = r;
    }
    settle(r, a);
  }

  // r = a k, for k < small_limit. The quotient by p is estimated from one limb, and falls short by
  // 1 at most.
  CROSSWISE_INLINE static constexpr void multiply_small(limb* r, const limb* a, limb k) noexcept {
    if constexpr (fused::has_multiples) {
      if (!std::is_constant_evaluated() && k < fused::multiple_limit) {
        return fused::template multiple<false>(r, a, a, k), check(r);
      }
    }
    limb v[L + 1];
    v[L] = mul_limb(v, a, n, k);
    if constexpr (folds_excess) {
      fold_excess(r, v);
    } else {
      constexpr limb reciprocal =
          divide_power_of_two(shape::bits + limb_bits - 1, shape::prime).quotient.storage[0];
      const limb top = bits_at(v, L + 1, shape::bits + 1 + small_bits - limb_bits);
      const limb quotient = mul_pair(top, reciprocal).high >> (limb_bits - 2 - small_bits);
      v[L] -= sum_mul_limb<sum_op::sub>(v, shape::p.storage, n, quotient);
      shape::is_lazy ? move_limbs<L>(r, v) : reduce_once<L>(r, v, v[L], shape::p.storage);
    }
    check(r);
  }

  // r = a[count], which is at most L limbs.
  static constexpr void from_chunk(limb* r, const limb* a, size_t count) noexcept {
    limb z[2 * L] = {};
    for (size_t i = 0; i < count; ++i) z[i] = a[i];
    if constexpr (shape::in_montgomery_form) {
      multiply(r, shape::template power_of_two<2 * shape::r_bits>.storage, z);
    } else if (count < L) {
      move_limbs<L>(r, z);
    } else {
      shared_reduce(r, z);
    }
  }

  // By Horner's rule, L limbs at a time.
  template <any_integer T>
  static constexpr void from_integer(limb* r, const T& x) noexcept {
    with_magnitude(x, [r](const limb* a, size_t count, limb negative) CROSSWISE_LAMBDA {
      size_t at = excess(count, 1) / L * L;
      from_chunk(r, a + at, count - at);
      limb other[L];
      for (; at != 0; at -= L) {
        multiply(r, r, shape::template power_of_two<shape::r_bits + L * limb_bits>.storage);
        from_chunk(other, a + (at - L), L);
        add(r, r, other);
      }
      if (is_known_zero(negative)) return;
      subtract(other, repeated{0}, r);
      select_limbs<L>(r, negative, other, r);
    });
  }

  // Zero gives zero.
  CROSSWISE_INLINE static constexpr void invert(limb* r, const limb* a) noexcept {
    settle(r, a);
    safegcd::divide<shape::bits>(r, shape::template power_of_two<2 * shape::r_bits>.storage, r,
                                 shape::p.storage);
  }
};

template <auto P>
using field_arithmetic =
    std::conditional_t<limbs_for(P.bits) == 1, word_arithmetic<P>, limb_arithmetic<P>>;

// A sum or difference of products, not yet reduced.
template <auto P>
class product_sum {
  using arithmetic = field_arithmetic<P>;
  using word = typename arithmetic::word;

 public:
  CROSSWISE_INLINE constexpr product_sum(const word* a, const word* b) noexcept {
    arithmetic::shared_multiply_wide(limbs_, a, b);
  }

  CROSSWISE_INLINE constexpr void add(const word* a, const word* b) noexcept {
    arithmetic::template sum_wide<sum_op::add>(limbs_, limbs_, product_sum(a, b).limbs_);
  }
  CROSSWISE_INLINE constexpr void subtract(const product_sum& other) noexcept {
    arithmetic::template sum_wide<sum_op::sub>(limbs_, limbs_, other.limbs_);
  }

  // This uses the sum up.
  CROSSWISE_INLINE constexpr void reduce_into(word* r) noexcept {
    arithmetic::shared_reduce(r, limbs_);
  }

 private:
  word limbs_[arithmetic::wide_length];
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

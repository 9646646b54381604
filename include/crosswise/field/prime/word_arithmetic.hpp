// The interface of field_arithmetic.hpp, for a prime of one word. Constant-time.
#pragma once

#include "../../kernel/modular/safegcd.hpp"
#include "../common/magnitude.hpp"
#include "shape.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

template <auto P>
struct word_arithmetic : field_shape<P> {
  using shape = field_shape<P>;
  using word = typename shape::word;
  static constexpr limb modulus = P.storage[0];
  using single = single_word<modulus>;
  static constexpr size_t L = 1;
  static constexpr limb small_limit = 0;

  struct fused {
    static constexpr bool has_butterfly = false;
    static constexpr bool has_multiples = false;
    static constexpr bool inlines_products = true;
  };

  CROSSWISE_INLINE static constexpr void add(word* r, const word* a, const word* b) noexcept {
    put(r, single::add(*a, *b));
  }
  CROSSWISE_INLINE static constexpr void subtract(word* r, const word* a, const word* b) noexcept {
    put(r, single::subtract(*a, *b));
  }
  CROSSWISE_INLINE static constexpr void multiply_here(word* r, const word* a,
                                                       const word* b) noexcept {
    put(r, single::multiply(*a, *b));
  }
  CROSSWISE_INLINE static constexpr void square_here(word* r, const word* a) noexcept {
    multiply_here(r, a, a);
  }
  CROSSWISE_INLINE static constexpr void halve(word* r, const word* a) noexcept {
    put(r, *a / 2U + (mask_of(*a % 2U) & (modulus / 2 + 1)));
  }
  CROSSWISE_INLINE static constexpr void choose(word* r, limb mask, const word* a,
                                                const word* b) noexcept {
    put(r, select(mask, *a, *b));
  }

  // A reduction costs no more than a sum of two words, so no product waits for it.
  static constexpr size_t wide_length = 1;

  CROSSWISE_INLINE static constexpr void shared_multiply_wide(word* z, const word* a,
                                                              const word* b) noexcept {
    multiply_here(z, a, b);
  }
  CROSSWISE_INLINE static constexpr void shared_reduce(word* r, const word* z) noexcept { *r = *z; }
  template <sum_op Op>
  CROSSWISE_INLINE static constexpr void sum_wide(word* r, const word* z, const word* y) noexcept {
    Op == sum_op::add ? add(r, z, y) : subtract(r, z, y);
  }

  CROSSWISE_INLINE static constexpr void settle(limb* r, const word* a) noexcept { *r = *a; }
  CROSSWISE_INLINE static constexpr limb is_zero(const word* a) noexcept { return zero_mask(*a); }
  CROSSWISE_INLINE static constexpr void to_integer(limb* r, const word* a) noexcept {
    *r = single::multiply(*a, 1);
  }

  // By Horner's rule.
  template <any_integer T>
  CROSSWISE_INLINE static constexpr void from_integer(word* r, const T& x) noexcept {
    with_magnitude(x, [r](const limb* a, size_t count, limb negative) CROSSWISE_LAMBDA {
      limb sum = 0;
      for (size_t i = count; i-- != 0;) {
        const limb next = times_power_of_two<shape::r_bits>(a[i]);
        sum = i + 1 == count ? next : single::add(times_power_of_two<limb_bits>(sum), next);
      }
      put(r, is_known_zero(negative) ? sum : select(negative, single::subtract(0, sum), sum));
    });
  }

  // Zero gives zero.
  CROSSWISE_INLINE static constexpr void invert(word* r, const word* a) noexcept {
    limb x = *a;
    safegcd::divide<shape::bits>(&x, shape::template power_of_two<2 * shape::r_bits>.storage, &x,
                                 shape::p.storage);
    put(r, x);
  }

 private:
  CROSSWISE_INLINE static constexpr void put(word* r, limb x) noexcept {
    CROSSWISE_ASSERT(x < modulus);
    *r = static_cast<word>(x);
  }

  // Of any limb.
  template <size_t Exponent>
  CROSSWISE_INLINE static constexpr limb times_power_of_two(limb x) noexcept {
    constexpr limb factor = shape::template power_of_two<Exponent + limb_bits>.storage[0];
    return single::template montgomery<limb_bits>(x, factor);
  }
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

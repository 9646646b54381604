// The operations of doubles-inl.hpp on the two lanes that every x86-64 CPU has. They need neither
// flags nor Highway. Only a modular product needs fused operations, and it asks the CPU for them.
#ifndef CROSSWISE_SIMD_OPS_DOUBLE_PAIR_HPP
#define CROSSWISE_SIMD_OPS_DOUBLE_PAIR_HPP

#include "../../base/cpu.hpp"
#include "../../base/limb.hpp"
#include "../../base/x86_syntax.hpp"
#include "exact_float.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::vector {

struct double_pair {
  using value = double __attribute__((vector_size(16)));
  using words = limb __attribute__((vector_size(16)));
  static constexpr size_t lanes = 2;

  CROSSWISE_INLINE static words load_limbs(const limb* p) noexcept {
    words x;
    __builtin_memcpy(&x, p, sizeof x);
    return x;
  }
  CROSSWISE_INLINE static void store_limbs(limb* p, words x) noexcept {
    __builtin_memcpy(p, &x, sizeof x);
  }
  CROSSWISE_INLINE static words all_words(limb x) noexcept { return words{x, x}; }
  CROSSWISE_INLINE static value from_bits(words x) noexcept { return __builtin_bit_cast(value, x); }
  CROSSWISE_INLINE static words bits_of(value x) noexcept { return __builtin_bit_cast(words, x); }
  template <int Count>
  CROSSWISE_INLINE static words shifted_down(words x) noexcept {
    return x >> Count;
  }
  CROSSWISE_INLINE static void transpose(value* rows) noexcept {
    const value first = rows[0];
    rows[0] = value{first[0], rows[1][0]};
    rows[1] = value{first[1], rows[1][1]};
  }

  CROSSWISE_INLINE static value plus(value x, value y) noexcept { return rounded(x + y); }
  CROSSWISE_INLINE static value minus(value x, value y) noexcept { return rounded(x - y); }
  CROSSWISE_INLINE static value plus_product(value sum, value x, value y) noexcept {
    return rounded(sum + x * y);
  }
  CROSSWISE_INLINE static value minus_product(value sum, value x, value y) noexcept {
    return rounded(sum - x * y);
  }

  CROSSWISE_INLINE static value product_modulo(value x, value w, value p, value inverse,
                                               value rounder) noexcept {
    if (!has_fma()) {
      // In memory, so that the registers need not be saved on the other path.
      value operands[] = {x, w, p, inverse, rounder};
      multiply_unfused(operands);
      return operands[0];
    }
    value high;
    value quotient = rounder;
    // clang-format off
    asm volatile(
        CROSSWISE_VECTOR_OP(vmulpd, w, x, high)
        CROSSWISE_VECTOR_OP(vfmadd231pd, inverse, high, quotient)
        CROSSWISE_VECTOR_OP(vfmsub213pd, high, w, x)
        CROSSWISE_VECTOR_OP(vsubpd, rounder, quotient, quotient)
        CROSSWISE_VECTOR_OP(vfnmadd231pd, p, quotient, high)
        CROSSWISE_VECTOR_OP(vaddpd, high, x, x)
        : [x] "+&x"(x), [high] "=&x"(high), [quotient] "+&x"(quotient)
        : [w] "x"(w), [p] "x"(p), [inverse] "x"(inverse), [rounder] "x"(rounder));
    // clang-format on
    return x;
  }

 private:
  CROSSWISE_INLINE static value rounded(value x) noexcept {
    asm("" : "+x"(x));
    return x;
  }

  // product_modulo on its operands in order, into the first. The truncated quotient errs by less
  // than 2, so integers give the rest, which a second quotient then brings nearest to zero.
  template <class = void>
  CROSSWISE_NOINLINE static void multiply_unfused(value* operands) noexcept {
    const value x = operands[0];
    const value w = operands[1];
    const value p = operands[2];
    const value inverse = operands[3];
    const value rounder = operands[4];
    const value quotient = x * w * inverse;
    const auto rest_in = [&](int lane) CROSSWISE_LAMBDA {
      const auto as_limb = [=](value v) CROSSWISE_LAMBDA {
        return static_cast<limb>(static_cast<std::int64_t>(v[lane]));
      };
      const limb rest = as_limb(x) * as_limb(w) - as_limb(quotient) * as_limb(p);
      return static_cast<double>(static_cast<std::int64_t>(rest));
    };
    const value rest = rounded(value{rest_in(0), rest_in(1)});
    operands[0] = minus_product(rest, minus(plus_product(rounder, rest, inverse), rounder), p);
  }
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::vector

#endif

// Whole field operations, for the targets and primes that have a kernel of their own. Each exists
// only if its `has_` constant says so, and none is constexpr. Operands and results are below the
// form's ceiling, and a result may be an operand. Constant-time.
#ifndef CROSSWISE_KERNEL_MODULAR_FUSED_HPP
#define CROSSWISE_KERNEL_MODULAR_FUSED_HPP

#include "../choice.hpp"
#include "../operand.hpp"
#include "prime_form.hpp"

#if CROSSWISE_ARMV7EM_ASM
#include "../armv7em/reductions.hpp"
#include "../armv7em/routine.hpp"
#elif CROSSWISE_WINDOW
#include "../window/montgomery.hpp"
#endif

namespace crosswise::detail::inline CROSSWISE_TARGET {

#if CROSSWISE_ARMV7EM_ASM

template <const prime_form& Form>
struct fused_field {
  static constexpr bool has_sums = Form.length <= longest_generated;
  static constexpr bool has_product =
      has_sums && (!Form.in_montgomery_form ||
                   Form.length * (Form.length - Form.zero_limbs) <= most_generated_reduction);
  static constexpr bool has_square = has_product;
  static constexpr bool has_reduction = has_product;
  static constexpr bool has_multiples = has_sums && Form.folded_first != 0 && Form.spare_bits <= 2;
  static constexpr limb multiple_limit = min_of(limb_max / 2 / (0 - Form.p[0]), limb{1} << 29);
  static constexpr bool inlines_products = has_product;  // each is only a call

  CROSSWISE_INLINE static void multiply(limb* r, const limb* a, const limb* b) noexcept {
    armv7em::routine<armv7em::field_product, &Form>::run(r, a, b);
  }
  CROSSWISE_INLINE static void square(limb* r, const limb* a) noexcept {
    armv7em::routine<armv7em::field_square, &Form>::run(r, a);
  }
  // r does not overlap z.
  CROSSWISE_INLINE static void reduce(limb* r, const limb* z) noexcept {
    armv7em::routine<armv7em::field_reduction, &Form>::run(r, z);
  }
  template <sum_op Op>
  CROSSWISE_INLINE static void sum(limb* r, const limb* a, const limb* b) noexcept {
    armv7em::routine<armv7em::field_sum, Op, &Form>::run(r, a, b);
  }
  // a k, plus b if there is an addend, for k below multiple_limit.
  template <bool HasAddend>
  CROSSWISE_INLINE static void multiple(limb* r, const limb* a, const limb* b, limb k) noexcept {
    armv7em::routine<armv7em::field_multiple, HasAddend, &Form>::run(r, a, b, k);
  }
};

#else

template <const prime_form& Form>
struct fused_field {
  static constexpr size_t L = Form.length;
  static constexpr bool has_sums = false;
  static constexpr bool has_square = false;
  static constexpr bool has_reduction = false;
  static constexpr bool has_multiples = false;
  static constexpr bool inlines_products = L <= longest_inlined_field_product;

#if CROSSWISE_WINDOW
  static constexpr bool is_friendly = Form.zero_limbs + 1 == L;
  static constexpr limb friendly_top = Form.p[L - 1] + 1;
  static constexpr bool has_product =
      Form.is_lazy && Form.in_montgomery_form && L >= 2 &&
      L <= (is_friendly ? strips::widest_window : longest_interleaved_product);

  CROSSWISE_INLINE static void multiply(limb* r, const limb* a, const limb* b) noexcept {
    if constexpr (is_friendly) {
      strips::friendly_product<L>(r, a, b, friendly_top);
    } else {
      strips::montgomery_product<L>(r, a, b, Form.p, Form.minus_inverse);
    }
  }
#else
  static constexpr bool has_product = false;
#endif
};

#endif

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif  // CROSSWISE_KERNEL_MODULAR_FUSED_HPP

// Whole field operations, for the targets and primes that have a kernel of their own. Each exists
// only if its `has_` constant says so, and runs only if has_window() does. None is constexpr.
// Operands and results are below the form's ceiling, and a result may be an operand, but for the
// complex ones. Those work modulo i^2 + 1, on a real part that is followed by an imaginary one.
// Constant-time.
#ifndef CROSSWISE_KERNEL_MODULAR_FUSED_HPP
#define CROSSWISE_KERNEL_MODULAR_FUSED_HPP

#include "../common/choice.hpp"
#include "../common/modulus_form.hpp"
#include "../common/operand.hpp"
#include "sums.hpp"

#if CROSSWISE_ARMV7EM_ASM
#include "../armv7em/complex.hpp"
#include "../armv7em/routine.hpp"
#elif CROSSWISE_WINDOW
#include "../window/montgomery.hpp"
#endif
#if CROSSWISE_ADX
#include "../x86/friendly_sum.hpp"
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
  static constexpr limb multiple_limit = min_of(limb_max / 2 / (0 - Form.m[0]), limb{1} << 29);
  static constexpr bool has_complex_product = is_friendly_in_one_word(Form) &&
                                              has_room_for(Form, 2) &&
                                              Form.length <= longest_generated_complex;
  static constexpr bool has_complex_square = has_complex_product;
  static constexpr bool has_butterfly = has_sums && armv7em::has_sum_and_difference(Form);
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
  // The two elements at r, which overlap neither operand, become a + b and a - b.
  CROSSWISE_INLINE static void butterfly(limb* r, const limb* a, const limb* b) noexcept {
    armv7em::routine<armv7em::field_sum_and_difference, &Form>::run(r, a, b);
  }
  template <class Complex>
  CROSSWISE_INLINE static void complex_product(Complex& r, const Complex& a,
                                               const Complex& b) noexcept {
    armv7em::routine<armv7em::complex_product, true, &Form>::run(r.real.storage, &a, &b);
    armv7em::routine<armv7em::complex_product, false, &Form>::run(r.imag.storage, &a, &b);
  }
  template <class Complex>
  CROSSWISE_INLINE static void complex_square(Complex& r, const Complex& a) noexcept {
    sum<sum_op::sub>(r.imag.storage, a.real.storage, a.imag.storage);
    armv7em::routine<armv7em::complex_square, true, &Form>::run(r.real.storage, &a, &r.imag);
    armv7em::routine<armv7em::complex_square, false, &Form>::run(r.imag.storage, &a);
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
  static constexpr bool has_square = false;
  static constexpr bool has_reduction = false;
  static constexpr bool has_multiples = false;
  static constexpr bool has_butterfly = false;
  static constexpr bool has_complex_square = false;
  static constexpr bool inlines_products = L <= longest_inlined_field_product;

#if CROSSWISE_WINDOW
  static constexpr bool is_friendly = is_friendly_in_one_word(Form);
  static constexpr limb friendly_top = Form.m[L - 1] + 1;
  static constexpr bool has_product =
      is_friendly
          ? Form.spare_bits != 0 && L <= strips::widest_window
          : Form.is_lazy && Form.in_montgomery_form && L >= 2 && L <= longest_interleaved_product;

  CROSSWISE_INLINE static void multiply(limb* r, const limb* a, const limb* b) noexcept {
    if constexpr (is_friendly) {
      limb sum[L];
      strips::friendly_product<L>(Form.is_lazy ? r : sum, a, b, friendly_top);
      if constexpr (!Form.is_lazy) reduce_once<L>(r, sum, 0, Form.m);
    } else {
      strips::montgomery_product<L>(r, a, b, Form.m, Form.minus_inverse);
    }
  }

  // The window holds two operands and p.
  static constexpr bool has_complex_product =
      is_friendly && has_room_for(Form, Form.is_lazy ? 2 : 3) && L <= longest_interleaved_complex;

  template <class Complex>
  CROSSWISE_INLINE static void complex_product(Complex& r, const Complex& a,
                                               const Complex& b) noexcept {
    limb negated[L];
    sub_limbs(negated, Form.ceiling, b.imag.storage, fixed<L>{});
    dot(r.imag.storage, a.real.storage, b.imag.storage, a.imag.storage, b.real.storage);
    dot(r.real.storage, a.real.storage, b.real.storage, a.imag.storage, negated);
  }

  CROSSWISE_INLINE static void dot(limb* r, const limb* a, const limb* b, const limb* c,
                                   const limb* d) noexcept {
    limb sum[L];
    strips::friendly_dot<L>(Form.is_lazy ? r : sum, a, b, c, d, friendly_top);
    if constexpr (!Form.is_lazy) reduce_once<L>(r, sum, 0, Form.m);
  }
#else
  static constexpr bool has_product = false;
  static constexpr bool has_complex_product = false;
#endif

#if CROSSWISE_ADX
  static constexpr bool has_sums =
      is_friendly && Form.is_lazy && has_room_for(Form, 2) && friendly_top >= 3;

  template <sum_op Op>
  CROSSWISE_INLINE static void sum(limb* r, const limb* a, const limb* b) noexcept {
    x86::friendly_sum<Op, L, friendly_top>(r, a, b);
  }
#else
  static constexpr bool has_sums = false;
#endif
};

#endif

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif  // CROSSWISE_KERNEL_MODULAR_FUSED_HPP

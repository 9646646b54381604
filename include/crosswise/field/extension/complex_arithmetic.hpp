// The arithmetic of fp2 over one prime field, straight into the limbs of a result that is no
// operand. Constant-time.
#pragma once

#include "../prime/field_arithmetic.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

template <class Complex>
struct complex_arithmetic {
  using base = field_arithmetic<Complex::modulus>;
  using fused = typename base::fused;
  static constexpr size_t L = base::L;
  static constexpr fixed<L> n{};
  static constexpr fixed<2 * L> wide{};

  // Whether i^2 is -1, and sums of two parts may enter a product as they are.
  static constexpr bool has_room = L > 1 && Complex::non_residue == -1 &&
                                   has_room_for(base::form, 2);

  template <sum_op Op>
  CROSSWISE_INLINE static constexpr void sum_here(Complex& r, const Complex& a,
                                                  const Complex& b) noexcept {
    if constexpr (Op == sum_op::add) {
      base::add(r.real.storage, a.real.storage, b.real.storage);
      base::add(r.imag.storage, a.imag.storage, b.imag.storage);
    } else {
      base::subtract(r.real.storage, a.real.storage, b.real.storage);
      base::subtract(r.imag.storage, a.imag.storage, b.imag.storage);
    }
  }

  // The rest need has_room.

  // Karatsuba's three products, not yet reduced, of which only the real part can be negative.
  // Karatsuba and Ofman 1962.
  CROSSWISE_INLINE static constexpr void wide_product(limb* reals, limb* cross, const Complex& a,
                                                      const Complex& b) noexcept {
    limb a_sum[L];
    limb b_sum[L];
    limb imags[2 * L];
    add_limbs(a_sum, a.real.storage, a.imag.storage, n);
    add_limbs(b_sum, b.real.storage, b.imag.storage, n);
    part_wide_product(reals, a.real.storage, b.real.storage);
    part_wide_product(imags, a.imag.storage, b.imag.storage);
    part_wide_product(cross, a_sum, b_sum);
    sub_limbs(cross, cross, reals, wide);
    sub_limbs(cross, cross, imags, wide);
    base::template sum_wide<sum_op::sub>(reals, reals, imags);
  }

  CROSSWISE_INLINE static constexpr void wide_square(limb* real, limb* imag,
                                                     const Complex& a) noexcept {
    square_by<part_wide_product>(real, imag, a);
  }

  CROSSWISE_INLINE static constexpr void multiply_here(Complex& r, const Complex& a,
                                                       const Complex& b) noexcept {
    if constexpr (fused::has_complex_product) {
      if (has_window()) return fused::complex_product(r, a, b), check(r);
      r = {a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real};
    } else {
      limb real[2 * L];
      limb imag[2 * L];
      wide_product(real, imag, a, b);
      base::shared_reduce(r.imag.storage, imag);
      base::shared_reduce(r.real.storage, real);
    }
  }

  CROSSWISE_INLINE static constexpr void square_here(Complex& r, const Complex& a) noexcept {
    if constexpr (fused::has_complex_square) {
      if (!std::is_constant_evaluated()) return fused::complex_square(r, a), check(r);
    }
    square_by<part_product>(r.real.storage, r.imag.storage, a);
  }

  // (a0 + a1) (a0 - a1) and 2 a0 a1.
  template <auto Product>
  CROSSWISE_INLINE static constexpr void square_by(limb* real, limb* imag,
                                                   const Complex& a) noexcept {
    limb sum[L];
    limb difference[L];
    limb twice[L];
    add_limbs(sum, a.real.storage, a.imag.storage, n);
    add_limbs(twice, a.real.storage, a.real.storage, n);
    base::subtract(difference, a.real.storage, a.imag.storage);
    Product(imag, a.imag.storage, twice);
    Product(real, difference, sum);
  }

  // Saving registers for each call would add a tenth to a short product.
  CROSSWISE_INLINE static constexpr void part_wide_product(limb* z, const limb* a,
                                                           const limb* b) noexcept {
    if constexpr (CROSSWISE_ADX && L <= longest_interleaved_complex) {
      base::multiply_wide(z, a, b);
    } else {
      base::shared_multiply_wide(z, a, b);
    }
  }

  CROSSWISE_INLINE static constexpr void part_product(limb* r, const limb* a,
                                                      const limb* b) noexcept {
    if constexpr (fused::has_product) {
      base::multiply_here(r, a, b);
    } else {
      base::multiply(r, a, b);
    }
  }

  CROSSWISE_INLINE static constexpr void check(const Complex& r) {
    base::check(r.real.storage);
    base::check(r.imag.storage);
  }
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

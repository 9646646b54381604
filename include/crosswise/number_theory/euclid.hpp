// Euclid's algorithm on dyn_int, with Lehmer's matrices.
#pragma once

#include <optional>

#include "../kernel/lehmer.hpp"
#include "operands.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// (x, y) = the two rows' combinations of them.
template <class = void>
constexpr void transform(step_matrix matrix, dyn_int& x, dyn_int& y) {
  const auto take_signs = [&](matrix_row& row) {
    if (x.is_negative()) row.x_factor = 0 - row.x_factor;
    if (y.is_negative()) row.y_factor = 0 - row.y_factor;
  };
  take_signs(matrix.first);
  take_signs(matrix.second);
  const size_t n = max_of(x.limbs().size(), y.limbs().size());
  limb* const x_limbs = padded_limbs(x, n, 1);
  limb* const y_limbs = padded_limbs(y, n, 1);
  apply_matrix(matrix, x_limbs, y_limbs, n);
  for (dyn_store* const result : {&store_of(x), &store_of(y)}) {
    const bool negative = sign_mask(result->data[n]) != 0;
    if (negative) negate_if(result->data, result->data, n + 1, limb_max);
    set_size(*result, n + 1, negative);
  }
}

// Shortens a pair of positive numbers without changing their gcd. If it has cofactors, it takes them
// through the same steps.
class euclid {
 public:
  dyn_int x;
  dyn_int y;

  constexpr euclid(signed_span a, signed_span b) : x(to_dyn(a.absolute())), y(to_dyn(b.absolute())) {}

  constexpr void step(dyn_int* x_cofactor = nullptr, dyn_int* y_cofactor = nullptr) {
    const size_t n = max_of(x.limbs().size(), y.limbs().size());
    const limb* const x_limbs = padded_limbs(x, n);
    const limb* const y_limbs = padded_limbs(y, n);
    const unsigned shift = leading_zeros(x_limbs[n - 1] | y_limbs[n - 1]);
    const limb_pair x_top = top_pair(x_limbs, n, shift);
    const limb_pair y_top = top_pair(y_limbs, n, shift);
    if (x_top.high < smallest_step) return divide(y, x, y_cofactor, x_cofactor);
    if (y_top.high < smallest_step) return divide(x, y, x_cofactor, y_cofactor);

    step_matrix matrix = lehmer_steps(x_top, y_top);
    transform(matrix, x, y);
    matrix.first = matrix.first.negated_if(drop_sign(x));
    matrix.second = matrix.second.negated_if(drop_sign(y));
    if (x_cofactor != nullptr) transform(matrix, *x_cofactor, *y_cofactor);
  }

 private:
  // The top two limbs of a[n] << shift, halved.
  static constexpr limb_pair top_pair(const limb* a, size_t n, unsigned shift) noexcept {
    const limb middle = n >= 2 ? a[n - 2] : 0;
    const limb high = funnel_left(a[n - 1], middle, shift);
    const limb low = funnel_left(middle, n >= 3 ? a[n - 3] : 0, shift);
    return {funnel_right(high, low, 1), high >> 1};
  }

  static constexpr limb drop_sign(dyn_int& value) noexcept {
    return std::exchange(store_of(value).negative, false) ? limb_max : 0;
  }

  static constexpr void divide(dyn_int& larger, const dyn_int& smaller, dyn_int* larger_cofactor,
                               const dyn_int* smaller_cofactor) {
    if (larger_cofactor == nullptr) {
      larger %= smaller;
      return;
    }
    auto [quotient, remainder] = divmod(larger, smaller);
    larger = remainder;
    add_mul(*larger_cofactor, -std::move(quotient), *smaller_cofactor);
  }
};

// The gcd of two numbers of one or two limbs.
constexpr limb_pair short_gcd(signed_span a, signed_span b) noexcept {
  const size_t a_twos = trailing_zero_bits(a);
  const size_t b_twos = trailing_zero_bits(b);
  const auto odd_part = [](signed_span x, size_t twos) {
    return limb_pair{bits_at(x.data, x.size, twos), bits_at(x.data, x.size, twos + limb_bits)};
  };
  const limb_pair odd = odd_gcd(odd_part(a, a_twos), odd_part(b, b_twos));
  const size_t twos = min_of(a_twos, b_twos);
  const unsigned part = twos % limb_bits;
  if (twos >= limb_bits) return {0, odd.low << part};
  return {odd.low << part, funnel_left(odd.high, odd.low, part)};
}

template <class = void>
constexpr dyn_int gcd_of(signed_span a, signed_span b) {
  if (a.size == 0 || b.size == 0) return to_dyn((a.size == 0 ? b : a).absolute());
  if (a.size > 2 || b.size > 2) {
    euclid pair(a, b);
    while (pair.x && pair.y && max_of(pair.x.limbs().size(), pair.y.limbs().size()) > 2) pair.step();
    return gcd_of(view(pair.x), view(pair.y));
  }
  const limb_pair gcd = short_gcd(a, b);
  const limb limbs[] = {gcd.low, gcd.high};
  return dyn_int::from_limbs(limbs);
}

struct gcd_and_cofactor {
  dyn_int gcd;
  dyn_int cofactor;  // times |a|, it is the gcd modulo |b|
};

template <class = void>
constexpr gcd_and_cofactor gcd_with_cofactor(signed_span a, signed_span b) {
  euclid pair(a, b);
  dyn_int x_cofactor = 1;
  dyn_int y_cofactor;
  for (dyn_int* const cofactor : {&x_cofactor, &y_cofactor}) reserve_limbs(store_of(*cofactor), b.size + 1);
  while (pair.x && pair.y) pair.step(&x_cofactor, &y_cofactor);
  if (pair.x) return {std::move(pair.x), std::move(x_cofactor)};
  return {std::move(pair.y), std::move(y_cofactor)};
}

// 1 / a modulo m, in [0, m), if there is one.
template <class = void>
constexpr std::optional<dyn_int> inverse_of(signed_span a, signed_span m) {
  check_modulus(m);
  gcd_and_cofactor result = gcd_with_cofactor(a, m);
  if (result.gcd != 1) return std::nullopt;
  const signed_span cofactor = view(result.cofactor);
  return reduced(a.negative ? cofactor.negated() : cofactor, m);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

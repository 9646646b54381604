// Euclid's algorithm on dyn_int, with Lehmer's matrices.
#pragma once

#include <optional>

#include "../kernel/lehmer.hpp"
#include "operands.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// (x, y) = the two rows' combinations of them. Negating a row is cheaper than negating its result,
// so where the combinations do not cancel, the top limbs can `foretell` their signs.
template <class = void>
CROSSWISE_INLINE constexpr void transform(step_matrix matrix, dyn_int& x, dyn_int& y,
                                          bool foretell) {
  const limb x_sign = x.is_negative() ? limb_max : 0;
  const limb y_sign = y.is_negative() ? limb_max : 0;
  const size_t n = max_of(x.limbs().size(), y.limbs().size());
  limb* const x_limbs = padded_limbs(x, n, 1);
  limb* const y_limbs = padded_limbs(y, n, 1);
  const auto prepare = [&](matrix_row& row) CROSSWISE_LAMBDA {
    row = {(row.x_factor ^ x_sign) - x_sign, (row.y_factor ^ y_sign) - y_sign};
    row_accumulator estimate(row);
    estimate.next(x_limbs[n - 1], y_limbs[n - 1]);
    const limb negative = foretell ? sign_mask(estimate.top()) : 0;
    row = row.negated_if(negative);
    return negative != 0;
  };
  const bool x_negated = prepare(matrix.first);
  const bool y_negated = prepare(matrix.second);
  apply_matrix(matrix, x_limbs, y_limbs, n);
  const auto finish = [n](dyn_store& result, bool negated) CROSSWISE_LAMBDA {
    const bool negative = sign_mask(result.data[n]) != 0;
    // Scalar at any length: on some CPUs one stray 512-bit instruction lowers the clock for long.
    if (negative) portable::sum<sum_op::sub>(result.data, repeated{0}, result.data, n + 1, 0);
    set_size(result, n + 1, negative != negated);
  };
  finish(store_of(x), x_negated);
  finish(store_of(y), y_negated);
}

// Shortens a pair of positive numbers without changing their gcd. If it has cofactors, it takes
// them through the same steps.
class euclid {
 public:
  dyn_int x;
  dyn_int y;

  constexpr euclid(signed_span a, signed_span b)
      : x(to_dyn(a.absolute())), y(to_dyn(b.absolute())) {}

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
    transform(matrix, x, y, false);
    matrix.first = matrix.first.negated_if(drop_sign(x));
    matrix.second = matrix.second.negated_if(drop_sign(y));
    if (x_cofactor != nullptr) transform(matrix, *x_cofactor, *y_cofactor, true);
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
CROSSWISE_INLINE constexpr limb_pair short_gcd(signed_span a, signed_span b) noexcept {
  if (a.size == 1 && b.size == 1) {
    const limb x = a.data[0];
    const limb y = b.data[0];
    return {odd_gcd(x >> trailing_zeros(x), y >> trailing_zeros(y)) << trailing_zeros(x | y), 0};
  }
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

constexpr bool is_short_gcd(signed_span a, signed_span b) noexcept {
  return a.size - 1 < 2 && b.size - 1 < 2;
}

template <class T>
CROSSWISE_INLINE constexpr T short_gcd_as(signed_span a, signed_span b) {
  const limb_pair gcd = short_gcd(a, b);
  const limb limbs[] = {gcd.low, gcd.high};
  return exactly<T>({limbs, 2, false});
}

template <class = void>
constexpr dyn_int gcd_of(signed_span a, signed_span b) {
  if (a.size == 0 || b.size == 0) return to_dyn((a.size == 0 ? b : a).absolute());
  euclid pair(a, b);
  while (pair.x && pair.y && !is_short_gcd(view(pair.x), view(pair.y))) pair.step();
  if (!pair.x || !pair.y) return gcd_of(view(pair.x), view(pair.y));
  return short_gcd_as<dyn_int>(view(pair.x), view(pair.y));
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
  for (dyn_int* const cofactor : {&x_cofactor, &y_cofactor})
    reserve_limbs(store_of(*cofactor), b.size + 1);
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

// One step of Euclid's algorithm: a matrix after Lehmer 1938, or else a division.
#pragma once

#include <span>

#include "../../kernel/linear/lehmer.hpp"
#include "../common/workspace.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Two numbers that are being shortened, or a column of the matrix that has done so.
template <class Int>
struct euclid_pair {
  Int x;
  Int y;
  jacobi_sign* symbol = nullptr;  // follows every step, if there is one

  [[nodiscard]] constexpr size_t longer() const noexcept {
    return max_of(x.limbs().size(), y.limbs().size());
  }
  [[nodiscard]] constexpr size_t shorter() const noexcept {
    return min_of(x.limbs().size(), y.limbs().size());
  }
};

template <class Int>
using euclid_columns = std::type_identity_t<std::span<euclid_pair<Int>>>;

// The two kernels of a step on n limbs, which run-time dispatch can replace.
CROSSWISE_INLINE constexpr step_matrix find_steps(limb_pair x, limb_pair y, size_t n) noexcept {
  const kernel_table* best = dispatched(n);
  if (best == nullptr) return lehmer_steps(x, y);
  const limb tops[] = {x.low, x.high, y.low, y.high};
  limb entries[4];
  best->lehmer_steps(entries, tops);
  return {{entries[0], entries[1]}, {entries[2], entries[3]}};
}

CROSSWISE_INLINE constexpr void apply_steps(const step_matrix& by, limb* x, limb* y,
                                            size_t n) noexcept {
  const kernel_table* best = dispatched(n);
  if (best == nullptr) return apply_matrix(by, x, y, n);
  const limb entries[] = {by.first.x_factor, by.first.y_factor, by.second.x_factor,
                          by.second.y_factor};
  best->apply_matrix(entries, x, y, n);
}

// (x, y) = the two rows' combinations of them. Negating a row is cheaper than negating its result,
// so where the combinations do not cancel, the top limbs can `foretell` their signs.
template <class Int>
CROSSWISE_INLINE constexpr void transform(step_matrix matrix, Int& x, Int& y, bool foretell) {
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
  apply_steps(matrix, x_limbs, y_limbs, n);
  const auto finish = [n](store_t<Int>& result, bool negated) CROSSWISE_LAMBDA {
    limb* const r = result.room();
    const bool negative = sign_mask(r[n]) != 0;
    // Scalar at any length: on some CPUs one stray 512-bit instruction lowers the clock for long.
    if (negative) portable::sum<sum_op::sub>(r, repeated{0}, r, n + 1, 0);
    set_size(result, n + 1, negative != negated);
  };
  finish(store_of(x), x_negated);
  finish(store_of(y), y_negated);
}

// The top two limbs of a[n] << shift, halved.
constexpr limb_pair top_pair(const limb* a, size_t n, unsigned shift) noexcept {
  const limb middle = n >= 2 ? a[n - 2] : 0;
  const limb high = funnel_left(a[n - 1], middle, shift);
  const limb low = funnel_left(middle, n >= 3 ? a[n - 3] : 0, shift);
  return {funnel_right(high, low, 1), high >> 1};
}

// Returns all ones if there was a sign to drop.
template <class Int>
constexpr limb drop_sign(euclid_pair<Int>& pair, bool of_y) noexcept {
  if (!std::exchange(store_of(of_y ? pair.y : pair.x).negative, false)) return 0;
  if (pair.symbol != nullptr) pair.symbol->negate(of_y);
  return limb_max;
}

template <class = void>
CROSSWISE_NOINLINE constexpr step_matrix follow_steps(limb_pair x, limb_pair y,
                                                      jacobi_sign& symbol) noexcept {
  jacobi_sign in_register = symbol;
  const step_matrix matrix = lehmer_steps(x, y, in_register);
  symbol = in_register;
  return matrix;
}

template <class Int>
constexpr void division_step(euclid_pair<Int>& pair, euclid_columns<Int> columns, bool x_is_larger,
                             workspace<Int> space) {
  const auto larger = x_is_larger ? &euclid_pair<Int>::x : &euclid_pair<Int>::y;
  const auto smaller = x_is_larger ? &euclid_pair<Int>::y : &euclid_pair<Int>::x;
  if (columns.empty() && pair.symbol == nullptr) {
    pair.*larger %= pair.*smaller;
    return;
  }
  Int quotient = space.number();
  dyn_divide<true>(wanted_part::both, store_of(quotient), store_of(pair.*larger),
                   view(pair.*larger), view(pair.*smaller));
  if (pair.symbol != nullptr) {
    pair.symbol->swap_if(!x_is_larger);
    pair.symbol->subtract(quotient ? quotient.limbs()[0] : 0);
    pair.symbol->swap_if(!x_is_larger);
  }
  change_sign(quotient);
  for (euclid_pair<Int>& column : columns)
    dyn_add_mul<true>(store_of(column.*larger), view(quotient), view(column.*smaller));
}

// Shortens a pair of positive numbers without changing their gcd, and takes the columns through
// the same step.
template <class Int>
CROSSWISE_NOINLINE constexpr void euclid_step(euclid_pair<Int>& pair, euclid_columns<Int> columns,
                                              const workspace<Int>& space) {
  CROSSWISE_ASSERT(pair.x > 0 && pair.y > 0);
  const size_t n = pair.longer();
  const limb* const x_limbs = padded_limbs(pair.x, n);
  const limb* const y_limbs = padded_limbs(pair.y, n);
  const unsigned shift = leading_zeros(x_limbs[n - 1] | y_limbs[n - 1]);
  const limb_pair x_top = top_pair(x_limbs, n, shift);
  const limb_pair y_top = top_pair(y_limbs, n, shift);
  if (x_top.high < smallest_step || y_top.high < smallest_step)
    return division_step(pair, columns, x_top.high >= smallest_step, space);

  step_matrix matrix = pair.symbol != nullptr ? follow_steps(x_top, y_top, *pair.symbol)
                                              : find_steps(x_top, y_top, n);
  transform(matrix, pair.x, pair.y, false);
  matrix.first = matrix.first.negated_if(drop_sign(pair, false));
  matrix.second = matrix.second.negated_if(drop_sign(pair, true));
  for (euclid_pair<Int>& column : columns) transform(matrix, column.x, column.y, true);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

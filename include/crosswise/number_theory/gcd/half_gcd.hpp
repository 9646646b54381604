// Euclid's algorithm in the time of a few products for each doubling of the size. Variable-time.
//
// The matrix that halves the top t limbs of a pair has entries of t / 2 limbs, so it takes nearly
// as many off the whole pair. Every matrix here has determinant +-1, and so keeps the gcd whatever
// the low limbs are: those can only make a result negative, and then its row changes sign.
// After Schönhage's half-gcd, as Möller 2008 describes it.
#pragma once

#include "euclid_step.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

using long_pair = euclid_pair<dyn_int>;

// Faster products make the recursion pay sooner. Keep the result out of a const variable, whose
// initialiser would be evaluated at compile time, where there is no table.
constexpr size_t gcd_crossover(size_t crossover_table::* built,
                               size_t kernel_table::* chosen) noexcept {
  const kernel_table* best = dispatched(never);
  return best != nullptr ? best->*chosen : crossover().*built;
}

// out += matrix * in, for a matrix of two columns.
template <class = void>
constexpr void add_product(long_pair& out, const long_pair* matrix, signed_span x, signed_span y) {
  for (dyn_int long_pair::* row : {&long_pair::x, &long_pair::y}) {
    dyn_add_mul<true>(store_of(out.*row), view(matrix[0].*row), x);
    dyn_add_mul<true>(store_of(out.*row), view(matrix[1].*row), y);
  }
}

template <class = void>
constexpr void shorten_once(long_pair& pair, std::span<long_pair> columns, size_t t);

// The top limbs of a pair, and the matrix that has shortened them so far. It is all that a level of
// the recursion keeps on the stack, which is why the two ends of a step are not inlined.
struct half_gcd_state {
  long_pair top;
  long_pair matrix[2];
};

template <class = void>
CROSSWISE_NOINLINE constexpr void start_half_gcd(half_gcd_state& state, const long_pair& pair,
                                                 size_t t) {
  const size_t below = pair.longer() - t;
  dyn_shift_right(store_of(state.top.x), view(pair.x), below * limb_bits);
  dyn_shift_right(store_of(state.top.y), view(pair.y), below * limb_bits);
  state.top.symbol = pair.symbol;
  state.matrix[0].x = state.matrix[1].y = 1;
  for (long_pair& column : state.matrix) {
    for (dyn_int* const entry : {&column.x, &column.y}) reserve_limbs(store_of(*entry), t / 2 + 2);
  }
}

// Takes the pair's low limbs, and the columns, through the matrix.
template <class = void>
CROSSWISE_NOINLINE constexpr void finish_half_gcd(half_gcd_state& state, long_pair& pair,
                                                  std::span<long_pair> columns, size_t t) {
  auto& [top, matrix] = state;
  const size_t below = pair.longer() - t;
  const auto low_part = [below](const dyn_int& value) {
    return signed_span{value.limbs().data(), significant_limbs(value.limbs().data(), below), false};
  };
  top.x <<= below * limb_bits;
  top.y <<= below * limb_bits;
  add_product(top, matrix, low_part(pair.x), low_part(pair.y));
  pair = std::move(top);
  for (dyn_int long_pair::* row : {&long_pair::x, &long_pair::y}) {
    if (drop_sign(pair, row == &long_pair::y) == 0) continue;
    for (long_pair& column : matrix) change_sign(column.*row);
  }
  for (long_pair& column : columns) {
    long_pair product;
    add_product(product, matrix, view(column.x), view(column.y));
    column = std::move(product);
  }
}

// Shortens a pair by the matrix that halves its top t limbs.
template <class = void>
constexpr void half_gcd_step(long_pair& pair, std::span<long_pair> columns, size_t t) {
  half_gcd_state state;
  start_half_gcd(state, pair, t);
  size_t recursive = gcd_crossover(&crossover_table::half_gcd, &kernel_table::half_gcd);
  // Two limbs short of half, the entries times the low limbs stay below what is left.
  for (const size_t floor = t / 2 + 2; state.top.shorter() > floor;) {
    const size_t wanted = min_of(2 * (state.top.longer() - floor), t / 2);
    shorten_once(state.top, state.matrix, wanted >= recursive ? wanted : 0);
  }
  finish_half_gcd(state, pair, columns, t);
}

// One recursion on the top t limbs if that is sure to shorten the smaller number; else one step.
template <class>
constexpr void shorten_once(long_pair& pair, std::span<long_pair> columns, size_t t) {
  if (pair.shorter() + t / 2 > pair.longer() + 4) {
    half_gcd_step(pair, columns, t);
  } else {
    euclid_step(pair, columns, {});
  }
}

// Takes steps until one of the pair is zero, or both have at most `enough` limbs.
template <class Int>
constexpr void shorten(euclid_pair<Int>& pair, euclid_columns<Int> columns, size_t enough,
                       const workspace<Int>& space) {
  if constexpr (dyn_operand<Int>) {
    size_t recursive = gcd_crossover(&crossover_table::recursive_gcd, &kernel_table::recursive_gcd);
    while (pair.shorter() >= max_of(recursive, 3)) {
      const size_t longer = pair.longer();
      shorten_once(pair, columns, columns.empty() ? longer / 2 : longer - longer / 3);
    }
  }
  while (pair.shorter() != 0 && pair.longer() > enough) euclid_step(pair, columns, space);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

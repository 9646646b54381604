// Products of limb spans of any length. Lengths are at least 1, and no result overlaps an operand.
#pragma once

#include <type_traits>

#include "../kernel/multiply.hpp"
#include "karatsuba.hpp"

#if CROSSWISE_VECTOR
#include "karatsuba52-inl.hpp"
#endif

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The base cases for run-time lengths, compiled once.
template <class = void>
CROSSWISE_NOINLINE constexpr void shared_base_multiply(limb* r, const limb* a, size_t an,
                                                       const limb* b, size_t bn) noexcept {
  base_multiply(r, a, an, b, bn);
}

template <class = void>
CROSSWISE_NOINLINE constexpr void shared_base_square(limb* r, const limb* a, size_t n) noexcept {
  base_square(r, a, n);
}

constexpr bool is_base_product(size_t an, size_t bn) noexcept {
  return bn < thresholds.product.recursive && an <= longest_base_operand;
}

// The scratch that a product of up to n by n limbs takes from its arena.
constexpr size_t product_scratch(size_t n) noexcept {
  if (n < min_of(thresholds.product.recursive, thresholds.square.recursive)) return 0;
#if CROSSWISE_VECTOR
  if (n <= longest_digit_karatsuba) return vector::digit_karatsuba_scratch(n);
#endif
  return n + 1 + product_scratch(ceil_div(n, 2));
}

// The same for any two lengths. Cutting into pieces takes the shorter length on each level, and
// those fall as the remainders of Euclid's algorithm do.
constexpr size_t unequal_product_scratch(size_t an, size_t bn) noexcept {
  const size_t shorter = min_of(an, bn);
  return an == bn ? product_scratch(an)
                  : 4 * shorter + product_scratch(min_of(max_of(an, bn), 2 * shorter));
}

template <timing Timing>
constexpr void multiply_spans(limb* r, const limb* a, size_t an, const limb* b, size_t bn,
                              arena space);

// Cuts a long operand into pieces of `piece` >= bn limbs.
template <timing Timing>
constexpr void multiply_in_pieces(limb* r, const limb* a, size_t an, const limb* b, size_t bn,
                                  size_t piece, arena space) {
  const scratch overlap(space, bn);
  multiply_spans<Timing>(r, a, piece, b, bn, space);
  for (size_t done = piece; done < an; done += piece) {
    const size_t length = min_of(piece, an - done);
    copy_limbs(overlap, r + done, bn);
    if (length >= bn) {
      multiply_spans<Timing>(r + done, a + done, length, b, bn, space);
    } else {
      multiply_spans<Timing>(r + done, b, bn, a + done, length, space);
    }
    sum_unequal<sum_op::add, Timing>(r + done, r + done, length + bn, overlap, bn);
  }
}

// r[an + bn] = a[an] * b[bn], for an >= bn.
template <timing Timing>
constexpr void multiply_spans(limb* r, const limb* a, size_t an, const limb* b, size_t bn,
                              arena space) {
  CROSSWISE_ASSERT(an >= bn && bn >= 1);
  if (is_base_product(an, bn)) {
    shared_base_multiply(r, a, an, b, bn);
  } else if (choose_product(an, bn, false) != kernel::karatsuba) {
    multiply_in_pieces<Timing>(r, a, an, b, bn, longest_base_operand, space);
  } else if (!karatsuba_fits(an, bn)) {
    multiply_in_pieces<Timing>(r, a, an, b, bn, bn, space);
#if CROSSWISE_VECTOR
  } else if (an <= longest_digit_karatsuba && !std::is_constant_evaluated()) {
    vector::digit_karatsuba_multiply(r, a, an, b, bn, space);
#endif
  } else {
    karatsuba_multiply<Timing>(r, a, an, b, bn, space, multiply_spans<Timing>);
  }
}

// The same for operands in either order. Variable-time.
template <class = void>
constexpr void multiply_any(limb* r, const limb* a, size_t an, const limb* b, size_t bn,
                            arena space) {
  if (an >= bn) {
    multiply_spans<timing::variable>(r, a, an, b, bn, space);
  } else {
    multiply_spans<timing::variable>(r, b, bn, a, an, space);
  }
}

// r[2n] = a[n]^2.
template <timing Timing>
constexpr void square_span(limb* r, const limb* a, size_t n, arena space) {
  if (choose_square(n, false) != kernel::karatsuba) {
    shared_base_square(r, a, n);
#if CROSSWISE_VECTOR
  } else if (n <= longest_digit_karatsuba && !std::is_constant_evaluated()) {
    vector::digit_karatsuba_square(r, a, n, space);
#endif
  } else {
    karatsuba_square<Timing>(r, a, n, space, square_span<Timing>);
  }
}

// r[n] = a[n] * b[n] modulo B^n. Above the base case it takes the full product of the low 70% and
// two low halves for the corners: Mulders's split, which is near the best for Karatsuba.
template <timing Timing>
constexpr void multiply_low_spans(limb* r, const limb* a, const limb* b, size_t n, arena space) {
  if (choose_low_product(n, false) != kernel::split_low) {
    base_multiply_low(r, a, b, n);
    return;
  }
  const size_t corner = 3 * n / 10;
  const size_t bulk = n - corner;
  const scratch part(space, 2 * bulk);
  multiply_spans<Timing>(part, a, bulk, b, bulk, space);
  copy_limbs(r, part, n);
  multiply_low_spans<Timing>(part, a + bulk, b, corner, space);
  add_limbs(r + bulk, r + bulk, part.get(), corner);
  multiply_low_spans<Timing>(part, a, b + bulk, corner, space);
  add_limbs(r + bulk, r + bulk, part.get(), corner);
}

// r[rn] = a[an] * b[bn] modulo B^rn during constant evaluation. Compilers allow it few steps, so it
// spends none on zero limbs.
constexpr void multiply_constants(limb* r, size_t rn, const limb* a, size_t an, const limb* b,
                                  size_t bn) noexcept {
  fill_limbs(r, rn, 0);
  an = significant_limbs(a, an);
  for (size_t i = 0; i < bn; ++i) {
    if (b[i] == 0) continue;
    const size_t n = min_of(an, rn - i);
    const limb above = portable::sum_mul_limb<sum_op::add>(r + i, a, n, b[i]);
    if (i + n < rn) r[i + n] = above;
  }
}

// The three products for fixed lengths. They are constant-time, and up to 65,536 bits they
// allocate nothing.

template <size_t AN, size_t BN>
CROSSWISE_INLINE constexpr void multiply_fixed(limb* r, const limb* a, fixed<AN> an, const limb* b,
                                               fixed<BN> bn) {
  if constexpr (AN < BN) {
    multiply_fixed(r, b, bn, a, an);
  } else if constexpr (is_base_product(AN, BN)) {
    base_multiply(r, a, an, b, bn);
  } else if (std::is_constant_evaluated()) {
    multiply_constants(r, AN + BN, a, AN, b, BN);
  } else {
    stack_arena<unequal_product_scratch(AN, BN)> space;
    multiply_spans<timing::constant>(r, a, AN, b, BN, space);
  }
}

template <size_t N>
CROSSWISE_INLINE constexpr void square_fixed(limb* r, const limb* a, fixed<N> n) {
  if constexpr (choose_square(N, true) != kernel::karatsuba) {
    base_square(r, a, n);
  } else if (std::is_constant_evaluated()) {
    multiply_constants(r, 2 * N, a, N, a, N);
  } else {
    stack_arena<product_scratch(N)> space;
    square_span<timing::constant>(r, a, N, space);
  }
}

template <size_t N>
CROSSWISE_INLINE constexpr void multiply_low_fixed(limb* r, const limb* a, const limb* b,
                                                   fixed<N> n) {
  if constexpr (choose_low_product(N, true) != kernel::split_low) {
    base_multiply_low(r, a, b, n);
  } else if (std::is_constant_evaluated()) {
    multiply_constants(r, N, a, N, b, N);
  } else {
    stack_arena<2 * (N - 3 * N / 10) + product_scratch(N - 3 * N / 10)> space;
    multiply_low_spans<timing::constant>(r, a, b, N, space);
  }
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

// Products of limb spans of any length. Lengths are at least 1, and no result overlaps an operand.
#ifndef CROSSWISE_ALGORITHM_PRODUCT_MULTIPLY_HPP
#define CROSSWISE_ALGORITHM_PRODUCT_MULTIPLY_HPP

#include <type_traits>

#include "medium_product.hpp"
#include "toom.hpp"
#include "transform.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Whether a product whose shorter operand has up to this many limbs can be Toom's or a transform.
constexpr bool may_be_huge(size_t shorter) noexcept {
  return shorter >= min_of(crossover().toom, crossover().transform / 3);
}

// The scratch that a product of up to n by n limbs takes from its arena.
constexpr size_t product_scratch(size_t n) noexcept {
  const kernel for_product = choose_product(n, n, false);
  const kernel for_square = choose_square(n, false);
  size_t most = medium_scratch(n);
  if (for_product == kernel::toom || for_square == kernel::toom) {
    most = max_of(most, toom_scratch(n) + product_scratch(ceil_div(n, 3) + 1));
  }
  if (for_product == kernel::transform || for_square == kernel::transform) {
    most = max_of(most, ntt::scratch_for(2 * n));
  }
  return most;
}

// The same for any two lengths. Cutting into pieces takes the shorter length on each level, and
// those fall as the remainders of Euclid's algorithm do.
constexpr size_t unequal_product_scratch(size_t an, size_t bn) noexcept {
  if (an == bn) return product_scratch(an);
  const size_t shorter = min_of(an, bn);
  const size_t pieces = 4 * shorter + product_scratch(min_of(max_of(an, bn), 2 * shorter));
  return transform_pays(an, bn) ? max_of(pieces, ntt::scratch_for(an + bn)) : pieces;
}

// Whether one transform does the whole product. It allocates before it writes anything.
constexpr bool is_one_transform(size_t longer, size_t shorter) noexcept {
  return choose_product(longer, shorter, false) == kernel::transform &&
         longer + shorter <= min_of(3 * transform_piece(shorter), longest_transform);
}

// Whether a product with an >= bn, given a block of this many limbs, has written nothing if it runs
// out of memory.
constexpr bool fails_cleanly(size_t an, size_t bn, bool square, size_t block) noexcept {
  CROSSWISE_IN_LIBRARY(kernels->fails_cleanly(an, bn, square, block));
  if (const kernel_table* best = dispatched(an)) return best->fails_cleanly(an, bn, square, block);
  return (square ? choose_square(an, false) == kernel::transform : is_one_transform(an, bn)) ||
         unequal_product_scratch(an, bn) <= block;
}

template <timing Timing>
constexpr void multiply_huge(limb* r, const limb* a, size_t an, const limb* b, size_t bn,
                             arena space);

// r[an + bn] = a[an] * b[bn], for operands in either order. Toom and the transform are compiled
// only if Huge, and never run during constant evaluation.
template <timing Timing, bool Huge = true>
CROSSWISE_NOINLINE constexpr void multiply_spans(limb* r, const limb* a, size_t an, const limb* b,
                                                 size_t bn, arena space) {
  CROSSWISE_ASSERT(are_apart(r, an + bn, a, an) && are_apart(r, an + bn, b, bn));
  if constexpr (Huge && Timing == timing::variable) {
    CROSSWISE_IN_LIBRARY(kernels->product(r, a, an, b, bn, space));
  }
  if (const kernel_table* best = dispatched(max_of(an, bn))) {
    if (Timing == timing::constant) return best->secret_product(r, a, an, b, bn);
    return best->product(r, a, an, b, bn, space);
  }
  if constexpr (Huge) {
    if (!std::is_constant_evaluated() && may_be_huge(min_of(an, bn))) {
      if (an < bn) return multiply_huge<Timing>(r, b, bn, a, an, space);
      return multiply_huge<Timing>(r, a, an, b, bn, space);
    }
  }
  multiply_medium<Timing>(r, a, an, b, bn, space);
}

// A product by the transform, for an >= bn. If there are many pieces, b is transformed once.
template <timing Timing>
void multiply_by_transform(limb* r, const limb* a, size_t an, const limb* b, size_t bn,
                           arena space) {
  if (is_one_transform(an, bn)) {
    return ntt::evaluate<Timing>(r, ntt::plan(an + bn, bn), {{a, an}, {b, bn}}, space);
  }
  const ntt::plan layout(transform_piece(bn), bn);
  const scratch room(space, layout.spectra_size() + line_slack);
  limb* const spectra = on_cache_line(room);
  ntt::make_spectra<Timing>(spectra, layout, {b, bn}, space);
  const auto multiply_piece = [&](limb* out, const limb* piece, size_t n, arena rest) {
    if (n + bn != layout.size) return multiply_spans<Timing>(out, piece, n, b, bn, rest);
    ntt::evaluate<Timing>(out, layout, {{piece, n}, {b, bn}, {}, spectra}, rest);
  };
  multiply_in_pieces<Timing>(r, a, an, bn, layout.size - bn, space, multiply_piece);
}

// For an >= bn.
template <timing Timing>
constexpr void multiply_huge(limb* r, const limb* a, size_t an, const limb* b, size_t bn,
                             arena space) {
  const kernel chosen = choose_product(an, bn, false);
  if (chosen == kernel::transform) {
    if constexpr (has_transform) multiply_by_transform<Timing>(r, a, an, b, bn, space);
  } else if (chosen != kernel::toom) {
    multiply_medium<Timing>(r, a, an, b, bn, space);
  } else if (toom_fits(an, bn)) {
    toom_multiply<Timing>(r, a, an, b, bn, space, multiply_spans<Timing>);
  } else {
    multiply_in_pieces<Timing>(r, a, an, bn, bn, space,
                               [=](limb* out, const limb* piece, size_t n, arena rest) {
                                 multiply_spans<Timing>(out, piece, n, b, bn, rest);
                               });
  }
}

// r[2n] = a[n]^2.
template <timing Timing, bool Huge = true>
CROSSWISE_NOINLINE constexpr void square_span(limb* r, const limb* a, size_t n, arena space) {
  CROSSWISE_ASSERT(are_apart(r, 2 * n, a, n));
  if constexpr (Huge && Timing == timing::variable) {
    CROSSWISE_IN_LIBRARY(kernels->square(r, a, n, space));
  }
  if (const kernel_table* best = dispatched(n)) {
    if (Timing == timing::constant) return best->secret_square(r, a, n);
    return best->square(r, a, n, space);
  }
  if constexpr (Huge) {
    if (std::is_constant_evaluated()) return square_medium<Timing>(r, a, n, space);
    const kernel chosen = choose_square(n, false);
    if constexpr (has_transform) {
      if (chosen == kernel::transform) {
        return ntt::evaluate<Timing>(r, ntt::plan(2 * n, n), {{a, n}, {a, n}}, space);
      }
    }
    if (chosen == kernel::toom) {
      // As a pointer, it shares Toom's code with the products.
      const auto square = +[](limb* out, const limb* x, size_t xn, const limb*, size_t,
                              arena rest) { square_span<Timing>(out, x, xn, rest); };
      return toom_multiply<Timing>(r, a, n, a, n, space, square);
    }
  }
  square_medium<Timing>(r, a, n, space);
}

constexpr bool is_base_low_product(size_t n) noexcept {
  const kernel chosen = choose_low_product(n, false);
  return chosen != kernel::split_low && chosen != kernel::transform;
}

// r[n] = a[n] * b[n] modulo B^n. Above the base case it takes the full product of the low 70% and
// two low halves for the corners: Mulders's split, which is near the best for Karatsuba.
template <timing Timing, bool Huge = true>
constexpr void multiply_low_spans(limb* r, const limb* a, const limb* b, size_t n, arena space) {
  if (is_base_low_product(n)) return shared_base_multiply_low(r, a, b, n);
  const size_t corner = low_corner(n);
  const size_t bulk = n - corner;
  const scratch part(space, 2 * bulk);
  multiply_spans<Timing, Huge>(part, a, bulk, b, bulk, space);
  copy_limbs(r, part, n);
  if (corner == 0) return;
  multiply_low_spans<Timing, Huge>(part, a + bulk, b, corner, space);
  add_limbs(r + bulk, r + bulk, part.get(), corner);
  multiply_low_spans<Timing, Huge>(part, a, b + bulk, corner, space);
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
  if (const kernel_table* best = dispatched(AN)) return best->secret_product(r, a, AN, b, BN);
  if constexpr (AN < BN) {
    multiply_fixed(r, b, bn, a, an);
  } else if constexpr (is_base_product(AN, BN)) {
    base_multiply(r, a, an, b, bn);
  } else if (std::is_constant_evaluated()) {
    multiply_constants(r, AN + BN, a, AN, b, BN);
  } else if constexpr (AN == BN && splits_straight(AN)) {
    straight_karatsuba<AN>(r, a, b);
  } else {
    with_block<unequal_product_scratch(AN, BN)>([=](arena space) CROSSWISE_LAMBDA {
      multiply_spans<timing::constant, is_huge(choose_product(AN, BN, true))>(r, a, AN, b, BN,
                                                                              space);
    });
  }
}

template <size_t N>
CROSSWISE_INLINE constexpr void square_fixed(limb* r, const limb* a, fixed<N> n) {
  if (const kernel_table* best = dispatched(N)) return best->secret_square(r, a, N);
  if constexpr (choose_square(N, true) != kernel::karatsuba && !is_huge(choose_square(N, true))) {
    base_square(r, a, n);
  } else if (std::is_constant_evaluated()) {
    multiply_constants(r, 2 * N, a, N, a, N);
  } else {
    with_block<product_scratch(N)>([=](arena space) CROSSWISE_LAMBDA {
      square_span<timing::constant, is_huge(choose_square(N, true))>(r, a, N, space);
    });
  }
}

template <size_t N>
CROSSWISE_INLINE constexpr void multiply_low_fixed(limb* r, const limb* a, const limb* b,
                                                   fixed<N> n) {
  if (const kernel_table* best = dispatched(N)) return best->secret_low_product(r, a, b, N);
  if constexpr (is_base_low_product(N)) {
    base_multiply_low(r, a, b, n);
  } else if (std::is_constant_evaluated()) {
    multiply_constants(r, N, a, N, b, N);
  } else {
    constexpr size_t bulk = N - low_corner(N);
    with_block<2 * bulk + product_scratch(bulk)>([=](arena space) CROSSWISE_LAMBDA {
      multiply_low_spans<timing::constant, is_huge(choose_product(bulk, bulk, true))>(r, a, b, N,
                                                                                      space);
    });
  }
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

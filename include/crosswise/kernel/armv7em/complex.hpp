// Generates one part of a product or a square modulo i^2 + 1, for a prime that is friendly in one
// word. An operand is its real part and then its imaginary part, and the output overlaps neither.
// The flag carries a sum from one strip to the next, since that prime's reduction leaves it alone.
#ifndef CROSSWISE_KERNEL_ARMV7EM_COMPLEX_HPP
#define CROSSWISE_KERNEL_ARMV7EM_COMPLEX_HPP

#include "reductions.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::armv7em {

// a0 b1 + a1 b0, or for the real part a0 b0 + a1 (ceiling - b1).
constexpr void complex_product(program& out, bool is_real, const prime_form* form) {
  const size_t n = form->length;
  const auto a = [&](size_t term, size_t i) { return out.load(program::left, term * n + i); };
  const auto b = [&](size_t term, size_t j) {
    const value word = out.load(program::right, ((term == 0) == is_real ? 0 : n) + j);
    if (term == 0 || !is_real) return word;
    return out.apply(chained(sum_op::sub, j), out.constant(form->ceiling[j]), word);
  };
  write_products(out, 2, a, n, b, n, 2 * n, reducer(out, *form));
}

// a1 (a0 + a0), or for the real part right (a0 + a1), where `right` is a0 - a1.
constexpr void complex_square(program& out, bool is_real, const prime_form* form) {
  const size_t n = form->length;
  const auto a = [&](size_t, size_t i) {
    return is_real ? out.load(program::right, i) : out.load(program::left, n + i);
  };
  const auto b = [&](size_t, size_t j) {
    const value word = out.load(program::left, j);
    return out.apply(chained(sum_op::add, j), word,
                     is_real ? out.load(program::left, n + j) : word);
  };
  write_products(out, 1, a, n, b, n, 2 * n, reducer(out, *form));
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::armv7em

#endif  // CROSSWISE_KERNEL_ARMV7EM_COMPLEX_HPP

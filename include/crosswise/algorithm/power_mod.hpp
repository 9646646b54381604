// Modular powers of limb spans. Variable-time.
#pragma once

#include "divide.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Products modulo m[n], whose top limb is not zero. An odd modulus keeps x as x B^n, for
// Montgomery's reduction; an even or a huge one keeps x itself, and divides. All values are below
// m.
class residue_ring {
 public:
  constexpr residue_ring(const limb* m, size_t n, arena space)
      : wide_(space, 2 * n),
        quotient_(space, n + 1),
        space_(space),
        m_(m),
        n_(n),
        minus_inverse_(m[0] % 2 == 0 || newton_pays(n, n) ? 0 : 0 - inverse_of_odd(m[0])) {}

  constexpr void enter(limb* x) const {
    if (minus_inverse_ == 0) return;
    fill_limbs(wide_, n_, 0);
    copy_limbs(wide_ + n_, x, n_);
    divide_spans(quotient_, x, wide_, 2 * n_, m_, n_, space_);
  }

  constexpr void leave(limb* x) const {
    copy_limbs(wide_, x, n_);
    fill_limbs(wide_ + n_, n_, 0);
    reduce(x);
  }

  // r may be a or b.
  constexpr void multiply(limb* r, const limb* a, const limb* b) const {
    if (a == b) {
      square_span<timing::variable>(wide_, a, n_, space_);
    } else {
      multiply_spans<timing::variable>(wide_, a, n_, b, n_, space_);
    }
    reduce(r);
  }

 private:
  constexpr void reduce(limb* r) const {
    if (minus_inverse_ == 0) return divide_spans(quotient_, r, wide_, 2 * n_, m_, n_, space_);
    // Each row clears one limb, which then keeps the row's carry until all are added at once.
    for (size_t i = 0; i < n_; ++i) {
      wide_[i] = sum_mul_limb<sum_op::add>(wide_ + i, m_, n_, wide_[i] * minus_inverse_);
    }
    const limb carry = add_limbs(r, wide_ + n_, wide_.get(), n_);
    if (carry != 0 || compare_limbs(r, m_, n_) >= 0) sub_limbs(r, r, m_, n_);
  }

  scratch wide_;
  scratch quotient_;
  arena space_;
  const limb* m_;
  size_t n_;
  limb minus_inverse_;  // -1 / m modulo B, or 0 where it divides
};

// The window that minimises 2^(w - 1) + bits / (w + 1) products.
constexpr size_t window_for(size_t bits) noexcept {
  size_t window = 1;
  while (window < 7 && bits > (size_t{1} << (window - 1)) * (window + 1) * (window + 2)) ++window;
  return window;
}

// x[n] = x[n]^e[en] modulo m[n], by sliding windows, for x < m and top limbs of e and m not zero.
template <class = void>
constexpr void power_mod(limb* x, const limb* e, size_t en, const limb* m, size_t n, arena space) {
  const size_t bits = significant_bits(e, en);
  const size_t window = window_for(bits);
  const size_t entries = size_t{1} << (window - 1);
  const scratch odd_powers(space, entries * n);
  const residue_ring ring(m, n, space);
  ring.enter(x);
  copy_limbs(odd_powers, x, n);
  if (entries > 1) ring.multiply(x, x, x);
  for (size_t i = 1; i < entries; ++i)
    ring.multiply(odd_powers + i * n, odd_powers + (i - 1) * n, x);

  for (size_t top = bits; top != 0;) {
    if ((bits_at(e, en, top - 1) & 1) == 0) {
      ring.multiply(x, x, x);
      --top;
      continue;
    }
    size_t bottom = excess(top, window);
    bottom += trailing_zeros(bits_at(e, en, bottom));
    const size_t odd = bits_at(e, en, bottom) & ((limb{1} << (top - bottom)) - 1);
    if (top == bits) {
      copy_limbs(x, odd_powers + odd / 2 * n, n);
    } else {
      for (size_t i = bottom; i < top; ++i) ring.multiply(x, x, x);
      ring.multiply(x, x, odd_powers + odd / 2 * n);
    }
    top = bottom;
  }
  ring.leave(x);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

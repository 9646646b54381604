// Modular powers of limb spans, for any modulus. Variable-time.
#ifndef CROSSWISE_ALGORITHM_MODULAR_POWER_MOD_HPP
#define CROSSWISE_ALGORITHM_MODULAR_POWER_MOD_HPP

#include "../division/divide.hpp"
#include "montgomery_power.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Slots of plain values modulo m[n], reduced by division.
template <size_t Longest>
class dividing_machine : public slot_rows {
 public:
  constexpr dividing_machine(arena& space, size_t count, const limb* m, size_t n)
      : slot_rows(space, count, n, 0),
        wide_(space, 2 * n),
        quotient_(space, n + 1),
        space_(space),
        m_(m),
        n_(n) {}

  constexpr void multiply(size_t r, size_t a, size_t b) const {
    if (a == b) {
      square_span<timing::variable, Longest == never>(wide_, row(a), n_, space_);
    } else {
      multiply_spans<timing::variable, Longest == never>(wide_, row(a), n_, row(b), n_, space_);
    }
    divide_spans<Longest>(quotient_, row(r), wide_, 2 * n_, m_, n_, space_);
  }

 private:
  scratch wide_;
  scratch quotient_;
  arena space_;
  const limb* m_;
  size_t n_;
};

// Slots of values modulo 2^twos. A square is right to one more bit than its operand, so once the
// table is made, slot 0 needs only as many bits as the squarings to come cannot supply.
template <bool Huge>
class wrapping_machine : public slot_rows {
 public:
  // At least that many squarings will follow the first use of the table.
  constexpr wrapping_machine(arena& space, size_t count, size_t twos, size_t squarings)
      : slot_rows(space, count, limbs_for(twos), 0),
        product_(space, limbs_for(twos)),
        space_(space),
        twos_(twos),
        squarings_(squarings) {}

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): a power knows its machine's type
  constexpr void copy(size_t r, size_t a) noexcept {
    if (r == 0) spared_ = squarings_;
    slot_rows::copy(r, a);
  }

  constexpr void multiply(size_t r, size_t a, size_t b) {
    if (a == b) spared_ = excess(spared_, 1);
    const size_t n = max_of(limbs_for(excess(twos_, spared_)), 1);
    if (n == 1) {
      *row(r) = *row(a) * *row(b);
    } else {
      multiply_low_spans<timing::variable, Huge>(product_, row(a), row(b), n, space_);
      copy_limbs(row(r), product_, n);
    }
  }

 private:
  scratch product_;
  arena space_;
  size_t twos_;
  size_t squarings_;
  size_t spared_ = 0;
};

// r = x^e modulo 2^twos, with any bits above that in r's top limb. Both have limbs_for(twos) limbs.
template <bool Huge>
constexpr void power_modulo_twos(limb* r, const limb* x, exponent_span e, size_t twos,
                                 arena space) {
  const size_t n = limbs_for(twos);
  fill_limbs(r, n, 0);
  if (x[0] % 2 == 0 && (e.size > 1 || e.limbs[0] >= twos)) return;
  // The order of an odd number divides B^n.
  e.size = significant_limbs(e.limbs, min_of(e.size, n));
  r[0] = 1;
  if (e.size == 0) return;
  const size_t bits = significant_bits(e.limbs, e.size);
  const size_t window = sliding_window_for(bits / 3, widest_window_for(n));
  wrapping_machine<Huge> slots(space, sliding_slots(window), twos, excess(bits, window));
  copy_limbs(slots.row(0), x, n);
  sliding_power(slots, e, window);
  copy_limbs(r, slots.row(0), n);
}

// Joins x[n], which is a value modulo odd[odd_length], and `other` modulo 2^twos, by Garner's
// formula. `other` is used up.
template <bool Huge>
constexpr void join_with_twos(limb* x, size_t n, const limb* odd, size_t odd_length, limb* other,
                              size_t twos, arena space) {
  const size_t k = limbs_for(twos);
  sub_limbs(other, other, x, k);
  // Hensel's division, a limb at a time. The digits take the place of what they clear.
  const limb inverse = inverse_of_odd(odd[0]);
  for (size_t i = 0; i < k; ++i) {
    const limb digit = other[i] * inverse;
    const size_t row = min_of(odd_length, k - i);
    const limb owed = sum_mul_limb<sum_op::sub>(other + i, odd, row, digit);
    sum_limb<sum_op::sub, timing::variable>(other + i + row, other + i + row, k - i - row, owed);
    other[i] = digit;
  }
  other[k - 1] &= limb_max >> (k * limb_bits - twos);
  const scratch product(space, k + odd_length);
  multiply_spans<timing::variable, Huge>(product, other, k, odd, odd_length, space);
  no_carry(add_limbs(x, x, product.get(), n));
}

// x[n] = x B^n modulo m[n], whose top limb is not zero.
template <size_t Longest>
constexpr void enter_by_division(limb* x, const limb* m, size_t n, arena space) {
  const scratch shifted(space, 2 * n);
  const scratch quotient(space, n + 1);
  fill_limbs(shifted, n, 0);
  copy_limbs(shifted + n, x, n);
  divide_spans<Longest>(quotient, x, shifted, 2 * n, m, n, space);
}

// The block for power_mod: its table, and a product with its reduction.
constexpr size_t power_mod_block(size_t exponent_bits, const limb* m, size_t n) noexcept {
  const size_t slots = sliding_slots(sliding_window_for(exponent_bits, widest_window_for(n)));
  if (n > longest_heapless) return default_stack_limbs;
  if (n > limbs_for(512))
    return CROSSWISE_MICROCONTROLLER != 0 ? slots * padded_row(n) + 12 * n : 32768 / sizeof(limb);
  return line_slack + (m[0] % 2 == 0 ? 2 * n + 2 : 0) +
         max_of(slots * padded_row(n) + 3 * n, block_for(n));
}

template <size_t Longest = never>
constexpr void power_mod(limb* x, const limb* e, size_t en, const limb* m, size_t n, arena space);

// Montgomery's reduction needs an odd modulus, so the factors of two get a power of their own.
template <size_t Longest>
CROSSWISE_NOINLINE constexpr void power_mod_even(limb* x, exponent_span e, const limb* m, size_t n,
                                                 arena space) {
  size_t zeros = 0;
  while (m[zeros] == 0) ++zeros;
  const size_t twos = zeros * limb_bits + trailing_zeros(m[zeros]);
  const scratch other(space, limbs_for(twos));
  power_modulo_twos<Longest == never>(other, x, e, twos, space);
  const scratch odd(space, n - zeros);
  shared_shift_right(odd, m + zeros, n - zeros, twos % limb_bits);
  const size_t length = significant_limbs(odd, n - zeros);
  {
    arena rest = space;
    const scratch quotient(rest, n - length + 1);
    divide_spans<Longest>(quotient, x, x, n, odd, length, rest);
  }
  fill_limbs(x + length, n - length, 0);
  if (length > 1 || odd[0] != 1) power_mod<Longest>(x, e.limbs, e.size, odd, length, space);
  join_with_twos<Longest == never>(x, n, odd, length, other, twos, space);
}

// x[n] = x[n]^e[en] modulo m[n], for x < m and top limbs of e and m not zero.
template <size_t Longest>
constexpr void power_mod(limb* x, const limb* e, size_t en, const limb* m, size_t n, arena space) {
  if constexpr (Longest == never) {
    CROSSWISE_IN_LIBRARY(kernels->power_mod(x, e, en, m, n, space));
  }
  if (const kernel_table* best = dispatched(n)) return best->power_mod(x, e, en, m, n, space);
  // Montgomery's reduction is quadratic, and so is the joining of an even modulus's parts.
  if (m[0] % 2 == 0 && !newton_pays(n, n)) return power_mod_even<Longest>(x, {e, en}, m, n, space);
  if (newton_pays(n, n)) {
    const size_t window = sliding_window_for(significant_bits(e, en), widest_window_for(n));
    const dividing_machine<Longest> slots(space, sliding_slots(window), m, n);
    copy_limbs(slots.row(0), x, n);
    sliding_power(slots, {e, en}, window);
    return copy_limbs(x, slots.row(0), n);
  }
  enter_by_division<Longest>(x, m, n, space);
  public_power({form_of(m, n), x, x, nullptr, {e, en}}, space);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

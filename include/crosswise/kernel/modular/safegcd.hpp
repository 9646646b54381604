// The modular inverse by division steps, or safegcd (Bernstein and Yang 2019, section 11), started
// at delta = 1/2. It is after libsecp256k1's form, which Wuille 2020 describes. Constant-time.
//
// A step halves g, after adding f if g is odd; or, if delta > 0 too, it takes (f, g) to
// (g, (g - f) / 2). The low bits decide a run of steps, whose matrix then updates the whole
// numbers. Everything signed here is in two's complement.
#ifndef CROSSWISE_KERNEL_MODULAR_SAFEGCD_HPP
#define CROSSWISE_KERNEL_MODULAR_SAFEGCD_HPP

#include <initializer_list>
#include <type_traits>

#include "../../base/error.hpp"
#include "../../base/x86_syntax.hpp"
#include "../common/reciprocal.hpp"
#include "../linear/compare.hpp"
#include "repack.hpp"
#include "sums.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::safegcd {

// So many steps fit one limb together with their row of the matrix. Three such runs make a batch.
inline constexpr size_t run_steps = (limb_bits - 4) / 3;
inline constexpr size_t batch_steps = 3 * run_steps;
inline constexpr limb digit_mask = (limb{1} << batch_steps) - 1;

// For 0 <= g <= f <= 2^bits, g is zero after n steps if 9437 bits + 1 <= 4096 n. That is the
// theorem DIVSTEP_ENDTOEND_BITS_SIMPLE of HOL Light's library (Divstep/).
constexpr size_t batches_for(size_t bits) noexcept {
  return ceil_div(ceil_div(9437 * bits + 1, 4096), batch_steps);
}

CROSSWISE_INLINE constexpr limb signed_shift(limb x, size_t count) noexcept {
  return static_cast<limb>(static_cast<std::make_signed_t<limb>>(x) >> count);
}

// 2^steps times the new value is u f + v g, and |u| + |v| <= 2^steps.
// Bernstein and Yang 2019, section 8.3.
struct row {
  limb u;
  limb v;
};

struct matrix {
  row f;
  row g;
};

// What any number of steps gives: rows within that bound, and a determinant of 2^steps.
constexpr bool is_transition(const matrix& by, size_t steps) noexcept {
  const auto size = [](limb x) { return (x ^ sign_mask(x)) - sign_mask(x); };
  const limb scale = limb{1} << steps;
  const limb_pair determinant =
      add_signed_product(add_signed_product({}, by.f.u, by.g.v), 0 - by.f.v, by.g.u);
  return size(by.f.u) + size(by.f.v) <= scale && size(by.g.u) + size(by.g.v) <= scale &&
         determinant.low == scale && determinant.high == 0;
}

// zeta is -(delta + 1/2), and so is negative exactly if delta is positive. Wuille 2020, section 5.
CROSSWISE_INLINE constexpr void step(limb& zeta, limb& f, limb& g) noexcept {
#if CROSSWISE_X86_ASM
  if (!std::is_constant_evaluated()) {
    // Both outcomes are formed while the parity is tested.
    limb sum = 0 - f;
    const limb swapped_zeta = ~limb{1} - zeta;
    const limb positive = zeta >> (limb_bits - 1);
    // clang-format off
    asm("test %[zeta], %[zeta]\n" CROSSWISE_OP(cmovns, f, sum)
        CROSSWISE_OP(add, g, sum) "dec %[zeta]\n"
        CROSSWISE_OP(test, positive, g)
        CROSSWISE_OP(cmovnz, g, f) CROSSWISE_OP(cmovnz, swapped_zeta, zeta)
        CROSSWISE_OP_NUMBER(test, 1, b, g) CROSSWISE_OP(cmovnz, sum, g)
        CROSSWISE_OP_NUMBER(sar, 1, q, g)
        : [zeta] "+&r"(zeta), [f] "+&r"(f), [g] "+&r"(g), [sum] "+&r"(sum)
        : [positive] "r"(positive), [swapped_zeta] "r"(swapped_zeta)
        : "cc");
    // clang-format on
    return;
  }
#endif
  const limb positive = sign_mask(zeta);
  const limb odd = mask_of(g & 1);
  const limb swap = positive & odd;
  const limb sum = g + (((f ^ positive) - positive) & odd);
  f = select(swap, g, f);
  g = signed_shift(sum, 1);
  zeta = (zeta ^ swap) - 1;
}

// For a run of steps, the low bits of f and g are each packed below their own row, which starts
// scaled by 2^run_steps and so halves exactly. Entries stay in (-2^run_steps, 2^run_steps].
struct packed_rows {
  static constexpr limb scale = limb{1} << run_steps;
  static constexpr size_t field = run_steps + 1;

  CROSSWISE_INLINE constexpr packed_rows(limb low_f, limb low_g) noexcept
      : f(low_f % scale + (scale << field)), g(low_g % scale + (scale << 2 * field)) {
    CROSSWISE_ASSERT(f % 2 != 0);
  }

  // After that many steps.
  [[nodiscard]] CROSSWISE_INLINE constexpr matrix unpacked(size_t steps) const noexcept {
    const auto unpack = [&](limb packed) CROSSWISE_LAMBDA {
      const limb both = signed_shift(packed + scale, field);
      const limb v = signed_shift(both + (scale - 1), field);
      return row{signed_shift(both - (v << field), run_steps - steps),
                 signed_shift(v, run_steps - steps)};
    };
    return {unpack(f), unpack(g)};
  }

  limb f;
  limb g;
};

// Applies a run's matrix to that of the runs before it, and to the low bits of f and g.
CROSSWISE_INLINE constexpr void append(matrix& all, limb& f, limb& g, const matrix& next,
                                       size_t steps) noexcept {
  CROSSWISE_ASSERT(is_transition(next, steps));
  const auto after = [&](row r) CROSSWISE_LAMBDA {
    return row{r.u * all.f.u + r.v * all.g.u, r.u * all.f.v + r.v * all.g.v};
  };
  all = {after(next.f), after(next.g)};
  const limb new_f = (next.f.u * f + next.f.v * g) >> steps;
  g = (next.g.u * f + next.g.v * g) >> steps;
  f = new_f;
}

template <class = void>
CROSSWISE_NOINLINE constexpr matrix batch(limb& zeta_out, limb f, limb g) noexcept {
  limb zeta = zeta_out;
  matrix all{{1, 0}, {0, 1}};
  for (int i = 0; i < 3; ++i) {
    packed_rows run(f, g);
    CROSSWISE_UNROLL(4)
    for (size_t k = 0; k < run_steps; ++k) step(zeta, run.f, run.g);
    append(all, f, g, run.unpacked(run_steps), run_steps);
  }
  CROSSWISE_ASSERT(is_transition(all, batch_steps));
  zeta_out = zeta;
  return all;
}

// Numbers have n digits of batch_steps bits, of which the top one is signed. Each of x and y
// becomes its row's combination of the two, plus its multiple of m if Modular, over 2^batch_steps.
template <bool Modular>
CROSSWISE_INLINE constexpr void update(limb* x, limb* y, size_t n, const matrix& by, row multiples,
                                       const limb* m) noexcept {
  limb_pair sums[2] = {};
  const auto next_digit = [&](size_t i, limb_pair& sum, row r, limb multiple) CROSSWISE_LAMBDA {
    sum = add_signed_product(sum, r.u, x[i]);
    sum = add_signed_product(sum, r.v, y[i]);
    if constexpr (Modular) sum = add_signed_product(sum, multiple, m[i]);
    const limb digit = sum.low & digit_mask;
    sum = {funnel_right(sum.high, sum.low, batch_steps), signed_shift(sum.high, batch_steps)};
    return digit;
  };
  [[maybe_unused]] const limb x_dropped = next_digit(0, sums[0], by.f, multiples.u);
  [[maybe_unused]] const limb y_dropped = next_digit(0, sums[1], by.g, multiples.v);
  CROSSWISE_ASSERT(x_dropped == 0 && y_dropped == 0);
  for (size_t i = 1; i < n; ++i) {
    x[i - 1] = next_digit(i, sums[0], by.f, multiples.u);
    y[i - 1] = next_digit(i, sums[1], by.g, multiples.v);
  }
  x[n - 1] = sums[0].low;
  y[n - 1] = sums[1].low;
  CROSSWISE_ASSERT(sums[0].high == sign_mask(x[n - 1]) && sums[1].high == sign_mask(y[n - 1]));
}

// Whether low m <= x[n] < high m.
constexpr bool lies_within(const limb* x, size_t n, int low, int high, const limb* m) noexcept {
  const auto is_below = [=](int times) {
    limb sum = 0;
    for (size_t i = 0; i < n; ++i)
      sum = signed_shift(sum, batch_steps) + x[i] - static_cast<limb>(times) * m[i];
    return sign_mask(sum) != 0;
  };
  return !is_below(low) && is_below(high);
}

// r[length + 1] = x[n], negated if the mask is all ones, plus `times` m. That must not be negative.
template <class = void>
CROSSWISE_NOINLINE constexpr void to_limbs(limb* r, size_t length, limb* x, size_t n, limb negate,
                                           limb times, const limb* m) noexcept {
  limb carry = 0;
  for (size_t i = 0; i < n; ++i) {
    carry += (x[i] ^ negate) - negate + times * m[i];
    x[i] = i + 1 < n ? carry & digit_mask : carry;
    carry = signed_shift(carry, batch_steps);
  }
  CROSSWISE_ASSERT(sign_mask(x[n - 1]) == 0);
  gather_limbs<batch_steps>(r, length + 1, x, n, 1);
}

constexpr size_t digits_for(size_t bits) noexcept { return bits / batch_steps + 1; }

// `divide`, with room for 7 (digits + 1) limbs. One copy serves every size.
template <class = void>
CROSSWISE_NOINLINE constexpr limb divide_in(limb* room, size_t bits, limb* r, const limb* numerator,
                                            const limb* a, const limb* modulus) noexcept {
  const size_t length = limbs_for(bits);
  const size_t n = digits_for(bits);
  const auto row_at = [=](size_t i) { return room + i * (n + 1); };
  // Modulo m, f numerator is d a, and g numerator is e a. d and e stay within (-2m, m).
  limb* const m = row_at(0);
  limb* const f = row_at(1);
  limb* const g = row_at(2);
  limb* const d = row_at(3);
  limb* const e = row_at(4);
  const limb* const starts[] = {modulus, modulus, a, nullptr, numerator};
  for (size_t i = 0; i < 5; ++i) {
    starts[i] == nullptr ? fill_limbs(d, n, 0)
                         : spread_limbs<batch_steps>(row_at(i), n, 1, starts[i], length);
  }
  CROSSWISE_ASSERT(m[0] % 2 != 0 && lies_within(g, n, 0, 1, m) && lies_within(e, n, 0, 1, m));
  const limb inverse = inverse_of_odd(modulus[0]);
  limb zeta = limb_max;
  for (size_t left = batches_for(bits); left != 0; --left) {
    const matrix by = batch(zeta, f[0], g[0]);
    update<false>(f, g, n, by, {}, m);
    // A negative d or e counts as m greater. Then a multiple of m goes, to make the division exact.
    // Wuille 2020, section 4.
    const auto multiple_for = [&](row x) CROSSWISE_LAMBDA {
      const limb k = (x.u & opaque(sign_mask(d[n - 1]))) + (x.v & opaque(sign_mask(e[n - 1])));
      return k - (((x.u * d[0] + x.v * e[0]) * inverse + k) & digit_mask);
    };
    update<true>(d, e, n, by, {multiple_for(by.f), multiple_for(by.g)}, m);
    CROSSWISE_ASSERT(lies_within(d, n, -2, 1, m) && lies_within(e, n, -2, 1, m));
  }
  CROSSWISE_ASSERT(differing_bits(g, repeated{0}, n) == 0);

  // Now f is the gcd or its negative, and the answer lies in (0, 4m).
  const limb negative = opaque(sign_mask(f[n - 1]));
  limb* const value = row_at(5);
  limb* const less = row_at(6);
  to_limbs(value, length, f, n, negative, 0, m);
  value[0] ^= 1;
  const limb coprime = zero_mask(differing_bits(value, repeated{0}, length));
  to_limbs(value, length, d, n, negative, 2, m);
  for (const unsigned shift : {1U, 0U}) {
    less[length] = shared_shift_left(less, modulus, length, shift);
    const limb keep = mask_of(sub_limbs(less, value, less, length + 1));
    for (size_t i = 0; i <= length; ++i) value[i] = select(keep, value[i], less[i]);
  }
  for (size_t i = 0; i < length; ++i) r[i] = value[i] & coprime;
  return coprime;
}

// r = numerator / a modulo m, for odd m < 2^bits, bits <= Bits, and the other two below m. Returns
// all ones if a has an inverse; otherwise r is zero. r may be any operand.
template <size_t Bits>
CROSSWISE_INLINE constexpr limb divide(limb* r, const limb* numerator, const limb* a, const limb* m,
                                       size_t bits = Bits) noexcept {
  limb room[7 * (digits_for(Bits) + 1)];
  if (const kernel_table* best = dispatched(limbs_for(Bits)))
    return best->ring_quotient(room, bits, r, numerator, a, m);
  return divide_in(room, bits, r, numerator, a, m);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::safegcd

#endif

// The gcd and the Jacobi symbol by the division steps of safegcd.hpp, after Hamburg 2021.
// Constant-time.
//
// The symbol is (g / |f|) throughout. A step negates it if the new f is 3 or 5 modulo 8, if f goes
// from 1 to 3 modulo 4, and if f goes from positive to negative. The low bits do not show that
// last. But f's row of the matrix only ever turns one way, so any two linear forms of that row
// change sign as often as each other, to within one. The row's own entries so give f's count, once
// f's last sign says which of two it is.
#ifndef CROSSWISE_KERNEL_MODULAR_SAFEGCD_SYMBOL_HPP
#define CROSSWISE_KERNEL_MODULAR_SAFEGCD_SYMBOL_HPP

#include "../linear/secret_bits.hpp"
#include "safegcd.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::safegcd {

// Both count modulo 4.
struct symbol_state {
  limb flips = 0;         // twice the negations that the low bits show
  limb sign_changes = 0;  // of f
};

// The count of a form that started positive and has this sign now, given one that may be 1 short.
CROSSWISE_INLINE constexpr limb count_for_sign(limb at_least, limb sign) noexcept {
  return at_least + ((at_least ^ sign) & 1);
}

// A run leaves f two more valid bits than its steps need, so a batch takes four.
template <class = void>
CROSSWISE_NOINLINE constexpr matrix batch_with_symbol(limb& zeta_out, symbol_state& state, limb f,
                                                      limb g) noexcept {
  constexpr size_t most = ceil_div(batch_steps, 4);
  static_assert(most + 2 <= run_steps && batch_steps + 2 <= limb_bits);
  limb zeta = zeta_out;
  limb changes = 0;
  matrix all{{1, 0}, {0, 1}};
  for (size_t left = batch_steps; left != 0;) {
    const size_t steps = batch_steps % most == 0 ? most : min_of(most, left);
    packed_rows run(f, g);
    limb kept = 0;
    limb reached = 0;
    CROSSWISE_UNROLL(5)
    for (size_t k = 0; k < steps; ++k) {
      const limb before = run.f;
      step(zeta, run.f, run.g);
      kept ^= before & run.f;
      reached ^= run.f;
    }
    state.flips ^= kept ^ reached >> 1;
    append(all, f, g, run.unpacked(steps), steps);
    // The packed row has the sign of v, or of u where v is zero.
    const limb falls = (kept ^ reached) >> (limb_bits - 1);
    changes = count_for_sign(changes + 2 * falls + sign_mask(run.f),
                             sign_mask(2 * all.f.v + sign_mask(all.f.u)));
    left -= steps;
  }
  state.sign_changes += changes;
  zeta_out = zeta;
  return all;
}

constexpr size_t symbol_room(size_t bits) noexcept { return 3 * (digits_for(bits) + 1); }

// Returns (a / m), for odd m < 2^bits and a <= m. The gcd goes to `gcd`, unless that is null; it
// may be an operand.
template <class = void>
CROSSWISE_NOINLINE constexpr int symbol_in(limb* room, size_t bits, limb* gcd, const limb* a,
                                           const limb* m) noexcept {
  const size_t length = limbs_for(bits);
  const size_t n = digits_for(bits);
  limb* const f = room;
  limb* const g = room + (n + 1);
  limb* const value = room + 2 * (n + 1);
  spread_limbs<batch_steps>(f, n + 1, 1, m, length);
  spread_limbs<batch_steps>(g, n + 1, 1, a, length);
  limb zeta = limb_max;
  symbol_state state{};
  for (size_t left = batches_for(bits); left != 0; --left) {
    const matrix by =
        batch_with_symbol(zeta, state, f[0] | f[1] << batch_steps, g[0] | g[1] << batch_steps);
    update<false>(f, g, n, by, {}, nullptr);
    state.sign_changes = count_for_sign(state.sign_changes, sign_mask(f[n - 1]));
  }
  CROSSWISE_ASSERT(differing_bits(g, repeated{0}, n) == 0);
  to_limbs(value, length, f, n, opaque(sign_mask(f[n - 1])), 0, g);
  if (gcd != nullptr) copy_limbs(gcd, value, length);
  value[0] ^= 1;
  const limb negated = (state.flips ^ (state.sign_changes + 1)) & 2;
  return static_cast<int>((1 - negated) & zero_mask(value, length));
}

template <size_t Bits>
CROSSWISE_INLINE constexpr int symbol(const limb* a, const limb* m, size_t bits = Bits) noexcept {
  limb room[symbol_room(Bits)];
  return symbol_in(room, bits, nullptr, a, m);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::safegcd

#endif

// Reduction modulo a Solinas prime p = B^L - d, where d is a sum of a few terms +-2^(32 i).
// After Solinas 1999. Constant-time.
//
// Each 32-bit word of a product's upper half is a small combination of the lower half's. A matrix,
// worked out at compile time, says which.
#ifndef CROSSWISE_KERNEL_MODULAR_SOLINAS_HPP
#define CROSSWISE_KERNEL_MODULAR_SOLINAS_HPP

#include <cstdint>

#include "../common/modulus_form.hpp"
#include "row.hpp"

#if CROSSWISE_ADX
#include "../x86/p256.hpp"
#endif

namespace crosswise::detail::inline CROSSWISE_TARGET {

inline constexpr size_t words_per_limb = limb_bits / 32;

CROSSWISE_INLINE constexpr std::int64_t word_at(const limb* a, size_t i) noexcept {
  return static_cast<std::uint32_t>(a[i / words_per_limb] >> (i % words_per_limb * 32));
}

template <size_t L>
struct solinas_matrix {
  static constexpr size_t words = L * words_per_limb;

  constexpr explicit solinas_matrix(const limb* p) noexcept {
    sub_limbs(deficit, repeated{0}, p, L);
    std::int64_t carry = 0;
    for (size_t j = 0; j < words; ++j) {
      const std::int64_t word = word_at(deficit, j) + carry;
      carry = word >= 0xffffffff ? 1 : 0;
      if (word - (carry << 32) > 1) return;
      at[0][j] = static_cast<int>(word - (carry << 32));
    }
    if (carry != 0) return;
    int weights[words] = {};
    for (size_t i = 0; i < words; ++i) {
      for (size_t j = 0; j < words; ++j) {
        if (i != 0) at[i][j] = (j == 0 ? 0 : at[i - 1][j - 1]) + at[i - 1][words - 1] * at[0][j];
        weights[j] += at[i][j] < 0 ? -at[i][j] : at[i][j];
        if (weights[j] > most_solinas_weight) return;
      }
    }
    applies = true;
  }

  limb deficit[L] = {};
  int at[words][words] = {};  // word i of the upper half counts at[i][j] times in column j
  bool applies = false;
};

// r[L] = z[2L] modulo p[L], fully reduced, for any z.
template <size_t L, const solinas_matrix<L>& Matrix>
CROSSWISE_INLINE constexpr void reduce_solinas(limb* r, const limb* z, const limb* p) noexcept {
  constexpr size_t words = Matrix.words;
  // Adding this many times p keeps the total from being negative.
  constexpr std::int64_t bias = most_solinas_weight + 1;
  limb sum[L] = {};
  std::int64_t carry = 0;
  for_each_index(fixed<words>{}, [&](size_t j) CROSSWISE_LAMBDA {
    std::int64_t column = word_at(z, j) - bias * Matrix.at[0][j];
    CROSSWISE_UNROLL(32)
    for (size_t i = 0; i < words; ++i) column += Matrix.at[i][j] * word_at(z + L, i);
    carry += column;
    sum[j / words_per_limb] |= limb{static_cast<std::uint32_t>(carry)} << (j % words_per_limb * 32);
    carry >>= 32;
  });
  const limb above = add_row<L>(sum, sum, Matrix.deficit, static_cast<limb>(carry + bias), 0);
  reduce_once<L>(r, sum, above, p);
}

// On 64-bit limbs P-256 is faster in Montgomery's form, where its few terms still spare it all but
// one product for each limb: p + 1 = 2^96 + T 2^192.
constexpr bool is_p256([[maybe_unused]] const limb* p, [[maybe_unused]] size_t length) noexcept {
#if CROSSWISE_LIMB_BITS == 64
  return length == 4 && p[0] == limb_max && p[1] == 0xffff'ffff && p[2] == 0 &&
         p[3] == 0xffff'ffff'0000'0001;
#else
  return false;
#endif
}

// r[4] = z[8] / B^4 modulo that p, fully reduced, for z < p B^4. After Gueron and Krasnov 2015.
// As one statement the rows take fewer moves, which gains a square 6%. A product loses as much,
// since a compiler can no longer start them among its own rows.
template <bool AtOnce = false>
CROSSWISE_INLINE constexpr void reduce_p256(limb* r, const limb* z, const limb* p) noexcept {
  limb low[4] = {z[0], z[1], z[2], z[3]};
#if CROSSWISE_ADX
  if (AtOnce && !std::is_constant_evaluated())
    return x86::clear_p256_limbs(low, p[3]), add_modulo<4>(r, low, z + 4, p);
#endif
  for_each_index(fixed<4>{}, [&](size_t) CROSSWISE_LAMBDA {
    const limb_pair top = mul_pair(low[0], p[3]);
    const limb multiple[4] = {opaque(low[0] << limb_bits / 2), opaque(low[0] >> limb_bits / 2),
                              top.low, top.high};
    const limb rest[4] = {low[1], low[2], low[3], 0};
    add_limbs(low, multiple, rest, fixed<4>{});
  });
  add_modulo<4>(r, low, z + 4, p);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

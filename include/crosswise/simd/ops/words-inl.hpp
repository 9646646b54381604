// What lanes of 16, 32 or 64 bits need beyond Highway, on AVX2 and AVX-512.
#pragma once

#include "lanes-inl.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::vector {

// Lanes by number, where those of y follow those of x.
template <class Word, size_t... From, class Vector>
CROSSWISE_INLINE Vector pick_words(Vector x, Vector y) noexcept {
  // An alias would lose the attribute. NOLINTNEXTLINE(modernize-use-using)
  typedef Word words __attribute__((vector_size(sizeof(Vector))));
#ifdef __clang__
  return Vector{decltype(x.raw)(__builtin_shufflevector(words(x.raw), words(y.raw), From...))};
#else
  return Vector{decltype(x.raw)(__builtin_shuffle(words(x.raw), words(y.raw), words{From...}))};
#endif
}

// Lane j of rows[i] changes places with lane i of rows[j]. Each round exchanges one bit of the two.
template <class Word, size_t Bit = 1, class Vector>
CROSSWISE_INLINE void transpose_words(Vector* rows) noexcept {
  constexpr size_t n = sizeof(Vector) / sizeof(Word);
  for_each_index(fixed<n / 2>{}, [&](size_t pair) CROSSWISE_LAMBDA {
    Vector* const at = rows + pair + pair / Bit * Bit;
    const Vector x = at[0];
    const Vector y = at[Bit];
    if constexpr (Bit * sizeof(Word) < 8) {
      // A shift and a blend leave the shuffle unit free.
      const hn::Repartition<
          std::conditional_t<Bit * sizeof(Word) == 2, std::uint16_t, std::uint32_t>,
          hn::DFromV<Vector>>
          halves;
      const hn::RepartitionToWide<decltype(halves)> wholes;
      constexpr int bits = 8 * Bit * sizeof(Word);
      const auto up = hn::BitCast(halves, hn::ShiftLeft<bits>(hn::BitCast(wholes, y)));
      const auto down = hn::BitCast(halves, hn::ShiftRight<bits>(hn::BitCast(wholes, x)));
      at[0] = hn::BitCast(hn::DFromV<Vector>{}, hn::OddEven(up, hn::BitCast(halves, x)));
      at[Bit] = hn::BitCast(hn::DFromV<Vector>{}, hn::OddEven(hn::BitCast(halves, y), down));
    } else {
      constexpr size_t step = Bit * sizeof(Word) / 8;
      constexpr size_t m = sizeof(Vector) / 8;
      [&]<size_t... K>(std::index_sequence<K...>) CROSSWISE_LAMBDA {
        at[0] = pick_words<limb, ((K & step) == 0 ? K : m + K - step)...>(x, y);
        at[Bit] = pick_words<limb, ((K & step) == 0 ? K + step : m + K)...>(x, y);
      }(std::make_index_sequence<m>{});
    }
  });
  if constexpr (2 * Bit < n) transpose_words<Word, 2 * Bit>(rows);
}

// x, of which the compiler then knows nothing. Or it would turn a product by a constant into
// shifts.
template <class Vector>
CROSSWISE_INLINE Vector unknown(Vector x) noexcept {
  asm("" : "+v"(x.raw));
  return x;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::vector

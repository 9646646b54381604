// Arithmetic on arrays of words modulo a prime, on the widest lanes that suit it. Constant-time.
#pragma once

#include "../modular/word.hpp"

#if CROSSWISE_WORD_LANES
#include "word_lanes-inl.hpp"
#endif

namespace crosswise::detail::inline CROSSWISE_TARGET {

#if CROSSWISE_WORD_LANES
template <limb P>
using widest_word_lanes = std::conditional_t<word_r_bits(P) <= 32 || P == vector::goldilocks,
                                             vector::word_lanes<P>, single_word<P>>;
#else
template <limb P>
using widest_word_lanes = single_word<P>;
#endif

enum class range_op { add, sub, mul, square };

// r[n] = a[n] op b[n]. r may be a or b. Optimised, it keeps every value in registers.
template <limb P, range_op Op, class Word>
CROSSWISE_NOINLINE void for_each_word(Word* r, const Word* a, const Word* b, size_t n) noexcept {
  size_t i = 0;
  const auto run = [&]<class Lanes>(Lanes) CROSSWISE_LAMBDA {
    const size_t end = n / Lanes::count * Lanes::count;
    CROSSWISE_UNROLL(2)
    for (; i < end; i += Lanes::count) {
      const auto x = Lanes::load(a + i);
      const auto y = Op == range_op::square ? x : Lanes::load(b + i);
      Lanes::store(r + i, Op == range_op::add   ? Lanes::add(x, y)
                          : Op == range_op::sub ? Lanes::subtract(x, y)
                                                : Lanes::multiply(x, y));
    }
  };
  if constexpr (widest_word_lanes<P>::count > 1) run(widest_word_lanes<P>{});
  run(single_word<P>{});
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

// Montgomery's product in radix 2^52, a digit of one operand at a time. Constant-time.
//
// The running sum lies across vectors, and slides down a lane for each digit. The next quotient
// digit depends only on its lowest, which is tracked in a scalar register so as not to wait for the
// slide. Several independent products can share the loop, and fill each other's waits.
#ifndef CROSSWISE_KERNEL_VECTOR_MONTGOMERY52_INL_HPP
#define CROSSWISE_KERNEL_VECTOR_MONTGOMERY52_INL_HPP

#include "../pair.hpp"
#include "radix52-inl.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::vector {

// Each operand is Ways rows of Width digits, of which `digits` count and the rest are zero. With
// R = 2^(52 digits) > 4m, r = a b / R modulo m, and below 2m if a and b are. r may be a or b.
template <size_t Ways, size_t Width>
CROSSWISE_NOINLINE void montgomery52(limb* r, const limb* a, const limb* b, const limb* m,
                                     const limb* minus_inverses, size_t digits) noexcept {
  static_assert(4 * Width < size_t{1} << (64 - digit_bits),
                "a lane sums four halves for each digit");
  constexpr size_t count = Width / lanes;
  const auto each_way = [](auto body) CROSSWISE_LAMBDA { for_each_index(fixed<Ways>{}, body); };
  const auto each_vector = [](auto body) CROSSWISE_LAMBDA {
    for_each_index(fixed_up_to<20>(fixed<count>{}), body);
  };
  vec sums[Ways][count];
  limb lowest[Ways] = {};
  each_way([&](size_t way) CROSSWISE_LAMBDA {
    each_vector([&](size_t k) CROSSWISE_LAMBDA { sums[way][k] = hn::Zero(d); });
  });
  for (size_t i = 0; i < digits; ++i) {
    each_way([&](size_t way) CROSSWISE_LAMBDA {
      const limb* const x = a + way * Width;
      const limb* const p = m + way * Width;
      vec* const sum = sums[way];
      const limb y = b[way * Width + i];
      const limb_pair first = add_pairs(mul_pair(x[0], y), {lowest[way], 0});
      const limb q = first.low * minus_inverses[way] & digit_max;
      const limb_pair cleared = add_pairs(first, mul_pair(p[0], q));
      lowest[way] = hn::GetLane(slide_up<lanes - 1>(sum[0], sum[0])) + (x[1] * y & digit_max) +
                    (p[1] * q & digit_max) + funnel_right(cleared.high, cleared.low, digit_bits);

      // With few vectors the sum's own latency would set the pace, so the products stay out of it.
      const auto accumulate = [&](vec total, size_t k, auto add) CROSSWISE_LAMBDA {
        const auto both = [&](vec start) CROSSWISE_LAMBDA {
          return add(add(start, hn::LoadU(d, x + k * lanes), hn::Set(d, y)),
                     hn::LoadU(d, p + k * lanes), hn::Set(d, q));
        };
        return Ways * count < 10 ? hn::Add(total, both(hn::Zero(d))) : both(total);
      };
      const auto low = [](vec s, vec u, vec v) CROSSWISE_LAMBDA { return add_low52(s, u, v); };
      const auto high = [](vec s, vec u, vec v) CROSSWISE_LAMBDA { return add_high52(s, u, v); };
      vec current = accumulate(sum[0], 0, low);
      each_vector([&](size_t k) CROSSWISE_LAMBDA {
        const vec above =
            k + 1 < count ? accumulate(sum[min_of(k + 1, count - 1)], k + 1, low) : hn::Zero(d);
        sum[k] = accumulate(slide_up<lanes - 1>(current, above), k, high);
        current = above;
      });
    });
  }
  each_way([&](size_t way) CROSSWISE_LAMBDA {
    vec* const sum = sums[way];
    sum[0] = slide_up<1>(hn::Set(d, lowest[way]), slide_up<lanes - 1>(sum[0], sum[0]));
    vec overflow = hn::Zero(d);
    unsigned carry = 0;
    each_vector([&](size_t k) CROSSWISE_LAMBDA {
      hn::StoreU(carry_through(settle(sum[k], overflow), carry), d, r + way * Width + k * lanes);
    });
  });
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::vector

#endif

// Powers where the modulus is two limbs. Variable-time.
#pragma once

#include "../../kernel/common/reciprocal.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Montgomery's reduction modulo an odd pair of limbs, with R = B^2 and both limbs in one step.
class pair_ring {
 public:
  constexpr explicit pair_ring(limb_pair m) noexcept : m_(m), inverse_{inverse_of_odd(m.low), 0} {
    inverse_.high = 0 - inverse_.low * (mul_pair(inverse_.low, m.low).high + inverse_.low * m.high);
  }

  // a b / R, in [0, m), for a and b below m.
  [[nodiscard]] CROSSWISE_INLINE constexpr limb_pair multiply(limb_pair a,
                                                              limb_pair b) const noexcept {
    limb_pair low;
    const limb_pair high = upper_half(a, b, low);
    limb_pair q = mul_pair(low.low, inverse_.low);
    q.high += low.low * inverse_.high + low.high * inverse_.low;
    const limb_pair taken = upper_half(q, m_, low);
    const limb wrapped = 0 - below_bit(high, taken);
    return add_pairs(sub_pairs(high, taken), {m_.low & wrapped, m_.high & wrapped});
  }

 private:
  CROSSWISE_INLINE static constexpr limb_pair upper_half(limb_pair a, limb_pair b,
                                                         limb_pair& low) noexcept {
    low = mul_pair(a.low, b.low);
    const limb_pair top = mul_pair(a.high, b.high);
    limb_pair middle{low.high, top.low};
    limb highest = top.high;
    add_to_triple(middle, highest, mul_pair(a.low, b.high));
    add_to_triple(middle, highest, mul_pair(a.high, b.low));
    low.high = middle.low;
    return {middle.high, highest};
  }

  limb_pair m_;
  limb_pair inverse_;
};

// x^e modulo an odd m >= B, for x < m. From the low bits up, the products do not wait for the
// squares: each pair of bits sends its square to one of three buckets, as in Yao 1976.
template <class = void>
CROSSWISE_NOINLINE constexpr limb_pair power_modulo_odd_pair(limb_pair x, const limb* e,
                                                             size_t bits, limb_pair m) noexcept {
  const pair_ring ring(m);
  const unsigned shift = leading_zeros(m.high);
  const two_limb_divisor divisor({m.low << shift, funnel_left(m.high, m.low, shift)});
  const auto in_ring = [&](limb_pair plain) CROSSWISE_LAMBDA {
    limb_pair rest{plain.low << shift, funnel_left(plain.high, plain.low, shift)};
    divisor.step(rest, 0);
    divisor.step(rest, 0);
    return limb_pair{funnel_right(rest.high, rest.low, shift), rest.high >> shift};
  };
  const limb_pair one = in_ring({1, 0});
  limb_pair buckets[4] = {one, {1, 0}, one, one};  // the one that is used once is plain
  limb_pair square = in_ring(x);
  for (size_t i = 0; i < bits; i += 2) {
    limb_pair& bucket = buckets[e[i / limb_bits] >> i % limb_bits & 3];
    const limb_pair next = ring.multiply(square, square);
    bucket = ring.multiply(bucket, square);
    square = ring.multiply(next, next);
  }
  const limb_pair upper = ring.multiply(buckets[2], buckets[3]);
  return ring.multiply(ring.multiply(upper, upper), ring.multiply(buckets[1], buckets[3]));
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

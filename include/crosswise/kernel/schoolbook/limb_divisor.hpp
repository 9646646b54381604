// Remainders and quotients of a span by one limb. Variable-time.
#ifndef CROSSWISE_KERNEL_SCHOOLBOOK_LIMB_DIVISOR_HPP
#define CROSSWISE_KERNEL_SCHOOLBOOK_LIMB_DIVISOR_HPP

#include <utility>

#include "../common/choice.hpp"
#include "../common/reciprocal.hpp"
#include "../common/span.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

CROSSWISE_INLINE constexpr bool divides_directly(size_t n) noexcept {
  return n <= longest_direct_dividend && has_quick_divide();
}

// a[n] modulo d, for n >= 2. Each round multiplies K limbs, and those of the running sum, by their
// weights modulo d, so only the sum's products wait for the last round. If d is Short, which is
// below B / (K + 2), that sum has two limbs, and otherwise three. After Granlund's mpn_mod_1s_4p in
// GMP.
template <size_t K, bool Short>
CROSSWISE_NOINLINE constexpr limb folded_remainder(const limb* a, size_t n,
                                                   const one_limb_divisor d) noexcept {
  const unsigned shift = d.shift();
  limb weights[K + 3];
  limb shifted = d.normalised() == limb{1} << shift ? 0 : limb{1} << shift;
  CROSSWISE_UNROLL(6)
  for (size_t i = 1; i < (Short ? K + 2 : K + 3); ++i) {
    d.step(shifted, 0);
    weights[i] = shifted >> shift;
  }
  limb_pair sum{a[n - 2], a[n - 1]};
  limb top = 0;  // at most K + 2
  const auto fold = [&](auto count) CROSSWISE_LAMBDA {
    const limb* const next = a + (n - count - 2);
    limb_pair total{next[0], 0};
    limb above = 0;
    const auto add = [&](limb x, size_t i) CROSSWISE_LAMBDA {
      if constexpr (Short) total = add_pairs(total, mul_pair(x, weights[i]));
      if constexpr (!Short) add_to_triple(total, above, mul_pair(x, weights[i]));
    };
    for_each_index(count - fixed<1>{}, [&](size_t i) CROSSWISE_LAMBDA { add(next[i + 1], i + 1); });
    add(sum.low, count);
    add(sum.high, count + 1);
    if constexpr (!Short) add(top, count + 2);
    sum = total;
    top = above;
  };
  for (; n >= K + 2; n -= K) fold(fixed<K>{});
  if (n > 2) fold(n - 2);
  // A weight is below d, and so is the high limb of this.
  sum = mul_add(sum.high, weights[1], sum.low);
  limb rest = funnel_left(sum.high, sum.low, shift);
  d.step(rest, sum.low << shift);
  if constexpr (!Short) {
    const limb_pair last = mul_add(top, weights[2] << shift, rest);
    d.step(rest = last.high, last.low);
  }
  return rest >> shift;
}

// a[n] modulo d, for n >= 1.
CROSSWISE_INLINE constexpr limb remainder_by_limb(const limb* a, size_t n,
                                                  const one_limb_divisor d) noexcept {
  if (n >= shortest_widely_folded_remainder ||
      (n >= 2 * shortest_folded_remainder && d.shift() < 3))
    return folded_remainder<8, false>(a, n, d);
  if (n >= shortest_folded_remainder && d.shift() >= 3) return folded_remainder<4, true>(a, n, d);
  limb rest = 0;
  d.first_step(rest, a[n - 1]);
  for (size_t i = n - 1; i-- != 0;) d.step(rest, a[i]);
  if (d.shift() == 0) return rest;
  limb above = rest >> (limb_bits - d.shift());
  d.step(above, rest << d.shift());
  return above >> d.shift();
}

// The same, compiled once.
template <class = void>
CROSSWISE_NOINLINE constexpr limb long_remainder_by_limb(const limb* a, size_t n,
                                                         limb divisor) noexcept {
  if (divides_directly(n)) {
    limb rest = 0;
    while (n-- != 0) divide_directly(rest, a[n], divisor);
    return rest;
  }
  return remainder_by_limb(a, n, one_limb_divisor(divisor));
}

// q[n] = a[n] / d, for n >= 1; returns the remainder. q may be a.
CROSSWISE_INLINE constexpr limb divide_by_limb(limb* q, const limb* a, size_t n,
                                               const one_limb_divisor& divisor) noexcept {
  const one_limb_divisor d = divisor;  // A copy, which no store to q can touch.
  const unsigned shift = d.shift();
  limb high = a[n - 1];
  limb rest = funnel_left(0, high, shift);
  if (shift == 0) {
    q[n - 1] = d.first_step(rest, high);
    for (size_t i = n - 1; i-- != 0;) q[i] = d.step(rest, a[i]);
    return rest;
  }
  for (size_t i = n - 1; i != 0; --i) {
    const limb low = a[i - 1];
    q[i] = d.step(rest, (high << shift) | (low >> (limb_bits - shift)));
    high = low;
  }
  q[0] = d.step(rest, high << shift);
  return rest >> shift;
}

// The same for n >= 2. Given the remainder of the upper half, the two halves fill each other's
// waits.
template <class = void>
CROSSWISE_NOINLINE constexpr limb divide_halves_by_limb(limb* q, const limb* a, size_t n,
                                                        const one_limb_divisor d) noexcept {
  const size_t half = n / 2;
  const unsigned shift = d.shift();
  // A product shifts in fewer steps than a variable count does.
  const limb scale = opaque(limb{1} << shift);
  struct chain {
    limb rest;
    limb pending;  // the last limb that was read, shifted
  };
  const auto start = [=](limb above, limb first) CROSSWISE_LAMBDA {
    return chain{funnel_left(above, first, shift), first << shift};
  };
  const auto advance = [=](chain& at, limb next) CROSSWISE_LAMBDA {
    const limb_pair parts = mul_pair(next, scale);
    return d.step(at.rest, std::exchange(at.pending, parts.low) | parts.high);
  };
  chain lower =
      start(long_remainder_by_limb(a + half, n - half, d.normalised() >> shift), a[half - 1]);
  chain upper = start(0, a[n - 1]);
  if (n % 2 != 0) q[n - 1] = advance(upper, a[n - 2]);
  for (size_t i = half - 1; i != 0; --i) {
    q[half + i] = advance(upper, a[half + i - 1]);
    q[i] = advance(lower, a[i - 1]);
  }
  q[half] = d.step(upper.rest, upper.pending);
  q[0] = d.step(lower.rest, lower.pending);
  return lower.rest >> shift;
}

// divide_by_limb for a divisor that serves once.
CROSSWISE_INLINE constexpr limb divide_once_by_limb(limb* q, const limb* a, size_t n,
                                                    limb divisor) noexcept {
  if (!divides_directly(n)) return divide_by_limb(q, a, n, one_limb_divisor(divisor));
  limb rest = 0;
  while (n-- != 0) q[n] = divide_directly(rest, a[n], divisor);
  return rest;
}

// The same in the fastest way for any length.
template <class = void>
CROSSWISE_NOINLINE constexpr limb divide_long_by_limb(limb* q, const limb* a, size_t n,
                                                      limb divisor) noexcept {
  if (n < shortest_halved_quotient) return divide_once_by_limb(q, a, n, divisor);
  return divide_halves_by_limb(q, a, n, one_limb_divisor(divisor));
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

// Montgomery's product in radix 2^52, a digit of one operand at a time. Constant-time.
//
// The running sum lies across vectors, and slides down by a digit in each step. Two products can
// share the lanes, digit by digit, and then fill each other's waits.
#ifndef CROSSWISE_KERNEL_VECTOR_MONTGOMERY52_INL_HPP
#define CROSSWISE_KERNEL_VECTOR_MONTGOMERY52_INL_HPP

#include "../lanes/octet.hpp"
#include "four_phase-inl.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Digit j of way w is in lane Ways j + w.
template <size_t Ways>
struct interleaved {
  static_assert(Ways == 1 || Ways == 2);
  using lanes = octet::type;
  static constexpr int W = Ways;
  static constexpr unsigned first_way = Ways == 1 ? 0xff : 0x55;
  static constexpr unsigned first_digit = (1U << Ways) - 1;

  // Digit J of each way, in all of that way's lanes.
  template <int J>
  CROSSWISE_INLINE static lanes digit(lanes x) noexcept {
    constexpr int a = W * J;
    constexpr int b = a + W - 1;
    return octet::shuffle<a, b, a, b, a, b, a, b>(x, x);
  }

  // Stores columns as digits. One step leaves each a carry of one at most, and those all ripple at
  // once, through the lanes of the other way.
  template <size_t Count>
  CROSSWISE_INLINE static void store(limb* r, const lanes (&columns)[Count]) noexcept {
    lanes overflow = octet::spread(0);
    unsigned carries[Ways] = {};
    for_each_index(fixed<Count>{}, [&](size_t k) CROSSWISE_LAMBDA {
      const lanes below = overflow;
      overflow = octet::carry_of(columns[k]);
      const lanes sums = octet::low_digit(columns[k]) + octet::window<8 - W>(below, overflow);
      const unsigned generate = ~octet::equal(sums, octet::low_digit(sums));
      const unsigned propagate = octet::equal(sums, octet::spread(lane_digit_max));
      unsigned receive = 0;
      for_each_index(fixed<Ways>{}, [&](size_t way) CROSSWISE_LAMBDA {
        const unsigned own = first_way << way;
        receive |= own & vector::look_ahead<lane_group>(generate & own, propagate | (0xff ^ own),
                                                        carries[way]);
      });
      octet::store(r + k * lane_group,
                   octet::low_digit(octet::blend(receive, sums + octet::spread(1), sums)));
    });
  }
};

// Each operand is Count vectors, with `digits` digits of each way and then zeros. With
// R = 2^(52 digits) > 4m, r = a b / R modulo m, and below 2m if a and b are. r may be a or b.
template <size_t Ways, size_t Count>
CROSSWISE_NOINLINE void montgomery52(limb* r, const limb* a, const limb* b, const limb* m,
                                     const limb* minus_inverses, size_t digits) noexcept {
  static_assert(4 * Count * lane_group < size_t{1} << (limb_bits - 1 - lane_digit_bits),
                "a lane sums four halves for each digit");
  using layout = interleaved<Ways>;
  using lanes = octet::type;
  const auto at = [](const limb* x, size_t k)
                      CROSSWISE_LAMBDA { return octet::load(x + k * lane_group); };
  const lanes zero = octet::spread(0);
  const lanes inverse = octet::repeat<Ways>(minus_inverses);
  lanes y = octet::repeat<Ways>(b);
  lanes sum[Count];
  for_each_index(fixed<Count>{},
                 [&](size_t k) CROSSWISE_LAMBDA { sum[k] = octet::add_low(zero, at(a, k), y); });
  // Each quotient digit needs only the lowest column. That is kept apart, with its carry, so as not
  // to wait for the slide. For the same reason the low halves of a b are added one step early.
  lanes lowest = layout::template digit<0>(sum[0]);
  lanes next_q = octet::add_low(zero, lowest, inverse);
  for (size_t i = 1; i <= digits; ++i) {
    const lanes next = i < digits ? octet::repeat<Ways>(b + i * Ways) : zero;
    const lanes q = next_q;
    const lanes carry = octet::carry_of(lowest + octet::spread(lane_digit_max));
    lanes current = octet::add_low(sum[0], at(m, 0), q);
    for_each_index(fixed<Count>{}, [&](auto k) CROSSWISE_LAMBDA {
      const lanes x = at(a, k);
      const lanes late =
          octet::add_high(octet::add_low(octet::add_high(zero, x, y), x, next), at(m, k), q);
      if constexpr (k == 0) {
        lowest = layout::template digit<1>(current) + carry + layout::template digit<0>(late);
        next_q = octet::at_once(octet::add_low(zero, lowest, inverse));
      }
      lanes above = zero;
      if constexpr (k + 1 < Count) above = octet::add_low(sum[k + 1], at(m, k + 1), q);
      sum[k] = octet::window<Ways>(current, above) + late;
      current = above;
    });
    y = next;
  }
  sum[0] = octet::blend(layout::first_digit, lowest, sum[0]);
  layout::store(r, sum);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

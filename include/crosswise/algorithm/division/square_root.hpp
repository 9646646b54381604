// Square roots of limb spans, by the Karatsuba square root of Zimmermann 1999: the root of the top
// half, one division, and one square to correct it. Variable-time.
#ifndef CROSSWISE_ALGORITHM_DIVISION_SQUARE_ROOT_HPP
#define CROSSWISE_ALGORITHM_DIVISION_SQUARE_ROOT_HPP

#include "divide.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// 2^20 times the root of each number from 64 to 256.
template <class = void>
inline constexpr auto root_seeds = [] {
  struct {
    std::uint32_t at[193];
  } table{};
  for (std::uint64_t top = 64, root = 1 << 23; top <= 256; ++top) {
    for (int step = 0; step < 3; ++step) root = (root + (top << 40) / root) / 2;
    table.at[top - 64] = static_cast<std::uint32_t>(root);
  }
  return table;
}();

// The floor of the root of x >= B / 4. The line between two seeds gives 16 bits, and Newton's step
// never passes below the root.
template <class Unused = void>
CROSSWISE_INLINE constexpr limb root_of_limb(limb x) noexcept {
  constexpr size_t half = limb_bits / 2;
  const std::uint32_t* const seed = root_seeds<Unused>.at + ((x >> (limb_bits - 8)) - 64);
  const limb between = x >> (limb_bits - 23) & 0x7fff;
  limb root = seed[0] + ((seed[1] - seed[0]) * between >> 15);
  root = root << excess(half, 24) >> excess(24, half);
  root = (root + x / root) / 2;
  root = if_below(root, limb_max >> half, root, limb_max >> half);
  root -= limb{root * root > x};
  while (root * root > x) --root;
  return root;
}

// The same for x >= B^2 / 4. The quotient is at most one too large.
template <class Unused = void>
CROSSWISE_INLINE constexpr limb root_of_pair(limb_pair x) noexcept {
  constexpr size_t half = limb_bits / 2;
  const limb top = root_of_limb<Unused>(x.high);
  const limb quotient = ((x.high - top * top) << (half - 1) | x.low >> (half + 1)) / top;
  const limb root = (top << half) + quotient - (quotient >> half);
  return root - below_bit(x, mul_pair(root, root));
}

// The same for a[4] >= B^4 / 4, by one more such step.
template <class Unused = void>
CROSSWISE_NOINLINE constexpr limb_pair root_of_four(const limb* a) noexcept {
  const limb top = root_of_pair<Unused>({a[2], a[3]});
  const limb_pair rest = sub_pairs({a[2], a[3]}, mul_pair(top, top));
  limb above = funnel_right(rest.high, rest.low, 1);
  const limb next = funnel_right(rest.low, a[1], 1);
  if (above == top) return {limb_max, top};
  const limb low = has_quick_divide() ? divide_directly(above, next, top)
                                      : one_limb_divisor(top).step(above, next);
  // What is left of a is (2 above + a[1] % 2) B + a[0] - low^2.
  const limb_pair left{a[0], above << 1 | a[1] % 2};
  return {low - (below_bit(left, mul_pair(low, low)) & ~sign_mask(above)), top};
}

// s[n] = the root of a[2n], whose top limb is at least B / 4. For a remainder, it is left in a[n]
// and the bit above is returned. An estimate needs n >= 2, and errs by 2 at most.
template <size_t Reach>
constexpr limb normalised_root(limb* s, limb* a, size_t n, goal wanted, arena space) {
  CROSSWISE_ASSERT(a[2 * n - 1] > limb_max / 4 && (n >= 2 || wanted == goal::remainder));
  if (n == 1) {
    s[0] = root_of_pair({a[0], a[1]});
    const limb_pair rest = sub_pairs({a[0], a[1]}, mul_pair(s[0], s[0]));
    a[0] = rest.low;
    return rest.high;
  }
  if (n == 2) {
    const limb_pair root = root_of_four(a);
    s[0] = root.low;
    s[1] = root.high;
    limb square[4];
    portable::square(square, s, fixed<2>{});
    sub_limbs(a, a, square, fixed<3>{});
    return a[2];
  }
  const size_t low = n / 2;
  const size_t high = n - low;
  const limb* const top_root = s + low;
  limb* const rest = a + 2 * low;
  limb above = normalised_root<Reach>(s + low, rest, high, goal::remainder, space);

  // The low limbs of the root are the next `low` limbs after the remainder, over 2 top_root.
  limb multiples = 0;
  for (; above != 0 || compare_limbs(rest, top_root, high) >= 0; ++multiples) {
    CROSSWISE_ASSERT(multiples < 2);
    above -= sub_limbs(rest, rest, top_root, high);
  }
  limb returned = 2;  // the multiples of top_root that the quotient leaves unused
  if (multiples == 2) {
    fill_limbs(s, low, limb_max);
  } else {
    if (high > longest_straight_local_divisor) {
      divide_normalised<Reach>(s, a + low, low, top_root, high, wanted, space);
    } else {
      with_fixed<2, longest_straight_local_divisor>(high, [&](auto length) CROSSWISE_LAMBDA {
        divide_schoolbook(s, a + low, low, top_root, length,
                          two_limb_divisor({top_root[high - 2], top_root[high - 1]}));
      });
    }
    returned = s[0] % 2;
    shared_shift_right(s, s, low, 1, multiples);
  }
  if (wanted == goal::estimate) return 0;

  for (; returned != 0; --returned) above += add_limbs(a + low, a + low, top_root, high);
  square_span<timing::variable, Reach != 0>(a + n, s, low, space);
  above -= shared_sum<sum_op::sub>(a, a, n, a + n, 2 * low);
  if (sign_mask(above) != 0) {
    above += add_limbs(a, a, s, n);
    sum_limb<sum_op::sub, timing::variable>(s, s, n, 1);
    above += add_limbs(a, a, s, n);
  }
  CROSSWISE_ASSERT(above <= 1);
  return above;
}

// The floor of the root of a[n], for n <= 4 and a top limb that is not zero.
CROSSWISE_INLINE constexpr limb_pair short_root(const limb* a, size_t n) noexcept {
  const unsigned shift = leading_zeros(a[n - 1]) & ~1U;
  if (n == 1) return {root_of_limb(a[0] << shift) >> shift / 2, 0};
  if (n == 2)
    return {root_of_pair({a[0] << shift, funnel_left(a[1], a[0], shift)}) >> shift / 2, 0};
  limb wide[4] = {n == 4 ? a[0] : 0, a[n - 3], a[n - 2], a[n - 1]};
  shift_left(wide, wide, fixed<4>{}, shift);
  const limb_pair root = root_of_four(wide);
  const unsigned back = (n == 4 ? shift : shift + unsigned{limb_bits}) / 2;
  return {funnel_right(root.high, root.low, back), root.high >> back};
}

constexpr size_t root_room(size_t an) noexcept { return ceil_div(an, 2) + 1; }

// s[root_room(an)] = the floor of the root of a[an], whose top limb is not zero.
//
// The root is estimated with one limb to spare. Only if that limb leaves doubt, as it does for
// perfect squares, is the result squared.
template <size_t Reach = never>
constexpr void square_root(limb* s, const limb* a, size_t an, arena space) {
  CROSSWISE_ASSERT(an >= 1 && a[an - 1] != 0 && are_apart(s, root_room(an), a, an));
  if constexpr (Reach == never) {
    CROSSWISE_IN_LIBRARY(kernels->square_root(s, a, an, space));
  }
  if (const kernel_table* best = dispatched(an)) return best->square_root(s, a, an, space);
  const size_t n = root_room(an);
  const size_t padding = 2 * n - an;
  const unsigned shift = leading_zeros(a[an - 1]) & ~1U;
  const scratch wide(space, 2 * n);
  fill_limbs(wide, padding, 0);
  shared_shift_left(wide + padding, a, an, shift);
  normalised_root<Reach>(s, wide, n, goal::estimate, space);

  constexpr limb error = 2;
  const bool in_doubt = s[0] + error < 2 * error;
  if (in_doubt && sum_limb<sum_op::add, timing::variable>(s, s, n, error) != 0) {
    fill_limbs(s, n, limb_max);
  }
  shared_shift_right(s, s + 1, n - 1, static_cast<unsigned>((padding - 2) * limb_bits + shift) / 2);
  s[n - 1] = 0;
  if (!in_doubt) return;
  square_span<timing::variable, Reach != 0>(wide, s, n - 1, space);
  if (compare_limbs(wide, significant_limbs(wide, 2 * n - 2), a, an) > 0) {
    sum_limb<sum_op::sub, timing::variable>(s, s, n, 1);
  }
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

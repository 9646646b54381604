// Conversion between limbs and chunks in the time of a few products for each doubling of the size.
// Variable-time.
//
// The chunks fall into leaves of equal length, and a node on each level joins two of the level
// below. A node's value fits as many limbs as it has chunks, so one array holds any level. Going
// level by level lets all its nodes share one transformed power of the base.
// After GMP's manual, "Binary to Radix" and "Radix to Binary".
#ifndef CROSSWISE_ALGORITHM_RADIX_RADIX_TREE_HPP
#define CROSSWISE_ALGORITHM_RADIX_RADIX_TREE_HPP

#include "../division/divide.hpp"
#include "radix.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The powers of the base that the levels multiply or divide by.
template <bool Huge>
class radix_powers {
 public:
  // limbs[size] B^zeros. An even base has many zeros, which no product needs to see.
  struct power {
    limb* limbs;
    size_t size;
    size_t zeros;
  };

  // For `count` chunks, in leaves of fewer than `split`.
  CROSSWISE_NOINLINE radix_powers(arena& space, const radix& base, size_t count, size_t split)
      : levels(levels_for(count, split)),
        leaf(ceil_div(count, size_t{1} << levels)),
        room_(space, leaf << levels) {
    limb* next = room_;
    size_t size = 1;
    size_t zeros = 0;
    next[0] = base.power;
    for (size_t i = 1; i < leaf; ++i) {
      next[size] = portable::mul_limb(next, next, size, base.power, 0);
      size = significant_limbs(next, size + 1);
    }
    for (size_t level = 0;; ++level) {
      for (; next[0] == 0; ++next, --size) ++zeros;
      powers_[level] = {next, size, zeros};
      if (level + 1 == levels) return;
      if constexpr (Huge) {
        square_span<timing::variable>(next + size, next, size, space);
      } else {
        // Squares would take longer to compile than they save here.
        multiply_medium<timing::variable>(next + size, next, size, next, size, space);
      }
      next += size;
      size = significant_limbs(next, 2 * size);
      zeros *= 2;
    }
  }

  // The value of one chunk past leaf << level of them.
  [[nodiscard]] const power& operator[](size_t level) const noexcept { return powers_[level]; }

  const size_t levels;
  const size_t leaf;

 private:
  static constexpr size_t levels_for(size_t count, size_t split) noexcept {
    size_t levels = 1;
    while (ceil_div(count, size_t{1} << levels) >= max_of(split, 3)) ++levels;
    return levels;
  }

  scratch room_;
  power powers_[8 * sizeof(size_t)] = {};
};

// Splits each node of nodes[count] into a remainder of `half` limbs, and a quotient above it.
// d is the power shifted up by `shift`, and divide takes (q, a, qn, arena).
template <class Power, class Divide>
void split_nodes(limb* nodes, size_t count, size_t half, const Power& d, unsigned shift,
                 arena space, Divide divide) {
  const size_t longest = min_of(2 * half, count) - d.zeros + 1;
  const scratch rest(space, longest);
  const scratch q(space, longest - d.size);
  for (size_t at = 0; at + half < count; at += 2 * half) {
    limb* const node = nodes + at;
    const size_t length = significant_limbs(node, min_of(2 * half, count - at));
    if (length < d.zeros + d.size) continue;
    const size_t n = length - d.zeros;
    rest[n] = shared_shift_left(rest, node + d.zeros, n, shift);
    const size_t qn = n + 1 - d.size;
    divide(q, rest, qn, space);
    shared_shift_right(node + d.zeros, rest, d.size, shift);
    fill_limbs(node + d.zeros + d.size, n - d.size, 0);
    copy_limbs(node + half, q, significant_limbs(q, qn));
  }
}

// to_chunks for long numbers. Reach is that of divide_normalised.
template <size_t Reach>
CROSSWISE_NOINLINE size_t to_chunks_by_tree(limb* chunks, const limb* a, size_t n, const radix& to,
                                            arena space) {
  const size_t count = ceil_div(significant_bits(a, n), to.least_bits());
  copy_limbs(chunks, a, n);
  fill_limbs(chunks + n, count - n, 0);
  const radix_powers<Reach != 0> powers(space, to, count, crossover().split_to_text);
  for (size_t level = powers.levels; level-- != 0;) {
    const size_t half = powers.leaf << level;
    const auto& d = powers[level];
    const unsigned shift = leading_zeros(d.limbs[d.size - 1]);
    shared_shift_left(d.limbs, d.limbs, d.size, shift);
    if constexpr (may_divide_by_newton(Reach)) {
      const size_t uses = ceil_div(count - half, 2 * half);
      const size_t qn = min_of(2 * half, count) - d.zeros - d.size + 1;
      if (newton_pays(qn, d.size, uses)) {
        arena rest = space;
        const barrett_divisor<> divisor(rest, d.limbs, d.size, qn, uses);
        split_nodes(chunks, count, half, d, shift, rest,
                    [&](limb* q, limb* x, size_t m, arena s) { divisor.divide(q, x, m, s); });
        continue;
      }
    }
    split_nodes(chunks, count, half, d, shift, space, [&](limb* q, limb* x, size_t m, arena s) {
      divide_classically<Reach != 0>(q, x, m, d.limbs, d.size, goal::remainder, s);
    });
  }
  const scratch leaf(space, powers.leaf);
  for (size_t at = 0; at < count; at += powers.leaf) {
    const size_t length = min_of(powers.leaf, count - at);
    const size_t used = significant_limbs(chunks + at, length);
    copy_limbs(leaf, chunks + at, used);
    const size_t written = short_to_chunks(chunks + at, leaf, used, to, space);
    CROSSWISE_ASSERT(written <= length);
    fill_limbs(chunks + at + written, length - written, 0);
  }
  return significant_limbs(chunks, count);
}

// Replaces each node of nodes[count] by its low `half` limbs plus the rest times the power p.
// multiply takes (r, a, an, arena).
template <class Power, class Multiply>
void join_nodes(limb* nodes, size_t count, size_t half, const Power& p, arena space,
                Multiply multiply) {
  const scratch product(space, half + p.size);
  for (size_t at = 0; at + half < count; at += 2 * half) {
    limb* const node = nodes + at;
    const size_t length = min_of(2 * half, count - at);
    const size_t n = significant_limbs(node + half, length - half);
    if (n == 0) continue;
    multiply(product, node + half, n, space);
    fill_limbs(node + half, n, 0);
    no_carry(shared_sum<sum_op::add>(node + p.zeros, node + p.zeros, length - p.zeros, product,
                                     n + p.size));
  }
}

// from_chunks for long numbers.
template <size_t Reach>
CROSSWISE_NOINLINE size_t from_chunks_by_tree(limb* r, const limb* chunks, size_t count,
                                              const radix& from, arena space) {
  const radix_powers<Reach != 0> powers(space, from, count, crossover().split_from_text);
  for (size_t at = 0; at < count; at += powers.leaf) {
    const size_t length = min_of(powers.leaf, count - at);
    const size_t used = short_from_chunks(r + at, chunks + at, length, from);
    fill_limbs(r + at + used, length - used, 0);
  }
  for (size_t level = 0; level < powers.levels; ++level) {
    const size_t half = powers.leaf << level;
    const auto& p = powers[level];
    if constexpr (may_divide_by_newton(Reach)) {
      arena rest = space;
      const reused_factor<> factor(rest, p.limbs, p.size, half, half + p.size,
                                   ceil_div(count - half, 2 * half));
      join_nodes(r, count, half, p, rest, [&](limb* out, const limb* x, size_t n, arena s) {
        factor.multiply(out, x, n, s);
      });
    } else {
      join_nodes(r, count, half, p, space, [&](limb* out, const limb* x, size_t n, arena s) {
        multiply_spans<timing::variable, Reach != 0>(out, x, n, p.limbs, p.size, s);
      });
    }
  }
  return significant_limbs(r, count);
}

// Writes a[n] as chunks, and returns how many: at least one, and no leading zero among more. There
// is room for most_chunks(n). a has no leading zero limbs, and n <= Longest.
template <size_t Longest>
constexpr size_t to_chunks(limb* chunks, const limb* a, size_t n, const radix& to, arena space) {
  CROSSWISE_ASSERT(n <= Longest && significant_limbs(a, n) == n);
  if constexpr (Longest == never) {
    CROSSWISE_IN_LIBRARY(kernels->to_chunks(chunks, a, n, to.base, space));
  }
  if (const kernel_table* best = dispatched(min_of(n, Longest)))
    return best->to_chunks(chunks, a, n, to.base, space);
  if constexpr (Longest >= crossover().tree_to_text) {
    if (!std::is_constant_evaluated() &&
        n >= max_of(crossover().tree_to_text, shortest_radix_tree)) {
      return to_chunks_by_tree<division_reach(Longest)>(chunks, a, n, to, space);
    }
  }
  return short_to_chunks(chunks, a, n, to, space);
}

// r = the value of chunks[count], for count >= 1; returns its length. r holds `count` limbs, and
// the value has about Longest at most.
template <size_t Longest>
constexpr size_t from_chunks(limb* r, const limb* chunks, size_t count, const radix& from,
                             arena space) {
  CROSSWISE_ASSERT(count >= 1);
  if constexpr (Longest == never) {
    CROSSWISE_IN_LIBRARY(kernels->from_chunks(r, chunks, count, from.base, space));
  }
  if (const kernel_table* best = dispatched(min_of(count, Longest)))
    return best->from_chunks(r, chunks, count, from.base, space);
  if constexpr (Longest >= crossover().tree_from_text) {
    if (!std::is_constant_evaluated() &&
        count >= max_of(crossover().tree_from_text, shortest_radix_tree)) {
      return from_chunks_by_tree<division_reach(Longest)>(r, chunks, count, from, space);
    }
  }
  return short_from_chunks(r, chunks, count, from);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

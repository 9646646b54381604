// Four-phase addition and subtraction, after Das et al. 2026 (arXiv 2604.21566): (1) add all lanes,
// (2) find those that wrapped, (3) add their carries one lane up, (4) resolve the carries that
// cascade.
#ifndef CROSSWISE_KERNEL_VECTOR_FOUR_PHASE_INL_HPP
#define CROSSWISE_KERNEL_VECTOR_FOUR_PHASE_INL_HPP

#include "../../simd/ops/lanes-inl.hpp"
#include "../common/operand.hpp"
#include "../common/span.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::vector {

CROSSWISE_INLINE vec load(const limb* p) noexcept { return hn::LoadU(d, p); }
CROSSWISE_INLINE vec load(repeated p) noexcept { return hn::Set(d, p.value); }
CROSSWISE_INLINE vec load(flipped p) noexcept {
  return hn::Xor(hn::LoadU(d, p.limbs), hn::Set(d, p.mask));
}
CROSSWISE_INLINE vec load(masked p) noexcept {
  return hn::And(hn::LoadU(d, p.limbs), hn::Set(d, p.mask));
}

// Phases 3 and 4 without a branch, for Width lanes. Returns a bit for each lane that receives a
// carry, given the lanes that generate one and those that would pass one on; no lane does both.
// Adding the masks as integers ripples every cascade at once.
template <size_t Width>
CROSSWISE_INLINE unsigned look_ahead(unsigned generate, unsigned propagate,
                                     unsigned& carry) noexcept {
  const unsigned rippled = 2 * generate + propagate + carry;
  carry = rippled >> Width;
  return rippled ^ propagate;
}

// Phases 1 and 2.
template <sum_op Op>
struct lane_sums {
  template <class A, class B>
  CROSSWISE_INLINE lane_sums(A a, B b) noexcept {
    const vec x = in_register(load(a));
    plain = Op == sum_op::add ? hn::Add(x, load(b)) : hn::Sub(x, load(b));
    generate = Op == sum_op::add ? hn::Lt(plain, x) : hn::Lt(x, plain);
    propagate = hn::Eq(plain, hn::Set(d, Op == sum_op::add ? limb_max : 0));
  }

  CROSSWISE_INLINE void store(limb* r, unsigned carries) const noexcept {
    hn::StoreU(add_where(carries, plain, hn::Set(d, Op == sum_op::add ? 1 : limb_max)), d, r);
  }

  vec plain;
  lane_mask generate;
  lane_mask propagate;
};

// r[n] = a[n] +- (b[n] + carry), where n is a multiple of the lane count; returns the carry or
// borrow. r may be a or b. Constant-time. Moving masks to the scalar unit and back is what limits
// it, so two vectors share each trip.
template <sum_op Op, class A, class B>
CROSSWISE_INLINE limb sum(limb* r, A a, B b, size_t n, limb carry_in) noexcept {
  CROSSWISE_ASSERT(n % lanes == 0);
  auto carry = static_cast<unsigned>(carry_in);
  const size_t odd = n & lanes;
  if (odd != 0) {
    const lane_sums<Op> only(a, b);
    only.store(r, look_ahead<lanes>(to_bits(only.generate), to_bits(only.propagate), carry));
  }
  CROSSWISE_UNROLL(2)
  for (size_t i = odd; i < n; i += 2 * lanes) {
    const lane_sums<Op> low(a + i, b + i);
    const lane_sums<Op> high(a + i + lanes, b + i + lanes);
    const unsigned carries = look_ahead<2 * lanes>(to_bits(low.generate, high.generate),
                                                   to_bits(low.propagate, high.propagate), carry);
    low.store(r + i, carries);
    high.store(r + i + lanes, carries >> lanes);
  }
  return carry;
}

#if CROSSWISE_FOUR_LANES

// The same with the carries kept in lanes, as AVX2's comparisons give them. Those are signed, so
// the top bits are flipped meanwhile. A group with a cascade goes to exact(first, count, carry).
// Variable-time.
template <sum_op Op, class Exact>
CROSSWISE_INLINE limb sum_variable_time(limb* r, const limb* a, const limb* b, size_t n, limb carry,
                                        Exact exact) noexcept {
  constexpr bool add = Op == sum_op::add;
  const hn::RebindToSigned<lane_tag> di;
  const vec top_bit = hn::Set(d, limb{1} << 63);
  const auto wrapped = [=](vec before, vec after) CROSSWISE_LAMBDA {
    const auto low = hn::BitCast(di, add ? after : before);
    return hn::BitCast(d, hn::VecFromMask(di, hn::Lt(low, hn::BitCast(di, add ? before : after))));
  };
  const auto top_bits = [](vec v) CROSSWISE_LAMBDA { return to_bits(hn::MaskFromVec(v)); };
  vec carries = hn::Set(d, 0 - carry);  // Only the top lane counts.
  const auto run = [&]<size_t Vectors>(size_t i, fixed<Vectors> group) CROSSWISE_LAMBDA {
    vec results[Vectors];
    vec below = carries;
    vec wrapped_again = hn::Zero(d);
    for_each_index(group, [&](size_t k) CROSSWISE_LAMBDA {
      const vec x = load(a + i + k * lanes) ^ top_bit;
      const vec plain = add ? x + load(b + i + k * lanes) : x - load(b + i + k * lanes);
      const vec out = wrapped(x, plain);
      const vec in = slide_up<1>(below, out);
      const vec result = add ? plain - in : plain + in;
      wrapped_again = wrapped_again | wrapped(plain, result);
      results[k] = result ^ top_bit;
      below = out;
    });
    if (top_bits(wrapped_again) == 0) [[likely]] {
      for_each_index(
          group, [&](size_t k) CROSSWISE_LAMBDA { hn::StoreU(results[k], d, r + i + k * lanes); });
      carries = below;
    } else {
      carries =
          hn::Set(d, 0 - exact(i, fixed<Vectors * lanes>{}, top_bits(carries) >> (lanes - 1)));
    }
  };
  const size_t odd = n & lanes;
  if (odd != 0) run(0, fixed<1>{});
  for (size_t i = odd; i < n; i += 2 * lanes) run(i, fixed<2>{});
  return top_bits(carries) >> (lanes - 1);
}

#else

// The same with the carries kept in lanes, which spares the trips through mask registers. Phase 4
// is a test, once for a group of vectors; a group with a cascade is done again by look-ahead.
// Variable-time.
template <sum_op Op, class Exact>
CROSSWISE_INLINE limb sum_variable_time(limb* r, const limb* a, const limb* b, size_t n,
                                        limb carry_in, Exact) noexcept {
  constexpr fixed<4> group{};
  constexpr bool add = Op == sum_op::add;
  const size_t head = n % (group * lanes);
  vec carries = hn::Set(d, sum<Op>(r, a, b, head, carry_in));  // Only the top lane counts.
  const auto top_carry = [&]() CROSSWISE_LAMBDA {
    return hn::GetLane(slide_up<1>(carries, carries));
  };
  for (size_t i = head; i < n; i += group * lanes) {
    vec results[group];
    vec below = carries;
    vec wrapped_again = hn::Zero(d);  // in the top bit of a lane
    for_each_index(group, [&](size_t k) CROSSWISE_LAMBDA {
      const vec x = in_register(load(a + i + k * lanes));
      const vec y = in_register(load(b + i + k * lanes));
      const vec plain = add ? hn::Add(x, y) : hn::Sub(x, y);
      const vec out =
          hn::ShiftRight<63>(add ? majority_not(x, y, plain) : majority_not(plain, y, x));
      const vec in = slide_up<1>(below, out);
      results[k] = add ? hn::Add(plain, in) : hn::Sub(plain, in);
      wrapped_again = hn::Or(wrapped_again,
                             add ? hn::AndNot(results[k], plain) : hn::AndNot(plain, results[k]));
      below = out;
    });
    if (hn::AllFalse(d, hn::TestBit(wrapped_again, hn::Set(d, limb{1} << 63)))) [[likely]] {
      for_each_index(
          group, [&](size_t k) CROSSWISE_LAMBDA { hn::StoreU(results[k], d, r + i + k * lanes); });
      carries = below;
    } else {
      carries = hn::Set(d, sum<Op>(r + i, a + i, b + i, group * lanes, top_carry()));
    }
  }
  return top_carry();
}

#endif

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::vector

#endif

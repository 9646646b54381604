// The operators' paths for operands and results of up to two limbs, which are inlined. Each returns
// false, and changes nothing, if it does not apply or would have to report an error. An operand may
// be out's own value.
//
// A sum branches on its signs, which in most programs follow a pattern. Those of an accumulated
// product seldom do, so they go through masks.
#pragma once

#include <compare>

#include "../../kernel/common/pair.hpp"
#include "../fixed/bitwise.hpp"
#include "dynamic_int.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// What an operand is if it has at most two limbs. For a built-in, `size` is only a bound.
struct short_operand : limb_pair {
  size_t size;
  bool negative;
};

template <class T>
CROSSWISE_INLINE constexpr short_operand short_of(const T& x) noexcept {
  if constexpr (builtin_integer<T>) {
    return {low_magnitude(x), length_of<builtin_as_fixed<T>>, is_below_zero(x)};
  } else {
    const dyn_store& store = dyn_access::store(x);
    return {{store.split.low[0], store.split.low[1]}, store.size, x.is_negative()};
  }
}

CROSSWISE_INLINE constexpr bool have_at_most(size_t n, short_operand a, short_operand b) noexcept {
  return n == 1 ? (a.size | b.size) <= 1 : a.size <= n && b.size <= n;
}

template <bool Signed>
CROSSWISE_INLINE constexpr bool set_short(dyn_store& out, limb_pair value, bool negative) noexcept {
  const bool is_long = value.high != 0;
  const bool is_nonzero = (value.low | value.high) != 0;
  if (!Signed && negative && is_nonzero) return false;
  set_low(out, value, size_t{is_long} + size_t{is_nonzero}, Signed && (negative & is_nonzero));
  return true;
}

CROSSWISE_INLINE constexpr limb_pair negated_if(limb_pair x, limb mask) noexcept {
  return sub_pairs({x.low ^ mask, x.high ^ mask}, {mask, mask});
}

// With both top bits clear, a sum cannot wrap, and a difference shows its sign.
template <bool Signed, bool Branches>
CROSSWISE_INLINE constexpr bool add_short(dyn_store& out, short_operand a,
                                          short_operand b) noexcept {
  if (!have_at_most(2, a, b) || sign_mask(a.high | b.high) != 0) return false;
  if ((Branches || !Signed) && a.negative == b.negative)
    return set_short<Signed>(out, add_pairs(a, b), a.negative);
  const limb differ = 0 - limb{a.negative != b.negative};
  if (!Branches && (a.high | b.high | (a.low | b.low) >> (limb_bits - 1)) == 0) {
    const limb sum = a.low + ((b.low ^ differ) - differ);
    const limb wrapped = differ & sign_mask(sum);
    return set_short<Signed>(out, {(sum ^ wrapped) - wrapped, 0}, a.negative != (wrapped != 0));
  }
  const limb_pair sum = add_pairs(a, negated_if(b, differ));
  const limb wrapped = differ & sign_mask(sum.high);
  return set_short<Signed>(out, negated_if(sum, wrapped), a.negative != (wrapped != 0));
}

template <bool Signed, class A, class B>
CROSSWISE_INLINE constexpr bool try_add(dyn_store& out, const A& a, const B& b) noexcept {
  return add_short<Signed, true>(out, short_of(a), short_of(b));
}

template <bool Signed, class A, class B>
CROSSWISE_INLINE constexpr bool try_sub(dyn_store& out, const A& a, const B& b) noexcept {
  short_operand opposite = short_of(b);
  opposite.negative = !opposite.negative;
  return add_short<Signed, true>(out, short_of(a), opposite);
}

// The product, with a size of 3 if it has more than two limbs.
CROSSWISE_INLINE constexpr short_operand short_times(short_operand a, short_operand b) noexcept {
  const bool negative = a.negative != b.negative;
  if (have_at_most(1, a, b)) [[likely]]
    return {mul_pair(a.low, b.low), 2, negative};
  if (!have_at_most(2, a, b) || (a.high != 0 && b.high != 0)) return {{}, 3, negative};
  const limb_pair low = mul_pair(a.low, b.low);
  const limb_pair high = mul_add(a.high | b.high, b.high != 0 ? a.low : b.low, low.high);
  return {{low.low, high.low}, high.high != 0 ? 3U : 2U, negative};
}

template <bool Signed, class A, class B>
CROSSWISE_INLINE constexpr bool try_mul(dyn_store& out, const A& a, const B& b) noexcept {
  const short_operand product = short_times(short_of(a), short_of(b));
  return product.size <= 2 && set_short<Signed>(out, product, product.negative);
}

// out +-= a b.
template <bool Signed, bool Subtracts, class A, class B>
CROSSWISE_INLINE constexpr bool try_add_mul(dynamic_int<Signed>& out, const A& a,
                                            const B& b) noexcept {
  short_operand product = short_times(short_of(a), short_of(b));
  product.negative = product.negative != Subtracts;
  return add_short<Signed, false>(store_of(out), short_of(out), product);
}

// The compiler's own division turns a constant divisor into a product or a shift.
template <bool Signed, bool Quotient>
CROSSWISE_INLINE constexpr bool divide_short(dyn_store& out, short_operand a,
                                             short_operand b) noexcept {
  if (!Signed && (a.negative || b.negative)) return false;
  const bool negative = a.negative != (Quotient && b.negative);
  if (have_at_most(1, a, b) && b.low != 0) [[likely]]
    return set_short<Signed>(out, {Quotient ? a.low / b.low : a.low % b.low, 0}, negative);
#if CROSSWISE_DOUBLE_LIMB
  const double_limb x = double_limb{a.high} << limb_bits | a.low;
  const double_limb y = double_limb{b.high} << limb_bits | b.low;
  if (have_at_most(2, a, b) && y != 0) {
    const double_limb r = Quotient ? x / y : x % y;
    return set_short<Signed>(out, {static_cast<limb>(r), static_cast<limb>(r >> limb_bits)},
                             negative);
  }
#endif
  return false;
}

template <bool Signed, class A, class B>
CROSSWISE_INLINE constexpr bool try_div(dyn_store& out, const A& a, const B& b) noexcept {
  return divide_short<Signed, true>(out, short_of(a), short_of(b));
}

template <bool Signed, class A, class B>
CROSSWISE_INLINE constexpr bool try_rem(dyn_store& out, const A& a, const B& b) noexcept {
  return divide_short<Signed, false>(out, short_of(a), short_of(b));
}

template <bit_op Op>
CROSSWISE_INLINE constexpr bool combine_short(dyn_store& out, short_operand a,
                                              short_operand b) noexcept {
  if (!have_at_most(2, a, b) || a.negative || b.negative) return false;
  return set_short<true>(out, {combine<Op>(a.low, b.low), combine<Op>(a.high, b.high)}, false);
}

#define CROSSWISE_TRY_BITWISE(name, op)                                                   \
  template <bool Signed, class A, class B>                                                \
  CROSSWISE_INLINE constexpr bool name(dyn_store& out, const A& a, const B& b) noexcept { \
    return combine_short<bit_op::op>(out, short_of(a), short_of(b));                      \
  }
CROSSWISE_TRY_BITWISE(try_bit_and, both)
CROSSWISE_TRY_BITWISE(try_bit_or, either)
CROSSWISE_TRY_BITWISE(try_bit_xor, one)
#undef CROSSWISE_TRY_BITWISE

CROSSWISE_INLINE constexpr bool try_shift_left(dyn_store& out, short_operand a,
                                               size_t count) noexcept {
  const auto shift = static_cast<unsigned>(count);
  if (a.size > 2 || count >= limb_bits || funnel_left(0, a.high, shift) != 0) return false;
  return set_short<true>(out, {a.low << shift, funnel_left(a.high, a.low, shift)}, a.negative);
}

CROSSWISE_INLINE constexpr bool try_shift_right(dyn_store& out, short_operand a,
                                                size_t count) noexcept {
  if (a.size > 2 || a.negative || count >= 2 * limb_bits) return false;
  const auto shift = static_cast<unsigned>(count % limb_bits);
  if (count >= limb_bits) return set_short<true>(out, {a.high >> shift, 0}, false);
  return set_short<true>(out, {funnel_right(a.high, a.low, shift), a.high >> shift}, false);
}

template <class A, class B>
CROSSWISE_NOINLINE constexpr int compare_long(A a, B b) noexcept {
  return compare_signed(view(a), view(b));
}

// How an operand goes to a function that is not inlined.
template <class T>
struct passed : std::type_identity<std::remove_cvref_t<T>> {};
template <dyn_operand T>
struct passed<T> : std::type_identity<const dyn_t<T>&> {};
template <class T>
using passed_t = typename passed<T>::type;

template <class A, class B>
CROSSWISE_INLINE constexpr bool are_equal(const A& a, const B& b) noexcept {
  const short_operand x = short_of(a);
  const short_operand y = short_of(b);
  if (!have_at_most(2, x, y)) return compare_long<passed_t<A>, passed_t<B>>(a, b) == 0;
  return x.low == y.low && x.high == y.high && x.negative == y.negative;
}

template <class A, class B>
CROSSWISE_INLINE constexpr std::strong_ordering order_of(const A& a, const B& b) noexcept {
#if CROSSWISE_DOUBLE_LIMB
  const short_operand x = short_of(a);
  const short_operand y = short_of(b);
  if (have_at_most(1, x, y) && sign_mask(x.low | y.low) == 0) [[likely]] {
    const auto value = [](short_operand z) CROSSWISE_LAMBDA {
      const limb sign = 0 - limb{z.negative};
      return static_cast<std::make_signed_t<limb>>((z.low ^ sign) - sign);
    };
    return value(x) <=> value(y);
  }
  if (have_at_most(2, x, y) && sign_mask(x.high | y.high) == 0) {
    const auto value = [](short_operand z) CROSSWISE_LAMBDA {
      const limb_pair bits = negated_if(z, 0 - limb{z.negative});
      return static_cast<signed_double_limb>(double_limb{bits.high} << limb_bits | bits.low);
    };
    return value(x) <=> value(y);
  }
#endif
  return compare_long<passed_t<A>, passed_t<B>>(a, b) <=> 0;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

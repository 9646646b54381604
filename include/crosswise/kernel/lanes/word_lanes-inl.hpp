// The arithmetic of modular/word.hpp, on a vector of its words. Constant-time.
#pragma once

#include "../../simd/ops/words-inl.hpp"
#include "../modular/word.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::vector {

// 2^64 - 2^32 + 1. Any other prime of more than 32 bits is faster on the scalar multiplier.
inline constexpr limb goldilocks = 0xffff'ffff'0000'0001;

template <limb P>
class word_lanes {
 public:
  using word = typename single_word<P>::word;

  // A square of 32 lanes would be more than the 256 coefficients of the usual 16-bit rings.
  static constexpr size_t count = min_of(vector_bytes / sizeof(word), 16);
  using tag = hn::FixedTag<word, count>;
  using type = hn::Vec<tag>;

  CROSSWISE_INLINE static type load(const word* p) noexcept { return hn::LoadU(tag{}, p); }
  CROSSWISE_INLINE static void store(word* p, type x) noexcept { hn::StoreU(x, tag{}, p); }
  CROSSWISE_INLINE static type spread(limb x) noexcept {
    return hn::Set(tag{}, static_cast<word>(x));
  }

  CROSSWISE_INLINE static type add(type a, type b) noexcept {
    if constexpr (has_spare_bit) return hn::Min(a + b, a + b - spread(P));
    return subtract(a, spread(P) - b);
  }

  CROSSWISE_INLINE static type subtract(type a, type b) noexcept {
    if constexpr (has_spare_bit) return hn::Min(a - b, a - b + spread(P));
    return a - b + hn::IfThenElseZero(hn::Lt(a, b), spread(P));
  }

  CROSSWISE_INLINE static type multiply(type a, type b) noexcept {
    if constexpr (sizeof(word) == 2) {
      return subtract(hn::MulHigh(a, b), hn::MulHigh(a * b * constant(inverse), constant(P)));
    } else if constexpr (sizeof(word) == 8) {
      return goldilocks_product(a, b);
    } else if constexpr (P == 0x7fff'ffff) {
      // The odd products are doubled, which puts what lies above 2^31 in their upper halves.
      const wide even = hn::MulEven(a, b);
      const wide odd = hn::MulEven(halves(hn::ShiftRight<31>(widened(a))), hn::DupOdd(b));
      return add(hn::OddEven(halves(hn::ShiftLeft<31>(odd)), halves(even)) & spread(P),
                 hn::OddEven(halves(odd), halves(hn::ShiftRight<31>(even))));
    } else {
      const wide even = hn::MulEven(a, b);
      const wide odd = hn::MulEven(hn::DupOdd(a), hn::DupOdd(b));
      return reduced(even, odd, hn::MulEven(halves(even), constant(inverse)),
                     hn::MulEven(halves(odd), constant(inverse)));
    }
  }

  // One value for all lanes, as the second operand of many products.
  struct factor {
    type value;
    type quotient;  // the value over p, modulo R
  };

  CROSSWISE_INLINE static factor factor_of(limb x) noexcept {
    return {spread(x), spread(x * inverse)};
  }

  CROSSWISE_INLINE static type multiply(type a, const factor& b) noexcept {
    if constexpr (sizeof(word) == 2) {
      return subtract(hn::MulHigh(a, b.value), hn::MulHigh(a * b.quotient, constant(P)));
    } else if constexpr (single_word<P>::r_bits == 32) {
      const type odd = hn::DupOdd(a);
      return reduced(hn::MulEven(a, b.value), hn::MulEven(odd, b.value), hn::MulEven(a, b.quotient),
                     hn::MulEven(odd, b.quotient));
    } else {
      return multiply(a, b.value);
    }
  }

 private:
  using wide_tag = hn::Repartition<limb, tag>;
  using half_tag = hn::Repartition<std::uint32_t, tag>;
  using wide = hn::Vec<wide_tag>;

  static constexpr bool has_spare_bit = P >> (8 * sizeof(word) - 1) == 0;
  static constexpr limb inverse = inverse_of_odd(P);

  CROSSWISE_INLINE static type constant(limb x) noexcept { return unknown(spread(x)); }
  CROSSWISE_INLINE static auto halves(wide x) noexcept { return hn::BitCast(half_tag{}, x); }
  CROSSWISE_INLINE static wide widened(hn::Vec<half_tag> x) noexcept {
    return hn::BitCast(wide_tag{}, x);
  }

  // From the products of the even and the odd lanes, and their quotients.
  CROSSWISE_INLINE static type reduced(wide even, wide odd, wide even_quotient,
                                       wide odd_quotient) noexcept {
    const auto upper_halves = [](wide first, wide second) CROSSWISE_LAMBDA {
      return hn::OddEven(halves(second), hn::DupOdd(halves(first)));
    };
    const wide even_taken = hn::MulEven(halves(even_quotient), constant(P));
    const wide odd_taken = hn::MulEven(halves(odd_quotient), constant(P));
    if constexpr (has_spare_bit) {
      const type difference = upper_halves(even - even_taken, odd - odd_taken);
      return hn::Min(difference, difference + spread(P));
    } else {
      return subtract(upper_halves(even, odd), upper_halves(even_taken, odd_taken));
    }
  }

  // With the product's low word as l + m 2^32, and s = l + m, the upper word of the quotient times
  // p is (s mod 2^32) (2^32 - 1) + l - (s div 2^32).
  CROSSWISE_INLINE static type goldilocks_product(type a, type b) noexcept {
    static_assert(P == goldilocks);
    const type mask = constant(0xffff'ffff);
    const auto a_high = hn::DupOdd(halves(a));
    const auto b_high = hn::DupOdd(halves(b));
    const wide bottom = hn::MulEven(halves(a), halves(b));
    const wide left = hn::MulEven(a_high, halves(b)) + hn::ShiftRight<32>(bottom);
    const wide right = hn::MulEven(halves(a), b_high) + (left & mask);
    const wide high =
        hn::MulEven(a_high, b_high) + hn::ShiftRight<32>(left) + hn::ShiftRight<32>(right);
    const wide low = bottom & mask;
    const wide sum = low + (right & mask);
    return subtract(high, hn::MulEven(halves(sum), halves(mask)) + low - hn::ShiftRight<32>(sum));
  }
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::vector

// An octet is exactly eight lanes of signed digits, which can change places. It is one register
// with IFMA, and an array elsewhere, which serves only to test its users. Lane i has bit i of a
// mask. Constant-time.
//
//   type                            lanes with + and -; load, store and spread
//   repeat<Count>(p)                one limb or two, over and over
//   low_digit(x), carry_of(x)       x modulo the radix, and x over it, rounded down
//   add_low(s, x, y), add_high      s plus one digit of the product of the low digits of x and y
//   add_signed<Plus, Minus>(x, y)   x + y, x - y or x, by those two masks
//   shuffle<From...>(x, y)          lanes by number, where those of y are 8 to 15
//   window<First>(x, y)             eight of those in a row
//   at_once(x)                      x, which a compiler may not put off until its use
//   blend(bits, if_set, if_clear)   by public bits, since it may become a masked load
//   choose(mask, if_set, if_clear)  by secret lanes of ones or zeros, and never a masked load
//   equal(x, y)                     a mask
#ifndef CROSSWISE_SIMD_DIGITS_OCTET_HPP
#define CROSSWISE_SIMD_DIGITS_OCTET_HPP

#include "../../base/mask.hpp"
#include "digit_lanes.hpp"

#if CROSSWISE_AVX512 && !CROSSWISE_MUL52_FMA
#include "../ops/octet-inl.hpp"
#endif

namespace crosswise::detail::inline CROSSWISE_TARGET {

#if CROSSWISE_AVX512 && !CROSSWISE_MUL52_FMA

using octet = vector::octet_lanes;

#else

struct octet {
  struct type {
    type operator+(const type& y) const noexcept { return add_signed<0xff, 0>(*this, y); }
    type operator-(const type& y) const noexcept { return add_signed<0, 0xff>(*this, y); }

    limb at[lane_group];
  };

  template <class Lane>
  CROSSWISE_NOINLINE static type from(Lane lane) noexcept {
    type r;
    for (size_t i = 0; i < lane_group; ++i) r.at[i] = lane(i);
    return r;
  }

  static type load(const limb* p) noexcept {
    return from([&](size_t i) { return p[i]; });
  }
  static void store(limb* p, const type& x) noexcept { __builtin_memcpy(p, x.at, sizeof x.at); }
  static type spread(limb x) noexcept {
    return from([&](size_t) { return x; });
  }
  template <size_t Count>
  static type repeat(const limb* p) noexcept {
    return from([&](size_t i) { return p[i % Count]; });
  }
  static type low_digit(const type& x) noexcept {
    return from([&](size_t i) { return x.at[i] & lane_digit_max; });
  }
  static type carry_of(const type& x) noexcept {
    return from([&](size_t i) {
      return static_cast<limb>(static_cast<std::make_signed_t<limb>>(x.at[i]) >> lane_digit_bits);
    });
  }
  static type add_low(const type& sum, const type& x, const type& y) noexcept {
    return from([&](size_t i) { return sum.at[i] + single_lane::low_product(x.at[i], y.at[i]); });
  }
  static type add_high(const type& sum, const type& x, const type& y) noexcept {
    return from([&](size_t i) {
      limb low = 0;
      limb high = sum.at[i];
      single_lane::mul_add(x.at[i] & lane_digit_max, y.at[i] & lane_digit_max, low, high);
      return high;
    });
  }

  template <unsigned Plus, unsigned Minus>
  static type add_signed(const type& x, const type& y) noexcept {
    return from(
        [&](size_t i) { return x.at[i] + y.at[i] * (limb{Plus >> i & 1} - limb{Minus >> i & 1}); });
  }

  template <int... From>
  static type shuffle(const type& x, const type& y) noexcept {
    return {{(From < 8 ? x : y).at[From % 8]...}};
  }

  template <size_t First>
  static type window(const type& x, const type& y) noexcept {
    return from(
        [&](size_t i) { return (First + i < lane_group ? x : y).at[(First + i) % lane_group]; });
  }

  static type at_once(const type& x) noexcept { return x; }

  static type blend(unsigned bits, const type& if_set, const type& if_clear) noexcept {
    return from(
        [&](size_t i) { return select(mask_of(bits >> i & 1), if_set.at[i], if_clear.at[i]); });
  }
  static type choose(const type& mask, const type& if_set, const type& if_clear) noexcept {
    return from([&](size_t i) { return select(mask.at[i], if_set.at[i], if_clear.at[i]); });
  }
  static unsigned equal(const type& x, const type& y) noexcept {
    unsigned bits = 0;
    for (size_t i = 0; i < lane_group; ++i)
      bits |= static_cast<unsigned>(zero_mask(x.at[i] ^ y.at[i]) & 1) << i;
    return bits;
  }
};

#endif

// A number of D digits in each lane.
template <size_t D, class Octet = octet, class = std::make_index_sequence<D>>
struct octet_digits;

template <size_t D, class Octet, size_t... J>
struct octet_digits<D, Octet, std::index_sequence<J...>> {
  // at[j] = digit(j).
  template <class Digit>
  CROSSWISE_INLINE static octet_digits from(Digit digit) noexcept {
    return {{digit(fixed<J>{})...}};
  }

  CROSSWISE_INLINE static octet_digits zero() noexcept {
    return from([](size_t) CROSSWISE_LAMBDA { return Octet::spread(0); });
  }

  template <unsigned Plus, unsigned Minus>
  [[nodiscard]] CROSSWISE_INLINE octet_digits plus(const octet_digits& y) const noexcept {
    return {{Octet::template add_signed<Plus, Minus>(at[J], y.at[J])...}};
  }

  template <int... From>
  [[nodiscard]] CROSSWISE_INLINE octet_digits shuffled(const octet_digits& y) const noexcept {
    return {{Octet::template shuffle<From...>(at[J], y.at[J])...}};
  }
  template <int... From>
  [[nodiscard]] CROSSWISE_INLINE octet_digits shuffled() const noexcept {
    return shuffled<From...>(*this);
  }

  [[nodiscard]] CROSSWISE_INLINE octet_digits chosen(const typename Octet::type& mask,
                                                     const octet_digits& if_clear) const noexcept {
    return {{Octet::choose(mask, at[J], if_clear.at[J])...}};
  }

  // The same number, where the low digit of each lane but the last is all that counts.
  [[nodiscard]] CROSSWISE_INLINE octet_digits carried() const noexcept {
    octet_digits r = *this;
    for_each_index(fixed<D - 1>{}, [&](size_t j) CROSSWISE_LAMBDA {
      r.at[j + 1] = r.at[j + 1] + Octet::carry_of(r.at[j]);
    });
    return r;
  }

  typename Octet::type at[D];
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

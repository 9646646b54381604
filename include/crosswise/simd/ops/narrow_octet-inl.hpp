// An octet of signed 32-bit digits in one AVX2 register, for CPUs without IFMA. It has the sums and
// shuffles of digits/octet.hpp. Products take four digits at a time to four 64-bit columns.
// Constant-time.
#ifndef CROSSWISE_SIMD_OPS_NARROW_OCTET_INL_HPP
#define CROSSWISE_SIMD_OPS_NARROW_OCTET_INL_HPP

#include "lanes-inl.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::vector {

class narrow_octet {
  using tag = hn::FixedTag<std::int32_t, 8>;
  using column_tag = hn::FixedTag<limb, 4>;

 public:
  using word = std::int32_t;
  using type = hn::Vec<tag>;
  using columns = hn::Vec<column_tag>;

  CROSSWISE_INLINE static type load(const word* p) noexcept { return hn::LoadU(tag{}, p); }
  CROSSWISE_INLINE static void store(word* p, type x) noexcept { hn::StoreU(x, tag{}, p); }
  CROSSWISE_INLINE static type spread(word x) noexcept { return hn::Set(tag{}, x); }

  template <unsigned Plus, unsigned Minus>
  CROSSWISE_INLINE static type add_signed(type x, type y) noexcept {
    if constexpr (Plus == 0xff) return x + y;
    if constexpr (Minus == 0xff) return x - y;
    const auto sign = [](int i) { return static_cast<word>((Plus >> i & 1) - (Minus >> i & 1)); };
    return x +
           type{_mm256_sign_epi32(y.raw, _mm256_setr_epi32(sign(0), sign(1), sign(2), sign(3),
                                                           sign(4), sign(5), sign(6), sign(7)))};
  }

  template <int... From>
  CROSSWISE_INLINE static type shuffle(type x, type y) noexcept {
#ifdef __clang__
    return type{__m256i(__builtin_shufflevector(__v8si(x.raw), __v8si(y.raw), From...))};
#else
    return type{__m256i(__builtin_shuffle(__v8si(x.raw), __v8si(y.raw), __v8si{From...}))};
#endif
  }

  CROSSWISE_INLINE static type choose(type mask, type if_set, type if_clear) noexcept {
    return if_clear ^ (at_once(mask) & (if_set ^ if_clear));
  }
  CROSSWISE_INLINE static unsigned equal(type x, type y) noexcept {
    const __m256i same = _mm256_cmpeq_epi32(x.raw, y.raw);
    return static_cast<unsigned>(_mm256_movemask_ps(_mm256_castsi256_ps(same)));
  }

  template <class Vector>
  CROSSWISE_INLINE static Vector at_once(Vector x) noexcept {
    asm volatile("" : "+v"(x.raw));
    return x;
  }

  CROSSWISE_INLINE static columns load_columns(const limb* p) noexcept {
    return hn::LoadU(column_tag{}, p);
  }
  CROSSWISE_INLINE static columns spread_columns(limb x) noexcept {
    return hn::Set(column_tag{}, x);
  }

  // The signed products of the even lanes.
  CROSSWISE_INLINE static columns even_products(type x, type y) noexcept {
    return hn::BitCast(column_tag{}, hn::MulEven(x, y));
  }

  // The low half of each column, in the even lanes.
  CROSSWISE_INLINE static type low_halves(columns x) noexcept { return hn::BitCast(tag{}, x); }

  // The odd lanes, moved to the even ones.
  CROSSWISE_INLINE static type odd_lanes(type x) noexcept {
    return low_halves(hn::ShiftRight<32>(hn::BitCast(column_tag{}, x)));
  }

  CROSSWISE_INLINE static type interleaved(columns even, columns odd) noexcept {
    return hn::OddEven(low_halves(hn::ShiftLeft<32>(odd)), low_halves(even));
  }
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::vector

#endif

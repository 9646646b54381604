// The vector type, and the lane operations that Highway lacks or that its 1.0 releases miss.
// Each has an AVX-512 form and a portable one, and where that is slow, one for AVX2. SIMD
// intrinsics appear only in this folder.
#ifndef CROSSWISE_SIMD_OPS_LANES_INL_HPP
#define CROSSWISE_SIMD_OPS_LANES_INL_HPP

#include <cstdint>

#include "../../base/length.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::vector {

namespace hn = hwy::HWY_NAMESPACE;

using lane_tag = hn::ScalableTag<limb>;
using vec = hn::Vec<lane_tag>;
using lane_mask = hn::Mask<lane_tag>;

inline constexpr lane_tag d;
inline constexpr hn::Repartition<std::uint8_t, lane_tag> d8;
inline constexpr size_t lanes = hn::MaxLanes(d);
inline constexpr size_t vector_bytes = lanes * sizeof(limb);

// A constant for each lane, or for each part of a lane.
template <class T>
struct alignas(vector_bytes) lane_table {
  T at[vector_bytes / sizeof(T)];
};

template <class T, class Formula>
constexpr lane_table<T> make_table(Formula formula) {
  lane_table<T> table{};
  for (size_t i = 0; i < vector_bytes / sizeof(T); ++i) table.at[i] = static_cast<T>(formula(i));
  return table;
}

// Moves `current` up by Count lanes; the top Count lanes of `below` enter at the bottom.
template <size_t Count>
CROSSWISE_INLINE vec slide_up(vec below, vec current) noexcept {
  static_assert(Count > 0 && Count < lanes);
#if CROSSWISE_AVX512
  // The masked form, because GCC 12 warns about the plain one's undefined source.
  return vec{_mm512_maskz_alignr_epi64(0xff, current.raw, below.raw, lanes - Count)};
#elif CROSSWISE_FOUR_LANES
  const vec middle = hn::ConcatLowerUpper(d, current, below);
  if constexpr (Count == 1) return hn::CombineShiftRightBytes<8>(d, current, middle);
  if constexpr (Count == 2) return middle;
  if constexpr (Count == 3) return hn::CombineShiftRightBytes<8>(d, middle, below);
#else
  limb both[2 * lanes];
  hn::StoreU(below, d, both);
  hn::StoreU(current, d, both + lanes);
  return hn::LoadU(d, both + lanes - Count);
#endif
}

// One bit per lane, lane 0 lowest.
CROSSWISE_INLINE unsigned to_bits(lane_mask mask) noexcept {
#if CROSSWISE_AVX512
  return _cvtmask8_u32(mask.raw);
#else
  std::uint8_t bytes[8] = {};
  hn::StoreMaskBits(d, mask, bytes);
  return bytes[0];
#endif
}

// The bits of two masks, the second above the first.
CROSSWISE_INLINE unsigned to_bits(lane_mask low, lane_mask high) noexcept {
#if CROSSWISE_AVX512
  return _cvtmask16_u32(_mm512_kunpackb(high.raw, low.raw));
#else
  return to_bits(low) | to_bits(high) << lanes;
#endif
}

// v + step in the lanes whose bit is set, and v in the others. Bits past the lanes are ignored.
CROSSWISE_INLINE vec add_where(unsigned bits, vec v, vec step) noexcept {
#if CROSSWISE_AVX512
  return vec{_mm512_mask_add_epi64(v.raw, static_cast<__mmask8>(bits), v.raw, step.raw)};
#else
  const std::uint8_t bytes[8] = {static_cast<std::uint8_t>(bits & ((1U << lanes) - 1))};
  return hn::Add(v, hn::IfThenElseZero(hn::LoadMaskBits(d, bytes), step));
#endif
}

// 16-bit word i of the result is word From.at[i] of v.
template <const lane_table<std::uint16_t>& From>
CROSSWISE_INLINE vec permute_words(vec v) noexcept {
#if CROSSWISE_AVX512
  return vec{_mm512_permutexvar_epi16(_mm512_load_si512(From.at), v.raw)};
#elif CROSSWISE_FOUR_LANES
  // Bytes move only within a half, so those that cross come from a copy with its halves swapped.
  const auto moved = []<bool Crosses>(vec source, std::bool_constant<Crosses>) CROSSWISE_LAMBDA {
    static constexpr auto bytes = make_table<std::uint8_t>([](size_t i) {
      const size_t from = size_t{2} * From.at[i / 2] + i % 2;
      return (from / 16 != i / 16) == Crosses ? from % 16 : 0x80;
    });
    return hn::BitCast(d, hn::TableLookupBytesOr0(hn::BitCast(d8, source), hn::Load(d8, bytes.at)));
  };
  return moved(v, std::false_type{}) | moved(slide_up<2>(v, v), std::true_type{});
#else
  const hn::Repartition<std::uint16_t, lane_tag> d16;
  lane_table<std::uint16_t> in;
  lane_table<std::uint16_t> out;
  hn::Store(hn::BitCast(d16, v), d16, in.at);
  for (size_t i = 0; i < 4 * lanes; ++i) out.at[i] = in.at[From.at[i]];
  return hn::BitCast(d, hn::Load(d16, out.at));
#endif
}

#if CROSSWISE_FOUR_LANES
// AVX2's masks take four bytes at a time. With four lanes a count is even, so two may be left.
CROSSWISE_INLINE __m256i first_quads(size_t count) noexcept {
  return _mm256_cmpgt_epi32(_mm256_set1_epi32(static_cast<int>(count / 4)),
                            _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
}
#endif

// The first min(count, vector_bytes) bytes at p, then zeros. Touches no other memory.
CROSSWISE_INLINE vec load_bytes(const std::uint8_t* p, size_t count) noexcept {
  if (count >= vector_bytes) return hn::BitCast(d, hn::LoadU(d8, p));
#if CROSSWISE_AVX512
  return vec{_mm512_maskz_loadu_epi8((std::uint64_t{1} << count) - 1, p)};
#elif CROSSWISE_FOUR_LANES
  const vec quads{_mm256_maskload_epi32(reinterpret_cast<const int*>(p), first_quads(count))};
  if (count % 4 == 0) return quads;
  std::uint16_t last = 0;
  __builtin_memcpy(&last, p + count - 2, 2);
  return quads |
         (vec{_mm256_set1_epi32(last)} & (vec{first_quads(count + 4)} ^ vec{first_quads(count)}));
#else
  lane_table<std::uint8_t> bytes{};
  __builtin_memcpy(bytes.at, p, count);
  return hn::BitCast(d, hn::Load(d8, bytes.at));
#endif
}

// Writes the first min(count, vector_bytes) bytes of v. Touches no other memory.
CROSSWISE_INLINE void store_bytes(vec v, std::uint8_t* p, size_t count) noexcept {
  if (count >= vector_bytes) {
    hn::StoreU(hn::BitCast(d8, v), d8, p);
    return;
  }
#if CROSSWISE_AVX512
  _mm512_mask_storeu_epi8(p, (std::uint64_t{1} << count) - 1, v.raw);
#elif CROSSWISE_FOUR_LANES
  _mm256_maskstore_epi32(reinterpret_cast<int*>(p), first_quads(count), v.raw);
  if (count % 4 == 0) return;
  const __m256i last =
      _mm256_permutevar8x32_epi32(v.raw, _mm256_set1_epi32(static_cast<int>(count / 4)));
  const auto word = static_cast<std::uint16_t>(_mm256_cvtsi256_si32(last));
  __builtin_memcpy(p + count - 2, &word, 2);
#else
  lane_table<std::uint8_t> bytes;
  hn::Store(hn::BitCast(d8, v), d8, bytes.at);
  __builtin_memcpy(p, bytes.at, count);
#endif
}

// Each bit is set where at least two of x, y and ~z have theirs.
CROSSWISE_INLINE vec majority_not(vec x, vec y, vec z) noexcept {
#if CROSSWISE_AVX512
  return vec{_mm512_ternarylogic_epi64(x.raw, y.raw, z.raw, 0xd4)};
#else
  return hn::Or(hn::And(x, y), hn::AndNot(z, hn::Or(x, y)));
#endif
}

// Keeps a loaded vector in a register. Compilers would otherwise load it again for each use.
CROSSWISE_INLINE vec in_register(vec v) noexcept {
#if CROSSWISE_AVX512
  asm("" : "+v"(v.raw));
#endif
  return v;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::vector

#endif

// Conversion between 64-bit limbs and 52-bit digits. Constant-time.
//
// Four digits fill thirteen 16-bit words, so digit j begins in word 13 j / 4 at bit 4 (j % 4), and
// lies within four words. A vector of digits is therefore one word permutation and one shift away
// from the bytes under it, with the same tables at every position.
#ifndef CROSSWISE_KERNEL_VECTOR_RADIX52_INL_HPP
#define CROSSWISE_KERNEL_VECTOR_RADIX52_INL_HPP

#include "../../simd/ops/mul52-inl.hpp"
#include "four_phase-inl.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::vector {

// How many bytes of a number one vector of digits covers.
inline constexpr size_t packed_bytes = lanes * digit_bits / 8;

constexpr size_t digits_for(size_t limbs) noexcept {
  return ceil_div(limbs * limb_bits, digit_bits);
}

constexpr size_t vectors_for(size_t limbs) noexcept {
  return ceil_div(limbs * sizeof(limb), packed_bytes);
}
template <size_t Limbs>
constexpr fixed<vectors_for(Limbs)> vectors_for(fixed<Limbs>) noexcept {
  return {};
}

constexpr size_t first_word_of(size_t digit) noexcept { return 13 * digit / 4; }

inline constexpr auto digit_shifts = make_table<limb>([](size_t j) { return 4 * (j % 4); });
inline constexpr auto spill_shifts = make_table<limb>([](size_t j) { return 52 - 4 * (j % 4); });
inline constexpr auto spread_words =
    make_table<std::uint16_t>([](size_t word) { return first_word_of(word / 4) + word % 4; });
inline constexpr auto gather_words = make_table<std::uint16_t>([](size_t word) {
  const size_t digit = min_of((4 * word + 3) / 13, lanes - 1);
  return 4 * digit + min_of(word - first_word_of(digit), 3);
});

// Writes a[n] as vectors_for(n) aligned vectors of digits, padded with zeros. Each vector passes
// through `finish`, with stray bits above its digits.
template <class Length, class Finish>
CROSSWISE_INLINE void unpack(limb* digits, const limb* a, Length n, Finish finish) noexcept {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(a);
  for_each_index(vectors_for(n), [&](size_t k) CROSSWISE_LAMBDA {
    const vec raw = load_bytes(bytes + k * packed_bytes, n * sizeof(limb) - k * packed_bytes);
    const vec shifted = hn::Shr(permute_words<spread_words>(raw), hn::Load(d, digit_shifts.at));
    hn::Store(finish(shifted), d, digits + k * lanes);
  });
}

CROSSWISE_INLINE vec low_digits(vec v) noexcept { return hn::And(v, hn::Set(d, digit_max)); }

// Passes the top twelve bits of each column to the next, which leaves it below 2^52 + 2^12.
// `overflow` carries them from one vector to the next, in its top lane.
CROSSWISE_INLINE vec settle(vec columns, vec& overflow) noexcept {
  const vec below = overflow;
  overflow = hn::ShiftRight<digit_bits>(columns);
  return hn::Add(low_digits(columns), slide_up<1>(below, overflow));
}

// Digits from sums below 2^53 - 1: the last phases of an addition, in radix 2^52.
CROSSWISE_INLINE vec carry_through(vec sums, unsigned& carry) noexcept {
  const vec full = hn::Set(d, digit_max);
  const unsigned carries =
      look_ahead<lanes>(to_bits(hn::Lt(full, sums)), to_bits(hn::Eq(sums, full)), carry);
  return low_digits(add_where(carries, sums, hn::Set(d, 1)));
}

// Turns column sums, one vector after another from the lowest, into the limbs r[n] of
// (addend + the sum of column[i] 2^(52 i)) modulo B^n, for addend < 2^12.
// It takes vectors_for(n) vectors.
class column_packer {
 public:
  CROSSWISE_INLINE column_packer(limb* r, size_t n, limb addend = 0) noexcept
      : overflow_(hn::Set(d, addend)),
        next_(reinterpret_cast<std::uint8_t*>(r)),
        bytes_(n * sizeof(limb)) {}

  // A `flip` of digit_max gives the complement.
  CROSSWISE_INLINE void put(size_t k, vec columns, limb flip = 0) noexcept {
    const vec digits = hn::Xor(carry_through(settle(columns, overflow_), carry_), hn::Set(d, flip));
    // Neighbours share a word: each lane takes in the bits that the lane below has there.
    const vec spill = hn::Shr(slide_up<1>(digits, digits), hn::Load(d, spill_shifts.at));
    const vec words = hn::Or(hn::Shl(digits, hn::Load(d, digit_shifts.at)), spill);
    // What this stores past packed_bytes, the next vector overwrites.
    store_bytes(permute_words<gather_words>(words), next_ + k * packed_bytes,
                bytes_ - k * packed_bytes);
  }

 private:
  vec overflow_;
  std::uint8_t* next_;
  size_t bytes_;
  unsigned carry_ = 0;
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::vector

#endif

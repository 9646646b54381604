// Products of arrays modulo four small primes, as one would write them for each in AVX2's
// intrinsics. Values are below p, and a result has the factor 1 / R of Montgomery's form.
#pragma once

#include <immintrin.h>

#include <cstddef>
#include <cstdint>

// NOLINTBEGIN(portability-simd-intrinsics)
namespace bench::by_hand {

// A constant that the compiler cannot turn into shifts.
inline __m256i held(__m256i x) {
  asm("" : "+x"(x));
  return x;
}

inline __m256i odd_words(__m256i x) { return _mm256_shuffle_epi32(x, 0xf5); }

inline __m256i kyber(__m256i a, __m256i b) {
  const __m256i p = _mm256_set1_epi16(3329);
  const __m256i q = _mm256_mullo_epi16(_mm256_mullo_epi16(a, b), held(_mm256_set1_epi16(-3327)));
  const __m256i r = _mm256_sub_epi16(_mm256_mulhi_epu16(a, b), _mm256_mulhi_epu16(q, p));
  return _mm256_min_epu16(r, _mm256_add_epi16(r, p));
}

inline __m256i baby_bear(__m256i a, __m256i b) {
  const __m256i p = held(_mm256_set1_epi32(0x7800'0001));
  const __m256i inverse = held(_mm256_set1_epi32(static_cast<int>(0x8800'0001)));
  const auto reduced = [&](__m256i z) {
    return _mm256_sub_epi64(z, _mm256_mul_epu32(_mm256_mul_epu32(z, inverse), p));
  };
  const __m256i even = reduced(_mm256_mul_epu32(a, b));
  const __m256i odd = reduced(_mm256_mul_epu32(odd_words(a), odd_words(b)));
  const __m256i r = _mm256_blend_epi32(odd_words(even), odd, 0xaa);
  return _mm256_min_epu32(r, _mm256_add_epi32(r, p));
}

inline __m256i mersenne31(__m256i a, __m256i b) {
  const __m256i p = _mm256_set1_epi32(0x7fff'ffff);
  const __m256i even = _mm256_mul_epu32(a, b);
  const __m256i odd = _mm256_mul_epu32(_mm256_srli_epi64(a, 31), odd_words(b));
  const __m256i low =
      _mm256_and_si256(_mm256_blend_epi32(even, _mm256_slli_epi64(odd, 31), 0xaa), p);
  const __m256i r =
      _mm256_add_epi32(low, _mm256_blend_epi32(_mm256_srli_epi64(even, 31), odd, 0xaa));
  return _mm256_min_epu32(r, _mm256_sub_epi32(r, p));
}

// By 2^64 = 2^32 - 1 and 2^96 = -1, with R = 1. Its result is below 2^64, and not always below p.
inline __m256i goldilocks(__m256i a, __m256i b) {
  const __m256i mask = held(_mm256_set1_epi64x(0xffff'ffff));
  const __m256i sign = _mm256_set1_epi64x(INT64_MIN);
  const __m256i bottom = _mm256_mul_epu32(a, b);
  const __m256i left =
      _mm256_add_epi64(_mm256_mul_epu32(odd_words(a), b), _mm256_srli_epi64(bottom, 32));
  const __m256i right =
      _mm256_add_epi64(_mm256_mul_epu32(a, odd_words(b)), _mm256_and_si256(left, mask));
  const __m256i high = _mm256_add_epi64(
      _mm256_add_epi64(_mm256_mul_epu32(odd_words(a), odd_words(b)), _mm256_srli_epi64(left, 32)),
      _mm256_srli_epi64(right, 32));
  const __m256i low =
      _mm256_xor_si256(_mm256_blend_epi32(bottom, _mm256_slli_epi64(right, 32), 0xaa), sign);
  __m256i less = _mm256_sub_epi64(low, _mm256_srli_epi64(high, 32));
  less = _mm256_sub_epi64(less, _mm256_srli_epi64(_mm256_cmpgt_epi32(less, low), 32));
  const __m256i sum = _mm256_add_epi64(less, _mm256_mul_epu32(high, mask));
  return _mm256_xor_si256(
      _mm256_add_epi64(sum, _mm256_srli_epi64(_mm256_cmpgt_epi32(less, sum), 32)), sign);
}

// For a whole number of vectors.
template <auto Product>
[[gnu::noinline]] void products(void* r, const void* a, const void* b, std::size_t bytes) {
  for (std::size_t i = 0; i < bytes / 32; ++i) {
    _mm256_storeu_si256(static_cast<__m256i*>(r) + i,
                        Product(_mm256_loadu_si256(static_cast<const __m256i*>(a) + i),
                                _mm256_loadu_si256(static_cast<const __m256i*>(b) + i)));
  }
}

}  // namespace bench::by_hand
// NOLINTEND(portability-simd-intrinsics)

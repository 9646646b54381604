// The arithmetic modulo a prime that the transform runs on. Its forms share this contract, and
// each keeps its own bounds on values that are not fully reduced.
//
//   value, lanes             a vector of residues; load, store and spread move it to and from words
//   constants{p}.word_of(x)  the word for a residue that will be a factor
//   times(x, as_factor(w))   x w
//   least(x)                 a product or a sum, fully reduced, and so fit to be a factor
//   partly_reduced(x)        x, small enough for two more layers
//   split(x, y, w)           (x + w y, x - w y); every other layer, x is partly reduced first
//   join(x, y, w)            (x + y, (x - y) w); every other layer, x is partly reduced afterwards
//   product(x, y)            x y / constants::product_scale, for two results of split
//   from_digits(limbs, k)    each limb, read as signed, plus k, for |k| <= largest_fold
//   store_integers(p, x, b)  a result of least() in two's complement; within p / 2 of zero if b
//   environment              must be alive on the thread for all of these
#ifndef CROSSWISE_KERNEL_TRANSFORM_FIELD_HPP
#define CROSSWISE_KERNEL_TRANSFORM_FIELD_HPP

#include "../../base/length.hpp"

#if CROSSWISE_FLOAT_TRANSFORM
#include "../../simd/ops/doubles-inl.hpp"
#include "float_field.hpp"
#elif CROSSWISE_PAIRED_TRANSFORM
#include "../../simd/ops/double_pair.hpp"
#include "float_field.hpp"
#else
#include "montgomery_field.hpp"
#if CROSSWISE_MUL52
#include "ifma_words-inl.hpp"
#endif
#endif

namespace crosswise::detail::inline CROSSWISE_TARGET::ntt {

#if CROSSWISE_FLOAT_TRANSFORM
using field = vector::float_field<vector::double_lanes>;
#elif CROSSWISE_PAIRED_TRANSFORM
using field = vector::float_field<vector::double_pair>;
#elif CROSSWISE_MUL52
using field = montgomery_field<vector::ifma_words>;
#else
using field = montgomery_field<scalar_words>;
#endif

using value = field::value;
inline constexpr size_t lanes = field::lanes;

constexpr size_t log2_of(size_t power) noexcept { return trailing_zeros(static_cast<limb>(power)); }

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::ntt

#endif

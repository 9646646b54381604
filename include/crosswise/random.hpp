// Opt-in: random integers, primes and field elements from any standard generator. They are as
// unpredictable as the generator is. The functions in this file are variable-time.
#pragma once

#include "base/hide_macros.hpp"

#include <cstddef>
#include <cstdint>
#include <random>

#include "algorithm/resources/scratch.hpp"
#include "field/random/secret_random.hpp"
#include "integer/fixed/compare.hpp"
#include "integer/generic/bit.hpp"

namespace crosswise::detail {

// POSIX's. Its header would bring hundreds of short names into the user's program.
extern "C" int getentropy(void* buffer,
                          std::size_t size);  // NOLINT(readability-redundant-declaration)

}  // namespace crosswise::detail

namespace crosswise {

// The operating system's generator. It keeps no state, so threads and forked processes may share
// one. A call throws std::runtime_error if the system refuses.
struct system_random {
  using result_type = std::uint64_t;

  CROSSWISE_MEMBER static constexpr result_type min() noexcept { return 0; }
  CROSSWISE_MEMBER static constexpr result_type max() noexcept { return ~result_type{0}; }

  CROSSWISE_MEMBER result_type operator()() const {
    result_type value = 0;
    if (detail::getentropy(&value, sizeof value) != 0)
      detail::fail<std::runtime_error>("crosswise: the system gave no random bytes");
    return value;
  }
};

}  // namespace crosswise

namespace crosswise::inline CROSSWISE_TARGET {

// Uniform in [0, 2^bits). Throws std::out_of_range if T cannot hold all of those.
template <detail::big_integer T, std::uniform_random_bit_generator Generator>
[[nodiscard]] T random_bits(Generator& generator, std::size_t bits) {
  using traits = detail::integer_traits<T>;
  if (bits > traits::max_bits - (detail::fixed_operand<T> && T::is_signed ? 1 : 0)) {
    detail::fail<std::out_of_range>("crosswise: random_bits: more bits than the type has");
  }
  const std::size_t n = detail::limbs_for(bits);
  using length = typename traits::length;
  return detail::with_block_for<length, detail::at_most<length>>(
      n, nullptr, [&](detail::arena space) {
        const detail::scratch limbs(space, n);
        std::uniform_int_distribution<limb> any_limb(0, detail::limb_max);
        for (std::size_t i = 0; i < n; ++i) limbs[i] = any_limb(generator);
        if (n != 0) limbs[n - 1] >>= n * limb_bits - bits;
        T x;
        traits::assign(x, limbs, n, false);
        return x;
      });
}

// Uniform over every value of a fixed type, the negative ones too.
template <detail::fixed_operand T, std::uniform_random_bit_generator Generator>
[[nodiscard]] T random_bits(Generator& generator) {
  return T(random_bits<uint<T::bits>>(generator, T::bits));
}

// Uniform in [0, bound), in two draws or fewer on average. Throws std::domain_error unless bound >
// 0.
template <detail::big_integer T, std::uniform_random_bit_generator Generator>
[[nodiscard]] T random_below(Generator& generator, const T& bound) {
  if (bound <= 0) detail::fail<std::domain_error>("crosswise: random_below needs a positive bound");
  const auto bits = static_cast<std::size_t>(bit_width(bound - 1));
  for (;;) {
    T x = random_bits<T>(generator, bits);
    if (x < bound) return x;
  }
}

}  // namespace crosswise::inline CROSSWISE_TARGET

#include "base/restore_macros.hpp"

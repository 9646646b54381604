// Square roots and higher ones, rounded down. Variable-time.
#pragma once

#include <cstdint>

#include "../../algorithm/division/square_root.hpp"
#include "powers.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

constexpr void check_even_root(bool negative) {
  if (negative) fail<std::domain_error>("crosswise: even root of a negative number");
}

template <class Int>
CROSSWISE_NOINLINE constexpr void set_long_root(Int& root, signed_span x,
                                                const executor_ref* threads) {
  const size_t n = root_room(x.size);
  reserve_limbs(store_of(root), n);
  with_block(block_for(x.size), threads, [&](arena block) {
    square_root<division_reach(store_t<Int>::longest)>(store_of(root).room(), x.data, x.size,
                                                       block);
  });
  set_size(store_of(root), n, false);
}

template <class Int>
CROSSWISE_INLINE constexpr Int square_root_of(signed_span x, workspace<Int>& space,
                                              const executor_ref* threads = nullptr) {
  Int root = space.number();
  check_even_root(x.negative);
  if (x.size > 4) {
    set_long_root(root, x, threads);
  } else if (x.size != 0) {
    set_pair(store_of(root), short_root(x.data, x.size));
  }
  return root;
}

// Fractions of 64 bits. Floating point would raise the user's exceptions.
namespace fractions {

using fraction = std::uint64_t;

CROSSWISE_INLINE constexpr fraction times(fraction x, fraction y) noexcept {
#if CROSSWISE_LIMB_BITS == 64
  return mul_pair(x, y).high;
#else
  return static_cast<fraction>(mul_wide(uint<64>{x}, uint<64>{y}) >> 64);
#endif
}

// (high, low) / d, for high < d.
CROSSWISE_INLINE constexpr fraction over(fraction high, fraction low, fraction d) noexcept {
#if CROSSWISE_LIMB_BITS == 64
  if (has_quick_divide()) return divide_directly(high, low, d);
  const one_limb_divisor divisor(d);
  high = funnel_left(high, low, divisor.shift());
  return divisor.step(high, low << divisor.shift());
#else
  return static_cast<fraction>((uint<128>{high} << 64 | low) / d);
#endif
}

// 1 / (2i + 1) and 1 / i!, each over 4.
struct series {
  fraction atanh[16];
  fraction exp[16];
};

inline constexpr series coefficients = [] {
  series table{};
  for (unsigned i = 0; i < 16; ++i) {
    table.atanh[i] = (fraction{1} << 62) / (2 * i + 1);
    table.exp[i] = i == 0 ? table.atanh[0] : table.exp[i - 1] / i;
  }
  return table;
}();

CROSSWISE_INLINE constexpr fraction evaluate(const fraction* terms, size_t count,
                                             fraction x) noexcept {
  fraction sum = terms[--count];
  while (count != 0) sum = terms[--count] + times(sum, x);
  return sum;
}

inline constexpr size_t most_bits = 44;

// The k-th root of x, scaled to this many bits, from 13 to most_bits. It errs by less than 2.
//
// With x = m 2^(q k + s), the root is 2^q exp((s ln 2 + ln m) / k), and ln m is 2 atanh z for
// z = (m - 1) / (m + 1) < 1 / 3. Each series leaves out less than 2^-(bits + 2).
template <class = void>
constexpr fraction estimate_root(signed_span x, size_t k, size_t bits) {
  constexpr fraction ln_2 = 0xb17217f7'd1cf79ab;
  const size_t top = x.bits() - 1;
  fraction mantissa = 0;
  for (size_t i = 0; i < 64; i += limb_bits)
    mantissa |= fraction{bits_at(x.data, x.size, excess(top, 62) + i)} << i;
  mantissa <<= excess(62, top);
  constexpr fraction one = fraction{1} << 62;
  const fraction z = over(mantissa - one, 0, mantissa + one);
  const fraction ln_m = times(z, evaluate(coefficients.atanh, bits / 3 + 1, times(z, z))) << 3;
  const fraction twos = top % k;
  const fraction low = ln_2 * twos + ln_m;
  const fraction exponent = over(times(ln_2, twos) + fraction{low < ln_m}, low, k);
  return evaluate(coefficients.exp, bits / 4 + 5, exponent) >> (63 - bits);
}

}  // namespace fractions

// One of Newton's steps. `root` has `known` bits of a root of root_bits, and errs by 4 at most.
// Afterwards the same holds for `wanted` bits, which is at most 2 known - 6 - bits_of(k): the step
// itself then errs by less than 1, the power's lost bits by 1 / 8, and the quotients by 4 / 3.
template <class Int>
CROSSWISE_NOINLINE constexpr void refine_root(Int& root, signed_span x, size_t k, size_t root_bits,
                                              size_t known, size_t wanted, Int& power, Int& term) {
  std::int64_t dropped = 0;
  const auto shorten = [&] {
    const size_t cut = excess(bits_of(power), wanted + 4);
    if (cut != 0) power >>= cut;
    dropped += static_cast<std::int64_t>(cut);
  };
  const Int* squared = &root;
  for (size_t i = bits_of(k - 1) - 1; i-- != 0; squared = &power) {
    mul(power, *squared, *squared);
    dropped *= 2;
    shorten();
    if (((k - 1) >> i & 1) == 0) continue;
    power *= root;
    shorten();
  }
  const auto as_signed = [](size_t count) { return static_cast<std::int64_t>(count); };
  const std::int64_t scale = as_signed(k) * (as_signed(known) - as_signed(root_bits)) +
                             as_signed(wanted - known) - dropped;
  if (scale < 0) {
    dyn_shift_right(store_of(term), x, static_cast<size_t>(-scale));
  } else {
    dyn_shift_left(store_of(term), x, static_cast<size_t>(scale));
  }
  root <<= wanted - known;
  root += ((term /= power) -= root) /= k;
}

// The floor of x^(1/k), for x >= 0 and k >= 1. It is estimated with some bits to spare, and only if
// those leave doubt, as they do for perfect powers, is the result raised. It takes five numbers.
template <class Int>
constexpr Int root_of(signed_span x, size_t k, workspace<Int>& space) {
  if (k >= x.bits()) return space.number(view(x.size != 0 ? 1 : 0));
  if (k == 1) return space.number(x);
  if (k == 2) return square_root_of(x, space);
  constexpr size_t spare_bits = 12;
  constexpr limb error = 4;
  const size_t root_bits = ceil_div(x.bits(), k);
  // A root that needs a step has k < 2^31, so this falls below the estimate's bits.
  const size_t loss = 6 + bits_of(k);
  const auto known_with = [=](size_t steps_left) {
    const size_t wanted = root_bits + spare_bits;
    return steps_left == 0 ? wanted : ((wanted - loss - 1) >> steps_left) + loss + 1;
  };
  size_t steps = 0;
  while (known_with(steps) > fractions::most_bits) ++steps;
  Int root = space.number();
  root = fractions::estimate_root(x, k, known_with(steps));
  if (steps != 0) {
    workspace<Int> rest = space;
    Int power = rest.number({}, 2);
    Int term = rest.number({}, 2);
    const size_t n = limbs_for(known_with(0));
    if constexpr (dyn_operand<Int>) {
      for (Int* const number : {&root, &power, &term})
        reserve_limbs(store_of(*number), number == &root ? n + 1 : 2 * n + 2);
    }
    for (; steps != 0; --steps)
      refine_root(root, x, k, root_bits, known_with(steps), known_with(steps - 1), power, term);
  }
  const bool in_doubt = (root += error).limbs()[0] % (1 << spare_bits) <= 2 * error;
  root >>= spare_bits;
  if (in_doubt) {
    workspace<Int> rest = space;
    Int power = rest.number({}, 2);
    set_power(power, root, view(k));
    if (compare_signed(view(power), x) > 0) root -= 1;
  }
  return root;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// The k-th root, rounded toward zero. Throws std::domain_error for k < 1, and for an even root of a
// negative number.
template <detail::big_integer T, detail::any_integer Degree>
[[nodiscard]] constexpr detail::common_t<T, int> iroot(const T& x, const Degree& k) {
  const detail::view degree(k);
  if (detail::compare_signed(degree, detail::view(1)) < 0) {
    detail::fail<std::domain_error>("crosswise: the degree of a root must be positive");
  }
  if (!detail::signed_span(degree).is_odd()) detail::check_even_root(x.is_negative());
  detail::workspace_for<T, 5> space;
  auto root =
      detail::root_of(detail::signed_span(detail::view(x)).absolute(), detail::bit_count(k), space);
  if (x.is_negative()) detail::change_sign(root);
  return detail::result_as<detail::common_t<T, int>>(root);
}

template <detail::big_integer T>
[[nodiscard]] constexpr detail::common_t<T, int> isqrt(const T& x) {
  detail::workspace_for<T, 1> space;
  return detail::result_as<detail::common_t<T, int>>(
      detail::square_root_of(detail::view(x), space));
}

// The same, sharing out its large transforms.
template <detail::big_integer T, executor Executor>
[[nodiscard]] detail::common_t<T, int> isqrt(const T& x, Executor&& threads) {
  const detail::erased_executor erased(threads);
  detail::workspace_for<T, 1> space;
  return detail::result_as<detail::common_t<T, int>>(
      detail::square_root_of(detail::view(x), space, &erased));
}

}  // namespace crosswise::inline CROSSWISE_TARGET

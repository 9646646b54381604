// Powers and roots. Variable-time.
#pragma once

#include <cstdint>

#include "../algorithm/division/square_root.hpp"
#include "../integer/fixed/overflow.hpp"
#include "workspace.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// power = base^exponent, for an exponent above zero.
template <class T>
constexpr void set_power(T& power, const T& base, signed_span exponent) {
  power = base;
  for (size_t i = exponent.bits() - 1; i-- != 0;) {
    power *= power;
    if (exponent.bit(i)) power *= base;
  }
}

template <class T>
constexpr T power_of(const T& base, signed_span exponent) {
  T power{1};
  if (exponent.size != 0) set_power(power, base, exponent);
  return power;
}

// Refuses a power that would pass max_bits, by raising the base's top bits, rounded up.
constexpr void check_power_bits(signed_span base, signed_span exponent) {
  if (base.bits() <= 1) return;
  if (exponent.bits() > 8 * sizeof(size_t) - 1) check_dyn_bits(never);
  const auto times = to_builtin<size_t>(exponent.data, exponent.size, 0);
  if (times <= max_bits / base.bits()) return;
  if (times > max_bits / (base.bits() - 1)) check_dyn_bits(never);
  struct estimate {
    dyn_int top;
    size_t dropped = 0;

    constexpr estimate& operator*=(const estimate& other) {
      top *= other.top;
      const size_t cut = excess(bits_of(top), 64);
      top = -(-top >> cut);
      dropped += other.dropped + cut;
      return *this;
    }
  };
  estimate rounded{1};
  rounded *= {to_dyn(base.absolute())};
  const estimate power = power_of(rounded, exponent);
  check_dyn_bits(bits_of(power.top) + power.dropped);
}

// Factors of two come out as one shift.
template <class = void>
constexpr dyn_int dyn_power(signed_span base, signed_span exponent) {
  check_power_bits(base, exponent);
  const size_t twos = base.size == 0 ? 0 : trailing_zero_bits(base);
  return power_of(to_dyn(base) >> twos, exponent)
         << twos * to_builtin<size_t>(exponent.data, exponent.size, 0);
}

constexpr void check_even_root(bool negative) {
  if (negative) fail<std::domain_error>("crosswise: even root of a negative number");
}

template <class Int>
constexpr Int square_root_of(signed_span x, workspace<Int>& space,
                             const executor_ref* threads = nullptr) {
  Int root = space.number();
  if (x.size == 0) return root;
  check_even_root(x.negative);
  if (x.size <= 2) {
    const size_t half_shift = (2 * limb_bits - x.bits()) / 2;
    const limb_pair top = x.size == 1 ? limb_pair{0, x.data[0]} : limb_pair{x.data[0], x.data[1]};
    const auto shift = static_cast<unsigned>(2 * half_shift % limb_bits);
    set_limb(store_of(root),
             root_of_pair({top.low << shift, funnel_left(top.high, top.low, shift)}) >> half_shift,
             false);
    return root;
  }
  const size_t n = root_room(x.size);
  limb* const limbs = padded_limbs(root, 0, n);
  with_block(block_for(x.size), threads, [&](arena block) {
    square_root<division_reach(store_t<Int>::longest)>(limbs, x.data, x.size, block);
  });
  set_size(store_of(root), n, false);
  return root;
}

// root = the floor of x^(1/k), for one of `bits` bits, found bit by bit.
template <class Int>
CROSSWISE_NOINLINE constexpr void search_root(Int& root, const Int& x, size_t k, size_t bits,
                                              workspace<Int> space) {
  Int weight = space.number(view(1));
  Int power = space.number({}, 2);
  for (weight <<= bits - 1; weight; weight >>= 1) {
    set_power(power, root += weight, view(k));
    if (power > x) root -= weight;
  }
}

// The same by Newton's method, from a root that is too large. Its steps never pass below the floor.
template <class Int>
CROSSWISE_NOINLINE constexpr void lower_root(Int& root, const Int& x, size_t k,
                                             workspace<Int> space) {
  Int almost = space.number();
  Int term = space.number({}, 2);
  set_power(almost, root, view(k - 1));
  do {
    dyn_div<true>(store_of(term), view(x), view(almost));
    ((root *= k - 1) += term) /= k;
    set_power(almost, root, view(k - 1));
    dyn_mul<true>(store_of(term), view(almost), view(root));
  } while (term > x);
}

// The floor of x^(1/k), for x >= 0 and k >= 1. Each round takes the root of twice as many top bits.
// It takes five numbers.
template <class Int>
constexpr Int root_of(signed_span x, size_t k, workspace<Int>& space) {
  if (k >= x.bits()) return space.number(view(x.size != 0 ? 1 : 0));
  if (k == 1) return space.number(x);
  if (k == 2) return square_root_of(x, space);
  const size_t root_bits = ceil_div(x.bits(), k);
  const auto known_with = [=](size_t rounds_left) { return ((root_bits - 1) >> rounds_left) + 1; };
  // Newton's method doubles the right bits only once there are more of them than k has.
  size_t rounds = 0;
  while (known_with(rounds) > 2 * bits_of(k) + 2) ++rounds;
  Int root = space.number();
  Int top = space.number();
  dyn_shift_right(store_of(top), x, k * (root_bits - known_with(rounds)));
  search_root(root, top, k, known_with(rounds), space);
  while (rounds-- != 0) {
    (root += 1) <<= known_with(rounds) - known_with(rounds + 1);
    dyn_shift_right(store_of(top), x, k * (root_bits - known_with(rounds)));
    lower_root(root, top, k, space);
  }
  return root;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// Wraps on fixed widths. pow(0, 0) is 1, and a negative exponent throws std::domain_error.
template <detail::big_integer T, detail::any_integer Exponent>
[[nodiscard]] constexpr detail::common_t<T, int> pow(const T& base, const Exponent& exponent) {
  const detail::view times(exponent);
  detail::check_exponent(times);
  if constexpr (detail::fixed_operand<T>) {
    return detail::power_of(detail::as_fixed(base), times);
  } else {
    return detail::result_as<detail::dyn_t<T>>(detail::dyn_power(detail::view(base), times));
  }
}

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

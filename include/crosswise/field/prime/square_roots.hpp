// Squares and their roots in a prime field, or in a batch of one. Constant-time.
#pragma once

#include <array>

#include "../../kernel/modular/safegcd_symbol.hpp"
#include "../common/two_power_logarithm.hpp"
#include "roots_of_unity.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The logarithm's table for one prime, which is filled on first use.
template <class F>
class root_table {
  static constexpr size_t twos = F::two_adicity;
  using logarithm = two_power_logarithm<F, min_of(twos, widest_root_digit)>;

 public:
  static constexpr F over_root_of(const F& x, const F& error) {
    // On the heap, so that unoptimised code has no table in its frame. Unlike the standard's
    // function, the built-in drops this branch from such code too.
    if (__builtin_is_constant_evaluated()) {
      const root_table* const table = new root_table(roots_of_unity<F>::generator());
      const F result = table->solve(x, error);
      delete table;
      return result;
    }
    return stored().solve(x, error);
  }

  constexpr explicit root_table(const F& generator) { logarithm::fill(entries_, generator, twos); }

 private:
  static const root_table& stored() {
    static const root_table table(found_now());
    return table;
  }
  // Not constexpr, or a compiler would try to fill the table itself.
  static F found_now() { return roots_of_unity<F>::generator(); }

  [[nodiscard]] constexpr F solve(const F& x, const F& error) const {
    std::uint8_t digits[logarithm::rows_for(twos)] = {};
    return logarithm(entries_, twos, digits).over_root_of(x, error);
  }

  F entries_[logarithm::table_size(twos)];
};

// The most values that the next two hold.
template <class T>
inline constexpr size_t root_values =
    T::scalar::two_adicity == 1 ? 2 : logarithm_values(T::scalar::two_adicity);

// `times` over a root of x, if x has one and is not zero.
template <over_prime T>
constexpr T over_candidate_root(const T& times, const T& x) {
  using F = typename T::scalar;
  const T power = crosswise::pow<(roots_of_unity<F>::odd_part >> 1)>(x);
  T result = power * times;
  if constexpr (F::two_adicity > 1) {
    const T error = square(power) * x;
    if constexpr (std::is_same_v<T, F>) {
      result = root_table<F>::over_root_of(result, error);
    } else {
      for (size_t lane = 0; lane < T::lanes; ++lane)
        result.set(lane, root_table<F>::over_root_of(result[lane], error[lane]));
    }
  }
  return result;
}

// A root of x if there is one. If -1 is no square, that of a non-residue is the root of its
// negative.
template <over_prime T>
constexpr T candidate_root(const T& x) {
  if constexpr (T::scalar::two_adicity == 1) {
    return crosswise::pow<(T::modulus >> 2) + 1>(x);
  } else {
    return over_candidate_root(x, x);
  }
}

// What sqrt takes of a type. Residues have their own.
template <class T>
struct root_finder {
  static constexpr size_t values = root_values<T>;
  static constexpr T candidate(const T& x) { return candidate_root(x); }
};

template <ring_element T>
constexpr ct_result<T, typename T::condition> if_valid(const T& value,
                                                       const typename T::condition& valid) {
  return {select(valid, value, zero_of<T>()), valid};
}

template <ring_element T>
constexpr ct_result<T, typename T::condition> checked_root(const T& root, const T& x) {
  return if_valid(root, ct_equal(square(root), x));
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// 1, 0 or -1, without a branch. R is a square, so the stored value has the same symbol.
template <auto P>
[[nodiscard]] constexpr int legendre(const field_element<P>& x) {
  return detail::with_wiped_frames({sizeof x}, [&]() CROSSWISE_LAMBDA {
    limb stored[detail::limbs_for(P.bits)];
    detail::field_arithmetic<P>::settle(stored, x.storage);
    return detail::safegcd::symbol<P.bits>(stored, P.storage);
  });
}

// Zero is a square.
template <detail::over_prime T>
[[nodiscard]] constexpr typename T::condition is_square(const T& x) {
  return detail::wiping<T>([&]() CROSSWISE_LAMBDA {
    if constexpr (std::is_same_v<T, typename T::scalar>) {
      return !detail::choice_of(detail::mask_of(static_cast<limb>(legendre(x)) >> (limb_bits - 1)));
    } else {
      return !is_zero(pow<(T::modulus >> 1)>(x) + 1);
    }
  });
}

// One of the two roots, the same on every target.
template <detail::over_prime T>
[[nodiscard]] constexpr ct_result<T, typename T::condition> sqrt(const T& x) {
  using root = detail::root_finder<T>;
  return detail::wiping<T, root::values>(
      [&]() CROSSWISE_LAMBDA { return detail::checked_root(root::candidate(x), x); });
}

// A root r with r^2 v = u, which in a prime field costs what sqrt does. So for v = 0 it is valid
// only if u is 0 too.
template <field T, std::convertible_to<T> V>
[[nodiscard]] constexpr ct_result<T, typename T::condition> sqrt_ratio(const T& u,
                                                                       const V& divisor) {
  const T& v = divisor;
  constexpr bool is_direct = detail::over_prime<T> && !detail::has_run_time_modulus<T>;
  constexpr std::size_t values = [] {
    if constexpr (is_direct) return detail::root_values<T>;
    return std::size_t{0};
  }();
  return detail::wiping<T, values>([&]() CROSSWISE_LAMBDA {
    const T root = [&]() CROSSWISE_LAMBDA {
      if constexpr (is_direct) {
        return detail::over_candidate_root(u, u * v);
      } else {
        return sqrt(u / v).value;
      }
    }();
    return detail::if_valid(root, ct_equal(square(root) * v, u));
  });
}

}  // namespace crosswise::inline CROSSWISE_TARGET

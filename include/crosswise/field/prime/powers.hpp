// Powers, for every modular type.
#pragma once

#include "../../algorithm/modular/windows.hpp"
#include "../common/chain.hpp"
#include "prime_field.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Returns use(e, bits), where `bits` is the public width of e. Its sign is public too.
template <any_integer E, class Use>
CROSSWISE_INLINE constexpr auto with_exponent(const E& e, Use use) {
  if (is_below_zero(e))
    fail<std::domain_error>("crosswise: a negative exponent: invert the base first");
  if constexpr (builtin_integer<E>) {
    const auto limbs = as_fixed(e);
    return use(exponent_span{limbs.storage, limbs.limb_count}, 8 * sizeof(E));
  } else if constexpr (fixed_operand<E>) {
    // If it can see the array, GCC warns of reads past it that never happen.
    return use(exponent_span{opaque(+e.storage), E::limb_count}, E::bits);
  } else {
    return use(exponent_span{e.limbs().data(), e.limbs().size()}, e.limbs().size() * limb_bits);
  }
}

constexpr exponent_span without_leading_zeros(exponent_span e) noexcept {
  return {e.limbs, significant_limbs(e.limbs, e.size)};
}

template <class T, size_t Slots>
struct value_machine {
  constexpr void copy(size_t r, size_t a) { at[r] = at[a]; }
  constexpr void multiply(size_t r, size_t a, size_t b) {
    at[r] = a == b ? square(at[a]) : at[a] * at[b];
  }
  constexpr void fetch(size_t r, size_t position, size_t window) {
    const limb index = window_at(exponent, position, window);
    at[r] = at[table_slot];
    for (limb i = 1; i < limb{1} << window; ++i) {
      at[r] = select(choice_of(zero_mask(index ^ i)), at[table_slot + i], at[r]);
    }
  }

  exponent_span exponent;
  T at[Slots] = {};
};

// The most values that a walk over windows holds beside its table: one or two for each product in
// it.
inline constexpr size_t window_values = 12;

template <auto E, class T>
constexpr T power_by_chain(const T& x) {
  constexpr auto& chain = best_chain<E>::chain;
  T slots[chain.slots] = {x, x};
  for (size_t i = 0; i < chain.count; ++i) {
    const chain_step step = chain.steps[i];
    T value = slots[step.source];
    for (size_t left = step.squarings; left != 0; --left) value = square(value);
    slots[step.target] = step.factor == step.no_factor ? value : value * slots[step.factor];
  }
  return slots[0];
}

// Inlined into the frame that is wiped, GCC passes each square through a vector register.
template <auto E, class T>
CROSSWISE_NOINLINE constexpr T called_power_by_chain(const T& x) {
  return power_by_chain<E>(x);
}

// A prime field, a batch of one, or residues.
template <class T>
concept over_prime = ring_element<T> && requires { typename T::scalar; };

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// Constant-time in x and e: the time goes by the width of e's type. pow(0, 0) is 1, and a negative
// exponent throws std::domain_error.
template <detail::ring_element T, detail::any_integer E>
[[nodiscard]] constexpr T pow(const T& x, const E& e) {
  return detail::wiping<T, detail::window_values>([&]() CROSSWISE_LAMBDA {
    return detail::with_exponent(e, [&](detail::exponent_span limbs,
                                        std::size_t bits) CROSSWISE_LAMBDA {
      detail::value_machine<T, detail::fixed_slots(4)> slots{limbs};
      slots.at[detail::table_slot] = detail::constant_like(x, 1);
      slots.at[detail::table_slot + 1] = x;
      detail::fixed_window_power(slots, bits, detail::min_of(detail::fixed_window_for(bits), 4));
      return slots.at[0];
    });
  });
}

// The same for a public exponent, and still constant-time in x.
template <detail::ring_element T, detail::any_integer E>
[[nodiscard]] constexpr T pow_vartime(const T& x, const E& e) {
  return detail::with_exponent(e, [&](detail::exponent_span limbs, std::size_t) {
    limbs = detail::without_leading_zeros(limbs);
    if (limbs.size == 0) return detail::constant_like(x, 1);
    return detail::wiping<T, detail::window_values>([&]() CROSSWISE_LAMBDA {
      detail::value_machine<T, detail::sliding_slots(5)> slots{limbs, {x}};
      detail::sliding_power(
          slots, limbs,
          detail::sliding_window_for(detail::significant_bits(limbs.limbs, limbs.size), 5));
      return slots.at[0];
    });
  });
}

// By an addition chain that is found at compile time. Constant-time in x.
template <auto E, detail::ring_element T>
[[nodiscard]] constexpr T pow(const T& x) {
  static_assert(E >= 0, "crosswise: a negative exponent: invert the base first");
  static_assert(bit_width(detail::as_fixed(E)) <= 16384,
                "crosswise: a fixed exponent has at most 16,384 bits");
  if constexpr (E == 0) {
    return detail::constant_like(x, 1);
  } else {
    constexpr auto exponent = detail::narrowest<E>();
    constexpr auto& chain = detail::best_chain<exponent>::chain;
    if constexpr (chain.cost <= detail::longest_unwiped_chain) {
      return detail::power_by_chain<exponent>(x);
    } else {
      return detail::wiping<T, chain.slots + 2>(
          [&]() CROSSWISE_LAMBDA { return detail::called_power_by_chain<exponent>(x); });
    }
  }
}

}  // namespace crosswise::inline CROSSWISE_TARGET

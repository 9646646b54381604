// Several modular powers at once. Constant-time.
#pragma once

#include <array>

#include "../../algorithm/modular/lane_power.hpp"
#include "../common/ranges.hpp"
#include "modulus.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

template <class T>
inline constexpr bool is_modulus = false;
template <size_t Bits>
inline constexpr bool is_modulus<modulus<Bits>> = true;

// The modulus of power i is moduli[i step].
template <size_t Bits, class T, class E>
void powers_in_groups(std::span<uint<Bits>> out, std::span<const T> bases,
                      std::span<const E> exponents, const modulus<Bits>* moduli, size_t step) {
  static_assert(fixed_operand<E> && !E::is_signed,
                "crosswise: the exponents of batch_pow must be a uint<N>");
  constexpr size_t n = limbs_for(Bits);
  using arithmetic = residue_arithmetic<n>;
  check_range(out, bases);
  check_range(out, exponents);
  // Lanes share one length.
  for (size_t i = 0; i < out.size(); ++i) {
    if (moduli[i * step].storage.shorter == nullptr) continue;
    return with_wiped_frames({}, [&]() CROSSWISE_LAMBDA {
      for (size_t k = 0; k < out.size(); ++k) out[k] = moduli[k * step].pow(bases[k], exponents[k]);
    });
  }
  // The values, and a product in lanes: its quotient, and up to two more rows of digits. A
  // dispatched kernel serves every length, so its rows are those of the longest.
  size_t digits = lazy_digits_for<lane_digit_bits>(n + 4);
  if (dispatched(n) != nullptr) digits = lazy_digits_for<lane_digit_bits>(longest_ring + 4);
  const size_t own = sizeof(T) + lane_group * (n + 16 + 3 * digits) * sizeof(limb);
  // Past 2048 bits the table of eight lanes would not fit any block.
  arithmetic::with_table(
      Bits <= 2048 ? fixed_slots(widest_fixed_window) : 0, own, [&](arena space) {
        for (size_t first = 0; first < out.size(); first += lane_group) {
          const size_t count = min_of(lane_group, out.size() - first);
          limb values[lane_group][n];
          power_task tasks[lane_group];
          for (size_t lane = 0; lane < lane_group; ++lane) {
            const size_t i = first + min_of(lane, count - 1);
            const arithmetic ring{moduli[i * step].storage};
            ring.enter(values[lane], bases[i], space);
            tasks[lane] =
                ring.task(values[lane], values[lane], {exponents[i].storage, E::limb_count});
          }
          secret_powers_in_lanes<n, ring_length<n>>(tasks, count, E::bits, space);
          for (size_t lane = 0; lane < count; ++lane)
            move_limbs<n>(out[first + lane].storage, values[lane]);
        }
      });
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// {p.pow(x, d), q.pow(y, e)}, as RSA's private operation needs. With IFMA the two share one loop.
template <std::size_t N, detail::any_integer X, detail::any_integer D, detail::any_integer Y,
          detail::any_integer E>
[[nodiscard]] constexpr std::array<uint<N>, 2> pow_pair(const modulus<N>& p, const X& x, const D& d,
                                                        const modulus<N>& q, const Y& y,
                                                        const E& e) {
  using arithmetic = detail::residue_arithmetic<detail::limbs_for(N)>;
  const arithmetic at_p{p.storage};
  const arithmetic at_q{q.storage};
  constexpr std::size_t own = sizeof(X) + sizeof(Y) + 2 * sizeof(uint<N>);
  return arithmetic::with_table(
      detail::fixed_slots(detail::widest_fixed_window), own, [&](detail::arena space) {
        std::array<uint<N>, 2> results;
        at_p.enter(results[0].storage, x, space);
        at_q.enter(results[1].storage, y, space);
        if (p.storage.shorter != nullptr || q.storage.shorter != nullptr) {
          constexpr auto constant = detail::timing::constant;
          at_p.template power<constant>(results[0].storage, results[0].storage, d, space);
          at_q.template power<constant>(results[1].storage, results[1].storage, e, space);
          return results;
        }
        detail::with_exponent(d, [&](detail::exponent_span first, std::size_t first_bits) {
          detail::with_exponent(e, [&](detail::exponent_span second, std::size_t second_bits) {
            const detail::power_task tasks[] = {
                at_p.task(results[0].storage, results[0].storage, first),
                at_q.task(results[1].storage, results[1].storage, second)};
            detail::secret_powers<2, typename arithmetic::length>(
                tasks, detail::max_of(first_bits, second_bits), space);
          });
        });
        return results;
      });
}

// out[i] = moduli[i].pow(bases[i], exponents[i]), eight at a time in vector lanes. `moduli` may be
// one modulus for all. The ranges are as for batch_mul.
template <class Out, class Bases, class Exponents, class Moduli>
void batch_pow(Out&& out, const Bases& bases, const Exponents& exponents, const Moduli& moduli) {
  using T = detail::element_of<Out>;
  const std::span<T> results(out);
  const auto run = [&](const modulus<T::bits>* first, std::size_t step) {
    detail::powers_in_groups(results, std::span<const detail::element_of<Bases>>(bases),
                             std::span<const detail::element_of<Exponents>>(exponents), first,
                             step);
  };
  if constexpr (detail::is_modulus<Moduli>) {
    run(&moduli, 0);
  } else {
    const std::span<const modulus<T::bits>> each(moduli);
    detail::check_range(results, each);
    run(each.data(), 1);
  }
}

}  // namespace crosswise::inline CROSSWISE_TARGET

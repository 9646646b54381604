// The two generators of a (2, 2)-kernel, which go through every operation together: one after the
// other, or as the eight lanes of a batch.
#pragma once

#include "../modular/batch.hpp"
#include "../modular/fp2.hpp"
#include "theta.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

template <class F>
struct theta_pair {
  using factor = theta_point<F>;

  static theta_pair of(const theta_point<F>& p, const theta_point<F>& q) { return {p, q}; }
  static factor factor_of(const theta_point<F>& p) { return p; }
  [[nodiscard]] const theta_pair& points() const { return *this; }

  theta_point<F> first;
  theta_point<F> second;
};

template <class F>
theta_pair<F> hadamard(const theta_pair<F>& p) {
  return {hadamard(p.first), hadamard(p.second)};
}

template <class F>
theta_pair<F> squared(const theta_pair<F>& p) {
  return {squared(p.first), squared(p.second)};
}

template <class F, class Factor>
theta_pair<F> scaled(const theta_pair<F>& p, const Factor& by) {
  return {scaled(p.first, by), scaled(p.second, by)};
}

template <class F>
void set_lane(auto& lanes, size_t lane, const F& x) {
  lanes.real.set(lane, x.real);
  lanes.imag.set(lane, x.imag);
}

template <class F>
F lane_of(const auto& lanes, size_t lane) {
  return {lanes.real[lane], lanes.imag[lane]};
}

// Coordinate k of generator g is in lane 4g + k.
template <class F>
struct theta_lanes {
  using base_lanes = batch<typename F::base, lane_group>;
  using factor = fp2<base_lanes, F::non_residue>;

  static theta_lanes of(const theta_point<F>& p, const theta_point<F>& q) {
    theta_lanes all;
    put(all.lanes, 0, p);
    put(all.lanes, 4, q);
    return all;
  }

  static factor factor_of(const theta_point<F>& p) {
    factor half;
    put(half, 0, p);
    return half + exchanged<4>(half);
  }

  [[nodiscard]] theta_pair<F> points() const {
    const auto at = [&](size_t lane) { return lane_of<F>(lanes, lane); };
    return {{at(0), at(1), at(2), at(3)}, {at(4), at(5), at(6), at(7)}};
  }

  // Lanes whose numbers differ in this bit become their sum and their difference.
  template <size_t Bit>
  static factor butterflies(const factor& x) {
    static constexpr choices<lane_group> upper = [] {
      choices<lane_group> has_bit;
      for (size_t lane = 0; lane < lane_group; ++lane) has_bit.set(lane, choice((lane & Bit) != 0));
      return has_bit;
    }();
    const factor other = exchanged<Bit>(x);
    return select(upper, other - x, other + x);
  }

  factor lanes;

 private:
  static void put(factor& lanes, size_t first, const theta_point<F>& p) {
    for (const F* coordinate : {&p.x, &p.y, &p.z, &p.t}) set_lane(lanes, first++, *coordinate);
  }

  template <size_t Bit>
  static factor exchanged(const factor& x) {
    return {exchange_lanes<Bit>(x.real), exchange_lanes<Bit>(x.imag)};
  }
};

template <class F>
theta_lanes<F> hadamard(const theta_lanes<F>& p) {
  return {p.template butterflies<2>(p.template butterflies<1>(p.lanes))};
}

template <class F>
theta_lanes<F> squared(const theta_lanes<F>& p) {
  return {square(p.lanes)};
}

template <class F>
theta_lanes<F> scaled(const theta_lanes<F>& p, const typename theta_lanes<F>::factor& by) {
  return {p.lanes * by};
}

template <class F>
using theta_generators = std::conditional_t<curves_take_lanes, theta_lanes<F>, theta_pair<F>>;

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

// The two one-dimensional formats that name curves along the path, so that the four blocks and the
// challenge are five independent tasks. The challenge is the last.
#pragma once

#include "../algorithm/executor.hpp"
#include "../curve/theta_pair.hpp"
#include "one_dim_parts.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::schemes {

inline constexpr size_t parallel_tasks = 5;

// The five tasks side by side. The challenge is the start of a chain as long as the others.
template <class Parts>
class task_lanes {
  using F = typename Parts::F;
  using lanes = fp2<batch<typename F::base, parallel_tasks>>;
  using chains = std::array<typename Parts::chain, parallel_tasks>;

 public:
  // The curve is affine.
  void set(size_t task, const typename Parts::montgomery& e,
           const curve::x_basis<F>& basis) noexcept {
    set_lane(e_.a24, task, e.a24);
    set_point(basis_.p, task, basis.p);
    set_point(basis_.q, task, basis.q);
    set_point(basis_.difference, task, basis.difference);
  }

  // From the generators P.
  chains walk() noexcept { return walk_from(basis_.p, {}); }

  // From 2 (P + k Q). Sets `image` to that of the challenge's Q.
  template <class Scalar>
  chains walk(const std::array<Scalar, parallel_tasks>& k, typename Parts::point& image) noexcept {
    const auto generators = three_point_ladder(e_, basis_, Scalar::bits, [&](size_t i) {
      choices<parallel_tasks> bits;
      for (size_t task = 0; task < parallel_tasks; ++task)
        bits.set(task, choice(test_bit(k[task], i)));
      return bits;
    });
    const chains ends = walk_from(doubled(e_, generators), {&basis_.q, 1});
    image = point_of(basis_.q, parallel_tasks - 1);
    return ends;
  }

 private:
  static void set_point(curve::x_point<lanes>& all, size_t task,
                        const curve::x_point<F>& one) noexcept {
    set_lane(all.x, task, one.x);
    set_lane(all.z, task, one.z);
  }
  static curve::x_point<F> point_of(const curve::x_point<lanes>& all, size_t task) noexcept {
    return {lane_of<F>(all.x, task), lane_of<F>(all.z, task)};
  }

  chains walk_from(const curve::x_point<lanes>& generators,
                   std::span<curve::x_point<lanes>> pushed) noexcept {
    constexpr size_t rest = Parts::block_length - Parts::challenge_length;
    const auto start = isogeny_chain(e_, generators, Parts::challenge_length, rest, pushed);
    const auto finish = isogeny_chain(start.codomain, start.rest, rest);
    chains ends;
    for (size_t task = 0; task < parallel_tasks; ++task) {
      const curve::montgomery<lanes>& e = task < Parts::blocks ? finish.codomain : start.codomain;
      ends[task] = {{lane_of<F>(e.a24, task), lane_of<F>(e.c24, task)},
                    {},
                    point_of(start.first_kernel, task),
                    start.valid[task]};
    }
    return ends;
  }

  [[no_unique_address]] digit_lanes::environment set_once_;
  curve::montgomery<lanes> e_{{}, 1, true};
  curve::x_basis<lanes> basis_;
};

template <class Chain>
bool all_valid(const std::array<Chain, parallel_tasks>& ends) noexcept {
  choice valid(true);
  for (const Chain& end : ends) valid = valid & end.valid;
  return static_cast<bool>(valid);
}

// Two chains that leave one curve must go different ways.
template <class Chain>
bool start_alike(const Chain& one, const Chain& other) noexcept {
  return static_cast<bool>(same_x(one.first_kernel, other.first_kernel));
}

// Block 0 leaves the key's curve and meets block 1. Blocks 1 and 2 leave the first named curve, and
// block 3 and the challenge's dual the second. Blocks 2 and 3 meet.
template <class Parts = one_dim_parts<>>
class parallel_compressed_format {
 public:
  static constexpr size_t signature_bytes = 285;

  static reason check(byte_view public_key, byte_view message, byte_view signature,
                      const executor_ref* threads = nullptr) {
    reader<typename Parts::F> in(public_key);
    const typename Parts::point key = in.curve_by_root();
    in.turn_to(signature);
    const typename Parts::scalars given(in);
    const std::array roots{key, in.curve_by_root(), in.curve_by_root()};
    if (in.fault() != reason::accepted) return in.fault();

    const auto site_at = [&](size_t i) {
      return Parts::site_at(roots[i], i == 0 && given.starts_from_q);
    };
    // Tasks on threads each find their own basis, rather than wait for one.
    std::array<std::optional<typename Parts::site>, 3> shared;
    for (size_t i = 0; threads == nullptr && i < shared.size(); ++i) {
      shared[i] = site_at(i);
      if (!shared[i]) return reason::no_basis;
    }
    std::array<typename Parts::chain, parallel_tasks> ends{};
    reason challenge = reason::wrong_order;
    if (!walked_in_lanes(ends, challenge, shared, given, message)) {
      run_tasks(threads, parallel_tasks, [&](size_t task) {
        const auto at = threads != nullptr ? site_at(site_of(task)) : shared[site_of(task)];
        if (!at) return;
        if (task < Parts::blocks) {
          const auto generator =
              doubled(at->e, combination(at->e, at->basis, given.of_blocks[task]));
          ends[task] = isogeny_chain(at->e, generator, Parts::block_length);
        } else {
          typename Parts::point image;
          ends[task] = Parts::challenge_back(*at, given, image);
          if (ends[task].valid)
            challenge = Parts::check_challenge(ends[task].codomain, image, given, message);
        }
      });
    }
    if (!all_valid(ends)) return reason::wrong_order;
    if (start_alike(ends[1], ends[2]) || start_alike(ends[3], ends[4])) return reason::backtracking;
    for (const size_t i : {0U, 2U}) {
      const reason meeting =
          Parts::check_meeting(ends[i].codomain, ends[i + 1].codomain, reason::paths_do_not_meet);
      if (meeting != reason::accepted) return meeting;
    }
    return challenge;
  }

 private:
  static constexpr size_t site_of(size_t task) noexcept { return (task + 1) / 2; }

  static bool walked_in_lanes(auto& ends, reason& challenge, const auto& sites,
                              const typename Parts::scalars& given, byte_view message) noexcept {
    if constexpr (curves_take_lanes) {
      task_lanes<Parts> lanes;
      for (size_t task = 0; task < parallel_tasks; ++task) {
        const auto& at = sites[site_of(task)];
        if (!at) return false;
        lanes.set(task, at->e, at->basis);
      }
      const auto& k = given.of_blocks;
      typename Parts::point image;
      ends = lanes.walk(std::array{k[0], k[1], k[2], k[3], decltype(+k[0]){given.of_challenge}},
                        image);
      if (ends.back().valid)
        challenge = Parts::check_challenge(ends.back().codomain, image, given, message);
    }
    return curves_take_lanes;
  }
};

// Blocks 0 and 1 leave the first named curve, and blocks 2 and 3 the second. Block 0 ends at the
// key's curve, block 1 meets block 2, and block 3 meets the challenge.
template <class Parts = one_dim_parts<>>
struct parallel_uncompressed_format {
  static constexpr size_t signature_bytes = 448;

  static reason check(byte_view public_key, byte_view message, byte_view signature,
                      const executor_ref* threads = nullptr) {
    reader<typename Parts::F> in(public_key);
    const typename Parts::montgomery key = in.curve_by_coefficient();
    in.turn_to(signature);
    const std::array generators{in.element(), in.element(), in.element(), in.element()};
    const typename Parts::montgomery commitment = in.curve_by_coefficient();
    const std::array named{in.curve_by_coefficient(), in.curve_by_coefficient()};
    if (in.fault() != reason::accepted) return in.fault();

    std::array<typename Parts::chain, parallel_tasks> ends{};
    if (curves_take_lanes && threads == nullptr) {
      if constexpr (curves_take_lanes) {
        const auto hashed = Parts::hashed_point(commitment, message);
        if (!hashed) return reason::wrong_order;
        task_lanes<Parts> lanes;
        for (size_t i = 0; i < Parts::blocks; ++i)
          lanes.set(i, named[i / 2], {{generators[i], 1}, {}, {}});
        lanes.set(Parts::blocks, commitment, {doubled(commitment, *hashed), {}, {}});
        ends = lanes.walk();
      }
    } else {
      run_tasks(threads, parallel_tasks, [&](size_t task) {
        ends[task] = task < Parts::blocks ? isogeny_chain(named[task / 2], {generators[task], 1},
                                                          Parts::block_length)
                                          : Parts::challenge_from(commitment, message);
      });
    }
    if (!all_valid(ends)) return reason::wrong_order;
    if (start_alike(ends[0], ends[1]) || start_alike(ends[2], ends[3])) return reason::backtracking;
    if (!same_j_invariant(ends[0].codomain, key)) return reason::paths_do_not_meet;
    const reason middle =
        Parts::check_meeting(ends[1].codomain, ends[2].codomain, reason::paths_do_not_meet);
    if (middle != reason::accepted) return middle;
    return Parts::check_meeting(ends[3].codomain, ends[4].codomain, reason::wrong_challenge);
  }
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::schemes

// What a plan for the NTT holds, and how its root and its tables are chosen.
#pragma once

#include <memory>

#include "../extension/frobenius.hpp"
#include "../run_time/residue_roots.hpp"
#include "transform.hpp"

namespace crosswise::detail {

// The tables' form depends on the flags, so they come with the code that reads them.
template <class F>
struct ntt_parts {
  using runner = void (*)(const void*, F* values, direction, const F* shift, const executor_ref*);

  CROSSWISE_MEMBER ntt_parts(std::size_t values, const F& own_root, const F& longer_root,
                             std::shared_ptr<const void> own_tables, runner reader)
      : size(values),
        root(own_root),
        root_of_root(longer_root),
        tables(std::move(own_tables)),
        run(reader) {}
  CROSSWISE_MEMBER ntt_parts(const ntt_parts&) = default;
  CROSSWISE_MEMBER ntt_parts& operator=(const ntt_parts&) = default;
  CROSSWISE_MEMBER ~ntt_parts() = default;

  std::size_t size;
  F root;
  F root_of_root;  // of twice the order, or zero if the field has none
  std::shared_ptr<const void> tables;
  runner run;
};

}  // namespace crosswise::detail

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Its tables take about as much as its values.
inline constexpr size_t most_ntt_log = limb_bits == 64 ? 32 : 28;

inline void check_ntt_size(size_t size) {
  if (size == 0 || (size & (size - 1)) != 0)
    fail<std::invalid_argument>("crosswise: the size of an ntt must be a power of two");
  if (size > size_t{1} << most_ntt_log)
    fail<std::length_error>("crosswise: an ntt has at most 2^32 values, and 2^28 on 32-bit limbs");
}

// The root of order 2^log, or zero if there is none. An extension goes on from the longest that its
// base has, so that each is still the square of the next.
template <class F>
F two_power_root(size_t log) {
  if constexpr (has_coefficients<F>) {
    const F in_base(two_power_root<typename F::base>(log));
    return in_base != 0 ? in_base : sqrt(two_power_root<F>(log - 1)).value;
  } else {
    using prime = typename F::scalar;
    return log <= prime::two_adicity ? F(roots_of_unity<prime>::of_two_power(log)) : F{};
  }
}

template <class F>
ntt_parts<F> make_ntt(size_t size, const F& root, const F& root_of_root);

template <class F>
bool lies_in_base(const F& x) {
  return x == F(x[0]);
}

// With a root in the base, an extension's transform is one of the base for each coefficient.
template <class F>
class coefficient_tables {
  using base = typename F::base;

 public:
  coefficient_tables(size_t size, const F& root) : plan_(make_ntt<base>(size, root[0], {})) {}

  void run(F* values, direction way, const F* shift, const executor_ref* threads) const {
    const size_t size = plan_.size;
    // The powers of any other shift are applied here.
    const bool scales = shift != nullptr && !lies_in_base(*shift);
    const F ratio = !scales ? F(1) : way == direction::forward ? *shift : inverse(*shift);
    wiped_vector<base> parts(F::degree * size);
    wiping<F, 4>([&]() CROSSWISE_LAMBDA {
      F power = 1;
      for (size_t i = 0; i < size; ++i) {
        F x = values[i];
        if (scales && way == direction::forward) x *= std::exchange(power, power * ratio);
        for (size_t k = 0; k < F::degree; ++k) parts[k * size + i] = x[k];
      }
      for (size_t k = 0; k < F::degree; ++k) {
        plan_.run(plan_.tables.get(), &parts[k * size], way,
                  shift == nullptr || scales ? nullptr : &(*shift)[0], threads);
      }
      for (size_t i = 0; i < size; ++i) {
        for (size_t k = 0; k < F::degree; ++k) values[i][k] = parts[k * size + i];
        if (scales && way == direction::backward) values[i] *= std::exchange(power, power * ratio);
      }
    });
  }

 private:
  ntt_parts<base> plan_;
};

template <class F>
ntt_parts<F> make_ntt(size_t size, const F& root, const F& root_of_root) {
  const auto by = [&]<class Tables>(std::type_identity<Tables>) {
    const auto run = [](const void* own, F* values, direction way, const F* shift,
                        const executor_ref* threads) {
      static_cast<const Tables*>(own)->run(values, way, shift, threads);
    };
    return ntt_parts<F>{size, root, root_of_root, std::make_shared<const Tables>(size, root), run};
  };
  if constexpr (tower_field<F> && has_coefficients<F>) {
    if (lies_in_base(root)) return by(std::type_identity<coefficient_tables<F>>{});
  }
  using widest = typename widest_rows<F>::type;
  if (size >= widest::count * widest::count) return by(std::type_identity<ntt_tables<F, widest>>{});
  return by(std::type_identity<ntt_tables<F, single_rows<F>>>{});
}

template <class F>
ntt_parts<F> make_ntt(size_t size) {
  static_assert(!has_run_time_modulus<F>,
                "crosswise: an ntt of residues needs its root: write {size, root}");
  check_ntt_size(size);
  const size_t log = log_of(size);
  const F root = two_power_root<F>(log);
  if (root == 0)
    fail<std::domain_error>("crosswise: the field has no root of unity of this ntt's size");
  return make_ntt(size, root, two_power_root<F>(log + 1));
}

template <class F>
ntt_parts<F> make_ntt(size_t size, const F& root) {
  check_ntt_size(size);
  if (size == 1 ? root != 1 : pow_vartime(root, size / 2) != -1)
    fail<std::domain_error>("crosswise: the order of an ntt's root must be its size");
  return make_ntt(size, root, sqrt(root).value);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

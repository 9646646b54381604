// ntt<F>: the class, and the products of polynomials that it gives.
#pragma once

#include "parts.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

enum class wrapping { cyclic, negacyclic };

// No executor, or one. It converts to the pointer for as long as the call that it is an argument
// of.
template <class... Executor>
struct optional_threads {
  static_assert(sizeof...(Executor) == 0, "crosswise: an ntt takes one executor");
  operator const executor_ref*() const noexcept { return nullptr; }
};
template <class Executor>
struct optional_threads<Executor> {
  explicit optional_threads(Executor& threads) noexcept : erased(threads) {}
  operator const executor_ref*() const noexcept { return &erased; }

  erased_executor<Executor> erased;
};
template <class... Executor>
optional_threads(Executor&...) -> optional_threads<Executor...>;

template <class F>
void prepare_values(const ntt_parts<F>& plan, std::span<F> values) {
  if (values.size() != plan.size)
    fail<std::invalid_argument>("crosswise: the number of values is not the ntt's size");
  // A task may not throw, so each residue must be known to mix with the root, and be no constant.
  if constexpr (has_run_time_modulus<F>) {
    wiping<F, 4>([&]() CROSSWISE_LAMBDA {
      const F zero = plan.root - plan.root;
      for (F& x : values) x += zero;
    });
  }
}

template <class F>
const F& negacyclic_shift(const ntt_parts<F>& plan) {
  if (plan.root_of_root == 0)
    fail<std::domain_error>(
        "crosswise: a negacyclic ntt needs a root of twice its size, which the field lacks");
  return plan.root_of_root;
}

// An executor may throw half way, so then the work is on a copy.
template <class F>
void run_ntt(const ntt_parts<F>& plan, std::span<F> values, direction way, const F* shift,
             const executor_ref* threads) {
  prepare_values<F>(plan, values);
  const F bound = shift != nullptr ? *shift + constant_like(plan.root, 0) : plan.root;
  if (bound == 0) fail<std::domain_error>("crosswise: the shift of a coset must not be zero");
  if (shift != nullptr) shift = &bound;
  if (threads == nullptr || plan.size * sizeof(F) < fewest_threaded_ntt_bytes)
    return plan.run(plan.tables.get(), values.data(), way, shift, nullptr);
  wiped_vector<F> copy(values.begin(), values.end());
  plan.run(plan.tables.get(), copy.data(), way, shift, threads);
  std::copy(copy.begin(), copy.end(), values.begin());
}

// out = the first coefficients of a b, modulo x^size - shift^size. Neither is longer than the size.
template <class F>
void convolve(const ntt_parts<F>& plan, std::span<F> out, std::span<const F> a,
              std::span<const F> b, const F* shift, const executor_ref* threads) {
  const bool is_square = a.data() == b.data() && a.size() == b.size();
  const F zero = constant_like(plan.root, 0);
  wiped_vector<F> x(plan.size, zero);
  wiped_vector<F> y(is_square ? 0 : plan.size, zero);
  const auto evaluate = [&](wiped_vector<F>& values, std::span<const F> coefficients) {
    std::copy(coefficients.begin(), coefficients.end(), values.begin());
    prepare_values<F>(plan, values);
    plan.run(plan.tables.get(), values.data(), direction::forward, shift, threads);
  };
  evaluate(x, a);
  if (!is_square) evaluate(y, b);
  for_each_pair_in<range_op::mul, F>(x, x, is_square ? x : y);
  plan.run(plan.tables.get(), x.data(), direction::backward, shift, threads);
  std::copy_n(x.begin(), out.size(), out.begin());
}

template <class F>
void wrapped_product(const ntt_parts<F>& plan, wrapping kind, std::span<F> out,
                     std::span<const F> a, std::span<const F> b, const executor_ref* threads) {
  if (out.size() != plan.size || a.size() != plan.size || b.size() != plan.size)
    fail<std::invalid_argument>("crosswise: the number of values is not the ntt's size");
  convolve(plan, out, a, b, kind == wrapping::cyclic ? nullptr : &negacyclic_shift(plan), threads);
}

template <class F>
std::vector<F> whole_product(const ntt_parts<F>& plan, std::span<const F> a, std::span<const F> b,
                             const executor_ref* threads) {
  if (a.empty() || b.empty()) return {};
  if (a.size() + b.size() - 1 > plan.size)
    fail<std::invalid_argument>("crosswise: the product has more coefficients than the ntt's size");
  std::vector<F> product(a.size() + b.size() - 1);
  convolve<F>(plan, product, a, b, nullptr, threads);
  return product;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise {

// A plan for transforms of one size, which is a power of two. Copies share its tables, and any
// number of threads may use it. Values are in natural order: forward makes values[k] the
// polynomial's value at root^k. An executor may follow the arguments of each member.
template <field F>
class ntt {
 public:
  CROSSWISE_MEMBER explicit ntt(std::size_t size) : parts_(detail::make_ntt<F>(size)) {}
  CROSSWISE_MEMBER ntt(std::size_t size, const F& root) : parts_(detail::make_ntt(size, root)) {}

  // A move is a copy, so that no plan is ever empty.
  CROSSWISE_MEMBER ntt(const ntt&) = default;
  CROSSWISE_MEMBER ntt& operator=(const ntt&) = default;
  CROSSWISE_MEMBER ~ntt() = default;

  [[nodiscard]] CROSSWISE_MEMBER std::size_t size() const noexcept { return parts_.size; }
  [[nodiscard]] CROSSWISE_MEMBER F root() const noexcept { return parts_.root; }

  // On a coset the points are shift root^k, for a public shift. The negacyclic ones are those of
  // x^size + 1.
#define CROSSWISE_NTT_MEMBERS(name, way)                                                           \
  CROSSWISE_MEMBER void name(std::span<F> values, executor auto&&... threads) const {              \
    detail::run_ntt<F>(parts_, values, way, nullptr, detail::optional_threads{threads...});        \
  }                                                                                                \
  CROSSWISE_MEMBER void name##_coset(std::span<F> values, F shift, executor auto&&... threads)     \
      const {                                                                                      \
    detail::run_ntt<F>(parts_, values, way, &shift, detail::optional_threads{threads...});         \
  }                                                                                                \
  CROSSWISE_MEMBER void name##_negacyclic(std::span<F> values, executor auto&&... threads) const { \
    name##_coset(values, detail::negacyclic_shift(parts_), threads...);                            \
  }

  CROSSWISE_NTT_MEMBERS(forward, detail::direction::forward)
  CROSSWISE_NTT_MEMBERS(inverse, detail::direction::backward)

#undef CROSSWISE_NTT_MEMBERS

  // Modulo x^size - 1, and modulo x^size + 1. out may overlap either operand.
  CROSSWISE_MEMBER void multiply_cyclic(std::span<F> out, std::span<const F> a,
                                        std::span<const F> b, executor auto&&... threads) const {
    detail::wrapped_product(parts_, detail::wrapping::cyclic, out, a, b,
                            detail::optional_threads{threads...});
  }
  CROSSWISE_MEMBER void multiply_negacyclic(std::span<F> out, std::span<const F> a,
                                            std::span<const F> b,
                                            executor auto&&... threads) const {
    detail::wrapped_product(parts_, detail::wrapping::negacyclic, out, a, b,
                            detail::optional_threads{threads...});
  }

  // All the coefficients of a product that has no more than the size.
  [[nodiscard]] CROSSWISE_MEMBER std::vector<F> multiply(std::span<const F> a, std::span<const F> b,
                                                         executor auto&&... threads) const {
    return detail::whole_product(parts_, a, b, detail::optional_threads{threads...});
  }

 private:
  detail::ntt_parts<F> parts_;
};

}  // namespace crosswise

namespace crosswise::inline CROSSWISE_TARGET {

// The same for any two contiguous ranges, by a plan of the least size that serves.
template <class A, detail::range_of<detail::element_of<A>> B, executor... Executor>
  requires field<detail::element_of<A>>
[[nodiscard]] std::vector<detail::element_of<A>> polynomial_product(const A& a, const B& b,
                                                                    Executor&&... threads) {
  const std::size_t left = std::span(a).size();
  const std::size_t right = std::span(b).size();
  if (left == 0 || right == 0) return {};
  std::size_t size = 1;
  while (size < left + right - 1) size *= 2;
  return ntt<detail::element_of<A>>(size).multiply(a, b, threads...);
}

}  // namespace crosswise::inline CROSSWISE_TARGET

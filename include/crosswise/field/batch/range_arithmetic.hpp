// Arithmetic on whole ranges of field elements. Constant-time.
#pragma once

#include "../../algorithm/modular/element_products.hpp"
#include "batch.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Whether products of stored values should go through lanes. Special primes are faster in limbs.
template <class F>
inline constexpr bool multiplies_in_lanes = false;
template <auto P>
  requires(field_shape<P>::length >= 3)
inline constexpr bool multiplies_in_lanes<field_element<P>> =
    ranges_take_lanes && field_shape<P>::kind == reduction::montgomery &&
    lane_arithmetic<P>::r_bits >= field_shape<P>::r_bits;

template <auto P>
size_t multiply_groups(field_element<P>* out, const field_element<P>* a, const field_element<P>* b,
                       size_t count) noexcept {
  using lanes = lane_arithmetic<P>;
  if (count == 0) return 0;
  return montgomery_groups<lanes::L, lanes::digits>(
      out->storage, a->storage, b->storage, count, field_shape<P>::form, typename lanes::modulus{});
}

// Takes all the products to the dispatched kernels and returns true, if there are any. A special
// prime keeps its own reduction, which has few products.
template <auto P>
bool dispatch_products(field_element<P>* out, const field_element<P>* a, const field_element<P>* b,
                       size_t count) noexcept {
  using shape = field_shape<P>;
  constexpr size_t L = shape::length;
  const kernel_table* best = dispatched(L, shortest_dispatched_range);
  if (best == nullptr || count == 0) return false;
  if constexpr (shape::kind == reduction::montgomery) {
    best->montgomery_products(out->storage, a->storage, b->storage, count, shape::form);
  } else {
    constexpr size_t most = 16;
    limb wide[most][2 * L];
    for (size_t first = 0; first < count; first += most) {
      const size_t n = min_of(most, count - first);
      best->wide_products(wide[0], a[first].storage, b[first].storage, L, n);
      for (size_t i = 0; i < n; ++i) field_arithmetic<P>::reduce(out[first + i].storage, wide[i]);
    }
  }
  return true;
}

template <class F>
inline constexpr bool is_word_field = false;
template <auto P>
inline constexpr bool is_word_field<field_element<P>> = field_shape<P>::is_word;

template <range_op Op, class F>
constexpr F result_of_pair(const F& x, [[maybe_unused]] const F& y) {
  if constexpr (Op == range_op::add) return x + y;
  if constexpr (Op == range_op::sub) return x - y;
  if constexpr (Op == range_op::mul) return x * y;
  if constexpr (Op == range_op::square) return square(x);
}

template <range_op Op, class F>
  requires is_word_field<F>
constexpr void for_each_pair_in(std::span<F> results, std::span<const F> left,
                                std::span<const F> right) {
  const auto run = [&]() CROSSWISE_LAMBDA {
    for_each_word<F::modulus.storage[0], Op>(results[0].storage, left[0].storage, right[0].storage,
                                             results.size());
  };
  if (std::is_constant_evaluated() || results.empty()) {
    for (size_t i = 0; i < results.size(); ++i) results[i] = result_of_pair<Op>(left[i], right[i]);
  } else if constexpr (loops_in_registers) {
    run();  // since wiping would take longer than 256 products
  } else {
    with_wiped_frames(operation_stack<F>(0), run);
  }
}

template <range_op Op, class F>
constexpr void for_each_pair_in(std::span<F> results, std::span<const F> left,
                                std::span<const F> right) {
  constexpr bool multiplies = Op == range_op::mul || Op == range_op::square;
  constexpr bool dispatches = CROSSWISE_DISPATCH != 0 && multiplies && requires { F::reduction; };
  constexpr bool in_lanes = multiplies && multiplies_in_lanes<F>;
  // Either way holds up to 32 pairs of elements in digits, and works on eight more.
  size_t held = in_lanes || (dispatches && dispatched(never) != nullptr) ? 112 : 0;
  with_wiped_frames(operation_stack<F>(held), [&]() CROSSWISE_LAMBDA {
    if constexpr (dispatches) {
      if (!std::is_constant_evaluated() &&
          dispatch_products(results.data(), left.data(), right.data(), results.size()))
        return;
    }
    size_t done = 0;
    if constexpr (in_lanes) {
      if (!std::is_constant_evaluated())
        done = multiply_groups(results.data(), left.data(), right.data(), results.size());
    }
    for (size_t i = done; i < results.size(); ++i)
      results[i] = result_of_pair<Op>(left[i], right[i]);
  });
}

template <range_op Op, class Out, class A, class B>
constexpr void for_each_pair(Out& out, const A& a, const B& b) {
  using F = element_of<Out>;
  const std::span<F> results(out);
  const std::span<const F> left(a);
  const std::span<const F> right(b);
  check_range(results, left);
  check_range(results, right);
  for_each_pair_in<Op, F>(results, left, right);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// out[i] = a[i] op b[i], for contiguous ranges of one field. out may be a or b. Other overlaps, and
// lengths that differ, throw std::invalid_argument before anything is written.
#define CROSSWISE_RANGE_FUNCTION(name, operation)                   \
  template <class Out, detail::range_of<detail::element_of<Out>> A, \
            detail::range_of<detail::element_of<Out>> B>            \
    requires field<detail::element_of<Out>>                         \
  constexpr void name(Out&& out, const A& a, const B& b) {          \
    detail::for_each_pair<detail::range_op::operation>(out, a, b);  \
  }

CROSSWISE_RANGE_FUNCTION(batch_add, add)
CROSSWISE_RANGE_FUNCTION(batch_sub, sub)
CROSSWISE_RANGE_FUNCTION(batch_mul, mul)

#undef CROSSWISE_RANGE_FUNCTION

template <class Out, detail::range_of<detail::element_of<Out>> A>
  requires field<detail::element_of<Out>>
constexpr void batch_square(Out&& out, const A& a) {
  detail::for_each_pair<detail::range_op::square>(out, a, a);
}

}  // namespace crosswise::inline CROSSWISE_TARGET

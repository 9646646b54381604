// What the batch functions ask of their ranges, and the inverse of many elements at once.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "../../base/error.hpp"
#include "ring.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

template <class Range>
using element_of = typename decltype(std::span(std::declval<Range&>()))::value_type;

template <class Range, class T>
concept range_of = std::is_same_v<element_of<Range>, T>;

// An input has the output's length, and either is the output or lies apart from it.
template <class T, class U>
constexpr void check_range(std::span<T> out, std::span<const U> in) {
  if (in.size() != out.size())
    fail<std::invalid_argument>("crosswise: the ranges differ in length");
  if constexpr (std::is_same_v<T, U>) {
    if (std::is_constant_evaluated() || in.data() == out.data()) return;
    const auto before = [](const T* x, const T* y) {
      return reinterpret_cast<std::uintptr_t>(x) < reinterpret_cast<std::uintptr_t>(y);
    };
    if (before(in.data(), out.data() + out.size()) && before(out.data(), in.data() + in.size())) {
      fail<std::invalid_argument>("crosswise: the output overlaps part of an input");
    }
  }
}

// Montgomery's trick: one inverse, and three products for each element. Zeros count as 1 meanwhile.
// `before` is room for as many elements. out may be a. Montgomery 1987.
template <class F>
CROSSWISE_INLINE constexpr void invert_all(F* out, const F* a, size_t count, F* before) {
  if (count == 0) return;
  const F one = constant_like(a[0], 1);
  F product = one;
  for (size_t i = 0; i < count; ++i) {
    before[i] = product;
    product *= select(is_zero(a[i]), one, a[i]);
  }
  product = unwiped<F>::inverse_of(product);
  for (size_t i = count; i-- != 0;) {
    const F element = a[i];
    const auto zero = is_zero(element);
    out[i] = select(zero, element, product * before[i]);
    product *= select(zero, one, element);
  }
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// out[i] = inverse(a[i]), in constant time. out may be a.
template <class Out, detail::range_of<detail::element_of<Out>> In>
  requires field<detail::element_of<Out>>
constexpr void batch_inverse(Out&& out, const In& a) {
  using F = detail::element_of<Out>;
  const std::span<F> results(out);
  const std::span<const F> operands(a);
  detail::check_range(results, operands);
  std::vector<F> before(results.size());
  detail::wiping<F>([&]() CROSSWISE_LAMBDA {
    detail::invert_all(results.data(), operands.data(), results.size(), before.data());
  });
  if (!std::is_constant_evaluated()) wipe(before);
}

}  // namespace crosswise::inline CROSSWISE_TARGET

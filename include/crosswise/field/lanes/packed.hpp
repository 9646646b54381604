// Points, curves and other values of several elements, packed in lanes. Constant-time.
#pragma once

#include <algorithm>
#include <cstring>

#include "lanes.hpp"
#include "trace.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Lanes that are ready to be the second operand of many products.
template <class F>
struct prepared_lanes : stored_in_lanes<F> {
  prepared_lanes() = default;
  template <size_t Magnitude>
  CROSSWISE_INLINE prepared_lanes(const lanes<F, Magnitude>& x)
      : stored_in_lanes<F>(x), ready(x.multiplier()) {}

  typename lane_kernels<F>::multiplier ready{};
};

// A value's elements in order, Period to a vector.
template <class Value, class Vector, size_t Period>
struct packed_as {
  static constexpr size_t vectors = ceil_div(elements_in<Value>, Period);

  Vector at[vectors];
};

template <class Value, class Vector = stored_in_lanes<element_in<Value>>>
using packed = packed_as<Value, Vector, Vector::count>;

template <class Value>
CROSSWISE_NOINLINE packed<Value> pack(const Value& value) {
  using vector = lanes<element_in<Value>>;
  constexpr size_t n = packed<Value>::vectors;
  std::array<typename vector::elements, n> all{};
  std::memcpy(static_cast<void*>(&all), &value, elements_in<Value> * sizeof(element_in<Value>));
  packed<Value> r;
  for (size_t i = 0; i < n; ++i) r.at[i] = vector(all[i]);
  return r;
}

template <class Value, class Vector, size_t Period>
CROSSWISE_NOINLINE Value plain_form(const packed_as<Value, Vector, Period>& p) {
  static_assert(Period == Vector::count);
  const auto all = array_of<packed<Value>::vectors>([&](size_t i) { return p.at[i].values(); });
  Value value{};
  std::memcpy(static_cast<void*>(&value), &all, elements_in<Value> * sizeof(element_in<Value>));
  return value;
}

template <class Value>
constexpr const Value& plain_form(const Value& value) {
  return value;  // NOLINT(*-return-const-ref-from-parameter): a copy would cost stack
}

// Whether any element is zero, which this reveals.
template <class Value, class Vector, size_t Period>
bool has_zero(const packed_as<Value, Vector, Period>& p) {
  static_assert(elements_in<Value> <= Period);
  const auto zeros = is_zero(p.at[0]);
  choice found;
  for (size_t k = 0; k < elements_in<Value>; ++k) found = found | zeros[k];
  return reveal(found);
}

template <class F, size_t N>
bool has_zero(const std::array<F, N>& all) {
  choice found;
  for (const F& x : all) found = found | is_zero(x);
  return reveal(found);
}

// The form to work in: packed where that pays, and otherwise the value itself.
template <class Value>
decltype(auto) working_form(const Value& value) {
  if constexpr (takes_lanes<element_in<Value>>) {
    return pack(value);
  } else {
    return value;
  }
}

template <class Value>
using working = std::remove_cvref_t<decltype(working_form(std::declval<Value>()))>;

// The same for a value that many products take as their second operand, Period of its elements in
// turn. Only a formula can set it.
template <class Value, size_t Period = 4, class F = element_in<Value>>
using working_factor =
    std::conditional_t<takes_lanes<F>, packed_as<Value, prepared_lanes<F>, Period>, Value>;

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

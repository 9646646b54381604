// Turns a lambda over the library's types into a subject of the back end being compiled.
#pragma once

#include <crosswise/crosswise.hpp>
#include <new>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include "../support/subject.hpp"

// One for each back end, which has several files.
namespace testing::inline CROSSWISE_TARGET {
const back_end& this_back_end();
}

// Unnamed, because every back end compiles these same definitions with other flags.
namespace testing {
namespace {

namespace cw = crosswise;
namespace detail = cw::detail;
using cw::limb;

struct limb_span {
  limb* data;
  size_t size;
};

template <class T>
constexpr shape shape_of() {
  if constexpr (std::is_same_v<T, limb_span>) {
    return {};
  } else if constexpr (detail::builtin_integer<T>) {
    return {form::fixed, 8 * sizeof(T), static_cast<T>(-1) < T{1}};
  } else if constexpr (detail::fixed_operand<T>) {
    return {form::fixed, T::bits, T::is_signed};
  } else {
    return {form::dynamic, 0, T::is_signed};
  }
}

// A fixed_int stays where the harness put it, against an unmapped page.
template <class T>
decltype(auto) operand_of(call& exchange, size_t index) {
  const limb_run run = exchange.operand(index);
  auto* const limbs = static_cast<limb*>(run.limbs);
  if constexpr (std::is_same_v<T, limb_span>) {
    return limb_span{limbs, run.count};
  } else if constexpr (detail::builtin_integer<T>) {
    return detail::to_builtin<T>(limbs, run.count, 0);
  } else if constexpr (detail::fixed_operand<T>) {
    return *static_cast<T*>(run.limbs);
  } else if constexpr (T::is_signed) {
    return T::from_limbs({limbs, run.count}, run.negative);
  } else {
    return T::from_limbs({limbs, run.count});
  }
}

template <class T>
void report(call& exchange, const T& result) {
  if constexpr (std::is_same_v<T, limb_span>) {
    exchange.result(result.data, result.size, false, false);
  } else if constexpr (std::is_same_v<T, std::string>) {
    exchange.text(result.data(), result.size());
  } else if constexpr (detail::builtin_integer<T>) {
    report(exchange, detail::as_fixed(result));
  } else if constexpr (detail::fixed_operand<T>) {
    exchange.result(result.limbs().data(), T::limb_count, T::is_signed, false);
  } else if constexpr (detail::big_integer<T>) {
    if (!result.limbs().empty() && result.limbs().back() == 0) exchange.text("leading zero", 12);
    exchange.result(result.limbs().data(), result.limbs().size(), false, result.is_negative());
  } else if constexpr (requires { result.has_value(); }) {
    if (result) report(exchange, *result);
  } else if constexpr (requires { std::tuple_size<T>::value; }) {
    std::apply([&](const auto&... parts) { (report(exchange, parts), ...); }, result);
  } else if constexpr (requires { result.capacity(); }) {
    for (const auto& part : result) report(exchange, part);
  } else if constexpr (requires { result.gcd; }) {
    const auto& [first, second, third] = result;
    report(exchange, std::tie(first, second, third));
  } else {
    const auto& [first, second] = result;
    report(exchange, first);
    report(exchange, second);
  }
}

template <class Body, class... Operands, size_t... Index>
void run_subject(call& exchange, std::index_sequence<Index...>) {
  const auto invoke = [&](auto&&... operands) {
    if constexpr (std::is_same_v<std::tuple_element_t<0, std::tuple<Operands...>>, limb_span>) {
      Body{}(exchange, operands...);
    } else {
      using result = decltype(Body{}(operands...));
      if constexpr (detail::fixed_operand<result>) {
        report(exchange, *new (exchange.room(sizeof(result))) result(Body{}(operands...)));
      } else {
        report(exchange, Body{}(operands...));
      }
    }
  };
  invoke(operand_of<Operands>(exchange, Index)...);
}

// `Type` is what the operation computes in. A body over spans also takes the call, and reports.
template <class Type, class... Operands, class Body>
void offer(const char* operation, Body) {
  const auto run = [](call& exchange) {
    run_subject<Body, Operands...>(exchange, std::index_sequence_for<Operands...>{});
  };
  enrol(this_back_end(),
        {operation, shape_of<Type>(), sizeof...(Operands), {shape_of<Operands>()...}, run});
}

template <class... T>
struct types {};

template <class... T, class Body>
void for_types(types<T...>, Body body) {
  (body.template operator()<T>(), ...);
}

}  // namespace
}  // namespace testing

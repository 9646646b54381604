// The operators, for any pair of operand types.
#pragma once

#include "enrol.hpp"

namespace testing {
namespace {

template <class A, class B>
using common = decltype(std::declval<A>() + std::declval<B>());

template <class A, class B = A>
void offer_sums() {
  offer<common<A, B>, A, B>("+", [](const A& a, const B& b) { return a + b; });
  offer<common<A, B>, A, B>("-", [](const A& a, const B& b) { return a - b; });
}

template <class A, class B = A>
void offer_product() {
  offer<common<A, B>, A, B>("*", [](const A& a, const B& b) { return a * b; });
}

template <class A, class B = A>
void offer_wide_product() {
  offer<A, A, B>("mul_wide", [](const A& a, const B& b) { return mul_wide(a, b); });
}

template <class A>
void offer_wide_square() {
  offer<A, A>("square_wide", [](const A& a) { return square_wide(a); });
}

template <class A, class B = A>
void offer_division() {
  offer<common<A, B>, A, B>("divmod", [](const A& a, const B& b) { return cw::divmod(a, b); });
}

template <class A, class B = A>
void offer_logic() {
  offer<common<A, B>, A, B>("&|^",
                            [](const A& a, const B& b) { return std::array{a & b, a | b, a ^ b}; });
  offer<common<A, B>, A, B>("compare", [](const A& a, const B& b) {
    const std::strong_ordering order = a <=> b;
    return std::array{a == b,           a != b, (a < b),           a <= b,
                      (a > b),          a >= b, std::is_lt(order), std::is_eq(order),
                      std::is_gt(order)};
  });
}

template <class A, class B>
void offer_mixed() {
  offer_sums<A, B>();
  offer_product<A, B>();
  offer_division<A, B>();
  offer_logic<A, B>();
}

template <class A, class Count = int>
void offer_shifts() {
  offer<A, A, Count>("<<", [](const A& a, const Count& count) { return a << count; });
  offer<A, A, Count>(">>", [](const A& a, const Count& count) { return a >> count; });
}

// A call whose only effect is on memory, which an optimiser must not take for having none.
template <class A, class B>
[[gnu::noinline]] void add_to(A& a, const B& b) {
  a += b;
}

template <class A, class B = A>
void offer_compound_sums() {
  offer<A, A, B>("+", [](A& a, const B& b) { return add_to(a, b), a; });
  offer<A, A, B>("-", [](A& a, const B& b) { return a -= b; });
}

template <class A, class B = A>
void offer_compound() {
  offer_compound_sums<A, B>();
  offer<A, A, B>("*", [](A& a, const B& b) { return a *= b; });
  offer<A, A, B>("divmod", [](A& a, const B& b) {
    A copy = a;
    return std::array{a /= b, copy %= b};
  });
  offer<A, A, B>("&|^", [](const A& a, const B& b) {
    std::array all{a, a, a};
    all[0] &= b;
    all[1] |= b;
    all[2] ^= b;
    return all;
  });
}

// Each compound operator with one object on both sides.
template <class A>
void offer_aliased() {
  offer<A, A>("x op= x", [](const A& a) {
    std::array all{a, a, a, a, a, a};
    const auto& same = all;
    all[0] += same[0];
    all[1] -= same[1];
    all[2] *= same[2];
    all[3] ^= same[3];
    if (a) all[4] /= same[4];
    if (a) all[5] %= same[5];
    return all;
  });
}

template <class A>
void offer_unary() {
  offer<A, A>("negate", [](const A& a) { return -a; });
  offer<A, A>("++", [](A& a) { return std::tuple{a++, A{++a}, static_cast<bool>(a)}; });
  offer<A, A>("--", [](A& a) { return std::array{a--, A{--a}}; });
  if constexpr (requires(A a) { ~a; }) offer<A, A>("~", [](const A& a) { return ~a; });
}

template <class To, class From>
void offer_conversion() {
  offer<To, From>("convert", [](const From& x) { return To(x); });
}

template <class A>
void offer_text() {
  offer<A, A, int>("text", [](const A& a, int base) {
    std::string text = to_string(a, base);
    const A back = cw::from_string<A>(text, base);
    return std::pair{std::move(text), back};
  });
}

template <class A>
void offer_arithmetic() {
  offer_sums<A>();
  offer_product<A>();
  offer_division<A>();
  if constexpr (detail::fixed_operand<A>) {
    offer_wide_product<A>();
    offer_wide_square<A>();
  }
}

template <class A>
void offer_everything() {
  offer_arithmetic<A>();
  offer_logic<A>();
  offer_shifts<A>();
  offer_unary<A>();
}

}  // namespace
}  // namespace testing

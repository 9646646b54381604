// The constant-time operations on prime fields, their extensions and their batches.
#pragma once

#include "subjects.hpp"

namespace constant_time {

template <class F>
void field_cases(std::string_view subject) {
  const auto wide = secret<cw::sint<600>>();
  const auto plain = secret<typename F::integer>();
  const auto bytes = secret_bytes<std::array<std::uint8_t, F::bytes>>();
  const cw::choice condition = secret_choice();
  F a = secret<F>();
  F b = secret<F>();
  examine(subject, "construction", [&] { keep(F{plain}, F{wide}); });
  examine(subject, "value", [&] { keep(a.value()); });
  examine(subject, "+ -", [&] { keep(a + b, a - b, -a, halve(a)); });
  examine(subject, "*", [&] { keep(a * b, square(a), a * 121665, a * -3, a * -7); });
  examine(subject, "sum_of_products", [&] { keep(sum_of_products(a, b, b, b, a, a)); });
  examine(subject, "inverse", [&] { keep(inverse(a)); });
  examine(subject, "conditions", [&] { keep(is_zero(a), is_odd(a), ct_equal(a, b)); });
  examine(subject, "&& ||", [&] { keep(is_zero(a) && is_odd(b), !(is_zero(a) || is_odd(b))); });
  examine(subject, "==", [&] { keep(a == b); }, 1);
  examine(subject, "select and swap_if", [&] {
    keep(select(condition, a, b));
    swap_if(condition, a, b);
  });
  examine(subject, "bytes", [&] {
    keep(to_be_bytes(a), to_le_bytes(a), cw::from_be_bytes<F>(bytes), cw::from_le_bytes<F>(bytes));
  });
}

template <class F>
void power_cases(std::string_view subject) {
  const F a = secret<F>();
  const auto exponent = secret<cw::u256>();
  auto many = secrets<F, 5>();
  examine(subject, "pow", [&] { keep(pow(a, exponent)); });
  examine(subject, "pow_vartime", [&] { keep(pow_vartime(a, F::modulus)); });
  examine(subject, "pow<E>", [&] { keep(cw::pow<65537>(a)); });
  examine(subject, "legendre", [&] { keep(legendre(a), is_square(a)); });
  examine(subject, "sqrt", [&] { keep(sqrt(a), sqrt_ratio(a, many[0])); });
  examine(subject, "batch_inverse", [&] { cw::batch_inverse(many, many); });
}

template <class F>
void extension_cases(std::string_view subject) {
  const cw::fp2<F> a{secret<F>(), secret<F>()};
  const cw::fp2<F> b{secret<F>(), secret<F>()};
  examine(subject, "fp2 *", [&] { keep(a * b, square(a)); });
  examine(subject, "fp2 inverse", [&] { keep(inverse(a)); });
  examine(subject, "fp2 sqrt", [&] { keep(sqrt(a)); });
  examine(subject, "fp2 bytes", [&] { keep(cw::from_be_bytes<cw::fp2<F>>(to_be_bytes(a))); });
}

// The operations that are short enough to trace.
template <class F>
void lane_cases(std::string_view subject) {
  using B = cw::batch<F>;
  const F x = secret<F>();
  B a{secrets<F, 8>()};
  const B b{secrets<F, 8>()};
  cw::choices<> conditions;
  for (std::size_t lane = 0; lane < B::lanes; ++lane) conditions.set(lane, secret_choice());
  examine(subject, "batch + -", [&] { keep(a + b, a - b); });
  examine(subject, "batch *", [&] { keep(a * b, square(a)); });
  examine(subject, "batch conditions", [&] { keep(select(conditions, a, b), any(is_zero(a))); });
  examine(subject, "batch lanes", [&] {
    a.set(2, x);
    keep(a[5], B{x});
  });
}

template <class F>
void batch_cases(std::string_view subject) {
  lane_cases<F>(subject);
  const cw::batch<F> a{secrets<F, 8>()};
  const cw::batch<F> b{secrets<F, 8>()};
  examine(subject, "batch /", [&] { keep(a / b, halve(a)); });
  examine(subject, "batch sums", [&] { keep(-a, a * 3 + 1, sum_of_products(a, b, b, b)); });
}

template <class F>
void range_cases(std::string_view subject) {
  auto many = secrets<F, 9>();
  const auto others = secrets<F, 9>();
  examine(subject, "ranges", [&] {
    cw::batch_add(many, many, others);
    cw::batch_mul(many, many, others);
    cw::batch_sub(many, many, others);
    cw::batch_square(many, many);
  });
}

}  // namespace constant_time

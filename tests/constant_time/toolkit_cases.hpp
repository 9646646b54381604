// Secret integers, random secrets, run-time fields, towers, small fields and the NTT.
#pragma once

#include <crosswise/ntt.hpp>
#include <crosswise/random.hpp>

#include "subjects.hpp"

namespace constant_time {

template <class F>
struct point {
  F x;
  F y;
};

template <class T>
void secret_integer_cases(std::string_view subject) {
  T a = secret<T>();
  T b = secret<T>();
  const auto count = secret_bytes<int>();
  const cw::choice condition = secret_choice();
  auto table = secret_bytes<std::array<point<T>, 5>>();
  examine(subject, "conditions", [&] {
    keep(ct_equal(a, b), ct_less(a, b), ct_less(count, b), is_zero(a), is_odd(a),
         ct_test_bit(a, count));
  });
  examine(subject, "select and swap_if", [&] {
    keep(select(condition, a, b), select(condition, table[0], table[1]),
         select(condition, count, 3));
    swap_if(condition, a, b);
    swap_if(condition, table[2], table[3]);
  });
  examine(subject, "ct_lookup",
          [&] { keep(cw::ct_lookup(table, count), cw::ct_lookup(table, a)); });
  examine(subject, "secret shifts",
          [&] { keep(ct_shl(a, count), ct_shr(a, count), ct_shr(a, b)); });
  examine(subject, "secret counts", [&] { keep(ct_bit_width(a), ct_countr_zero(a)); });
  examine(subject, "ct_divmod", [&] { keep(ct_divmod(a, b), ct_divmod(a, count)); });
  examine(subject, "ct_gcd and ct_lcm", [&] { keep(ct_gcd(a, b), ct_lcm(a, b)); });
  examine(subject, "ct_inverse_mod", [&] { keep(ct_inverse_mod(a, b), ct_inverse_mod(count, b)); });
  examine(subject, "secret<T>", [&] {
    const cw::secret<T> held{a};
    keep(cw::with_wiped_stack([&] { return *held + b; }));
  });
}

struct secret_generator : std::mt19937_64 {
  result_type operator()() {
    result_type value = std::mt19937_64::operator()();
    make_secret(&value, sizeof value);
    return value;
  }
};

inline void random_cases() {
  secret_generator random;
  examine("random", "random_prime", [&] { keep(cw::random_prime<cw::u1024>(random, 500)); });
  examine("random", "random_element", [&] { keep(cw::random_element<p256>(random)); });
}

inline void run_time_field_cases() {
  const std::string_view subject = "residues as a field";
  using R = cw::residue<256>;
  const auto hidden = secret_modulus<256>();
  const cw::modulus<256> m{testing::primes::p224, cw::public_length};
  const R a = m.residue(secret<cw::u256>());
  const R b = m.residue(secret<cw::u256>());
  const auto bytes = secret_bytes<std::array<std::uint8_t, 28>>();
  const auto index = secret_bytes<unsigned>();
  std::array many{a, b, a};
  examine(subject, "a public length", [&] {
    const cw::modulus<256> half{cw::u256{secret<cw::u128>() | 1}, cw::public_length};
    keep(half.pow(a.value(), index), half.residue(index) * half.residue(b.value()) - 1);
  });
  examine(subject, "legendre", [&] { keep(legendre(hidden.residue(index)), is_square(a)); });
  examine(subject, "sqrt", [&] { keep(sqrt(a), sqrt_ratio(a, b)); });
  examine(subject, "bytes", [&] { keep(to_be_bytes(a), cw::from_be_bytes(bytes, a), is_odd(a)); });
  examine(subject, "batch_inverse", [&] { cw::batch_inverse(many, many); });
  examine(subject, "constants", [&] {
    const std::array<point<R>, 2> table{{{0, 1}, {a, b}}};
    keep(square(cw::ct_lookup(table, index).x), select(is_odd(a), R(0), R(1)) * b);
  });
  examine(subject, "fp2", [&] { keep(inverse(square(cw::fp2<R, 11>{a, b}))); });
}

inline void tower_cases() {
  using F2 = cw::fp2<bn254>;
  using F6 = cw::extension<F2, 3, F2{9, 1}>;
  F6 a;
  for (std::size_t k = 0; k < 3; ++k) a[k] = {secret<bn254>(), secret<bn254>()};
  const F6 b = a + 1;
  examine("a tower", "+ - *",
          [&] { keep(a * b - a, square(a) + b, reduce(mul_wide(a, b) - square_wide(b))); });
  examine("a tower", "inverse", [&] { keep(inverse(a), frobenius(a)); });
  examine("a tower", "sqrt", [&] { keep(sqrt(a), is_square(a)); });
}

template <class F>
void ntt_cases(std::string_view subject) {
  const cw::ntt<F> plan{256};
  auto values = secrets<F, 256>();
  examine(subject, "ntt", [&] {
    plan.forward(values);
    plan.inverse_coset(values, 3);
    plan.multiply_cyclic(values, values, values);
  });
}

}  // namespace constant_time

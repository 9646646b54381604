// The constant-time operations modulo a secret run-time modulus.
#pragma once

#include "subjects.hpp"

namespace constant_time {

template <std::size_t Bits, class Exponent>
void modular_power_cases(std::string_view subject) {
  const auto p = secret_modulus<Bits>();
  const auto q = secret_modulus<Bits>();
  const auto x = secret<cw::uint<Bits>>();
  const auto e = secrets<Exponent, 2>();
  examine(subject, "pow", [&] { keep(p.pow(x, e[0])); });
  examine(subject, "pow_pair", [&] { keep(pow_pair(p, x, e[0], q, x, e[1])); });
}

template <std::size_t Bits, class Exponent>
void batch_power_case(std::string_view subject) {
  const auto p = secret_modulus<Bits>();
  const auto q = secret_modulus<Bits>();
  const std::array moduli{p, q, p, q, p, q, p, q};
  auto bases = secrets<cw::uint<Bits>, 8>();
  const auto exponents = secrets<Exponent, 8>();
  examine(subject, "batch_pow", [&] { cw::batch_pow(bases, bases, exponents, moduli); });
}

template <std::size_t Bits>
void modulus_cases(std::string_view subject) {
  examine(subject, "construction", [] { keep(secret_modulus<Bits>()); });
  const auto m = secret_modulus<Bits>();
  const auto wide = secret<cw::sint<2 * Bits + 9>>();
  const auto exponent = secret<cw::u128>();
  const cw::choice condition = secret_choice();
  auto a = m.residue(secret<cw::uint<Bits>>());
  auto b = m.residue(secret<cw::uint<Bits>>());
  examine(subject, "residue and reduce", [&] { keep(m.residue(wide), m.reduce(wide), a.value()); });
  examine(subject, "+ -", [&] { keep(a + b, a - b, -a, halve(a)); });
  examine(subject, "*", [&] { keep(a * b, square(a), a * 3); });
  examine(subject, "inverse", [&] { keep(inverse(a)); });
  examine(subject, "conditions", [&] {
    keep(is_zero(a), ct_equal(a, b), select(condition, a, b));
    swap_if(condition, a, b);
  });
  examine(subject, "pow of a residue", [&] { keep(pow(a, exponent)); });
  examine(subject, "pow_vartime", [&] { keep(pow_vartime(a, 65537)); });
  modular_power_cases<Bits, cw::u128>(subject);
}

}  // namespace constant_time

// The operations on huge numbers, and the means to move their crossovers.
#pragma once

#include "enrol.hpp"

namespace testing {
namespace {

constexpr detail::crossover_table built = detail::built_crossovers;

constexpr size_t huge_boundaries[] = {
    built.toom,
    built.toom_square,
    built.transform,
    built.transform_square,
    built.newton_division,
    built.newton_reciprocal,
    built.reused_division,
    built.tree_to_text,
    built.tree_from_text,
    built.recursive_gcd,
    0,
};

// Zero gives each algorithm the shortest operands that it can take.
void use_crossovers(crossovers wanted) {
  detail::crossover_table& table = detail::tunable_crossovers;
  table = wanted == crossovers::built ? built : detail::crossover_table{0, 0, 0, 0, 0, 0, 0,
                                                                        0, 0, 0, 0, 0, 0, 0};
  if (wanted == crossovers::early_toom) table.transform = table.transform_square = detail::never;
  if (wanted == crossovers::early_four_primes) table.four_primes = 0;
}

// No order of the tasks may matter.
constexpr auto backwards = [](size_t count, const auto& task) {
  while (count-- != 0) task(count);
};

void offer_huge() {
  using T = cw::dyn_int;
  offer<T, T, T>("huge *", [](const T& a, const T& b) { return a * b; });
  offer<T, T>("huge square", [](const T& a) { return a * a; });
  offer<T, T, T>("huge divmod", [](const T& a, const T& b) { return divmod(a, b); });
  offer<T, T>("huge isqrt", [](const T& a) { return isqrt(a); });
  offer<T, T, T>("huge jacobi", [](const T& a, const T& n) { return jacobi(a, n); });
  offer<T, T, T>("huge gcd",
                 [](const T& a, const T& b) { return std::pair{gcd(a, b), inverse_mod(a, b)}; });
  offer<T, T, int>("huge text", [](const T& a, int base) {
    const std::string text = to_string(a, base);
    return std::pair{text, cw::from_string<T>(text, base)};
  });
  offer<T, unsigned>("reused reciprocal",
                     [](unsigned n) { return detail::newton_pays(n, n, 1000); });
  offer<T, T, T>("shared *", [](T& a, const T& b) { return mul(a, a, b, backwards), a; });
  offer<T, T, T>("shared divmod", [](const T& a, const T& b) { return divmod(a, b, backwards); });
}

}  // namespace
}  // namespace testing

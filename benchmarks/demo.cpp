// This CPU's kernels, and a short table against GMP.

#include <iomanip>
#include <iostream>

#include "fixed_contests.hpp"

namespace {

template <std::size_t... Bits>
std::vector<bench::contest> contests() {
  return {bench::fixed_contests<Bits>().sum()..., bench::fixed_contests<Bits>().wide_product()...,
          bench::fixed_contests<Bits>().wide_square()...};
}

}  // namespace

int main() {
  constexpr int rounds = 20;
  const std::vector<bench::contest> all = contests<256, 1024, 4096, 16384>();
  std::vector<bench::standing> best(all.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < all.size(); ++i) race(all[i], best[i]);
  }
  std::cout << crosswise::limb_bits << "-bit limbs, " << crosswise::native_lanes << " to a vector\n"
            << bench::describe_gmp() << "\n\n"
            << "operation     bits  kernel                           ns    GMP ns  speed-up\n"
            << std::fixed;
  for (std::size_t i = 0; i < all.size(); ++i) {
    std::cout << std::left << std::setw(12) << all[i].operation << std::right << std::setw(6)
              << all[i].bits << "  " << std::left << std::setw(25) << all[i].kernel << std::right
              << std::setprecision(1) << std::setw(10) << best[i].crosswise << std::setw(10)
              << best[i].gmp << std::setprecision(2) << std::setw(9)
              << best[i].gmp / best[i].crosswise << "x\n";
  }
}

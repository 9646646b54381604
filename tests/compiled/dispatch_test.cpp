// Checks a baseline x86-64 program that is linked with dispatch.cpp. check.py builds and runs it.
//
// Usage: dispatch_test LEVEL [--brief]
// LEVEL is what dispatched_kernels() must return. --brief takes a sample of the cases.

#include <cstdlib>
#include <string_view>

#include "counting_table.hpp"
#include "integer_cases.hpp"
#include "modular_cases.hpp"

namespace testing {
namespace {

using cw::detail::kernel_table;

void check_without_kernels() {
  check(cw::dispatched_kernels() == std::string_view("none"));
  const big a = operand(4000, pattern::uniform);
  check_arithmetic(a, operand(3500, pattern::runs));
  check_text_and_root(a);
}

// Its priority has it made before dispatch.cpp registers, and destroyed after that has withdrawn.
struct outside_registration {
  outside_registration() { check_without_kernels(); }
  outside_registration(const outside_registration&) = delete;
  outside_registration& operator=(const outside_registration&) = delete;
  ~outside_registration() {
    check_without_kernels();
    std::printf("%zu checks, %zu failed\n", checks, failures);
    std::fflush(stdout);
    if (failures != 0) std::_Exit(EXIT_FAILURE);
  }

  // What the baseline kernels have stored must suit the chosen ones.
  big m = operand(1024, pattern::uniform) | 1;
  cw::modulus<1024> ring{fixed<1024>(m)};
  cw::residue<1024> minus_three = ring.residue(fixed<1024>(m - 3));
};

[[gnu::init_priority(101)]] const outside_registration early;

void check_results() {
  check(big_of(square(early.minus_three).value()) == 9);
  check_fixed_widths();
  check_dynamic_lengths();
  check_number_theory();
  check_moduli();
  check_fields();
  if (brief) return;
  check_failed_products();
  check_executor();
}

// The crossovers are no functions to count. Each shows in how many products a gcd takes.
void check_gcd_crossovers(counting_table& table) {
  const cw::dyn_int x = dyn(operand(400 * cw::limb_bits, pattern::uniform));
  const cw::dyn_int y = dyn(operand(400 * cw::limb_bits, pattern::uniform));
  const auto products = [&] {
    const size_t before = counting_table::calls<&kernel_table::product>;
    check(big_of(cw::gcd(x, y)) == gcd(big_of(x), big_of(y)));
    return counting_table::calls<&kernel_table::product> - before;
  };
  const size_t usual = products();
  for (size_t* const crossover : {&table.copy.half_gcd, &table.copy.recursive_gcd}) {
    const size_t own = std::exchange(*crossover, cw::detail::never);
    check(products() < usual, own);
    *crossover = own;
  }
}

void check_level(std::string_view level) {
  std::printf("level %s\n", cw::dispatched_kernels());
  check(cw::dispatched_kernels() == level);
  check((cw::detail::chosen_kernels == nullptr) == (level == "baseline"));
  if (failures != 0) return;
  if (level == "baseline") return check_results();

  counting_table table;
  check_results();
  for (const auto& [name, is_null, calls] : table.entries) {
    const bool has_no_gain = level == "adx" && name == "secret_sum";
    const bool passed = has_no_gain ? is_null : *calls != 0;
    if (!passed) std::printf("entry %s has %zu calls\n", std::string(name).c_str(), *calls);
    check(passed);
  }
  check_gcd_crossovers(table);
}

}  // namespace
}  // namespace testing

int main(int argc, char** argv) {
  testing::brief = argc == 3 && argv[2] == std::string_view("--brief");
  if (argc != 2 && !testing::brief) {
    std::fputs("usage: dispatch_test LEVEL [--brief]\n", stderr);
    return 2;
  }
  testing::check_level(argv[1]);
  return testing::failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

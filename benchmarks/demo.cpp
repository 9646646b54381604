// What a build with no flags gets on this CPU: a short table against GMP.

#include <gmpxx.h>

#include <crosswise/dyn_int.hpp>

#include "contests/fixed.hpp"
#include "contests/programs.hpp"
#include "harness/program.hpp"

namespace {

template <template <class> class Program>
void enter(bench::contests& all, const char* name) {
  all.push_back({name, "", 0,
                 [] {
                   return bench::lineup{bench::timed("crosswise", Program<crosswise::dyn_int>{}),
                                        bench::timed("gmp", Program<mpz_class>{})};
                 },
                 "dyn_int"});
}

}  // namespace

int main(int argc, char** argv) {
  bench::contests all;
  bench::fixed_contests<256>::add_headlines(all);
  bench::fixed_contests<1024>::add_headlines(all);
  bench::fixed_contests<4096>::add_headlines(all);
  bench::fixed_contests<16384>::add_headlines(all);
  std::ranges::stable_sort(all, {}, &bench::contest::operation);
  enter<bench::programs::collatz>(all, "collatz");
  enter<bench::programs::spigot>(all, "spigot");
  enter<bench::programs::long_product>(all, "long_product");
  const bench::row columns{"operation", "bits", "kernel", "ns", "gmp_ns", "vs_gmp"};
  const std::string heading =
      "Built with -O2 and no other flag. -march=native, or the compiled library, gives more.\n" +
      bench::describe_gmp() + "\nvs_gmp is the speed-up over GMP.";
  return run(argc, argv, all, {.columns = columns, .rounds = 20, .heading = heading});
}

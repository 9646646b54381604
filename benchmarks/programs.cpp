// Whole programs, with one source for dyn_int, mpz_class and FLINT's fmpz.

#include <gmpxx.h>

// Declared before the programs, since mpz_class has no such function.
inline void add_mul(mpz_class& sum, const mpz_class& a, const mpz_class& b) {
  mpz_addmul(sum.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
}

#include <crosswise/crosswise.hpp>

#include "contests/programs.hpp"
#include "harness/program.hpp"

#if WITH_FLINT
#include "contests/flint_peer.hpp"
#endif

namespace bench {
namespace {

template <template <class> class Program>
void enter(contests& all, const char* name) {
  const auto prepare = [] {
    lineup sides{timed("crosswise", Program<cw::dyn_int>{}), timed("gmp", Program<mpz_class>{})};
#if WITH_FLINT
    sides.push_back(timed("flint", [program = Program<flint_int>{}] {
      mpz_class result;
      fmpz_get_mpz(result.get_mpz_t(), program().get());
      return result;
    }));
#endif
    return sides;
  };
  all.push_back({name, "", 0, prepare});
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  using namespace bench;
  contests all;
  enter<programs::fibonacci>(all, "fibonacci");
  enter<programs::factorial>(all, "factorial");
  enter<programs::collatz>(all, "collatz");
  enter<programs::digit_sums>(all, "digit_sums");
  enter<programs::spigot>(all, "spigot");
  enter<programs::euler_number>(all, "euler_number");
  enter<programs::harmonic_sum>(all, "harmonic_sum");
  enter<programs::lucas_lehmer>(all, "lucas_lehmer");
  enter<programs::long_product>(all, "long_product");
  enter<programs::rho>(all, "rho");
  enter<programs::rolling_hash>(all, "rolling_hash");
  enter<programs::partitions>(all, "partitions");
  enter<programs::pascal_triangle>(all, "pascal_triangle");
  enter<programs::determinant>(all, "determinant");
  enter<programs::dot_product>(all, "dot_product");
  enter<programs::dense_polynomials>(all, "dense_polynomials");
  enter<programs::sparse_polynomials>(all, "sparse_polynomials");
  enter<programs::sorting>(all, "sorting");
  const row columns{"operation", "ns", "gmp_ns", "flint_ns", "vs_gmp", "vs_flint"};
  return run(argc, argv, all, {.columns = columns, .rounds = 15, .decimals = 0});
}

// Each operation of dyn_int over many sizes, against GMP. It prints the worst cases first.

#include <gmpxx.h>

#include <crosswise/crosswise.hpp>
#include <crosswise/interop/gmp.hpp>

#include "harness/program.hpp"

namespace bench {
namespace {

using cw::dyn_int;
using ours = void (*)(dyn_int&, const dyn_int&, const dyn_int&);
using theirs = void (*)(mpz_ptr, mpz_srcptr, mpz_srcptr);

// The length of the second operand, given the first's.
struct proportion {
  const char* name;
  size_t (*bits)(size_t);
};
constexpr proportion even{"even", [](size_t n) { return n; }};
constexpr proportion half{"half", [](size_t n) { return n / 2; }};
constexpr proportion nearly{"nearly", [](size_t n) { return n - 20; }};
constexpr proportion word{"word", [](size_t) { return size_t{61}; }};

// A step on each of many pairs, since a CPU would learn every branch that one pair takes.
template <class Z>
auto in_turns(std::vector<std::array<Z, 2>> pairs, auto step) {
  return [pairs = std::move(pairs), step](Z& r) {
    for (const auto& [a, b] : pairs) step(r, a, b);
  };
}

// Both operands are odd. Each side writes to a result that it keeps.
void enter(contests& all, const char* name, std::initializer_list<proportion> shapes,
           size_t most_bits, ours mine, theirs gmp) {
  for (const proportion shape : shapes) {
    for (const size_t bits :
         {64U, 128U, 200U, 256U, 521U, 1000U, 2048U, 3300U, 8192U, 20000U, 100000U}) {
      const size_t count =
          std::max<size_t>(1, std::min<size_t>(most_bits * 4, 65536) / (bits + 128));
      const auto prepare = [=] {
        std::vector<std::array<dyn_int, 2>> pairs(count);
        std::vector<std::array<mpz_class, 2>> copies;
        for (auto& [a, b] : pairs) {
          a = random_number<dyn_int>(bits) | 1;
          b = random_number<dyn_int>(shape.bits(bits)) | 1;
          copies.push_back({cw::to_mpz<mpz_class>(a), cw::to_mpz<mpz_class>(b)});
        }
        const auto on_mpz = [gmp](mpz_class& r, const mpz_class& a, const mpz_class& b) {
          gmp(r.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
        };
        return lineup{timed("crosswise", in_turns(pairs, mine)),
                      timed("gmp", in_turns(copies, on_mpz))};
      };
      if (bits <= most_bits) all.push_back({name, shape.name, bits, prepare, "", count});
    }
  }
}

// For what needs a number beside its operands.
mpz_class spare;

}  // namespace
}  // namespace bench

#define BOTH(mine, ...)                                                          \
  [](dyn_int& r, const dyn_int& a, [[maybe_unused]] const dyn_int& b) { mine; }, \
      [](mpz_ptr r, mpz_srcptr a, [[maybe_unused]] mpz_srcptr b) { __VA_ARGS__; }

int main(int argc, char** argv) {
  using namespace bench;
  constexpr size_t any = 1 << 20;
  contests all;
  enter(all, "add", {even, word}, any, BOTH(add(r, a, b), mpz_add(r, a, b)));
  enter(all, "sub", {even}, any, BOTH(sub(r, a, b), mpz_sub(r, a, b)));
  enter(all, "mul", {even, half, word}, any, BOTH(mul(r, a, b), mpz_mul(r, a, b)));
  enter(all, "square", {even}, any, BOTH(mul(r, a, a), mpz_mul(r, a, a)));
  enter(all, "add_mul", {even, word}, any,
        BOTH(add_mul(r = a, a, b), mpz_set(r, a), mpz_addmul(r, a, b)));
  enter(all, "/", {half, nearly, word}, any, BOTH(r = a / b, mpz_tdiv_q(r, a, b)));
  enter(all, "%", {half, nearly, word}, any, BOTH(r = a % b, mpz_tdiv_r(r, a, b)));
  enter(all, "&", {even}, any, BOTH((r = a) &= b, mpz_set(r, a), mpz_and(r, r, b)));
  enter(all, "<<", {even}, any, BOTH((r = a) <<= 37, mpz_set(r, a), mpz_mul_2exp(r, r, 37)));
  enter(all, ">>", {even}, any, BOTH((r = a) >>= 37, mpz_set(r, a), mpz_fdiv_q_2exp(r, r, 37)));
  enter(all, "gcd", {even, word}, any, BOTH(r = gcd(a, b), mpz_gcd(r, a, b)));
  enter(all, "inverse_mod", {even}, any,
        BOTH(r = inverse_mod(a, b).value_or(0), if (mpz_invert(r, a, b) == 0) mpz_set_ui(r, 0)));
  enter(all, "jacobi", {even, word}, any, BOTH(r = jacobi(b, a), mpz_set_si(r, mpz_jacobi(b, a))));
  enter(all, "isqrt", {even}, any, BOTH(r = isqrt(a), mpz_sqrt(r, a)));
  enter(all, "cube root", {even}, any, BOTH(r = iroot(a, 3), mpz_root(r, a, 3)));
  enter(all, "17th root", {even}, any, BOTH(r = iroot(a, 17), mpz_root(r, a, 17)));
  enter(all, "pow_mod", {even}, 3300, BOTH(r = pow_mod(b, b, a), mpz_powm(r, b, b, a)));
  enter(all, "pow_mod, even", {even}, 3300,
        BOTH(r = pow_mod(b, b, a - 1), mpz_sub_ui(spare.get_mpz_t(), a, 1),
             mpz_powm(r, b, b, spare.get_mpz_t())));
  enter(all, "pow_mod, 2^k", {even}, 3300,
        BOTH(r = pow_mod(b, b, dyn_int{1} << bit_width(a)), spare = 0,
             mpz_setbit(spare.get_mpz_t(), mpz_sizeinbase(a, 2)),
             mpz_powm(r, b, b, spare.get_mpz_t())));
  enter(all, "next_prime", {even}, 1000, BOTH(r = next_prime(a), mpz_nextprime(r, a)));
  const row columns{"operation", "pattern", "bits", "ns", "gmp_ns", "vs_gmp"};
  return run(argc, argv, all, {.columns = columns, .rounds = 5, .worst_first = true});
}

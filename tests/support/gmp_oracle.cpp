#include "gmp_oracle.hpp"

#include <gmpxx.h>

namespace testing::gmp {
namespace {

mpz_class to_gmp(const big& value) {
  const auto& stored = value.backend();
  mpz_class result;
  mpz_import(result.get_mpz_t(), stored.size(), -1, sizeof *stored.limbs(), 0, 0, stored.limbs());
  return result;
}

big from_gmp(const mpz_class& value) {
  return import_limbs(mpz_limbs_read(value.get_mpz_t()), mpz_size(value.get_mpz_t()),
                      GMP_LIMB_BITS);
}

}  // namespace

big product(const big& a, const big& b) { return from_gmp(to_gmp(a) * to_gmp(b)); }

std::pair<big, big> divmod(const big& a, const big& b) {
  mpz_class quotient = to_gmp(a);
  mpz_class remainder;
  mpz_tdiv_qr(quotient.get_mpz_t(), remainder.get_mpz_t(), quotient.get_mpz_t(),
              to_gmp(b).get_mpz_t());
  return {from_gmp(quotient), from_gmp(remainder)};
}

big isqrt(const big& a) { return from_gmp(sqrt(to_gmp(a))); }
big gcd(const big& a, const big& b) { return from_gmp(::gcd(to_gmp(a), to_gmp(b))); }

int jacobi(const big& a, const big& n) {
  return mpz_jacobi(to_gmp(a).get_mpz_t(), to_gmp(n).get_mpz_t());
}

std::optional<big> inverse(const big& a, const big& modulus) {
  mpz_class result;
  if (mpz_invert(result.get_mpz_t(), to_gmp(a).get_mpz_t(), to_gmp(modulus).get_mpz_t()) == 0)
    return {};
  return from_gmp(result);
}

std::string text(const big& a, int base) { return to_gmp(a).get_str(base); }

big power_mod(const big& a, const big& e, const big& modulus) {
  mpz_class result = to_gmp(a);
  mpz_powm(result.get_mpz_t(), result.get_mpz_t(), to_gmp(e).get_mpz_t(),
           to_gmp(modulus).get_mpz_t());
  return from_gmp(result);
}

big power(size_t base, size_t exponent) {
  mpz_class result;
  mpz_ui_pow_ui(result.get_mpz_t(), base, exponent);
  return from_gmp(result);
}

big factorial(size_t n) { return from_gmp(mpz_class::factorial(n)); }

big binomial(const big& n, size_t k) {
  mpz_class result;
  mpz_bin_ui(result.get_mpz_t(), to_gmp(n).get_mpz_t(), k);
  return from_gmp(result);
}

big fibonacci(size_t n) { return from_gmp(mpz_class::fibonacci(n)); }

}  // namespace testing::gmp

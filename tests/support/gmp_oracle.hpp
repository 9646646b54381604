// GMP as the oracle, for sizes at which Boost is too slow.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "oracle.hpp"

namespace testing::gmp {

// None of these takes a negative number.
big product(const big& a, const big& b);
std::pair<big, big> divmod(const big& a, const big& b);
big isqrt(const big& a);
big gcd(const big& a, const big& b);
std::optional<big> inverse(const big& a, const big& modulus);
int jacobi(const big& a, const big& n);
std::string text(const big& a, int base);
big power_mod(const big& a, const big& e, const big& modulus);
big power(size_t base, size_t exponent);
big factorial(size_t n);
big binomial(const big& n, size_t k);
big fibonacci(size_t n);

}  // namespace testing::gmp

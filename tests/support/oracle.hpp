// Boost.Multiprecision as the oracle, and what it needs to model a type.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <string>

#include "subject.hpp"

namespace testing {

using big = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                          boost::multiprecision::et_off>;

big power_of_two(size_t exponent);
size_t bits_in(const big& magnitude);

// These round down. Boost 1.74's own >> is wrong for some negative values.
big floor_quotient(const big& a, const big& b);
big floor_remainder(const big& a, const big& b);
big floor_shift(const big& a, size_t count);

big lowest(const shape& type);
big highest(const shape& type);
bool fits(const big& value, const shape& type);

// The value modulo 2^bits, in the type's range. A dynamic type leaves it as it is.
big wrapped(const big& value, const shape& type);

std::string in_base(const big& value, unsigned base);

void export_limbs(const big& magnitude, void* limbs, size_t count, size_t limb_bits);
big import_limbs(const void* limbs, size_t count, size_t limb_bits);

}  // namespace testing

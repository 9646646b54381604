#include "oracle.hpp"

#include <algorithm>
#include <cstdint>

namespace testing {

big power_of_two(size_t exponent) { return big{1} << exponent; }

size_t bits_in(const big& magnitude) { return magnitude == 0 ? 0 : msb(magnitude) + size_t{1}; }

big floor_quotient(const big& a, const big& b) { return (a - floor_remainder(a, b)) / b; }

big floor_remainder(const big& a, const big& b) {
  const big rest = a % b;
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

big floor_shift(const big& a, size_t count) {
  return a < 0 ? -((-a - 1) >> count) - 1 : a >> count;
}

big lowest(const shape& type) { return type.is_signed ? -power_of_two(type.bits - 1) : big{0}; }

big highest(const shape& type) { return power_of_two(type.bits - (type.is_signed ? 1 : 0)) - 1; }

bool fits(const big& value, const shape& type) {
  if (type.kind != form::fixed) return type.is_signed || value >= 0;
  return value >= lowest(type) && value <= highest(type);
}

big wrapped(const big& value, const shape& type) {
  if (type.kind != form::fixed) return value;
  const big modulus = power_of_two(type.bits);
  big rest = abs(value) & (modulus - 1);
  if (value < 0 && rest != 0) rest = modulus - rest;
  return rest > highest(type) ? rest - modulus : rest;
}

std::string in_base(const big& value, unsigned base) {
  constexpr int digits_at_once = 6;
  const big step = pow(big{base}, digits_at_once);
  std::string text;
  for (big rest = abs(value); rest != 0; rest /= step) {
    auto group = static_cast<std::uint64_t>(rest % step);
    for (int i = 0; i < digits_at_once; ++i, group /= base) {
      const auto digit = static_cast<int>(group % base);
      text.push_back(static_cast<char>(digit < 10 ? '0' + digit : 'a' + digit - 10));
    }
  }
  text.erase(text.find_last_not_of('0') + 1);
  if (text.empty()) text.push_back('0');
  if (value < 0) text.push_back('-');
  std::reverse(text.begin(), text.end());
  return text;
}

namespace {

template <class Limb>
void export_as(const big& magnitude, Limb* limbs, size_t count) {
  std::fill_n(limbs, count, 0);
  if (magnitude != 0) export_bits(magnitude, limbs, 8 * sizeof(Limb), false);
}

template <class Limb>
big import_as(const Limb* limbs, size_t count) {
  big value;
  if (count != 0) import_bits(value, limbs, limbs + count, 8 * sizeof(Limb), false);
  return value;
}

}  // namespace

void export_limbs(const big& magnitude, void* limbs, size_t count, size_t limb_bits) {
  if (limb_bits == 32) {
    export_as(magnitude, static_cast<std::uint32_t*>(limbs), count);
  } else {
    export_as(magnitude, static_cast<std::uint64_t*>(limbs), count);
  }
}

big import_limbs(const void* limbs, size_t count, size_t limb_bits) {
  return limb_bits == 32 ? import_as(static_cast<const std::uint32_t*>(limbs), count)
                         : import_as(static_cast<const std::uint64_t*>(limbs), count);
}

}  // namespace testing

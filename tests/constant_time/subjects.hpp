// The fields under test, and secret values of the library's types.
#pragma once

#include <array>
#include <crosswise/modular.hpp>
#include <crosswise/sint.hpp>
#include <cstdio>

#include "../subjects/primes.hpp"
#include "probe.hpp"

namespace constant_time {

namespace cw = crosswise;

using f25519 = cw::prime_field<testing::primes::p25519>;
using secp256k1 = cw::prime_field<testing::primes::secp256k1>;
using p256 = cw::prime_field<testing::primes::p256>;
using bn254 = cw::prime_field<testing::primes::bn254>;
using sqisign1 = cw::prime_field<testing::primes::sqisign1>;

template <class T>
T secret_bytes() {
  T x;
  fill_with_secret(&x, sizeof x);
  return x;
}

template <class T>
T secret() {
  if constexpr (cw::fixed_integer<T>) {
    return T{secret_bytes<cw::uint<T::limb_count * cw::limb_bits>>()};
  } else {
    return T{secret<typename T::integer>()};
  }
}

template <class T, std::size_t N>
std::array<T, N> secrets() {
  std::array<T, N> all;
  for (T& x : all) x = secret<T>();
  return all;
}

inline cw::choice secret_choice() { return cw::choice{(secret_bytes<unsigned>() & 1) != 0}; }

// Only the lowest bit is public.
template <std::size_t Bits>
cw::modulus<Bits> secret_modulus() {
  return cw::modulus<Bits>{secret<cw::uint<Bits>>() | 1};
}

inline void print_kernels(std::size_t base_bits, std::size_t transform_bits) {
  std::printf("back end");
  for (const std::size_t bits : {base_bits, transform_bits}) {
    const std::string_view name = cw::kernel_name(cw::operation::mul_wide, bits);
    std::printf(" %.*s", static_cast<int>(name.size()), name.data());
  }
  std::printf("\n");
}

}  // namespace constant_time

// The cases for Valgrind. They are one unit, since reading the headers costs more than most cases.

#include "probe.hpp"

#define CROSSWISE_ON_REVEAL(value) ::constant_time::make_public(&(value), sizeof(value))

#include <crosswise/rfc7748.hpp>

#include "controls.hpp"
#include "field_cases.hpp"
#include "integer_cases.hpp"
#include "modulus_cases.hpp"
#include "signing_cases.hpp"
#include "toolkit_cases.hpp"

namespace constant_time {
namespace {

// The portable transform takes over later than the vector one.
constexpr std::size_t transform_bits =
    cw::kernel_name(cw::operation::square, 32768).starts_with("transform") ? 32768 : 131072;

void key_agreement_cases() {
  using key = std::array<std::uint8_t, 32>;
  const auto own = secret_bytes<std::array<key, 8>>();
  const auto peers = secret_bytes<std::array<key, 8>>();
  const auto long_keys = secret_bytes<std::array<std::array<std::uint8_t, 56>, 2>>();
  std::array<key, 8> shared{};
  examine("rfc7748", "x25519", [&] { keep(cw::x25519(own[0], peers[0])); });
  examine("rfc7748", "x25519_public_key", [&] { keep(cw::x25519_public_key(own[0])); });
  examine("rfc7748", "x25519_checked", [&] { keep(cw::x25519_checked(own[0], peers[0])); }, 1);
  examine("rfc7748", "x448", [&] { keep(cw::x448(long_keys[0], long_keys[1])); });
  examine("rfc7748", "batch_x25519", [&] { cw::batch_x25519(shared, own, peers); });
}

}  // namespace

void print_back_end() { print_kernels(1024, transform_bits); }

void run_cases() {
  controls();

  integer_cases<cw::u256>("u256");
  integer_cases<cw::uint<521>>("uint<521>");
  integer_cases<cw::sint<190>>("sint<190>");
  integer_cases<cw::u4096>("u4096");
  arithmetic_cases<cw::uint<10240>>("Toom");
  arithmetic_cases<cw::uint<transform_bits>>("transform");

  field_cases<f25519>("2^255-19");
  field_cases<secp256k1>("secp256k1");
  field_cases<p256>("P-256");
  field_cases<bn254>("BN254");
  field_cases<sqisign1>("5*2^248-1");
  // One prime is 1 modulo 4 and the other 3, which changes both sqrt and fp2.
  power_cases<f25519>("2^255-19");
  power_cases<bn254>("BN254");
  extension_cases<f25519>("2^255-19");
  extension_cases<bn254>("BN254");
  batch_cases<f25519>("2^255-19");
  range_cases<bn254>("BN254");

  modulus_cases<256>("modulus<256>");
  modulus_cases<1024>("modulus<1024>");
  // Short moduli get straight-line lane kernels, which take long to compile at 256 bits.
  batch_power_case<128, cw::u128>("modulus<128>");
  batch_power_case<1024, cw::u128>("modulus<1024>");
  secret_integer_cases<cw::u1024>("u1024");
  secret_integer_cases<cw::sint<190>>("sint<190>");
  random_cases();
  run_time_field_cases();
  tower_cases();
  using kyber = cw::prime_field<3329>;
  using baby_bear = cw::prime_field<testing::primes::baby_bear>;
  using goldilocks = cw::prime_field<testing::primes::goldilocks>;
  field_cases<kyber>("3329");
  field_cases<goldilocks>("Goldilocks");
  power_cases<baby_bear>("BabyBear");
  range_cases<cw::prime_field<0x7fff'ffff>>("2^31-1");
  ntt_cases<kyber>("3329");
  ntt_cases<baby_bear>("BabyBear");
  ntt_cases<goldilocks>("Goldilocks");
  key_agreement_cases();
  signing_cases();
}

}  // namespace constant_time

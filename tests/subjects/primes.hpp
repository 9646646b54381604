// The primes under test: those in wide use, and those at the edges of each shape's condition.
#pragma once

#include <crosswise/uint.hpp>

namespace testing::primes {

using namespace crosswise::literals;

// 2^N - c, and c 2^N - 1.
template <std::size_t N>
constexpr crosswise::uint<N> below(std::uint64_t c) {
  return crosswise::uint<N>{0} - c;
}
template <std::size_t N>
constexpr auto friendly(std::uint64_t c) {
  return (crosswise::uint<N + 64>{c} << N) - 1;
}

constexpr auto p25519 = below<255>(19);
constexpr auto secp256k1 = below<256>(0x1'0000'03d1);
constexpr auto p256 = 0_u256 - (1_u256 << 224) + (1_u256 << 192) + (1_u256 << 96) - 1;
constexpr auto p384 = 0_u384 - (1_u384 << 128) - (1_u384 << 96) + (1_u384 << 32) - 1;
constexpr auto p448 = (1_u512 << 448) - (1_u512 << 224) - 1;
constexpr auto p224 = (1_u256 << 224) - (1_u256 << 96) + 1;  // p - 1 has 96 twos
constexpr auto p192 = 0_u192 - (1_u192 << 64) - 1;
constexpr auto goldilocks = 0xffffffff'00000001;
constexpr auto baby_bear = (15U << 27) + 1;
constexpr auto stark = (1_u256 << 251) + (17_u256 << 192) + 1;
constexpr auto bn254_order =
    0x30644e72e131a029'b85045b68181585d'2833e84879b97091'43e1f593f0000001_uint;
constexpr auto bn254 = 0x30644e72e131a029'b85045b68181585d'97816a916871ca8d'3c208c16d87cfd47_uint;
constexpr auto bls12_381_order =
    0x73eda753299d7d48'3339d80809a1d805'53bda402fffe5bfe'ffffffff00000001_uint;
constexpr auto bls12_381 =
    0x1a0111ea397fe69a'4b1ba7b6434bacd7'64774b84f38512bf'6730d2a0f6b0f624'1eabfffeb153ffff'b9feffffffffaaab_uint;
constexpr auto sqisign1 = friendly<248>(5);
constexpr auto sqisign5 = friendly<500>(27);
constexpr auto full_general = 0xffffffffffffffffffffffefffff67faac0f24d02f621bf7_uint;
constexpr auto last_lazy = 0x3fffffffffffff5fd8acd602f6b6a89f_uint;
constexpr auto long_general =
    (1_u1024 << 1020) + (crosswise::u1024{12157665459056928801U} << 500) + 409;
constexpr auto barely_friendly =
    0x359ba2b98ca11d6864a331b45ae7114c01ffbdcf60cc16e692fb63c6e22fffffffffffffffff_uint;

template <auto... P>
struct list {};

// One of each shape, for every back end.
using typical = list<p25519, secp256k1, p256, bn254, bls12_381, sqisign1, below<521>(1),
                     full_general, 3329, baby_bear, 0x7fffffff, goldilocks>;

using others = list<
    // One limb.
    3, 5, 65521, 65537, below<32>(5), below<61>(1), below<64>(59),
    // Pseudo-Mersenne, taking one word first, or two, or failing the condition at some size of
    // limb.
    below<127>(1), below<130>(5), below<221>(3), below<225>(49), below<266>(3), below<414>(17),
    below<255>(100267), below<256>(189), below<1024>(105),
    // The last to meet it and the first not to, for 32-bit and 64-bit limbs; then for no spare bit.
    below<255>(32715), below<255>(33375), below<255>(2147483637), below<255>(2147483719),
    below<266>(365), below<266>(1115), below<128>(0xffffffffffffffe9), below<128>(4294967265), p192,
    p224, p384, p448,
    // Montgomery-friendly: with spare bits, with one, with none, and with few zero limbs.
    sqisign5, friendly<376>(65), friendly<192>(0x7ffffeffffffffec),
    friendly<128>(0xfffffeffffffcf81), barely_friendly,
    // Montgomery: at the edge of the lazy form, and long.
    bls12_381_order, last_lazy, long_general>;

// Each path through the routines for ARMv7E-M.
using armv7em_edges = list<
    // A top word of 30, 31 and 2^30 - 2, for the sums.
    0x1e'ffffffff'ffffffdd_uint, 0x1f'00000002'468ace3b_uint, 0x3ffffffe'00000002'468ace01_uint,
    // Folds: at the edge of the condition for one word and for two, and with no spare bit.
    below<255>(32715), below<266>(365), below<197>(75), below<128>(4294967265),
    // Solinas.
    p192, p224, p384, p448,
    // Friendly: the largest top word, one spare bit, none, and several words.
    friendly<96>(0x3fffff6f), friendly<32>(1073741819), friendly<376>(65), sqisign5,
    friendly<128>(0xfffffeffffffcf81), barely_friendly,
    // The longest with routines, and one that has sums alone.
    below<767>(1081), friendly<736>(248),
    (1_u1024 << 540) + (12157665459056928801_u1024 << 200) + 211>;

}  // namespace testing::primes

// No routine leaves anything that depends on a secret in the dead stack or in freed memory.
//
// Constant-time code takes one path, so two runs with different secrets must leave the same bytes.

#include <crosswise/ntt.hpp>
#include <crosswise/random.hpp>
#include <crosswise/rfc7748.hpp>
#include <cstdlib>

#include "../subjects/primes.hpp"
#include "dead_stack.hpp"

namespace cw = crosswise;

namespace {

using namespace stack;
using namespace testing::primes;

constexpr bool is_hosted = CROSSWISE_MICROCONTROLLER == 0;

// Otherwise a result that fits a register is copied on its way out.
#ifdef __OPTIMIZE__
constexpr bool is_optimised = true;
#else
constexpr bool is_optimised = false;
#endif

// Wiping goes by a bound, which must not overflow a thread's stack where the routine would not.
constexpr size_t most_depth = is_hosted ? size_t{126} * 1024 : watched_bytes;

std::uint32_t seed = 0;
std::uint32_t freed_digest = 0;
size_t heap_used = 0;

template <class T>
T random_bytes() {
  T x;
  for (unsigned char& byte : std::span(reinterpret_cast<unsigned char*>(&x), sizeof x)) {
    seed = seed * 1664525 + 1013904223;
    byte = static_cast<unsigned char>(seed >> 24);
  }
  return x;
}

template <class T>
void randomise(T& x) {
  if constexpr (cw::fixed_integer<T>) {
    x = T{random_bytes<cw::uint<T::limb_count * cw::limb_bits>>()};
  } else if constexpr (std::is_same_v<T, std::uint8_t>) {
    x = random_bytes<T>();
  } else if constexpr (requires { x.begin(); }) {
    for (auto& element : x) randomise(element);
  } else if constexpr (requires { T::degree; }) {
    for (size_t k = 0; k < T::degree; ++k) randomise(x[k]);
  } else if constexpr (requires { x.lanes; }) {
    std::array<typename T::scalar, T::lanes> values;
    randomise(values);
    x = T(values);
  } else {
    x = T{random_bytes<cw::uint<1024>>()};
  }
}

// Runs the body on two sets of secrets, and says whether it left the same behind, as is wanted.
void compare(const char* subject, const char* name, void (*prepare)(), void (*body)(),
             bool wanted = true) {
  static image left[2];
  std::uint32_t digests[2];
  // The first run binds symbols and fills tables. The loop's counter stays out of the registers,
  // which the body saves.
  static volatile size_t run;
  run = 0;
  while (run < 3) {
    static image latest;
    // This clears the registers too. The body might push one, to align its frame.
    cw::with_wiped_stack(prepare, 0);
    freed_digest = 0;
    static size_t kept;
    kept = heap_used;
    capture(latest, body);
    heap_used = kept;
    left[run % 2] = latest;
    digests[run % 2] = freed_digest;
    run = run + 1;
  }
  size_t deepest = watched_bytes;
  while (deepest != 0 && left[0].bytes[deepest - 1] == left[1].bytes[deepest - 1]) --deepest;
  const bool same_heap = digests[0] == digests[1];
  report((deepest == 0 && same_heap) == wanted && left[0].depth() < most_depth, subject, ": ", name,
         ": takes ", left[0].depth(), " bytes, with secrets down to ", deepest,
         same_heap ? "" : ", and on the heap");
}

// As a user would: the result gets a name, and is wiped.
#define ROUTINE(...)                           \
  compare(subject, #__VA_ARGS__, prepare, [] { \
    auto result = __VA_ARGS__;                 \
    keep(result);                              \
    cw::wipe(result);                          \
  })
#define STATEMENT(...) compare(subject, #__VA_ARGS__, prepare, [] { __VA_ARGS__; })

void controls() {
  static cw::u256 x;
  const auto prepare = [] { randomise(x); };
  compare("control", "a planted copy", prepare, [] { keep(cw::u256{x}); }, false);
  if constexpr (is_hosted) {
    const auto on_heap = [] {
      auto* const copy = new cw::u256[1];
      keep(*copy = x);
      delete[] copy;
    };
    compare("control", "a freed copy", prepare, on_heap, false);
  }
}

template <class F>
void power_cases(const char* subject) {
  static F x;
  static F y;
  static cw::u256 e;
  const auto prepare = [] { randomise(x), randomise(y), randomise(e); };
  ROUTINE(inverse(x));
  ROUTINE(x / y);
  ROUTINE(pow(x, e));
  ROUTINE(pow_vartime(x, F::modulus));
  ROUTINE(cw::pow<65537>(x));
  ROUTINE(sqrt(x));
  ROUTINE(sqrt_ratio(x, y));
  if constexpr (is_optimised) {
    ROUTINE(is_square(x));
    if constexpr (requires { legendre(x); }) ROUTINE(legendre(x));
  }
}

template <class F>
void range_cases(const char* subject) {
  static std::array<F, 41> a;
  static std::array<F, 41> out;
  const auto prepare = [] { randomise(a), randomise(out); };
  STATEMENT(cw::batch_add(out, a, out));
  STATEMENT(cw::batch_sub(out, a, out));
  STATEMENT(cw::batch_mul(out, a, out));
  STATEMENT(cw::batch_square(out, a));
  if constexpr (is_hosted) STATEMENT(cw::batch_inverse(out, a));
}

template <size_t Bits>
void modulus_cases(const char* subject) {
  static cw::uint<Bits> odd;
  static cw::uint<2 * Bits> x;
  static cw::u128 e;
  static cw::modulus<Bits> p{3};
  static cw::modulus<Bits> q{3};
  static cw::residue<Bits> r;
  static std::array<cw::uint<Bits>, 9> bases;
  static std::array<cw::uint<70>, 9> exponents;
  const auto prepare = [] {
    for (auto* m : {&p, &q}) randomise(odd), *m = cw::modulus<Bits>{odd |= 1};
    randomise(x), randomise(e), randomise(bases), randomise(exponents);
    r = p.residue(x);
  };
  ROUTINE(cw::modulus<Bits>{odd});
  ROUTINE(p.pow(x, e));
  ROUTINE(p.pow_vartime(x, ~cw::u2048{}));
  ROUTINE(pow_pair(p, x, e, q, x, e));
  ROUTINE(pow(r, e));
  ROUTINE(inverse(r));
  if constexpr (is_optimised) ROUTINE(legendre(r));
  ROUTINE(r / r);
  if constexpr (is_hosted && Bits > 512) STATEMENT(cw::batch_pow(bases, bases, exponents, p));
}

template <class T>
void integer_cases(const char* subject) {
  static T x;
  static T y;
  const auto prepare = [] { randomise(x), randomise(y); };
  ROUTINE(saturating_pow(x, 11));
  ROUTINE(ct_divmod(x, y));
  ROUTINE(ct_gcd(x, y));
  ROUTINE(ct_lcm(x, y));
  ROUTINE(ct_inverse_mod(x, y));
  // newlib's memset saves the registers that the copy went through.
  if constexpr (is_hosted) STATEMENT(keep(cw::secret{x}));
  STATEMENT(cw::with_wiped_stack([] { keep(to_be_bytes(x * y + x)); }));
}

struct seeded_generator {
  using result_type = std::uint32_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return 0xffffffff; }
  result_type operator()() const { return random_bytes<result_type>(); }
};

void random_cases() {
  const char* const subject = "random";
  static seeded_generator random;
  const auto prepare = [] {};
  ROUTINE(cw::random_prime<cw::u256>(random, 256));
  ROUTINE(cw::random_element<cw::prime_field<p256>>(random));
}

template <auto P>
void run_time_root_cases(const char* subject) {
  static const cw::modulus<256> m{P};
  static cw::residue<256> x;
  const auto prepare = [] { x = m.residue(random_bytes<cw::u256>()); };
  ROUTINE(sqrt(x));
}

template <class F>
void ntt_cases(const char* subject) {
  static const cw::ntt<F> plan{256};
  static std::array<F, 256> a;
  const auto prepare = [] { randomise(a); };
  STATEMENT(plan.forward(a));
  STATEMENT(plan.inverse_coset(a, 3));
  STATEMENT(plan.multiply_negacyclic(a, a, a));
}

void key_agreement_cases() {
  const char* const subject = "RFC 7748";
  static std::array<std::array<std::uint8_t, 32>, 9> keys;
  static std::array<std::array<std::uint8_t, 32>, 9> out;
  static std::array<std::uint8_t, 56> long_key;
  const auto prepare = [] { randomise(keys), randomise(long_key); };
  ROUTINE(cw::x25519(keys[0], keys[1]));
  ROUTINE(cw::x25519_public_key(keys[0]));
  ROUTINE(cw::x25519_checked(keys[0], keys[1]));
  ROUTINE(cw::x448(long_key, long_key));
  STATEMENT(cw::batch_x25519(out, keys, keys));
}

int run_all() {
  using F = cw::prime_field<p25519>;
  controls();
  power_cases<F>("2^255 - 19");
  power_cases<cw::fp2<cw::prime_field<bn254>>>("BN254's extension");
  range_cases<cw::prime_field<bn254>>("BN254");
  modulus_cases<256>("modulus<256>");
  modulus_cases<2048>("modulus<2048>");
  integer_cases<cw::u256>("u256");
  key_agreement_cases();
  random_cases();
  range_cases<cw::prime_field<baby_bear>>("BabyBear");
  if constexpr (is_hosted) {
    using F2 = cw::fp2<cw::prime_field<bn254>>;
    power_cases<cw::batch<F>>("a batch");
    power_cases<cw::extension<F2, 3, F2{9, 1}>>("a tower");
    power_cases<cw::prime_field<stark>>("Stark");
    run_time_root_cases<p224>("residues modulo P-224");
    ntt_cases<cw::prime_field<baby_bear>>("BabyBear");
    ntt_cases<cw::prime_field<bn254_order>>("BN254's order");
  }
#ifdef MORE_CASES
  if constexpr (is_optimised) power_cases<cw::prime_field<(1ULL << 61) - 1>>("2^61 - 1");
  power_cases<cw::prime_field<bls12_381>>("BLS12-381");
  power_cases<cw::prime_field<~cw::u1024{104}>>("2^1024 - 105");
  power_cases<cw::fp2<cw::batch<F>>>("a batch's extension");
  range_cases<F>("2^255 - 19");
  range_cases<cw::prime_field<goldilocks>>("Goldilocks");
  ntt_cases<cw::prime_field<7681>>("7681");
  ntt_cases<cw::extension<cw::prime_field<baby_bear>, 4, 11>>("BabyBear's extension");
  modulus_cases<1024>("modulus<1024>");
  modulus_cases<8192>("modulus<8192>");
  integer_cases<cw::u4096>("u4096");
#endif
  return failures == 0 ? 0 : 1;
}

}  // namespace

#if CROSSWISE_MICROCONTROLLER

int board::run() { return run_all(); }

#else

// Each block follows its size, so that it can be read when it is freed. Every run gets the same
// ones, since addresses are left on the stack too.
[[gnu::noinline]] void* operator new(size_t size) {
  alignas(64) static unsigned char blocks[1 << 20];
  unsigned char* const block = blocks + heap_used;
  heap_used += 64 + (size + 63) / 64 * 64;
  if (heap_used > sizeof blocks) std::abort();
  *reinterpret_cast<size_t*>(block) = size;
  return block + 64;
}
[[gnu::noinline]] void operator delete(void* block) noexcept {
  const auto* const bytes = static_cast<const unsigned char*>(block);
  const size_t size = block == nullptr ? 0 : *reinterpret_cast<const size_t*>(bytes - 64);
  for (size_t i = 0; i < size; ++i) freed_digest = freed_digest * 31 + bytes[i];
}
void operator delete(void* block, size_t) noexcept { operator delete(block); }

int main() { return run_all(); }

#endif

// Run-time moduli, roots, towers, small fields and the NTT. No packaged library has such fields, so
// most rows have a yardstick, which the pattern names; its share is its time over crosswise's.

#include <crosswise/crosswise.hpp>
#include <crosswise/ntt.hpp>

#include "../tests/subjects/primes.hpp"
#include "contests/openssl_peer.hpp"
#include "harness/program.hpp"

#ifdef __AVX2__
#include "contests/hand_vectors.hpp"
#endif

namespace bench {
namespace {

namespace primes = testing::primes;

entrant yardstick(entrant timed_work) {
  timed_work.answer = {};
  return timed_work;
}

// Both are functions of x.
template <class T>
void add_pair(contests& all, const std::string& name, const char* beside, const T& x, auto ours,
              auto other) {
  const auto prepare = [=] {
    return lineup{timed("crosswise", [=] { return ours(x); }),
                  yardstick(timed("yardstick", [=] { return other(x); }))};
  };
  all.push_back({name, beside, T::bits, prepare});
}

template <class F>
std::vector<F> random_elements(size_t count) {
  std::vector<F> all(count);
  for (F& x : all) x = F{random_number<cw::u512>(512)};
  return all;
}

template <size_t Bits>
void add_rsa_verification(contests& all) {
  using T = cw::uint<Bits>;
  const auto prepare = [] {
    const T n = random_number<T>(Bits) | 1;
    const T x = random_number<T>(Bits - 1);
    const auto peer = std::make_shared<openssl_power>(n, x, T{65537});
    return lineup{
        timed("crosswise",
              [=] { return cw::modulus<Bits>{n, cw::public_value}.pow_vartime(x, 65537); }),
        {"OpenSSL", repeated([=] { peer->run_vartime(); }),
         [=] { return answer_of(cw::from_bignum<T>(peer->result.get())); }}};
  };
  all.push_back({"RSA verification with set-up", "", Bits, prepare});
}

void add_public_length(contests& all) {
  static const cw::modulus<521> wide{primes::p256, cw::public_length};
  static const cw::modulus<256> exact{primes::p256};
  const auto add = [&](const char* name, auto formula) {
    const auto x = wide.residue(primes::bn254);
    const auto y = exact.residue(primes::bn254);
    add_pair(
        all, name, "modulus<256>", primes::p256, [=](auto) { return formula(x); },
        [=](auto) { return formula(y); });
  };
  add("x (x + x) in modulus<521>", [](const auto& x) { return x * (x + x); });
  add("pow in modulus<521>", [](const auto& x) { return pow(x, primes::bn254); });
}

template <auto P>
void add_roots(contests& all, const std::string& name) {
  using F = cw::prime_field<P>;
  const F x = square(random_elements<F>(1)[0]);
  static constexpr typename F::integer e = F::modulus / 13 * 11;
  add_pair(
      all, "sqrt " + name, "pow", x, [](const F& a) { return sqrt(a).value; },
      [](const F& a) { return pow(a, e); });
  add_pair(
      all, "sqrt_mod " + name, "pow_mod", cw::u256{x.value()},
      [](const cw::u256& a) { return sqrt_mod(a, F::modulus).value_or(0); },
      [](const cw::u256& a) { return pow_mod(a, e, F::modulus); });
  add_pair(
      all, "legendre " + name, "inverse", x, [](const F& a) { return legendre(a); },
      [](const F& a) { return inverse(a); });
  add_pair(
      all, "x * 3 " + name, "x + x + x", x, [](const F& a) { return a * 3; },
      [](const F& a) { return a + a + a; });
}

void add_tower(contests& all) {
  using F = cw::prime_field<primes::bls12_381>;
  using F2 = cw::fp2<F>;
  using F6 = cw::extension<F2, 3, F2{1, 1}>;
  using F12 = cw::extension<F6, 2, F6{0, 1}>;
  const auto prepare = [] {
    const std::vector<F> parts = random_elements<F>(54);
    F12 x;
    for (size_t k = 0; k < 12; ++k) x[k / 6][k / 2 % 3][k % 2] = parts[k];
    return lineup{
        timed("crosswise", [x, y = square(x)] { return (x * y)[1][2].imag; }),
        yardstick(timed("yardstick", parts, [=](auto& r) { cw::batch_mul(r, r, parts); }))};
  };
  all.push_back({"Fp12 *", "54 products", F::bits, prepare});
}

#ifdef __AVX2__
template <auto P, auto ByHand>
void add_array_products(contests& all, const std::string& name) {
  using F = cw::prime_field<P>;
  static constexpr size_t count = 1024;
  const auto prepare = [] {
    struct alignas(64) array : std::array<F, count> {};
    array a{}, b{};
    std::ranges::copy(random_elements<F>(count), a.begin());
    std::ranges::copy(random_elements<F>(count), b.begin());
    return lineup{timed("crosswise", a, [=](array& r) { cw::batch_mul(r, a, b); }),
                  yardstick(timed("yardstick", a, [=](array& r) {
                    by_hand::products<ByHand>(&r, &a, &b, sizeof r);
                  }))};
  };
  all.push_back({"batch_mul " + name, "intrinsics", F::bits, prepare, "", count});
}
#endif

template <auto P>
void add_ntt(contests& all, const std::string& name) {
  using F = cw::prime_field<P>;
  for (const size_t log : {10U, 16U}) {
    const auto prepare = [log] {
      const cw::ntt<F> plan{size_t{1} << log};
      const std::vector<F> given = random_elements<F>(plan.size());
      const auto products = [=](auto& r) {
        for (size_t level = 0; level < log; level += 2) cw::batch_mul(r, r, given);
      };
      return lineup{timed("crosswise", given, [=](auto& r) { plan.forward(r); }),
                    yardstick(timed("yardstick", given, products))};
    };
    all.push_back({"ntt 2^" + std::to_string(log) + " " + name, "its products", F::bits, prepare});
  }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  using namespace bench;
  contests all;
  add_rsa_verification<2048>(all);
  add_rsa_verification<4096>(all);
  add_public_length(all);
  add_roots<primes::stark>(all, "Stark");
  add_roots<primes::p224>(all, "P-224");
  add_tower(all);
#ifdef __AVX2__
  add_array_products<3329, by_hand::kyber>(all, "3329");
  add_array_products<primes::baby_bear, by_hand::baby_bear>(all, "BabyBear");
  add_array_products<0x7fff'ffff, by_hand::mersenne31>(all, "2^31 - 1");
  add_array_products<primes::goldilocks, by_hand::goldilocks>(all, "Goldilocks");
#endif
  add_ntt<primes::baby_bear>(all, "BabyBear");
  add_ntt<primes::goldilocks>(all, "Goldilocks");
  add_ntt<primes::bn254_order>(all, "BN254");
  const row columns{"operation", "bits", "ns", "vs_OpenSSL", "pattern", "yardstick_share"};
  return run(argc, argv, all,
             {.columns = columns,
              .rounds = 20,
              .heading = OpenSSL_version(OPENSSL_VERSION),
              .decimals = 2});
}

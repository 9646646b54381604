// Secret integers, towers, arrays of small fields and the NTT. Compiled once for each back end.

#include <crosswise/ntt.hpp>
#include <vector>

#include "enrol.hpp"
#include "primes.hpp"

namespace testing {
namespace {

using numbers = std::vector<cw::u384>;

template <class T, class Other>
void offer_secret_integers() {
  offer<T, T, T, int>("secret bits", [](const T& a, const T& b, int count) {
    const auto truth = [](cw::choice condition) { return static_cast<bool>(condition); };
    return std::tuple{select(ct_less(a, b), a, b),
                      truth(ct_equal(a, b)),
                      truth(is_zero(a)),
                      truth(is_odd(a)),
                      truth(ct_test_bit(a, count)),
                      ct_shl(a, count),
                      ct_shr(a, count),
                      ct_bit_width(a),
                      ct_countr_zero(a)};
  });
  offer<T, T, Other>("secret arithmetic", [](const T& a, const Other& b) {
    const auto [inverse, valid] = ct_inverse_mod(a, b);
    return std::tuple{ct_divmod(a, b), ct_gcd(a, b), ct_lcm(a, b), inverse,
                      static_cast<bool>(valid)};
  });
}

template <class F>
void put(numbers& out, const F& x) {
  if constexpr (requires { F::degree; }) {
    for (size_t k = 0; k < F::degree; ++k) put(out, x[k]);
  } else {
    out.emplace_back(x.value());
  }
}

// An operand has a digit in base 2^384 for each prime coefficient.
using digits = cw::uint<size_t{12} * 384>;

template <class F>
F take(digits& rest) {
  F x;
  if constexpr (requires { F::degree; }) {
    for (size_t k = 0; k < F::degree; ++k) x[k] = take<typename F::base>(rest);
  } else {
    x = F{cw::u384{rest}};
    rest >>= 384;
  }
  return x;
}

template <class F>
void offer_tower(const char* name) {
  offer<digits, digits, digits>(name, [](digits x, digits y) {
    const F a = take<F>(x);
    const F b = take<F>(y);
    numbers out;
    for (const F& result :
         {a * b, square(a), reduce(mul_wide(a, b) - square_wide(b)), inverse(a) * a})
      put(out, result);
    return out;
  });
}

// Value i is first + step i (i + 1) / 2.
template <class F>
std::vector<F> values_from(const cw::u384& first, const cw::u384& step, size_t count) {
  std::vector<F> all(count, F{first});
  const F each{step};
  F difference = 0;
  for (size_t i = 1; i < count; ++i) all[i] = all[i - 1] + (difference += each);
  return all;
}

// Results begin with the prime. Of each array they give the sum of value i times 3^i, and value
// `at`.
template <class F>
[[gnu::noinline]] void put_summary(numbers& out, const std::vector<F>& all, size_t at) {
  F sum;
  for (size_t i = all.size(); i-- != 0;) sum = sum * 3 + all[i];
  put(out, sum);
  put(out, all[at % all.size()]);
}

template <auto P>
void offer_arrays() {
  using F = cw::prime_field<P>;
  using T = cw::u384;
  offer<T, T, T, unsigned>("arrays", [](const T& first, const T& step, unsigned count) {
    const std::vector<F> a = values_from<F>(first, step, count);
    const std::vector<F> b = values_from<F>(step, first, count);
    std::vector<F> r(count);
    numbers out{F::modulus};
    cw::batch_add(r, a, b), put_summary(out, r, 0);
    cw::batch_sub(r, a, b), put_summary(out, r, 0);
    cw::batch_mul(r, a, b), put_summary(out, r, 0);
    cw::batch_square(r, r), put_summary(out, r, 0);
    return out;
  });
}

// The low byte of `shape` is the log of the size, if the field has that, and the rest is an index.
template <auto P>
void offer_ntt() {
  using F = cw::prime_field<P>;
  using T = cw::u384;
  offer<T, T, T, unsigned>("ntt", [](const T& first, const T& step, unsigned shape) {
    const cw::ntt<F> plan{size_t{1} << std::min<size_t>(shape % 256, F::two_adicity)};
    const std::vector<F> given = values_from<F>(first, step, plan.size());
    numbers out{F::modulus, plan.size(), plan.root().value()};
    std::vector<F> values = given;
    plan.forward(values), put_summary(out, values, shape / 256);
    plan.inverse(values), out.emplace_back(values == given);
    plan.forward_coset(values, 5), put_summary(out, values, shape / 256);
    plan.inverse_coset(values, 5), out.emplace_back(values == given);
    return out;
  });
}

template <auto... P>
void offer_small_fields() {
  (offer_arrays<P>(), ...);
  (offer_ntt<P>(), ...);
}

[[gnu::constructor]] void offer_all() {
  offer_secret_integers<cw::u512, cw::u512>();
  offer_secret_integers<cw::sint<190>, cw::sint<70>>();
  using fp2 = cw::fp2<cw::prime_field<primes::bls12_381>>;
  using fp6 = cw::extension<fp2, 3, fp2{1, 1}>;
  offer_tower<cw::extension<fp6, 2, fp6{0, 1, 0}>>("BLS12-381's tower");
  offer_small_fields<3329, primes::baby_bear, primes::goldilocks>();
  offer_ntt<primes::bn254_order>();
  // Mersenne's reduction, and primes that fill their words.
  offer_arrays<0x7fff'ffff>();
  offer_arrays<65521>();
  offer_arrays<primes::below<32>(5)>();
#if WITH_LONG_TESTS
  offer_secret_integers<cw::uint<5>, cw::uint<5>>();
  offer_secret_integers<cw::u4096, cw::uint<2050>>();
  offer_ntt<64513>();
  offer_small_fields<0xfff0'0001, primes::below<61>(1)>();
#endif
}

}  // namespace
}  // namespace testing

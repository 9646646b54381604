// Fields, batches, run-time moduli and key agreement. Compiled once for each back end.

#include <crosswise/rfc7748.hpp>
#include <vector>

#include "enrol.hpp"
#include "primes.hpp"

namespace testing {
namespace {

using number = cw::uint<1088>;
using wide = cw::sint<2200>;
using numbers = std::vector<number>;

// Takes stored limbs as they are, so that a test can reach the bounds of a lazy form.
template <class F>
F stored(const number& limbs) {
  F x;
  for (size_t i = 0; i < std::size(x.storage); ++i)
    x.storage[i] = static_cast<detail::word_for<F::bits>>(limbs.storage[i]);
  return x;
}

// Out of line, since they are not what is under test.
[[gnu::noinline]] void put_limbs(numbers& out, std::span<const limb> limbs) {
  out.push_back(number::from_limbs(limbs));
}
[[gnu::noinline]] void put(numbers& out, cw::choice condition) {
  out.emplace_back(static_cast<bool>(condition));
}
template <auto P>
[[gnu::noinline]] void put(numbers& out, const cw::field_element<P>& x) {
  const auto value = x.value();
  put_limbs(out, value.limbs());
}
template <class F, int N>
void put(numbers& out, const cw::fp2<F, N>& x) {
  put(out, x.real);
  put(out, x.imag);
}

// Every subject of a field begins its results with the prime, log2 R, the ceiling and the
// reduction.
template <class F, class... Results>
numbers described(const Results&... results) {
  using shape = detail::field_shape<F::modulus>;
  numbers out;
  put_limbs(out, shape::p.limbs());
  put_limbs(out, std::array{limb{shape::r_bits}});
  put_limbs(out, shape::ceiling.limbs());
  put_limbs(out, std::array{static_cast<limb>(F::reduction)});
  (put(out, results), ...);
  return out;
}

// One copy of the harness's glue serves every prime.
using field_function = numbers (*)(const number&, const number&, const wide&);

[[gnu::noinline]] void run_field(call& io, field_function function) {
  report(io,
         function(operand_of<number>(io, 0), operand_of<number>(io, 1), operand_of<wide>(io, 2)));
}

[[gnu::noinline]] void enrol_field(const char* operation, void (*run)(call&)) {
  enrol(this_back_end(),
        {operation, {}, 3, {shape_of<number>(), shape_of<number>(), shape_of<wide>()}, run});
}

template <field_function Function>
void offer_field(const char* operation) {
  enrol_field(operation, [](call& io) { run_field(io, Function); });
}

template <class F>
numbers arithmetic(const number& x, const number& y, const wide& w) {
  const F a = stored<F>(x);
  const F b = stored<F>(y);
  return described<F>(a + b, a - b, a * b, square(a), halve(a), a * static_cast<std::int64_t>(w),
                      sum_of_products(a, b, b, b, a, a), inverse(a), F{w}, ct_equal(a, b),
                      a * 3 - b * -4, F{legendre(a)});
}

// A root is given as its square, which is zero if there is none.
template <class F>
numbers powers(const number& x, const number& y, const wide& w) {
  const F a = stored<F>(x);
  const cw::uint<300> e{w};
  const auto root = sqrt(a);
  const auto decoded = cw::from_be_bytes<F>(to_be_bytes(cw::uint<8 * F::bytes>{y}));
  return described<F>(pow(a, e), pow_vartime(a, e), cw::pow<F::modulus - 2>(a), F{legendre(a)},
                      square(root.value), root.valid, decoded.value, decoded.valid,
                      cw::from_le_bytes<F>(to_le_bytes(a)).value);
}

template <class F>
numbers extension(const number& x, const number& y, const wide& w) {
  using E = cw::fp2<F>;
  const E a{stored<F>(x), stored<F>(y)};
  const E b{stored<F>(y), F{w}};
  const auto root = sqrt(a);
  const auto real_root = sqrt(E{a.real});
  return described<F>(F{E::non_residue}, a * b, square(a), inverse(a) * a, square(root.value),
                      root.valid, square(real_root.value), square(sqrt(square(a)).value));
}

// Lane i has a + i and b - i, and the results are those of the lane that w names. A chain of sums
// and products takes the lanes through their lazy range.
template <class F, size_t Lanes>
numbers batches(const number& x, const number& y, const wide& w) {
  using B = cw::batch<F, Lanes>;
  std::vector<F> left(Lanes + 9, stored<F>(x));
  std::vector<F> right(Lanes + 9, stored<F>(y));
  for (size_t i = 1; i < left.size(); ++i) {
    left[i] = left[i - 1] + 1;
    right[i] = right[i - 1] - 1;
  }
  const B a{std::span(left).first(Lanes)};
  const B b{std::span(right).first(Lanes)};
  const size_t lane = w.storage[0] % 16 % Lanes;
  const B chain = square((a + b) * (a - b) - a) + b * F{w};
  const auto equal = ct_equal(a, b);
  cw::batch_mul(left, left, right);
  return described<F>((a + b)[lane], (a - b)[lane], (a * b)[lane], chain[lane], inverse(a)[lane],
                      equal[lane], select(equal, chain, a)[lane], left[lane], left.back());
}

template <auto... P>
void offer_arithmetic(primes::list<P...>) {
  (offer_field<arithmetic<cw::prime_field<P>>>("field"), ...);
}

template <size_t Lanes, auto... P>
void offer_batches() {
  (offer_field<batches<cw::prime_field<P>, Lanes>>(Lanes == 8 ? "batch of 8" : "batch of 11"), ...);
}

template <size_t Bits>
void offer_modulus() {
  using T = cw::uint<Bits>;
  using E = cw::uint < Bits<700 ? Bits : 70>;
  using W = cw::sint<2 * Bits + 70>;
  offer<T, T, W, E>("modulus", [](const T& m, const W& x, const E& e) {
    // The next two bits of m say how much of it is public.
    const cw::modulus<Bits> ring = (m & 2) == 0   ? cw::modulus<Bits>{m}
                                   : (m & 4) == 0 ? cw::modulus<Bits>{m, cw::public_length}
                                                  : cw::modulus<Bits>{m, cw::public_value};
    const auto a = ring.residue(x);
    const auto b = ring.residue(e);
    return std::pair{std::array{a.value(), (a * b - square(b) + halve(a) - a * -7).value(),
                                inverse(a).value(), ring.pow(x, e), ring.pow_vartime(x, e)},
                     legendre(a)};
  });
}

// Power i is of x + i, to e ^ i, modulo m ^ 2i. Thirteen make a full group and a partial one.
template <size_t Bits>
void offer_many_powers() {
  using T = cw::uint<Bits>;
  using E = cw::uint<70>;
  offer<T, T, T, E>("many powers", [](const T& m, const T& x, const E& e) {
    std::vector<cw::modulus<Bits>> moduli;
    std::vector<T> powers;
    std::vector<E> exponents;
    for (unsigned i = 0; i < 13; ++i) {
      moduli.emplace_back(m ^ 2 * i);
      powers.push_back(x + i);
      exponents.push_back(e ^ i);
    }
    const auto pair = pow_pair(moduli[0], x, e, moduli[1], powers[1], exponents[1]);
    cw::batch_pow(powers, powers, exponents, moduli);
    return std::pair{pair, powers};
  });
}

// The secret of exchange i has its byte 1 changed by i. Nine make a full group and one more.
template <size_t Bytes, class One, class Many>
auto exchanges(const cw::uint<8 * Bytes>& secret, const cw::uint<8 * Bytes>& peer, int count,
               One one, Many many) {
  std::vector secrets(static_cast<size_t>(count), to_le_bytes(secret));
  std::vector shared(secrets.size(), to_le_bytes(peer));
  for (size_t i = 0; i < secrets.size(); ++i) secrets[i][1] ^= static_cast<std::uint8_t>(i);
  count == 1 ? void(shared[0] = one(secrets[0], shared[0])) : many(shared, secrets, shared);
  std::vector<cw::uint<8 * Bytes>> results;
  results.reserve(shared.size());
  for (const auto& bytes : shared) results.push_back(cw::from_le_bytes<cw::uint<8 * Bytes>>(bytes));
  return results;
}

void offer_key_agreement() {
  offer<cw::u256, cw::u256, cw::u256, int>(
      "x25519", [](const cw::u256& k, const cw::u256& u, int count) {
        return exchanges<32>(
            k, u, count, [](auto& a, auto& b) { return cw::x25519(a, b); }, cw::batch_x25519<>);
      });
  using u448 = cw::uint<448>;
  offer<u448, u448, u448, int>("x448", [](const u448& k, const u448& u, int count) {
    return exchanges<56>(
        k, u, count, [](auto& a, auto& b) { return cw::x448(a, b); }, cw::batch_x448<>);
  });
}

template <auto... P>
void offer_generic() {
  (offer_field<powers<cw::prime_field<P>>>("field powers"), ...);
  (offer_field<extension<cw::prime_field<P>>>("fp2"), ...);
}

[[gnu::constructor]] void offer_all() {
  offer_arithmetic(primes::typical{});
  offer_batches<8, primes::p25519, primes::below<521>(1)>();
  offer_batches<11, primes::full_general, primes::baby_bear>();
  offer_modulus<256>();
  offer_modulus<1000>();
  offer_many_powers<1000>();
  offer_key_agreement();
#if WITH_GENERIC_FUNCTIONS
  offer_generic<primes::p224>();
#endif
#if CROSSWISE_ARMV7EM_ASM
  offer_arithmetic(primes::armv7em_edges{});
#endif
#if WITH_LONG_TESTS
  offer_arithmetic(primes::others{});
  offer_generic<3, primes::p25519, primes::sqisign1>();
  offer_batches<8, primes::sqisign1, primes::bn254>();
  offer_modulus<5>();
  offer_modulus<8192>();
  offer_many_powers<256>();
#endif
}

}  // namespace
}  // namespace testing

// Integers, fields and key agreement, each on secrets that are zero, all ones and random.

#include <crosswise/modular.hpp>
#include <crosswise/rfc7748.hpp>

#include "../../tests/subjects/primes.hpp"
#include "measure.hpp"

namespace bench {
namespace {

namespace cw = crosswise;
namespace primes = testing::primes;

template <class T>
T secret(int kind) {
  static std::uint32_t state = 1;
  std::array<cw::limb, T::limb_count> limbs{};
  for (cw::limb& word : limbs) word = state = state * 1664525 + 1013904223;
  return kind == 0 ? T{0} : kind == 1 ? ~T{0} : T::from_limbs(limbs);
}

// make(kind) gives an operand.
template <class Make, class Body>
void on_secrets(const char* subject, const char* name, Make make, Body body) {
  for (int kind = 0; kind < 3; ++kind) {
    const auto a = make(kind);
    const auto b = make(2 - kind / 2);
    board::print(subject);
    measure(name, a, b, body);
  }
}

#define BODY(...) [](const auto& a, [[maybe_unused]] const auto& b) { return __VA_ARGS__; }

template <class T>
void integers(const char* subject) {
  on_secrets(subject, " add", secret<T>, BODY(a + b));
  on_secrets(subject, " mul", secret<T>, BODY(a * b));
  on_secrets(subject, " mul_wide", secret<T>, BODY(mul_wide(a, b)));
  on_secrets(subject, " square_wide", secret<T>, BODY(square_wide(a)));
}

template <auto P>
cw::prime_field<P> element(int kind) {
  using F = cw::prime_field<P>;
  return kind == 1 ? F{-1} : F{secret<cw::u512>(kind)};
}

// The same for body(r, a, b), which assigns to a result that exists.
template <class F, class Body>
void assigning(const char* subject, const char* name, F (*make)(int), Body) {
  const auto run = [](void* r, const void* a, const void* b) {
    Body{}(*static_cast<F*>(r), *static_cast<const F*>(a), *static_cast<const F*>(b));
  };
  for (int kind = 0; kind < 3; ++kind) {
    const F a = make(kind);
    const F b = make(2 - kind / 2);
    F r = a;
    board::print(subject);
    measure_once(name, run, &r, &a, &b);
  }
}

template <auto P>
void field(const char* subject) {
  on_secrets(subject, " mul", element<P>, BODY(a * b));
  using F = cw::prime_field<P>;
  assigning<F>(subject, " r = a * b", element<P>, [](F& r, const F& a, const F& b) { r = a * b; });
  assigning<F>(subject, " ten r = r * a", element<P>, [](F& r, const F& a, const F&) {
    for (int i = 0; i < 10; ++i) r = r * a;
  });
  assigning<F>(subject, " ten r *= a", element<P>, [](F& r, const F& a, const F&) {
    for (int i = 0; i < 10; ++i) r *= a;
  });
  on_secrets(subject, " sqr", element<P>, BODY(square(a)));
  on_secrets(subject, " add", element<P>, BODY(a + b));
  on_secrets(subject, " sub", element<P>, BODY(a - b));
  on_secrets(subject, " inverse", element<P>, BODY(inverse(a)));
}

template <auto P>
void extension(const char* subject) {
  const auto make = [](int kind) { return cw::fp2{element<P>(kind), element<P>(kind)}; };
  on_secrets(subject, " fp2 mul", make, BODY(a * b));
  on_secrets(subject, " fp2 sqr", make, BODY(square(a)));
}

template <class T>
auto key(int kind) {
  return to_le_bytes(secret<T>(kind));
}

void run_time_modulus() {
  const auto make = [](int kind) {
    return std::pair{cw::modulus<2048>{secret<cw::u2048>(kind) | 1}, secret<cw::u2048>(kind)};
  };
  on_secrets("modulus<2048>", " pow 65537", make, BODY(a.first.pow_vartime(b.second, 65537)));
}

}  // namespace
}  // namespace bench

int board::run() {
  using namespace bench;
  field<primes::p25519>("2^255-19");
  field<primes::p256>("P-256");
  field<primes::p448>("2^448-2^224-1");
  field<primes::sqisign1>("5*2^248-1");
  field<primes::friendly<376>(65)>("65*2^376-1");
  field<primes::sqisign5>("27*2^500-1");
  field<primes::bn254>("BN254");
  extension<primes::sqisign1>("5*2^248-1");
  on_secrets("X25519", "", key<cw::u256>, BODY(cw::x25519(a, b)));
  on_secrets("X448", "", key<cw::uint<448>>, BODY(cw::x448(a, b)));
  integers<cw::u256>("u256");
  integers<cw::u512>("u512");
  integers<cw::u2048>("u2048");
  run_time_modulus();
  // The check of paths must notice this one.
  on_secrets("control", "", secret<cw::u256>, BODY(a / (b | 1)));
  return 0;
}

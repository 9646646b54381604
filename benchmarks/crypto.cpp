// Modular powers, key agreement and batches, against the faster of OpenSSL and libsodium.

#include <sodium.h>

#include <algorithm>
#include <crosswise/crosswise.hpp>
#include <crosswise/rfc7748.hpp>
#include <iostream>

#include "contest.hpp"
#include "openssl_peer.hpp"
#include "table.hpp"

namespace bench {
namespace {

namespace cw = crosswise;
using namespace cw::literals;

struct rival {
  const char* name;
  work run;
};

std::vector<row> rows{{"operation", "ns", "peer", "peer_ns", "vs_peer"}};

// Each side does `count` operations in one piece of its work.
void compare(const std::string& operation, double count, const work& ours,
             const std::vector<rival>& rivals) {
  double own = standing::none;
  double best = standing::none;
  const char* fastest = "";
  for (int round = 0; round < 40; ++round) {
    own = std::min(own, best_time(ours));
    for (const rival& peer : rivals) {
      const double time = best_time(peer.run);
      if (time < best) fastest = peer.name;
      best = std::min(best, time);
    }
  }
  rows.push_back({operation, rounded(own / count, 1), fastest, rounded(best / count, 1),
                  rounded(best / own, 2)});
}

template <class T>
T random_value() {
  T value;
  fill_random(&value, sizeof value);
  return value;
}

// Both sides have their constants for the modulus ready.
template <size_t Bits>
struct power_case {
  using T = cw::uint<Bits>;

  void check(const T& ours) const {
    require_agreement(cw::from_bignum<T>(theirs.result.get()) == ours, "pow", Bits);
  }

  cw::modulus<Bits> m{random_value<T>() | 1 | T{1} << (Bits - 1)};
  T x = random_value<T>() >> 1;
  T e = random_value<T>();
  openssl_power theirs{m.value(), x, e};
};

template <size_t Bits>
void single_power() {
  const power_case<Bits> c;
  cw::uint<Bits> ours;
  const std::string size = " " + std::to_string(Bits);
  compare("pow" + size, 1, repeated([&] { ours = c.m.pow(c.x, c.e); }),
          {{"OpenSSL", repeated([&] { c.theirs.run(); })}});
  c.check(ours);
  compare("pow_mod" + size, 1, repeated([&] { ours = pow_mod(c.x, c.e, c.m.value()); }),
          {{"OpenSSL", repeated([&] { c.theirs.run_vartime(); })}});
  c.check(ours);
}

void many_powers() {
  const std::array<power_case<1024>, 8> cases;
  const auto in_pairs = [&](size_t count) {
    return repeated([&cases, count] {
      for (size_t i = 0; i < count; i += 2) {
        const auto& a = cases[i].theirs;
        const auto& b = cases[i + 1].theirs;
        BN_mod_exp_mont_consttime_x2(a.result.get(), a.x.get(), a.e.get(), a.m.get(),
                                     a.constants.get(), b.result.get(), b.x.get(), b.e.get(),
                                     b.m.get(), b.constants.get(), a.context.get());
      }
    });
  };
  std::array<cw::u1024, 2> pair;
  compare("pow_pair 1024", 2, repeated([&] {
            pair = pow_pair(cases[0].m, cases[0].x, cases[0].e, cases[1].m, cases[1].x, cases[1].e);
          }),
          {{"OpenSSL", in_pairs(2)}});
  for (size_t i = 0; i < 2; ++i) cases[i].check(pair[i]);
  std::vector<cw::modulus<1024>> moduli;
  std::vector<cw::u1024> bases, exponents, powers(cases.size());
  for (const auto& c : cases) {
    moduli.push_back(c.m);
    bases.push_back(c.x);
    exponents.push_back(c.e);
  }
  compare("batch_pow 1024", 8, repeated([&] { cw::batch_pow(powers, bases, exponents, moduli); }),
          {{"OpenSSL", in_pairs(8)}});
  for (size_t i = 0; i < cases.size(); ++i) cases[i].check(powers[i]);
}

template <size_t Bytes, class One, class Many>
void key_agreement(const std::string& name, One one, Many many) {
  using key = std::array<std::uint8_t, Bytes>;
  const std::vector secrets(8, random_value<key>());
  const std::vector peers(8, random_value<key>());
  const openssl_exchange<Bytes> exchange(secrets[0], peers[0]);
  key theirs{};
  const auto rivals = [&](size_t count) {
    const auto times = [count](const auto& body) {
      return [=](size_t n) { repeated(body)(n * count); };
    };
    std::vector<rival> all{{"OpenSSL", times([&] { theirs = exchange.run(); })}};
    if constexpr (Bytes == crypto_scalarmult_BYTES) {
      all.push_back({"libsodium", times([&] {
                       require_agreement(crypto_scalarmult(theirs.data(), secrets[0].data(),
                                                           peers[0].data()) == 0,
                                         name, 0);
                     })});
    }
    return all;
  };
  std::vector<key> shared(8);
  compare(name, 1, repeated([&] { shared[0] = one(secrets[0], peers[0]); }), rivals(1));
  require_agreement(shared[0] == theirs, name, 8 * Bytes);
  compare("batch_" + name, 8, repeated([&] { many(shared, secrets, peers); }), rivals(8));
  require_agreement(shared[7] == theirs, name, 8 * Bytes);
}

// No packaged library has fields to compare with, so the peer here is the field's own product.
template <class F>
void batch_product(const std::string& name) {
  constexpr size_t count = 64;
  std::vector<F> a(count), b(count), single(count), ranged(count);
  for (F& x : a) x = F{random_value<cw::u512>()};
  for (F& x : b) x = F{random_value<cw::u512>()};
  std::vector<cw::batch<F>> left, right, products(count / 8);
  for (size_t i = 0; i < count; i += 8) {
    left.emplace_back(std::span(a).subspan(i, 8));
    right.emplace_back(std::span(b).subspan(i, 8));
  }
  const rival scalar{"prime_field", repeated([&] {
                       std::ranges::transform(a, b, single.begin(), std::multiplies{});
                     })};
  compare("batch * " + name, count, repeated([&] {
            std::ranges::transform(left, right, products.begin(), std::multiplies{});
          }),
          {scalar});
  compare("batch_mul " + name, count, repeated([&] { cw::batch_mul(ranged, a, b); }), {scalar});
  require_agreement(ranged == single && products.back()[7] == single.back(), name, F::bits);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  using namespace bench;
  if (argc > 2 || (argc == 2 && !std::string_view(argv[1]).starts_with("--csv=")) ||
      sodium_init() < 0) {
    std::cerr << "usage: crypto [--csv=FILE]\n";
    return 2;
  }
  std::cout << OpenSSL_version(OPENSSL_VERSION) << ", libsodium " << sodium_version_string()
            << "\n\n";
  single_power<1024>();
  single_power<2048>();
  single_power<4096>();
  many_powers();
  key_agreement<32>(
      "x25519", [](auto& k, auto& u) { return cw::x25519(k, u); }, cw::batch_x25519<>);
  key_agreement<56>("x448", [](auto& k, auto& u) { return cw::x448(k, u); }, cw::batch_x448<>);
  batch_product<
      cw::prime_field<0x30644e72e131a029'b85045b68181585d'97816a916871ca8d'3c208c16d87cfd47_uint>>(
      "BN254");
  batch_product<cw::prime_field<
      0x1a0111ea397fe69a'4b1ba7b6434bacd7'64774b84f38512bf'6730d2a0f6b0f624'1eabfffeb153ffff'b9feffffffffaaab_uint>>(
      "BLS12-381");
  return report(rows, argc == 2 ? argv[1] + 6 : "");
}

// dyn_uint against GMP's mpz layer, both reusing their output.

#include <gmpxx.h>

#include <array>
#include <crosswise/crosswise.hpp>
#include <memory>

#include "contest.hpp"

namespace bench {
namespace {

namespace cw = crosswise;

// Enough pairs that no branch predictor learns a gcd's path.
constexpr size_t pairs = 64;

struct numbers {
  explicit numbers(size_t bits) {
    for (size_t i = 0; i < pairs; ++i) {
      // a is odd and b is one bit shorter; they have no common factor.
      do {
        a[i] = random(bits) | 1;
        b[i] = random(bits - 1);
      } while (gcd(a[i], b[i]) != 1);
      gmp_a[i].set_str(to_string(a[i], 16), 16);
      gmp_b[i].set_str(to_string(b[i], 16), 16);
    }
    text = gmp_a[0].get_str();
    buffer.resize(text.size() + 2);
  }

  static cw::dyn_uint random(size_t bits) {
    std::vector<std::uint8_t> bytes(bits / 8 + 1);
    fill_random(bytes.data(), bytes.size());
    const cw::dyn_uint top = cw::dyn_uint{1} << (bits - 1);
    return cw::from_le_bytes<cw::dyn_uint>(bytes) % top + top;
  }

  size_t next() { return turn = (turn + 1) % pairs; }

  std::array<cw::dyn_uint, pairs> a, b;
  std::array<mpz_class, pairs> gmp_a, gmp_b;
  cw::dyn_uint r;
  mpz_class gmp_r;
  std::string text, buffer;
  size_t turn = 0;
};

mpz_ptr raw(mpz_class& x) { return x.get_mpz_t(); }

void add_size(std::vector<contest>& all, size_t bits) {
  const auto shared = std::make_shared<numbers>(bits);
  const auto enter = [&](const char* operation, auto ours, auto gmp) {
    const auto result_of = [&](auto body) {
      shared->turn = 0;
      shared->buffer.assign(shared->buffer.size(), '\0');
      body(*shared);
      return shared->buffer;
    };
    const bool same_text = result_of(ours) == result_of(gmp);
    require_agreement(same_text && to_string(shared->r) == shared->gmp_r.get_str(), operation,
                      bits);
    const auto timed = [&](auto body) {
      return repeated([shared, body, x = shared.get()] { body(*x); });
    };
    all.push_back({operation, "dyn_uint", bits, {}, timed(ours), timed(gmp)});
  };
  enter(
      "add", [](numbers& x) { add(x.r, x.a[0], x.b[0]); },
      [](numbers& x) { mpz_add(raw(x.gmp_r), raw(x.gmp_a[0]), raw(x.gmp_b[0])); });
  enter(
      "sub", [](numbers& x) { sub(x.r, x.a[0], x.b[0]); },
      [](numbers& x) { mpz_sub(raw(x.gmp_r), raw(x.gmp_a[0]), raw(x.gmp_b[0])); });
  if (bits > 16384) return;
  enter(
      "mul", [](numbers& x) { mul(x.r, x.a[0], x.b[0]); },
      [](numbers& x) { mpz_mul(raw(x.gmp_r), raw(x.gmp_a[0]), raw(x.gmp_b[0])); });
  if (bits > 4096) return;
  enter(
      "gcd",
      [](numbers& x) {
        const size_t i = x.next();
        x.r = gcd(x.a[i], x.b[i]);
      },
      [](numbers& x) {
        const size_t i = x.next();
        mpz_gcd(raw(x.gmp_r), raw(x.gmp_a[i]), raw(x.gmp_b[i]));
      });
  enter(
      "inverse_mod",
      [](numbers& x) {
        const size_t i = x.next();
        x.r = inverse_mod(x.b[i], x.a[i]).value_or(0);
      },
      [](numbers& x) {
        const size_t i = x.next();
        mpz_invert(raw(x.gmp_r), raw(x.gmp_b[i]), raw(x.gmp_a[i]));
      });
  enter(
      "to decimal",
      [](numbers& x) { to_chars(x.buffer.data(), x.buffer.data() + x.buffer.size(), x.a[0]); },
      [](numbers& x) { mpz_get_str(x.buffer.data(), 10, raw(x.gmp_a[0])); });
  enter(
      "from decimal",
      [](numbers& x) { from_chars(x.text.data(), x.text.data() + x.text.size(), x.r); },
      [](numbers& x) { mpz_set_str(raw(x.gmp_r), x.text.c_str(), 10); });
}

}  // namespace

void add_dynamic_contests(std::vector<contest>& all) {
  for (const size_t bits : {64U, 128U, 192U, 256U, 384U, 512U, 768U, 1024U, 1536U, 2048U, 3072U,
                            4096U, 8192U, 16384U, 65536U}) {
    add_size(all, bits);
  }
}

}  // namespace bench

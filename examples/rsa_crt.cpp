// Makes an RSA key of 2048 bits, and signs a SHA-256 digest with it by PKCS #1 v1.5 (RFC 8017).
// Both are constant-time, and the signing is blinded too.
//
//   rsa_crt [DIGEST]    prints the modulus and the signature; all three are in hexadecimal

#include <crosswise/modular.hpp>
#include <crosswise/random.hpp>
#include <iostream>

namespace cw = crosswise;
using namespace cw::literals;

namespace {

constexpr int public_exponent = 65537;
using half = cw::u1024;
using whole = cw::u2048;

struct factor {
  cw::modulus<1024> prime;
  half exponent;  // the public one's inverse modulo prime - 1
};

struct private_key {
  factor p;
  factor q;
  half q_inverse;
};

factor new_factor(cw::system_random& random) {
  for (;;) {
    const auto prime = cw::random_prime<half>(random, 1024);
    const auto [exponent, valid] = ct_inverse_mod(public_exponent, prime - 1);
    if (valid) return {cw::modulus<1024>{prime}, exponent};
  }
}

private_key new_key(cw::system_random& random) {
  const factor p = new_factor(random);
  const factor q = new_factor(random);
  return {p, q, inverse(p.prime.residue(q.prime.value())).value()};
}

// The two powers, joined by Garner's formula.
whole root_of(const private_key& key, const whole& x) {
  const cw::modulus<1024>& p = key.p.prime;
  const auto [at_p, at_q] = pow_pair(p, x, key.p.exponent, key.q.prime, x, key.q.exponent);
  const auto steps = (p.residue(at_p) - p.residue(at_q)) * p.residue(key.q_inverse);
  return mul_wide(steps.value(), key.q.prime.value()) + at_q;
}

// 00 01 ff ... ff 00, the DER prefix for SHA-256, and the digest.
whole padded(const cw::u256& digest) {
  constexpr whole prefix = 0x303130'0d060960'86480165'03040201'05000420_u256;
  return ((whole{1} << 2033) - (whole{1} << 416)) | prefix << 256 | digest;
}

whole sign(const private_key& key, const cw::modulus<2048>& n, const whole& message,
           cw::system_random& random) {
  const auto blind = cw::random_element(random, n.residue(1));
  const auto hidden = n.residue(message) * pow_vartime(blind, public_exponent);
  const whole signature = (n.residue(root_of(key, hidden.value())) / blind).value();
  // A fault in one half would give away the factors.
  if (n.pow_vartime(signature, public_exponent) != message)
    throw std::runtime_error("the signature does not verify");
  return signature;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc > 2) throw std::invalid_argument("usage: rsa_crt [DIGEST]");
  const cw::u256 digest{argc == 2 ? argv[1] : "0", 16};
  cw::system_random random;
  const cw::secret key{cw::with_wiped_stack([&] { return new_key(random); })};
  const cw::modulus<2048> n{mul_wide(key->p.prime.value(), key->q.prime.value())};
  const whole signature =
      cw::with_wiped_stack([&] { return sign(*key, n, padded(digest), random); });
  std::cout << std::hex << n.value() << '\n' << signature << std::endl;
  return std::cout ? 0 : 2;
} catch (const std::exception& error) {
  std::cerr << "rsa_crt: " << error.what() << '\n';
  return 2;
}

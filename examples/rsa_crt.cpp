// RSA's private operation by the Chinese remainder theorem, in constant time.
//
// This is the bare operation, without padding. The primes are Mersenne's, and so no secret at all.

#include <crosswise/modular.hpp>
#include <iostream>

namespace cw = crosswise;

namespace {

constexpr int public_exponent = 65537;
using half = cw::uint<640>;
using whole = cw::uint<1280>;

// The inverse of the public exponent modulo prime - 1. modulus<N> must be odd, so this turns the
// question round: d = (k (prime - 1) + 1) / e, where k = -1 / (prime - 1) modulo e. The division is
// exact, and so is a product modulo the larger n.
half private_exponent(const half& prime, const cw::modulus<1280>& n) {
  const cw::modulus<17> e{public_exponent};
  const auto k = (-inverse(e.residue(prime - 1))).value();
  return half{(n.residue(mul_wide(k, prime - 1) + 1) / public_exponent).value()};
}

class private_key {
 public:
  private_key(const half& p, const half& q)
      : n_(mul_wide(p, q)),
        p_(p),
        q_(q),
        d_p_(private_exponent(p, n_)),
        d_q_(private_exponent(q, n_)),
        q_inverse_(inverse(p_.residue(q)).value()) {}

  [[nodiscard]] const cw::modulus<1280>& n() const { return n_; }

  // Garner's formula joins the two powers.
  [[nodiscard]] whole sign(const whole& message) const {
    const auto [at_p, at_q] = pow_pair(p_, message, d_p_, q_, message, d_q_);
    const auto steps = (p_.residue(at_p) - p_.residue(at_q)) * p_.residue(q_inverse_);
    return mul_wide(steps.value(), q_.value()) + at_q;
  }

 private:
  cw::modulus<1280> n_;
  cw::modulus<640> p_;
  cw::modulus<640> q_;
  half d_p_;
  half d_q_;
  half q_inverse_;
};

}  // namespace

int main() {
  const private_key key((half{1} << 607) - 1, (half{1} << 521) - 1);
  const whole message = cw::from_be_bytes<whole>(std::string_view("attack at dawn"));
  const whole signature = key.sign(message);
  // Checking before release also keeps a fault in one half from giving away the factors.
  if (key.n().pow_vartime(signature, public_exponent) != message) return 1;
  std::cout << std::hex << signature << "\nThe public key verifies it.\n";
  return 0;
}

// The algebra with i^2 = -1, j^2 = -p and k = i j = -j i, for a prime p that is 3 modulo 4, through
// its maximal order O0 = Z[i] + Z[i] (i + j) / 2. Variable-time.
#pragma once

#include "gaussian.hpp"

namespace crosswise::quaternion::inline CROSSWISE_TARGET {

// (z + w j) / 2. It lies in O0 if z - w i is even.
template <class Z>
struct element {
  gaussian<Z> z;
  gaussian<Z> w;

  // a + b i + c j + d k.
  static element of(const Z& a, const Z& b, const Z& c, const Z& d) {
    return {{a + a, b + b}, {c + c, d + d}};
  }
  // s + w (i + j) / 2.
  static element on_basis(const gaussian<Z>& s, const gaussian<Z>& w) {
    return {s + s + times_i(w), w};
  }
  // That s, for an element of O0.
  [[nodiscard]] gaussian<Z> gaussian_part() const {
    return {(z.real + w.imag) >> 1, (z.imag - w.real) >> 1};
  }
  [[nodiscard]] bool is_in_order() const {
    return test_bit(z.real, 0) == test_bit(w.imag, 0) && test_bit(z.imag, 0) == test_bit(w.real, 0);
  }

  friend bool operator==(const element&, const element&) = default;
  friend element operator+(const element& a, const element& b) { return {a.z + b.z, a.w + b.w}; }
  friend element operator-(const element& a, const element& b) { return {a.z - b.z, a.w - b.w}; }
  friend element operator*(const gaussian<Z>& g, const element& a) { return {g * a.z, g * a.w}; }
  friend element operator*(const element& a, const gaussian<Z>& g) {
    return {a.z * g, a.w * conjugate(g)};
  }
  friend element operator*(const element& a, const Z& k) { return {a.z * k, a.w * k}; }
  // For a k that divides the content.
  friend element operator/(const element& a, const Z& k) { return {a.z / k, a.w / k}; }

  friend element conjugate(const element& a) { return {conjugate(a.z), gaussian<Z>{} - a.w}; }
  friend Z trace(const element& a) { return a.z.real; }
  // The greatest n for which a / n lies in O0.
  friend Z content(const element& a) {
    const gaussian<Z> s = a.gaussian_part();
    return gcd(gcd(s.real, s.imag), gcd(a.w.real, a.w.imag));
  }
};

// What depends on p. The operands lie in O0.
template <class Z>
class order {
 public:
  explicit order(const Z& prime) : p(prime) {
    if (p < 3 || !test_bit(p, 0) || !test_bit(p, 1))
      detail::fail<std::invalid_argument>(
          "crosswise: the prime of a quaternion algebra must be 3 modulo 4");
  }

  [[nodiscard]] CROSSWISE_NOINLINE element<Z> product(const element<Z>& a,
                                                      const element<Z>& b) const {
    const auto halved = [](const gaussian<Z>& g) { return gaussian<Z>{g.real >> 1, g.imag >> 1}; };
    return {halved(a.z * b.z - a.w * conjugate(b.w) * p), halved(a.z * b.w + a.w * conjugate(b.z))};
  }

  // The trace of a times the conjugate of b.
  [[nodiscard]] CROSSWISE_NOINLINE Z pairing(const element<Z>& a, const element<Z>& b) const {
    return (dot(a.z, b.z) + dot(a.w, b.w) * p) >> 1;
  }

  [[nodiscard]] Z norm(const element<Z>& a) const { return pairing(a, a) >> 1; }

  Z p;
};

}  // namespace crosswise::quaternion::inline CROSSWISE_TARGET

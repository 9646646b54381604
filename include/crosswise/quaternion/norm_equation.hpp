// Two elements of an ideal whose relative norms are odd, and add up to a power of two: Qlapoti, of
// Borin et al. 2025, in its form Qlapoty, of Aardal et al. 2026. Variable-time.
//
// For an inert ideal of norm n, take a = (z + w j) / 2 in it, of norm n r. The elements n u + m a
// and n v + m a, for Gaussian u and v and an integer m, have relative norms that add up to
//
//     n k + m dot(u + v, z) + 2 m^2 r,    where k = norm(u) + norm(v).
//
// Modulo 4 n that puts u + v in a coset of a plane lattice, and a short one leaves norm(u - v) =
// 2 k - norm(u + v) to Cornacchia. With u + v odd, and k = 1 or 3 modulo 4 as r is odd or even, the
// norms are odd, and the chain of surfaces starts with a gluing.
#pragma once

#include "reduction.hpp"

namespace crosswise::quaternion::inline CROSSWISE_TARGET {

template <class Z>
struct norm_solution {
  element<Z> first;     // in the ideal
  Z degree;             // its relative norm
  element<Z> crossing;  // the second times the conjugate of the first, over the ideal's norm
};

}  // namespace crosswise::quaternion::inline CROSSWISE_TARGET

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The search for one a, whose z has an imaginary part with this inverse modulo 4 n.
template <class Z>
class norm_search {
  using gaussian = quaternion::gaussian<Z>;
  using element = quaternion::element<Z>;

 public:
  CROSSWISE_NOINLINE norm_search(const quaternion::order<Z>& o, const Z& n, const element& a,
                                 const Z& inverse, size_t exponent)
      : n_(n),
        modulus_(n << 2),
        a_(a),
        total_(Z{1} << exponent),
        twice_r_(o.pairing(a, a) / n),
        lattice_{gaussian{1, mod(-a.z.real * inverse, modulus_)}, gaussian{0, modulus_}} {
    quaternion::gram_matrix<Z, 2> gram{
        {{norm(lattice_[0]), dot(lattice_[0], lattice_[1])}, {0, norm(lattice_[1])}}};
    const size_t shorter = quaternion::reduce(gram, [&](size_t k, size_t j, const Z& q) {
      lattice_[k] = lattice_[k] - lattice_[j] * q;
    })[0];
    is_skew = gram[shorter][shorter] << 4 < n && (gram[shorter][shorter] * n) << 3 < total_;
    // (0, inverse) has a dot of 1 with z. These are its coordinates, times 4 n.
    const Z coordinates[] = {-inverse * lattice_[1].real, inverse * lattice_[0].real};
    const Z wanted = total_ - (test_bit(twice_r_, 1) ? n : n + n + n);
    for (size_t k = 0; k < 2; ++k) {
      over_m_[k] = mod(wanted * coordinates[k], modulus_);
      times_m_[k] = mod(twice_r_ * coordinates[k], modulus_);
    }
  }

  // The two elements, from the odd m below a bound.
  [[nodiscard]] CROSSWISE_NOINLINE std::optional<std::array<element, 2>> solve(int bound) const {
    for (int odd = 1; odd < bound; odd += 2) {
      const Z m = odd;
      const Z rest = total_ - twice_r_ * m * m;
      if (rest <= 0) break;
      const std::optional<gaussian> sum = short_sum(m);
      if (!sum || test_bit(sum->real, 0) == test_bit(sum->imag, 0)) continue;
      const Z k = (rest - dot(*sum, a_.z) * m) / n_;
      std::optional<gaussian> difference = quaternion::cornacchia(k + k - norm(*sum));
      if (!difference) continue;
      if (test_bit(difference->real, 0) != test_bit(sum->real, 0))
        std::swap(difference->real, difference->imag);
      const element multiple = a_ * m;
      return std::array{element{(*sum + *difference) * n_, {}} + multiple,
                        element{(*sum - *difference) * n_, {}} + multiple};
    }
    return std::nullopt;
  }

  bool is_skew;  // then few cosets have a short vector

 private:
  // By Babai's rounding. Empty unless m is coprime to n.
  [[nodiscard]] std::optional<gaussian> short_sum(const Z& m) const {
    const std::optional<Z> inverse = inverse_mod(m, modulus_);
    if (!inverse) return std::nullopt;
    gaussian sum;
    for (size_t k = 0; k < 2; ++k) {
      const Z part = mod(over_m_[k] * *inverse - times_m_[k] * m, modulus_);
      sum = sum + lattice_[k] * (part + part > modulus_ ? part - modulus_ : part);
    }
    return sum / modulus_;
  }

  Z n_;
  Z modulus_;
  element a_;
  Z total_;
  Z twice_r_;
  std::array<gaussian, 2> lattice_;  // of the sums whose dot with z is a multiple of 4 n
  std::array<Z, 2> over_m_;
  std::array<Z, 2> times_m_;
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::quaternion::inline CROSSWISE_TARGET {

// For 2^exponent from about p / 2^10 on. It is empty for the few classes that hold an ideal of norm
// below p / 2^exponent, and for others only if p is tiny.
template <class Z>
[[nodiscard]] CROSSWISE_NOINLINE std::optional<norm_solution<Z>> solve_norm_equation(
    const order<Z>& o, const ideal<Z>& given, std::size_t exponent) {
  const element<Z> shortest = reduce(o, given).vectors[0];
  // The smallest ideal of a class is inert.
  const ideal<Z> smallest = equivalent(o, given, shortest);
  const Z& n = smallest.n;
  const element<Z> generator = smallest.basis()[1];
  // Multipliers that are 1 modulo 2, in growing squares.
  for (int k = 0; k < 256; ++k) {
    const int side = static_cast<int>(isqrt(u128{k}));
    const int along = k - side * side;
    const int real = along < side ? side : along - side;
    element<Z> a = gaussian<Z>{2 * real + 1, 2 * (along < side ? along : side)} * generator;
    a.z = a.z - nearest_quotient(a.z, n + n) * (n + n);
    const std::optional<Z> inverse = inverse_mod(a.z.imag, n << 2);
    if (!inverse) continue;
    const detail::norm_search<Z> search(o, n, a, *inverse, exponent);
    if (search.is_skew && k < 64) continue;
    if (const auto pair = search.solve(1 << 15)) {
      const auto& [first, second] = *pair;
      return norm_solution<Z>{o.product(first, shortest) / n, o.norm(first) / n,
                              o.product(second, conjugate(first)) / n};
    }
  }
  return std::nullopt;
}

}  // namespace crosswise::quaternion::inline CROSSWISE_TARGET

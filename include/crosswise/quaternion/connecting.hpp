// The lattice conjugate(I) J of two left ideals, whose elements are the isogenies between their
// curves. Variable-time.
#pragma once

#include "random_ideals.hpp"

namespace crosswise::quaternion::inline CROSSWISE_TARGET {

// An element of it, with its norm over those of both ideals.
template <class Z>
struct connection {
  element<Z> value;
  Z degree;
};

// It keeps the basis whose dual is reduced, since the ball of any radius then fills a good part of
// a box. RandomBoundedElement, of Aardal et al. 2026.
template <class Z>
class connecting_lattice {
 public:
  // For inert parts of coprime norms. Others throw std::invalid_argument.
  CROSSWISE_NOINLINE connecting_lattice(const order<Z>& o, const ideal<Z>& from, const ideal<Z>& to)
      : order_(o), n_(from.n * to.n), left_(conjugate(from.factor)), right_(to.factor) {
    // The lattice of the inert parts is their intersection. It has one element for w = 1, and one
    // for w = i, modulo n.
    const auto joined = [&](const gaussian<Z>& first, const gaussian<Z>& second) {
      return intersection<Z>({from.n, mod(first, from.n)}, {to.n, mod(second, to.n)}).s;
    };
    const gaussian<Z> one{1, 0};
    const gaussian<Z> mirrored = conjugate(from.s);
    basis_[0] = element<Z>::on_basis({n_, 0}, {});
    basis_[1] = element<Z>::on_basis({0, n_}, {});
    basis_[2] = element<Z>::on_basis(joined(gaussian<Z>{} - mirrored, to.s), one);
    basis_[3] = element<Z>::on_basis(joined(times_i(mirrored) + one, times_i(to.s)), times_i(one));
    reduce_dual();
  }

  // Uniform among the elements of degree 1 to `most` for which suits(degree) holds, or empty if
  // that many tries find none.
  template <class Suits>
  [[nodiscard]] std::optional<connection<Z>> random_element(const Z& most, int tries,
                                                            sampler& random, Suits suits) const {
    std::array<Z, 4> radii;
    for (std::size_t k = 0; k < 4; ++k) radii[k] = isqrt((most * dual_lengths_[k] << 1) / order_.p);
    for (; tries > 0; --tries) {
      element<Z> sum;
      for (const std::size_t k : longest_first_) {
        const Z& radius = radii[k];
        sum = sum + basis_[k] * (random.below(radius + radius + 1,
                                              static_cast<std::size_t>(bit_width(radius)) + 2) -
                                 radius);
      }
      const Z degree = order_.norm(sum) / n_;
      if (degree != 0 && degree <= most && suits(degree))
        return connection<Z>{left_ * sum * right_, degree};
    }
    return std::nullopt;
  }

 private:
  // p times the inverse of the basis's Gram matrix, whose determinant is p^2, is that of the dual.
  CROSSWISE_NOINLINE void reduce_dual() {
    const gaussian<Z> reals{basis_[2].z.real, basis_[3].z.real};
    const gaussian<Z> imags{basis_[2].z.imag, basis_[3].z.imag};
    const Z twice = n_ + n_;
    gram_matrix<Z, 4> gram{
        {{(norm(reals) + order_.p) / twice, dot(reals, imags) / twice, -reals.real, -reals.imag},
         {0, (norm(imags) + order_.p) / twice, -imags.real, -imags.imag},
         {0, 0, twice, 0},
         {0, 0, 0, twice}}};
    const auto by_length = reduce(gram, [&](std::size_t k, std::size_t j, const Z& q) {
      element<Z>& sum = basis_[j];
      sum.z.real += basis_[k].z.real * q;
      sum.z.imag += basis_[k].z.imag * q;
      sum.w.real += basis_[k].w.real * q;
      sum.w.imag += basis_[k].w.imag * q;
    });
    const std::size_t shortest = by_length[0];
    for (std::size_t k = 0; k < 4; ++k) {
      longest_first_[k] = by_length[3 - k];
      dual_lengths_[k] = gram[k][k];
      if (gram[detail::min_of(k, shortest)][detail::max_of(k, shortest)].is_negative())
        basis_[k] = element<Z>{} - basis_[k];
    }
  }

  order<Z> order_;
  Z n_;
  gaussian<Z> left_;
  gaussian<Z> right_;
  std::array<element<Z>, 4> basis_;
  std::array<Z, 4> dual_lengths_;
  std::array<std::size_t, 4> longest_first_{};
};

}  // namespace crosswise::quaternion::inline CROSSWISE_TARGET

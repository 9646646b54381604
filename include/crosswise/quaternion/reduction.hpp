// Exact reduction of lattices, on their Gram matrices. Variable-time.
#pragma once

#include "ideal.hpp"

namespace crosswise::quaternion::inline CROSSWISE_TARGET {

template <class Z, std::size_t Rank>
using gram_matrix = std::array<std::array<Z, Rank>, Rank>;

// A shortest basis over Z[i] of an ideal I. With H(a, b) = (conjugate(a.z) b.z + p conjugate(a.w)
// b.w) / (2 norm(I)), the norm of a / norm(I) is H(a, a) / 2.
template <class Z>
struct reduced_basis {
  std::array<element<Z>, 2> vectors;
  std::array<Z, 2> lengths;  // H of each with itself
  gaussian<Z> cross;         // H of the first with the second

  // norm(u a + v b) / norm(I).
  [[nodiscard]] Z relative_norm(const gaussian<Z>& u, const gaussian<Z>& v) const {
    return ((norm(u) * lengths[0] + norm(v) * lengths[1]) >> 1) + dot(u * conjugate(v), cross);
  }
};

// Gauss's reduction, over Z[i]. The units are chosen to put the first z and `cross` in the first
// quadrant, which makes the basis of an inert ideal unique but for ties.
template <class Z>
[[nodiscard]] CROSSWISE_NOINLINE reduced_basis<Z> reduce(const order<Z>& o,
                                                         const ideal<Z>& lattice) {
  if (!is_ideal(o, lattice)) detail::fail<std::invalid_argument>("crosswise: that is no ideal");
  reduced_basis<Z> basis{lattice.inert_part().basis(), {lattice.n + lattice.n}, {}};
  auto& [vectors, lengths, cross] = basis;
  lengths[1] = o.pairing(vectors[1], vectors[1]) / lattice.n;
  cross = vectors[1].z;
  // Each turn shortens a vector, and each but the last two by a constant factor.
  std::size_t shorter = 0;
  for (;;) {
    if (lengths[1 - shorter] < lengths[shorter]) {
      shorter = 1 - shorter;
      cross.imag = -cross.imag;
    }
    const gaussian<Z> q = nearest_quotient(cross, lengths[shorter]);
    if (q == gaussian<Z>{}) break;
    const gaussian<Z> rest = cross - q * lengths[shorter];
    lengths[1 - shorter] -= dot(q, cross + rest);
    cross = rest;
    vectors[1 - shorter] = vectors[1 - shorter] - q * vectors[shorter];
  }
  if (shorter == 1) {
    std::swap(vectors[0], vectors[1]);
    std::swap(lengths[0], lengths[1]);
  }
  const auto unit_for = [](const gaussian<Z>& g) {
    const int sign = g.real.is_negative() ? -1 : 1;
    return g.real.is_negative() == g.imag.is_negative() ? gaussian<Z>{sign, 0}
                                                        : gaussian<Z>{0, sign};
  };
  const gaussian<Z> first = unit_for(vectors[0].z);
  const gaussian<Z> second = unit_for(cross = cross * conjugate(first));
  cross = cross * second;
  vectors = {first * vectors[0] * lattice.factor, second * vectors[1] * lattice.factor};
  return basis;
}

}  // namespace crosswise::quaternion::inline CROSSWISE_TARGET

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The greedy algorithm of Nguyen and Stehlé 2009. Every move shortens a vector.
template <class Z, size_t Rank, class Basis>
class greedy_reduction {
 public:
  greedy_reduction(quaternion::gram_matrix<Z, Rank>& gram, Basis& basis)
      : gram_(gram), basis_(basis) {
    for (size_t k = 0; k < Rank; ++k) check_length(by_length_[k] = k);
  }

  std::array<size_t, Rank> run() {
    for (size_t k = 1; k < Rank;) {
      const size_t next = by_length_[k];
      while (shorten_by_each(next, k)) {
      }
      size_t place = k;
      for (; place != 0 && at(next, next) < at(by_length_[place - 1], by_length_[place - 1]);
           --place)
        std::swap(by_length_[place], by_length_[place - 1]);
      if (place != k) {
        k = max_of(place, 1);
      } else if (!shorten_by_sums(next, k)) {
        ++k;
      }
    }
    return by_length_;
  }

 private:
  // Only the upper triangle is kept.
  Z& at(size_t a, size_t b) { return gram_[min_of(a, b)][max_of(a, b)]; }

  void check_length(size_t k) {
    if (at(k, k) <= zero_)
      fail<std::invalid_argument>("crosswise: a Gram matrix must be positive definite");
  }

  // Vector k loses q times vector j.
  CROSSWISE_NOINLINE void subtract(size_t k, size_t j, const Z& q) {
    Z both = at(k, j);
    for (size_t other = 0; other < Rank; ++other) {
      if (other != k) at(k, other) -= q * at(j, other);
    }
    at(k, k) -= q * (both += at(k, j));
    check_length(k);
    basis_(k, j, q);
  }

  // By multiples of the `count` shortest, one at a time.
  bool shorten_by_each(size_t k, size_t count) {
    bool moved = false;
    while (count-- != 0) {
      const size_t j = by_length_[count];
      if (abs(at(k, j) + at(k, j)) <= at(j, j)) continue;
      subtract(k, j, quaternion::nearest_quotient(at(k, j), at(j, j)));
      moved = true;
    }
    return moved;
  }

  // By a sum of them with signs. Up to rank 4, those are all of Minkowski's conditions.
  CROSSWISE_NOINLINE bool shorten_by_sums(size_t k, size_t count) {
    constexpr int powers[] = {1, 3, 9, 27};
    for (int pattern = 4; pattern < powers[count]; ++pattern) {
      const auto sign = [=](size_t place) { return (pattern / powers[place] + 1) % 3 - 1; };
      Z half_change = zero_;
      Z lengths = zero_;
      for (size_t a = 0; a < count; ++a) {
        if (sign(a) == 0) continue;
        const size_t j = by_length_[a];
        lengths += at(j, j);
        sign(a) > 0 ? half_change -= at(k, j) : half_change += at(k, j);
        for (size_t b = 0; b < a; ++b) {
          if (sign(b) != 0)
            sign(a) == sign(b) ? half_change += at(j, by_length_[b])
                               : half_change -= at(j, by_length_[b]);
        }
      }
      if (!(half_change + half_change + lengths).is_negative()) continue;
      for (size_t a = 0; a < count; ++a) subtract(k, by_length_[a], sign(a));
      return true;
    }
    return false;
  }

  quaternion::gram_matrix<Z, Rank>& gram_;
  Basis& basis_;
  std::array<size_t, Rank> by_length_{};
  const Z zero_{};
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::quaternion::inline CROSSWISE_TARGET {

// Minkowski's reduction, in rank 2 to 4. It reads and updates the upper triangle of the matrix, and
// calls subtract(k, j, q) whenever vector k loses q times vector j. It returns the indices of the
// vectors, from the shortest.
template <class Z, std::size_t Rank, class Subtract>
std::array<std::size_t, Rank> reduce(gram_matrix<Z, Rank>& gram, Subtract subtract) {
  static_assert(Rank >= 2 && Rank <= 4, "crosswise: lattices are reduced in rank 2 to 4");
  return detail::greedy_reduction<Z, Rank, Subtract>(gram, subtract).run();
}

}  // namespace crosswise::quaternion::inline CROSSWISE_TARGET

// The signers' steps on secret curves and points. Each is constant-time, but for whether it fails.
#pragma once

#include "../../quaternion/deuring.hpp"
#include "../common/response.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::schemes {

// A value that was computed from secrets, and that a key or a signature will show.
template <class T>
T published(T value) noexcept {
#ifdef CROSSWISE_ON_REVEAL
  CROSSWISE_ON_REVEAL(value);
#endif
  return value;
}

// A public curve, with secret points on it.
template <class F>
struct placed_points {
  F a;
  curve::x_basis<F> points{};
};

// Moves points to the model with this A. It fails for j = 0 and j = 1728.
template <class F>
CROSSWISE_NOINLINE bool move_to_model(placed_points<F>& placed, const F& a) {
  for (curve::x_point<F>* point : {&placed.points.p, &placed.points.q, &placed.points.difference}) {
    const auto moved = curve::on_model(placed.a, a, *point);
    if (!moved) return false;
    *point = *moved;
  }
  placed.a = a;
  return true;
}

// The model in which a chain ends would tell of its kernel, and the largest does not.
template <class F>
bool on_largest_model(placed_points<F>& placed, const curve::x_point<F>& null,
                      const curve::x_basis<F>& points) {
  placed = {curve::coefficient(curve::with_theta_null(null)), points};
  return move_to_model(placed, published(curve::largest_coefficient(null)));
}

// The hint of a curve, and the matrix from its secret basis of order 2^f to the hint's basis of
// order 2^exponent. A verifier builds that one with the order 2^built.
template <size_t Bits, class F>
CROSSWISE_NOINLINE bool locate_hint_basis(curve::torsion_matrix<Bits>& matrix, std::uint8_t& hint,
                                          const placed_points<F>& secret,
                                          curve::difference_rule rule, size_t built,
                                          size_t exponent) {
  const curve::montgomery<F> e = curve::with_coefficient(secret.a);
  hint = curve::basis_hint(e);
  curve::full_basis<F> named{};
  const auto lifted = curve::lift(e, secret.points);
  if (!lifted ||
      lift_from_hint(named, {e, hint}, rule, built, built - exponent) != reason::accepted)
    return false;
  matrix = curve::coordinates_of<Bits>(named, *lifted, exponent);
  return true;
}

// The images of the commitment's basis under the response, and under an auxiliary isogeny.
template <class F>
struct response_images {
  placed_points<F> challenge;
  placed_points<F> auxiliary;
};

// `beyond` is the end of the response and then an auxiliary isogeny, whose degrees add up to
// 2^length. Its matrix gives the image of the commitment's basis, over the response's degree. The
// chain from those two curves leads to the other two corners of Kani's square.
template <size_t Longest, class F>
CROSSWISE_NOINLINE bool complete_square(response_images<F>& images,
                                        const quaternion::isogeny_image<F>& commitment,
                                        const quaternion::isogeny_image<F>& beyond, size_t length) {
  const size_t doublings = group_exponent<F>::twos - length - 2;
  auto first = curve::lift(curve::with_theta_null(commitment.null), commitment.basis);
  auto second = curve::lift(curve::with_theta_null(beyond.null), beyond.basis);
  if (!first || !second) return false;
  *first = curve::doubled(*first, doublings);
  *second = curve::ct_transformed(curve::doubled(*second, doublings), beyond.matrix, length + 2);
  const auto& [p, q, difference] = commitment.basis;
  curve::x_couple<F> at[] = {{p, {1, 0}}, {q, {1, 0}}, {difference, {1, 0}}};
  const auto [fault, nulls] = curve::product_isogeny<Longest, F>(*first, *second, length, at);
  return fault == curve::product_fault::none &&
         on_largest_model<F>(images.challenge, nulls.first,
                             {at[0].first, at[1].first, at[2].first}) &&
         on_largest_model<F>(images.auxiliary, nulls.second,
                             {at[0].second, at[1].second, at[2].second});
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::schemes

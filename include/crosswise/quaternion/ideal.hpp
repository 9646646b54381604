// Left ideals of O0, in the inert form of Aardal et al. 2026. Variable-time.
#pragma once

#include "order.hpp"

namespace crosswise::quaternion::inline CROSSWISE_TARGET {

// An inert ideal is spanned over Z[i] by its norm n and s + (i + j) / 2, with s in [0, n)^2. Every
// left ideal is one of those times a Gaussian factor, on the right.
template <class Z>
struct ideal {
  Z n = 1;
  gaussian<Z> s{};
  gaussian<Z> factor{1, 0};

  [[nodiscard]] ideal inert_part() const { return {n, s}; }

  // Over Z[i].
  [[nodiscard]] CROSSWISE_NOINLINE std::array<element<Z>, 2> basis() const {
    return {element<Z>::on_basis({n, 0}, {}) * factor, element<Z>::on_basis(s, {1, 0}) * factor};
  }

  [[nodiscard]] bool contains(const element<Z>& a) const {
    const element<Z> wide = a * conjugate(factor);
    const Z scale = norm(factor);
    const element<Z> inert = wide / scale;
    return inert * scale == wide && inert.is_in_order() &&
           mod(inert.gaussian_part() - inert.w * s, n) == gaussian<Z>{};
  }

  friend Z norm(const ideal& a) { return a.n * norm(a.factor); }
};

// Whether n and s are those of an ideal.
template <class Z>
[[nodiscard]] bool is_ideal(const order<Z>& o, const ideal<Z>& a) {
  return a.n > 0 && a.factor != gaussian<Z>{} && mod(a.s, a.n) == a.s &&
         o.norm(element<Z>::on_basis(a.s, {1, 0})) % a.n == 0;
}

}  // namespace crosswise::quaternion::inline CROSSWISE_TARGET

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The ideal of norm n that n O0 and these span over Z[i], if there is one.
template <class Z>
CROSSWISE_NOINLINE std::optional<quaternion::ideal<Z>> spanned_ideal(
    const quaternion::order<Z>& o, std::array<quaternion::element<Z>, 2> span, const Z& n) {
  using gaussian = quaternion::gaussian<Z>;
  if (n <= 0) return std::nullopt;
  auto& [first, second] = span;
  quaternion::ideal<Z> found{n};
  // Every w of the ideal is a multiple of the conjugate of its factor.
  if (const Z shared = gcd(gcd(n, norm(mod(first.w, n))), norm(mod(second.w, n))); shared != 1) {
    const gaussian divisor =
        gcd(gcd(gaussian{shared, 0}, mod(first.w, shared)), mod(second.w, shared));
    const Z size = norm(divisor);
    if (n % size != 0) return std::nullopt;
    // An inert ideal keeps the factor 1, whichever unit the gcd is.
    if (size != 1) {
      found = {n / size, {}, conjugate(divisor)};
      for (auto& a : span) a = a * divisor / size;
    }
  }
  // A prime q of Z[i] that divides n spoils one combination in norm(q).
  for (int k = 0; k < 1024; ++k) {
    const quaternion::element<Z> a = first + gaussian{k / 32, k % 32} * second;
    if (const auto inverse = inverse_mod(a.w, found.n)) {
      found.s = mod(mod(a.gaussian_part(), found.n) * *inverse, found.n);
      if (is_ideal(o, found)) return found;
      break;
    }
  }
  return std::nullopt;
}

template <class Z>
std::optional<quaternion::ideal<Z>> generated_ideal(const quaternion::order<Z>& o,
                                                    const quaternion::element<Z>& a, const Z& n) {
  using element = quaternion::element<Z>;
  if (n <= 0 || !a.is_in_order()) return std::nullopt;
  const element reduced = element::on_basis(mod(a.gaussian_part(), n), mod(a.w, n));
  if (o.norm(reduced) % n != 0) return std::nullopt;
  return spanned_ideal<Z>(o, {reduced, o.product(element::on_basis({}, {1, 0}), reduced)}, n);
}

// The s of the inert ideal b' for which b' g agrees with b at the primes of b's norm. Moving g
// past j conjugates it, so 2 s + i is multiplied by conjugate(g) / g.
template <class Z>
std::optional<quaternion::gaussian<Z>> twisted_s(const quaternion::ideal<Z>& b,
                                                 const quaternion::gaussian<Z>& g) {
  const auto inverse = inverse_mod(g, b.n);
  if (!inverse) return std::nullopt;
  const quaternion::element<Z> moved = quaternion::element<Z>::on_basis(b.s, {1, 0}) * conjugate(g);
  return mod(mod(moved.gaussian_part(), b.n) * *inverse, b.n);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::quaternion::inline CROSSWISE_TARGET {

// O0 a + O0 n, for an n that is coprime to the content of a. It throws std::invalid_argument unless
// n divides the norm of a.
template <class Z>
[[nodiscard]] ideal<Z> ideal_of(const order<Z>& o, const element<Z>& a, const Z& n) {
  const auto found = detail::generated_ideal(o, a, n);
  if (!found)
    detail::fail<std::invalid_argument>("crosswise: the element generates no ideal of that norm");
  return *found;
}

// For coprime norms. Others throw std::invalid_argument.
template <class Z>
[[nodiscard]] CROSSWISE_NOINLINE ideal<Z> intersection(const ideal<Z>& a, const ideal<Z>& b) {
  const auto first = detail::twisted_s(a, b.factor);
  const auto second = detail::twisted_s(b, a.factor);
  const auto inverse = inverse_mod(a.n, b.n);
  if (!first || !second || !inverse || gcd(norm(a.factor), norm(b.factor)) != 1)
    detail::fail<std::invalid_argument>("crosswise: an intersection needs coprime norms");
  return {a.n * b.n, *first + mod((*second - *first) * *inverse, b.n) * a.n, a.factor * b.factor};
}

// I conjugate(a) / norm(I), for a nonzero a of I. Its norm is norm(a) / norm(I).
template <class Z>
[[nodiscard]] CROSSWISE_NOINLINE ideal<Z> equivalent(const order<Z>& o, const ideal<Z>& from,
                                                     const element<Z>& a) {
  const Z n = norm(from);
  std::array<element<Z>, 2> span = from.basis();
  for (element<Z>& b : span) b = o.product(b, conjugate(a)) / n;
  const auto found =
      from.contains(a) ? detail::spanned_ideal(o, span, o.norm(a) / n) : std::nullopt;
  if (!found)
    detail::fail<std::invalid_argument>("crosswise: the element is zero, or not in the ideal");
  return *found;
}

}  // namespace crosswise::quaternion::inline CROSSWISE_TARGET

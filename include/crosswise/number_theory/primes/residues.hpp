// Square roots modulo a prime. Variable-time.
#pragma once

#include <optional>

#include "../../algorithm/modular/lucas_sequence.hpp"
#include "primes.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// z = a number with Jacobi symbol -1, for odd p. The search gives up only if p is composite.
template <class Int>
constexpr bool set_non_residue(Int& z, signed_span p, const workspace<Int>& space) {
  for (z = 2; jacobi_of(view(z), p, space) != -1; z += 1) {
    if (z == 64 && !is_prime(p, space)) return false;
  }
  return true;
}

// For p = 1 modulo 4, a square a, and a t for which a t^2 - 4 is no square, the root is
// V((p - 1) / 4) / t in the Lucas sequence of a t^2 - 2. That takes two products a bit at most,
// however many twos p - 1 has. Müller 2004. It changes a only if it finds the root.
template <class Int>
CROSSWISE_NOINLINE constexpr bool root_by_lucas_sequence(Int& a, signed_span p,
                                                         workspace<Int> space) {
  Int x = space.number();
  Int other = space.number();
  for (limb t = 1; t < 64; ++t) {
    product_mod(x, view(a), view(t * t), p);
    x -= 4;
    if (jacobi_of(view(x), p, space) != -1) continue;
    set_residue(x, view(x += 2), p);
    set_residue(other, view(-1), p);
    const signed_span quarter = view(other >>= 2);
    limb* const limbs = padded_limbs(x, p.size);
    with_block(size_t{3} * p.size + block_for(p.size), nullptr, [&](arena block) {
      lucas_term<store_t<Int>::longest>(limbs, {quarter.data, quarter.size}, p.data, p.size, block);
    });
    set_size(store_of(x), p.size, false);
    if (!set_inverse(other, view(t), p, space)) return false;
    multiply_modulo(x, other, p);
    product_mod(other, view(x), view(x), p);
    if (other != a) return false;
    a = x;
    return true;
  }
  return false;
}

// Replaces a by its root, for odd p and 0 < a < p, by the method of Tonelli 1891 and Shanks 1973.
// root^2 = a * error holds for any modulus, and each round lowers a bound on the error's order, so
// it ends and is never wrong.
template <class Int>
constexpr bool tonelli_shanks(Int& root, signed_span p, workspace<Int> space) {
  Int exponent = space.number(p);
  size_t order_log = remove_twos(exponent -= 1);
  Int error = space.number(view(root));
  raise_modulo(error, view(exponent >>= 1), p);
  multiply_modulo(root, error, p);
  multiply_modulo(error, root, p);
  Int generator = space.number();  // of the elements of order up to 2^order_log, once it is needed
  Int x = space.number();
  for (bool has_generator = false; error != 1; has_generator = true) {
    size_t error_log = 0;
    for (x = error; x != 1; multiply_modulo(x, x, p)) {
      if (++error_log == order_log) return false;
    }
    if (!has_generator) {
      if (!set_non_residue(generator, p, space)) return false;
      raise_modulo(generator, view((exponent <<= 1) += 1), p);
    }
    for (; order_log > error_log + 1; --order_log) multiply_modulo(generator, generator, p);
    multiply_modulo(root, generator, p);
    multiply_modulo(generator, generator, p);
    multiply_modulo(error, generator, p);
    order_log = error_log;
  }
  return true;
}

// The smaller of the two.
template <class Int>
constexpr bool replace_by_root(Int& a, signed_span p, workspace<Int> space) {
  size_t twos = 1;
  while (!p.bit(twos)) ++twos;
  const bool is_long = lucas_root_pays(twos, p.bits());
  if (is_long && jacobi_of(view(a), p, space) == -1) return false;
  if (!(is_long && root_by_lucas_sequence(a, p, space)) && !tonelli_shanks(a, p, space))
    return false;
  Int negated = space.number();
  dyn_sub<true>(store_of(negated), p, view(a));
  if (negated < a) a = negated;
  return true;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// The smaller square root of a modulo a prime p, if it has one. With a composite p, a result is
// still a root, but an empty one proves nothing.
template <class A, class P>
[[nodiscard]] constexpr std::optional<detail::common_t<A, P>> sqrt_mod(const A& a, const P& p) {
  const detail::view magnitude(p);
  const detail::signed_span modulus = magnitude;
  detail::check_modulus(modulus);
  detail::workspace_for<detail::common_t<A, P>, 5 + detail::primality_numbers> space;
  auto root = space.number();
  detail::set_residue(root, detail::view(a), modulus);
  if (root > 1 && !(modulus.is_odd() && detail::replace_by_root(root, modulus, space)))
    return std::nullopt;
  return detail::result_as<detail::common_t<A, P>>(root);
}

}  // namespace crosswise::inline CROSSWISE_TARGET

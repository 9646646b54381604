// What the signers of both rounds share: their integer, their streams, and the steps on ideals.
#pragma once

#include <string_view>

#include "../../quaternion/connecting.hpp"
#include "../common/message.hpp"
#include "curve_steps.hpp"
#include "writer.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::schemes {

using seed_bytes = std::array<std::uint8_t, 48>;

// An attempt fails with a chance below 2^-64.
inline constexpr int most_attempts = 8;

// Returns how many attempts failed before one did not.
template <class Attempt>
int with_retries(Attempt attempt) {
  for (int failures = 0; failures < most_attempts; ++failures) {
    if (attempt()) return failures;
  }
  fail<std::runtime_error>("crosswise: SQIsign failed in every attempt");
}

inline void require_of_key(bool condition, const char* otherwise) {
  if (!condition) fail<std::invalid_argument>(otherwise);
}

// Each ideal here has a norm below L = 2^(2 b + 32), where p has b bits:
//
// - The mixing prime is below p^2 2^12.
// - A reduced basis has relative norms below p, and a radius of 64 adds 16 bits.
// - A secret key's norm has at most b + 8 bits, and a challenge's or an auxiliary one at most b.
// - An intersection or a connecting lattice joins two of the last three.
//
// The largest values are the norm of a generator, which is below 8 L^2, products of two residues
// modulo such a norm, and a sample of 66 bits more than L. So 4 b + 128 bits suffice.
constexpr size_t signing_bits(size_t prime_bits) { return ceil_div(4 * prime_bits + 128, 64) * 64; }

template <class Scheme>
class signer_base {
 public:
  using F = typename Scheme::F;
  using Z = quaternion::checked<signing_bits(F::modulus.bits)>;
  using ideal = quaternion::ideal<Z>;
  using element = quaternion::element<Z>;
  using image = quaternion::isogeny_image<F>;
  static constexpr size_t twos = group_exponent<F>::twos;
  static constexpr size_t integer_bytes = F::bytes / 2;
  using signature = std::array<std::uint8_t, Scheme::signature_bytes>;

  // An ideal, and the end of its isogeny.
  struct walk {
    ideal path;
    image end;
  };

  // The matrix takes the image of E0's basis to the public key's, modulo 2^Bits.
  template <size_t Bits>
  struct parsed_key {
    byte_view public_key;
    hinted_curve<F> curve{};
    ideal path;
    curve::torsion_matrix<Bits> matrix;
  };

  // Every walk starts from an ideal whose norm is the mixing prime.
  signer_base(const seed_bytes& seed, std::string_view walks_domain, const Z& mixing_prime,
              int radius)
      : for_walks_(seed, walks_domain),
        for_response_(seed, std::string_view("res")),
        for_others_(seed, std::string_view("def")),
        mixing_prime_(mixing_prime),
        radius_(radius) {
    // The first call takes much stack, and from deeper down would pass what is wiped.
    static_cast<void>(curve::e0<F>());
  }

  // To a uniform curve, by an ideal of small norm: a prime, or any odd number.
  CROSSWISE_NOINLINE bool random_walk(walk& result, bool has_prime_norm) {
    return random_path(result.path, has_prime_norm) && follow(result.end, result.path);
  }

  CROSSWISE_NOINLINE static bool follow(image& end, const ideal& path) {
    const std::optional<image> found = quaternion::isogeny_of<F>(path);
    if (found) end = *found;
    return found.has_value();
  }

  // The key's curve on its largest model, with its hint and its matrix modulo 2^Bits.
  // Constant-time.
  template <size_t Bits>
  CROSSWISE_NOINLINE static bool describe_key(writer& out, curve::torsion_matrix<Bits>& matrix,
                                              const image& end) {
    placed_points<F> placed;
    std::uint8_t hint = 0;
    if (!on_largest_model(placed, end.null, end.basis) ||
        !locate_hint_basis(matrix, hint, placed, Scheme::rule, Bits, Bits))
      return false;
    matrix = curve::product(curve::inverse_matrix(curve::resized<Bits>(end.matrix)), matrix);
    out.bytes(to_le_bytes(placed.a)).byte(hint);
    return true;
  }

 protected:
  // The challenge's ideal after the key's, and a small equivalent of its inert part.
  struct challenge_path {
    quaternion::gaussian<Z> factor;
    element link;  // of that part, which gives the equivalent
    ideal reduced;
  };

  // Reads the public key that a secret key starts with.
  template <size_t Bits>
  static reader<F> open_key(parsed_key<Bits>& key, byte_view secret_key, size_t size) {
    require_of_key(secret_key.size() == size, "crosswise: the secret key has the wrong length");
    reader<F> in(secret_key);
    key.public_key = {secret_key.data(), Scheme::public_key_bytes};
    key.curve = published(hinted_curve<F>{in.curve_by_coefficient(), in.byte()});
    require_of_key(in.fault() != reason::non_canonical_element,
                   "crosswise: the secret key's curve has a part that is not below the prime");
    require_of_key(in.fault() == reason::accepted, "crosswise: the secret key's curve is singular");
    require_of_key(curve::basis_hint(key.curve.e) == key.curve.hint,
                   "crosswise: the secret key's hint is not that of its curve");
    return in;
  }

  static Z read_norm(reader<F>& in) {
    const Z n{in.template scalar<integer_bytes>()};
    require_of_key(test_bit(n, 0) && is_probable_prime(n),
                   "crosswise: the norm of the secret key's ideal is not an odd prime");
    return n;
  }

  template <size_t Bits>
  void check_key(const parsed_key<Bits>& key) const {
    require_of_key(is_ideal(order_, key.path),
                   "crosswise: the secret key's generator does not suit its norm");
    require_of_key(test_bit(curve::determinant(key.matrix), 0),
                   "crosswise: the secret key's matrix has no inverse");
  }

  // For a key whose response has missed the challenge's curve.
  template <size_t Bits>
  [[noreturn]] CROSSWISE_COLD static void refuse_mismatch(const parsed_key<Bits>& key) {
    image end;
    require_of_key(follow(end, key.path) && reveal(curve::same_j_invariant(
                                                curve::with_theta_null(end.null), key.curve.e)),
                   "crosswise: the secret key's ideal does not lead to its curve");
    fail<std::invalid_argument>(
        "crosswise: the secret key's matrix does not belong to its ideal and curve");
  }

  // The equivalent's norm is an odd prime that does not divide the commitment's.
  template <size_t Bits, size_t ChallengeBits>
  CROSSWISE_NOINLINE bool follow_challenge(challenge_path& result, const parsed_key<Bits>& key,
                                           const uint<ChallengeBits>& challenge,
                                           const Z& commitment_norm) {
    const auto kernel =
        curve::product(key.matrix, curve::torsion_matrix<Bits>{1, 0, uint<Bits>{challenge}, 0});
    const ideal whole =
        intersection(quaternion::kernel_ideal<F, Z>(kernel[0], kernel[2]), key.path);
    const auto link = random_short_element(
        reduce(order_, whole.inert_part()), radius_, for_others_, [&](const Z& n) {
          return test_bit(n, 0) && is_probable_prime(n) && commitment_norm % n != 0;
        });
    if (link) result = {whole.factor, *link, equivalent(order_, whole.inert_part(), *link)};
    return link.has_value();
  }

  template <class Suits>
  CROSSWISE_NOINLINE std::optional<quaternion::connection<Z>> random_response(
      const ideal& challenge, const ideal& commitment, const Z& most, Suits suits) {
    // The specification's bound, for a chance of failure of 2^-security.
    constexpr int tries = (11'636 * Scheme::security + 999) / 1000;
    return quaternion::connecting_lattice<Z>(order_, challenge, commitment)
        .random_element(most, tries, for_response_, suits);
  }

  static uint<twos> reciprocal(const Z& odd) {
    return curve::odd_inverse(static_cast<uint<twos>>(odd));
  }

  quaternion::order<Z> order_{Z{F::modulus}};
  quaternion::sampler for_walks_;
  quaternion::sampler for_response_;
  quaternion::sampler for_others_;

 private:
  CROSSWISE_NOINLINE bool random_path(ideal& path, bool has_prime_norm) {
    const std::optional<ideal> mixed =
        random_prime_ideal(order_, mixing_prime_, for_walks_, for_others_);
    if (!mixed) return false;
    const auto link = random_short_element(
        reduce(order_, *mixed), radius_, for_walks_,
        [=](const Z& n) { return test_bit(n, 0) && (!has_prime_norm || is_probable_prime(n)); });
    if (link) path = equivalent(order_, *mixed, *link);
    return link.has_value();
  }

  Z mixing_prime_;
  int radius_;
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::schemes

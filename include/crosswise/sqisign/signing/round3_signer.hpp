// Key generation and signing for SQIsign 3.0 (Aardal et al. 2026). Every curve, basis and matrix
// has a normal form, so the bytes follow from the seed.
#pragma once

#include "../round3/round3.hpp"
#include "signer_base.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::schemes {

// The mixing prime is p 2^(2 security) + mixing_offset, and RepresentInteger's cofactor is the
// prime 2^cofactor_bits + cofactor_offset.
struct round3_constants {
  int mixing_offset;
  int radius;
  size_t cofactor_bits;
  int cofactor_offset;
};
inline constexpr round3_constants round3_signing[] = {
    {155, 15, 146, 85}, {1295, 19, 220, 217}, {81, 22, 286, 43}};

template <int Level, class Scheme = typename round3_level<Level>::type>
class round3_signer : public signer_base<Scheme> {
  using base = signer_base<Scheme>;
  static constexpr round3_constants constants = round3_signing[Level / 2];
  static constexpr size_t security = Scheme::security;
  static constexpr size_t length = Scheme::response_bits;
  using base::integer_bytes;
  using base::order_;

 public:
  using verifier = Scheme;
  using typename base::F, typename base::Z, typename base::walk, typename base::signature;
  using key = typename base::template parsed_key<security>;
  static constexpr size_t secret_key_bytes =
      Scheme::public_key_bytes + 3 * integer_bytes + security / 2;
  static constexpr bool commits_to_prime_norm = false;

  round3_signer(const seed_bytes& seed, std::string_view walks_domain)
      : base(seed, walks_domain, (Z{F::modulus} << 2 * security) + constants.mixing_offset,
             constants.radius) {}

  static bool write_key(std::span<std::uint8_t> secret_key, const walk& secret) {
    writer out(secret_key);
    curve::torsion_matrix<security + 2> matrix;
    const auto& [n, s, factor] = secret.path;
    if (norm(factor) != 1 || bit_width(n) > int{8 * integer_bytes} ||
        !base::describe_key(out, matrix, secret.end))
      return false;
    out.template scalars<integer_bytes>(std::array{n, s.real, s.imag});
    out.template scalars<security / 8>(normal_form(curve::resized<security>(matrix)));
    return true;
  }

  [[nodiscard]] CROSSWISE_NOINLINE key parse(byte_view secret_key) const {
    key parsed;
    reader<F> in = base::open_key(parsed, secret_key, secret_key_bytes);
    parsed.path.n = base::read_norm(in);
    for (Z* part : {&parsed.path.s.real, &parsed.path.s.imag})
      *part = Z{in.template scalar<integer_bytes>()};
    parsed.matrix = in.template matrix<security / 8>();
    base::check_key(parsed);
    return parsed;
  }

  // False if this commitment cannot be answered.
  CROSSWISE_NOINLINE bool respond(signature& result, const key& secret, const walk& commitment,
                                  const message_source& message) {
    const uint<security> challenge = Scheme::challenge_for(
        secret.public_key, published(curve::largest_coefficient(commitment.end.null)), message);
    typename base::ideal path;
    quaternion::e0_matrix<F> response;
    typename base::image beyond;
    response_images<F> images;
    if (!choose_response(path, response, secret, commitment, challenge) ||
        !base::follow(beyond, path))
      return false;
    beyond.matrix = curve::product(beyond.matrix, response);
    if (!complete_square<length>(images, commitment.end, beyond, length)) return false;
    if (!ends_challenge(images.challenge.a, secret, challenge)) base::refuse_mismatch(secret);
    return write_signature(result, images, challenge);
  }

  // The part of `respond` after the square. Constant-time.
  CROSSWISE_NOINLINE static bool write_signature(signature& result,
                                                 const response_images<F>& images,
                                                 const uint<security>& challenge) {
    constexpr size_t bits = Scheme::entry_bits;
    curve::torsion_matrix<bits> on_auxiliary;
    curve::torsion_matrix<bits> on_challenge;
    std::array<std::uint8_t, 2> hints{};
    if (!locate_hint_basis(on_auxiliary, hints[0], images.auxiliary, Scheme::rule, bits, bits) ||
        !locate_hint_basis(on_challenge, hints[1], images.challenge, Scheme::rule, bits, bits))
      return false;
    writer out(result);
    out.bytes(to_le_bytes(images.auxiliary.a));
    out.scalars<Scheme::entry_bytes>(
        normal_form(curve::product(curve::inverse_matrix(on_challenge), on_auxiliary)));
    out.scalar<security / 8>(challenge).bytes(hints);
    return true;
  }

 private:
  // The smaller of a matrix and its negative, by rows.
  template <size_t Bits>
  static curve::torsion_matrix<Bits> normal_form(const curve::torsion_matrix<Bits>& matrix) {
    limb is_larger = 0;
    for (size_t k = 4; k-- != 0;) {
      const uint<Bits> negated = -matrix[k];
      is_larger =
          opaque(limb{negated < matrix[k]}) | (opaque(limb{negated == matrix[k]}) & is_larger);
    }
    return curve::product(matrix, uint<Bits>{1} - uint<Bits>{2 * is_larger});
  }

  // The ideal of the challenge and then an auxiliary isogeny, and the matrix that takes the place
  // of the response before it.
  CROSSWISE_NOINLINE bool choose_response(typename base::ideal& path,
                                          quaternion::e0_matrix<F>& matrix, const key& secret,
                                          const walk& commitment, const uint<security>& challenge) {
    typename base::challenge_path challenged;
    if (!base::follow_challenge(challenged, secret, challenge, norm(commitment.path))) return false;
    const auto response =
        base::random_response(challenged.reduced, commitment.path, Z{1} << (length - 1),
                              [](const Z& degree) { return test_bit(degree, 0); });
    if (!response) return false;
    const Z rest = (Z{1} << length) - response->degree;
    const Z cofactor = (Z{1} << constants.cofactor_bits) + constants.cofactor_offset;
    if (gcd(rest, order_.norm(challenged.link)) != 1) return false;
    const auto auxiliary =
        random_ideal(order_, rest, cofactor, base::for_response_, conjugate(challenged.link));
    if (!auxiliary) return false;
    path = intersection(*auxiliary, challenged.reduced);
    matrix = curve::product(quaternion::action_of<F>(response->value),
                            curve::inverse_matrix(commitment.end.matrix));
    matrix = curve::product(matrix, base::reciprocal(norm(challenged.reduced) * response->degree));
    return true;
  }

  // Whether a verifier's walk along the challenge ends on this curve.
  CROSSWISE_NOINLINE static bool ends_challenge(const F& a, const key& secret,
                                                const uint<security>& challenge) {
    curve::chain_result<F> chain{};
    return walk_challenge(chain, secret.curve, Scheme::rule, challenge, 0, security, 2) ==
               reason::accepted &&
           curve::largest_coefficient(chain.rest) == a;
  }
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::schemes

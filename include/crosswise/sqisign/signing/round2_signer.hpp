// Key generation and signing for SQIsign 2.0 (Aardal et al. 2025), with the inert ideals, the
// streams and the ideal-to-isogeny step of version 3.0.
#pragma once

#include "../round2/round2.hpp"
#include "signer_base.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::schemes {

// The mixing prime is 2^(4 security) plus this.
inline constexpr int round2_mixing_offsets[] = {75, 183, 643};

template <int Level, class Scheme = typename round2_level<Level>::type>
class round2_signer : public signer_base<Scheme> {
  using base = signer_base<Scheme>;
  static constexpr size_t security = Scheme::security;
  static constexpr size_t longest = Scheme::response_bits;
  using base::integer_bytes;
  using base::order_;
  using base::twos;
  static constexpr size_t entry_bytes = ceil_div(twos + 1, 8);

 public:
  using verifier = Scheme;
  using typename base::F, typename base::Z, typename base::walk, typename base::signature;
  using key = typename base::template parsed_key<twos>;
  static constexpr size_t secret_key_bytes =
      Scheme::public_key_bytes + 5 * integer_bytes + 4 * entry_bytes;
  static constexpr bool commits_to_prime_norm = true;

  // A response turns back along the last steps of the challenge, goes on by a short chain, and ends
  // with an isogeny of odd degree. The three lengths add up to `longest`, and are public.
  struct response_shape {
    size_t backtracking;
    size_t short_length;

    [[nodiscard]] size_t length() const { return longest - backtracking - short_length; }
  };

  round2_signer(const seed_bytes& seed, std::string_view walks_domain)
      : base(seed, walks_domain, (Z{1} << 4 * security) + round2_mixing_offsets[Level / 2], 64) {}

  // The generator is stored without its denominator, which is coprime to the norm.
  static bool write_key(std::span<std::uint8_t> secret_key, const walk& secret) {
    writer out(secret_key);
    curve::torsion_matrix<twos> matrix;
    const Z n = norm(secret.path);
    if (bit_width(n) > int{8 * integer_bytes - 2} || n != secret.path.n ||
        !base::describe_key(out, matrix, secret.end))
      return false;
    const auto [z, w] = secret.path.basis()[1];
    out.template scalars<integer_bytes>(std::array{n, z.real, z.imag, w.real, w.imag});
    out.template scalars<entry_bytes>(matrix);
    return true;
  }

  [[nodiscard]] CROSSWISE_NOINLINE key parse(byte_view secret_key) const {
    key parsed;
    reader<F> in = base::open_key(parsed, secret_key, secret_key_bytes);
    const Z n = base::read_norm(in);
    Z c[4];
    for (Z& x : c) x = Z{sint<8 * integer_bytes>{in.template scalar<integer_bytes>()}};
    const auto path = generated_ideal(order_, base::element::of(c[0], c[1], c[2], c[3]), n);
    if (!path)
      fail<std::invalid_argument>("crosswise: the secret key's generator does not suit its norm");
    parsed.path = *path;
    const auto stored = in.template matrix<entry_bytes>();
    require_of_key((stored[0] | stored[1] | stored[2] | stored[3]) >> twos == 0,
                   "crosswise: the secret key's matrix is not reduced");
    parsed.matrix = curve::resized<twos>(stored);
    base::check_key(parsed);
    return parsed;
  }

  // False if this commitment cannot be answered.
  CROSSWISE_NOINLINE bool respond(signature& result, const key& secret, const walk& commitment,
                                  const message_source& message) {
    const F committed = published(curve::largest_coefficient(commitment.end.null));
    const uint<security> challenge =
        Scheme::challenge_for(secret.curve.e, curve::with_coefficient(committed), message);
    plan chosen;
    typename base::image beyond;
    response_images<F> images;
    if (!choose_response(chosen, secret, commitment, challenge) ||
        !base::follow(beyond, chosen.path))
      return false;
    const response_shape shape = chosen.shape;
    beyond.matrix = curve::product(beyond.matrix, chosen.matrix);
    if (!complete_square<longest>(images, commitment.end, beyond, shape.length()) ||
        !take_short_chain(images.challenge, chosen.kernel, shape.short_length))
      return false;

    // The challenge's basis depends on the very model that a verifier's formulas reach.
    curve::chain_result<F> chain{};
    if (walk_challenge(chain, secret.curve, Scheme::rule, challenge, shape.backtracking,
                       twos - shape.backtracking, 0) != reason::accepted ||
        !curve::same_j_invariant(chain.codomain, curve::with_coefficient(images.challenge.a)))
      base::refuse_mismatch(secret);
    return move_to_model(images.challenge, curve::coefficient(chain.codomain)) &&
           write_signature(result, images, shape, challenge);
  }

  // The isogeny of degree 2^length whose kernel has the matrix's first column as its coordinates.
  // A verifier walks its dual, so only the points' scale is secret. Constant-time.
  CROSSWISE_NOINLINE static bool take_short_chain(placed_points<F>& placed,
                                                  const quaternion::e0_matrix<F>& kernel,
                                                  size_t length) {
    if (length == 0) return true;
    curve::montgomery<F> e = curve::with_coefficient(placed.a);
    const auto basis = curve::lift(e, placed.points);
    if (!basis) return false;
    curve::x_point<F> generator =
        curve::doubled(e, x_of(curve::ct_transformed(*basis, kernel, length).p), twos - length);
    if (length == 1 && reveal(is_zero(generator.x))) {
      // This step would need a square root. On another model, its kernel is not the origin.
      const F other = curve::principal_root(curve::squared_coefficients(placed.a)[1]);
      const auto moved = curve::on_model(placed.a, other, generator);
      if (!moved || !move_to_model(placed, other)) return false;
      generator = *moved;
      e = curve::with_coefficient(other);
    }
    std::array points{placed.points.p, placed.points.q, placed.points.difference};
    const auto chain = curve::isogeny_chain(e, generator, length, 0, points);
    placed = {published(curve::coefficient(chain.codomain)), {points[0], points[1], points[2]}};
    return reveal(chain.valid);
  }

  // The last part of `respond`. Constant-time.
  CROSSWISE_NOINLINE static bool write_signature(signature& result,
                                                 const response_images<F>& images,
                                                 response_shape shape,
                                                 const uint<security>& challenge) {
    constexpr size_t bits = longest + 2;
    const size_t exponent = bits - shape.backtracking;
    curve::torsion_matrix<bits> matrix;
    std::array<std::uint8_t, 2> hints{};
    if (!locate_hint_basis(matrix, hints[0], images.auxiliary, Scheme::rule, twos, exponent))
      return false;
    // After a short chain the points are no basis, so here they are located in the hint's.
    const curve::montgomery<F> e = curve::with_coefficient(images.challenge.a);
    hints[1] = curve::basis_hint(e);
    curve::full_basis<F> named{};
    const auto points = curve::lift(e, images.challenge.points);
    if (!points || lift_from_hint(named, {e, hints[1]}, Scheme::rule, twos, 0) != reason::accepted)
      return false;
    matrix = curve::product(
        curve::coordinates_of<bits>(curve::doubled(*points, twos - exponent), named, exponent),
        matrix);
    for (auto& entry : matrix) entry &= ~uint<bits>{} >> shape.backtracking;
    writer out(result);
    out.bytes(to_le_bytes(images.auxiliary.a)).byte(shape.backtracking).byte(shape.short_length);
    out.scalars<Scheme::entry_bytes>(matrix).template scalar<security / 8>(challenge).bytes(hints);
    return true;
  }

 private:
  struct plan {
    response_shape shape{};
    typename base::ideal path;        // of the commitment, the odd part, and an auxiliary isogeny
    quaternion::e0_matrix<F> matrix;  // from the commitment's basis to E0's, over the odd degree
    quaternion::e0_matrix<F> kernel;  // of the short chain, on the commitment's basis
  };

  CROSSWISE_NOINLINE bool choose_response(plan& chosen, const key& secret, const walk& commitment,
                                          const uint<security>& challenge) {
    typename base::challenge_path challenged;
    if (!base::follow_challenge(challenged, secret, challenge, commitment.path.n)) return false;
    const auto response = base::random_response(
        challenged.reduced, commitment.path, (Z{1} << longest) - 1, [](const Z&) { return true; });
    if (!response) return false;

    // The endomorphism that goes by the commitment and the response, and returns by the challenge
    // and the key. A factor of two in it is a step that turns back.
    const auto twos_in = [](const Z& x) { return static_cast<size_t>(countr_zero(x.value)); };
    auto loop = conjugate(challenged.factor) *
                order_.product(conjugate(challenged.link), response->value) / challenged.reduced.n;
    const Z common = content(loop);
    loop = loop / common;
    response_shape& shape = chosen.shape;
    shape.backtracking = twos_in(common);
    const Z degree = (response->degree << shape.backtracking) / (common * common);
    shape.short_length = twos_in(degree);
    if (shape.backtracking + shape.short_length + 2 > longest) return false;
    const Z odd = degree >> shape.short_length;

    // Any cofactor serves that leaves RepresentInteger room.
    const Z rest = (Z{1} << shape.length()) - odd;
    const Z cofactor = Z{1} << excess(F::modulus.bits + 32, static_cast<size_t>(bit_width(rest)));
    const auto auxiliary = random_ideal(order_, rest, cofactor, base::for_response_);
    const auto responded = generated_ideal(order_, loop, commitment.path.n * odd);
    if (!auxiliary || !responded || rest % commitment.path.n == 0) return false;
    chosen.path = intersection(*auxiliary, *responded);
    chosen.matrix =
        curve::product(curve::inverse_matrix(commitment.end.matrix), base::reciprocal(odd));

    // The kernel of the endomorphism is the image of its dual, in which one column is odd.
    chosen.kernel =
        curve::product(commitment.end.matrix, quaternion::action_of<F>(conjugate(loop)));
    const auto is_even = ~(chosen.kernel[0] | chosen.kernel[2]) & 1;
    chosen.kernel = curve::product(
        chosen.kernel, quaternion::e0_matrix<F>{1, 1, uint<twos>{is_even}, uint<twos>{is_even}});
    return true;
  }
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::schemes

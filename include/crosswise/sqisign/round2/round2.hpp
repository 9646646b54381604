// Verification for SQIsign 2.0, of NIST's second round (Aardal et al. 2025).
#pragma once

#include "../common/message.hpp"
#include "../common/response.hpp"
#include "../common/signature_table.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::schemes {

template <unsigned Cofactor, size_t Twos, size_t Security, size_t ResponseBits, size_t HashCalls>
class round2_scheme {
 public:
  using F = field_of<Cofactor, Twos>;
  static constexpr size_t entry_bytes = ceil_div(ResponseBits + 2, 8);
  static constexpr size_t challenge_bits = Twos - ResponseBits;
  static constexpr curve::difference_rule rule{curve::difference_rule::denominators,
                                               curve::difference_rule::even};
  static constexpr size_t security = Security;
  static constexpr size_t response_bits = ResponseBits;
  static constexpr size_t public_key_bytes = F::bytes + 1;
  static constexpr size_t signature_bytes = F::bytes + 2 + 4 * entry_bytes + Security / 8 + 2;

  static sqisign::verdict verify(byte_view public_key, byte_view message,
                                 byte_view signature) noexcept {
    return verify_from(public_key, message, signature);
  }

  // Only the message's source can throw.
  static sqisign::verdict verify_from(byte_view public_key, const message_source& message,
                                      byte_view signature) {
    const reason lengths = length_fault<round2_scheme>(public_key, signature);
    if (lengths != reason::accepted) return lengths;
    reader<F> in(public_key);
    const hinted_curve<F> key{in.curve_by_coefficient(), in.byte()};
    in.turn_to(signature);
    const fields parsed{
        in.curve_by_coefficient(),          in.byte(), in.byte(), in.template matrix<entry_bytes>(),
        in.template scalar<Security / 8>(), in.byte(), in.byte()};
    // What is left for dimension two has odd degree, and so two steps or more. With none the
    // response would be a power of 2, which a signer meets with a chance below 2^-100.
    in.require(parsed.backtracking + parsed.short_length + 2 <= ResponseBits,
               reason::count_out_of_range);
    for (const auto& entry : parsed.matrix) {
      in.require(static_cast<size_t>(bit_width(entry)) + parsed.backtracking <= ResponseBits + 2,
                 reason::scalar_out_of_range);
    }
    in.require(parsed.challenge >> challenge_bits == 0, reason::scalar_out_of_range);
    if (in.fault() != reason::accepted) return in.fault();

    const size_t length = ResponseBits - parsed.backtracking - parsed.short_length;
    curve::full_basis<F> on_challenge{};
    curve::full_basis<F> on_auxiliary{};
    curve::x_point<F> commitment{};
    reason fault = lift_from_hint(on_auxiliary, {parsed.auxiliary, parsed.auxiliary_hint}, rule,
                                  Twos, Twos - length - 2);
    if (fault != reason::accepted) return fault;
    fault = challenge_basis(on_challenge, key, parsed, length);
    if (fault != reason::accepted) return fault;
    fault = find_commitment<ResponseBits>(commitment, on_challenge, on_auxiliary, length);
    if (fault != reason::accepted) return fault;
    const bool matches =
        challenge_for(key.e, curve::with_theta_null(commitment), message) == parsed.challenge;
    return matches ? reason::accepted : reason::wrong_challenge;
  }

  static uint<Security> challenge_for(const curve::montgomery<F>& key,
                                      const curve::montgomery<F>& commitment,
                                      const message_source& message) {
    sqisign::shake256 first;
    first.absorb(to_le_bytes(j_invariant(key))).absorb(to_le_bytes(j_invariant(commitment)));
    message.absorb_into(first);
    auto digest = first.digest<Security / 4>();
    for (size_t i = 1; i < HashCalls; ++i) sqisign::shake256().absorb(digest).digest(digest);
    const auto whole =
        from_le_bytes<uint<Security>>(std::span(digest).template first<Security / 8>());
    return whole & ((uint<Security>{1} << challenge_bits) - 1);
  }

 private:
  struct fields {
    curve::montgomery<F> auxiliary;
    size_t backtracking;
    size_t short_length;  // of the part of the response whose degree is a power of 2
    std::array<uint<8 * entry_bytes>, 4> matrix;
    uint<Security> challenge;
    std::uint8_t auxiliary_hint;
    std::uint8_t challenge_hint;
  };

  // The basis of order 2^(length + 2) at the end of the challenge and the short isogeny.
  CROSSWISE_NOINLINE static reason challenge_basis(curve::full_basis<F>& basis,
                                                   const hinted_curve<F>& key, const fields& parsed,
                                                   size_t length) {
    curve::chain_result<F> chain{};
    reason fault = walk_challenge(chain, key, rule, parsed.challenge, parsed.backtracking,
                                  Twos - parsed.backtracking, 0);
    if (fault != reason::accepted) return fault;
    const curve::montgomery<F> e = affine(chain.codomain);
    fault = lift_from_hint(basis, {e, parsed.challenge_hint}, rule, Twos,
                           challenge_bits + parsed.backtracking - 2);
    if (fault != reason::accepted) return fault;
    basis = transformed(basis, parsed.matrix);
    if (parsed.short_length == 0) return reason::accepted;

    const auto [p, q, difference] = x_coordinates(basis);
    std::array points{p, q, difference};
    const bool p_is_even = !test_bit(parsed.matrix[0] | parsed.matrix[2], 0);
    chain = isogeny_chain(e, curve::doubled(e, p_is_even ? q : p, length + 2), parsed.short_length,
                          0, points);
    // The dual of the challenge starts at (0, 0).
    if (chain.first_kernel.x == 0) return reason::backtracking;
    if (!chain.valid) return reason::wrong_order;
    const auto lifted = lift(chain.codomain, {points[0], points[1], points[2]});
    if (!lifted) return reason::wrong_order;
    basis = *lifted;
    return reason::accepted;
  }
};

template <int Level>
struct round2_level {
  static_assert(Level == 1, "crosswise: SQIsign's levels are 1, 3 and 5");
  using type = round2_scheme<5, 248, 128, 126, 64>;
};
template <>
struct round2_level<3> {
  using type = round2_scheme<65, 376, 192, 192, 256>;
};
template <>
struct round2_level<5> {
  using type = round2_scheme<27, 500, 256, 253, 512>;
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::schemes

namespace crosswise::sqisign {

template <int Level>
struct round2 {
 private:
  using bytes = detail::byte_view;
  using scheme = typename detail::schemes::round2_level<Level>::type;

 public:
  static constexpr std::size_t public_key_bytes = scheme::public_key_bytes;
  static constexpr std::size_t signature_bytes = scheme::signature_bytes;

  static verdict verify(bytes public_key, bytes message, bytes signature) noexcept {
    return CROSSWISE_LIBRARY_OR(signatures->round2[Level / 2], scheme::verify)(public_key, message,
                                                                               signature);
  }
};

}  // namespace crosswise::sqisign

// Verification for SQIsign 3.0, of NIST's third round (Aardal et al. 2026).
#pragma once

#include <string_view>

#include "../common/message.hpp"
#include "../common/response.hpp"
#include "../common/signature_table.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::schemes {

template <unsigned Cofactor, size_t Twos, size_t Security, size_t ResponseBits>
class round3_scheme {
 public:
  using F = field_of<Cofactor, Twos>;
  static constexpr size_t entry_bits = ResponseBits + 2;
  static constexpr size_t entry_bytes = ceil_div(entry_bits, 8);
  static constexpr curve::difference_rule rule{curve::difference_rule::gap,
                                               curve::difference_rule::minus_principal};
  static constexpr size_t security = Security;
  static constexpr size_t response_bits = ResponseBits;
  static constexpr size_t public_key_bytes = F::bytes + 1;
  static constexpr size_t signature_bytes = F::bytes + 4 * entry_bytes + Security / 8 + 2;

  static sqisign::verdict verify(byte_view public_key, byte_view message,
                                 byte_view signature) noexcept {
    return verify_from(public_key, message, signature);
  }

  // Only the message's source can throw.
  static sqisign::verdict verify_from(byte_view public_key, const message_source& message,
                                      byte_view signature) {
    const reason lengths = length_fault<round3_scheme>(public_key, signature);
    if (lengths != reason::accepted) return lengths;
    reader<F> in(public_key);
    const hinted_curve<F> key{in.curve_by_coefficient(), in.byte()};
    in.turn_to(signature);
    const fields parsed{in.curve_by_coefficient(), in.template matrix<entry_bytes>(),
                        in.template scalar<Security / 8>(), in.byte(), in.byte()};
    in.require(is_normal(parsed.matrix), reason::scalar_out_of_range);
    if (in.fault() != reason::accepted) return in.fault();

    curve::full_basis<F> on_challenge{};
    curve::full_basis<F> on_auxiliary{};
    curve::x_point<F> commitment{};
    reason fault = lift_from_hint(on_auxiliary, {parsed.auxiliary, parsed.auxiliary_hint}, rule,
                                  entry_bits, 0);
    if (fault != reason::accepted) return fault;
    fault = challenge_basis(on_challenge, key, parsed);
    if (fault != reason::accepted) return fault;
    fault = find_commitment<ResponseBits>(commitment, on_challenge, on_auxiliary, ResponseBits);
    if (fault != reason::accepted) return fault;
    const bool matches =
        challenge_for(public_key, largest_coefficient(commitment), message) == parsed.challenge;
    return matches ? reason::accepted : reason::wrong_challenge;
  }

  static uint<Security> challenge_for(byte_view public_key, const F& commitment,
                                      const message_source& message) {
    sqisign::shake256 hash;
    hash.absorb(std::string_view("SQI")).absorb(public_key).absorb(to_le_bytes(commitment));
    message.absorb_into(hash);
    return from_le_bytes<uint<Security>>(hash.digest<Security / 8>());
  }

 private:
  using matrix_type = std::array<uint<8 * entry_bytes>, 4>;

  struct fields {
    curve::montgomery<F> auxiliary;
    matrix_type matrix;
    uint<Security> challenge;
    std::uint8_t auxiliary_hint;
    std::uint8_t challenge_hint;
  };

  // Whether the entries are reduced, and the matrix is no greater than its negative.
  static bool is_normal(const matrix_type& matrix) noexcept {
    std::array<uint<entry_bits>, 4> entries;
    std::array<uint<entry_bits>, 4> negated;
    for (size_t i = 0; i < 4; ++i) {
      entries[i] = uint<entry_bits>{matrix[i]};
      negated[i] = -entries[i];
      if (entries[i] != matrix[i]) return false;
    }
    return entries <= negated;
  }

  CROSSWISE_NOINLINE static reason challenge_basis(curve::full_basis<F>& basis,
                                                   const hinted_curve<F>& key,
                                                   const fields& parsed) {
    curve::chain_result<F> chain{};
    reason fault = walk_challenge(chain, key, rule, parsed.challenge, 0, Security, 2);
    if (fault != reason::accepted) return fault;
    const curve::montgomery<F> e = curve::with_coefficient(largest_coefficient(chain.rest));
    fault = lift_from_hint(basis, {e, parsed.challenge_hint}, rule, entry_bits, 0);
    if (fault == reason::accepted) basis = transformed(basis, parsed.matrix);
    return fault;
  }
};

template <int Level>
struct round3_level {
  static_assert(Level == 1, "crosswise: SQIsign's levels are 1, 3 and 5");
  using type = round3_scheme<3, 324, 128, 196>;
};
template <>
struct round3_level<3> {
  using type = round3_scheme<27, 500, 192, 302>;
};
template <>
struct round3_level<5> {
  using type = round3_scheme<17, 664, 256, 400>;
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::schemes

namespace crosswise::sqisign {

template <int Level>
struct round3 {
 private:
  using bytes = detail::byte_view;
  using scheme = typename detail::schemes::round3_level<Level>::type;

 public:
  static constexpr std::size_t public_key_bytes = scheme::public_key_bytes;
  static constexpr std::size_t signature_bytes = scheme::signature_bytes;

  static verdict verify(bytes public_key, bytes message, bytes signature) noexcept {
    return CROSSWISE_LIBRARY_OR(signatures->round3[Level / 2], scheme::verify)(public_key, message,
                                                                               signature);
  }
};

}  // namespace crosswise::sqisign

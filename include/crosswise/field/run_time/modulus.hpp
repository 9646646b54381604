// modulus<N> and residue<N>: the classes for arithmetic modulo an odd number that is known only at
// run time. All of it is constant-time, in the modulus too, apart from the functions that end in
// _vartime and what a constructor's tag makes public.
#pragma once

#include "residue_arithmetic.hpp"

namespace crosswise {

// What the maker of a modulus may say is no secret. With either, its arithmetic goes by its own
// length and not by its type's. The second also sets it up sooner.
inline constexpr std::integral_constant<detail::disclosure, detail::disclosure::length>
    public_length;
inline constexpr std::integral_constant<detail::disclosure, detail::disclosure::value> public_value;

// Operands of any integer type and size are reduced, and results lie in [0, value()).
template <std::size_t Bits>
class CROSSWISE_LAYOUT modulus {
  static_assert(Bits >= 1 && Bits <= detail::most_modulus_bits,
                "crosswise: a modulus<N> has from 1 to 8192 bits");
  static constexpr std::size_t length = detail::limbs_for(Bits);

 public:
  using integer = uint<Bits>;
  static constexpr std::size_t bits = Bits;

  // Throws std::domain_error unless m is odd and positive, and std::out_of_range if it is too long.
  template <detail::any_integer T>
  CROSSWISE_MEMBER constexpr explicit modulus(const T& m) : storage{} {
    detail::set_modulus<Bits, detail::disclosure::nothing>(storage, m);
  }
  template <detail::any_integer T, detail::disclosure Known>
  CROSSWISE_MEMBER constexpr modulus(const T& m, std::integral_constant<detail::disclosure, Known>)
      : storage{} {
    detail::set_modulus<Bits, Known>(storage, m);
  }

#if CROSSWISE_ASSERTIONS
  // For its residues to see.
  CROSSWISE_MEMBER constexpr ~modulus() {
    if (!std::is_constant_evaluated()) detail::wipe_bytes(&storage.life, sizeof storage.life);
  }
  modulus(const modulus&) = default;
  modulus& operator=(const modulus&) = default;
#endif

  [[nodiscard]] CROSSWISE_MEMBER constexpr integer value() const noexcept {
    integer m;
    detail::move_limbs<length>(m.storage, storage.m);
    return m;
  }

  // The residue refers to this object, which must outlive it.
  template <detail::any_integer T>
  [[nodiscard]] CROSSWISE_MEMBER constexpr crosswise::residue<Bits> residue(
      const T& x) const& noexcept {
    crosswise::residue<Bits> r;
    r.storage.belong_to(*this);
    detail::residue_arithmetic<length>{storage}.enter(r.storage.limbs, x);
    return r;
  }
  // clang-format off
  void residue(const auto&) const&& = CROSSWISE_REFUSE("it would dangle: name the modulus first");
  // clang-format on

  template <detail::any_integer T>
  [[nodiscard]] CROSSWISE_MEMBER constexpr integer reduce(const T& x) const {
    return residue(x).value();
  }

  // The time goes by the width of e's type. A negative exponent throws std::domain_error.
  template <detail::any_integer T, detail::any_integer E>
  [[nodiscard]] CROSSWISE_MEMBER constexpr integer pow(const T& x, const E& e) const {
    return detail::plain_power<detail::timing::constant, Bits>(storage, x, e);
  }

  // For a public exponent. It is still constant-time in x and the modulus.
  template <detail::any_integer T, detail::any_integer E>
  [[nodiscard]] CROSSWISE_MEMBER constexpr integer pow_vartime(const T& x, const E& e) const {
    return detail::plain_power<detail::timing::variable, Bits>(storage, x, e);
  }

  detail::modulus_constants<length> storage;  // Not part of the interface.
};

// A value modulo a modulus<Bits>, with a field's operators. Mixing two moduli throws
// std::domain_error.
//
// One that is made from a built-in integer is a constant, which takes the modulus of the other
// operand. A default one has neither a modulus nor a value, and can only be assigned to.
template <std::size_t Bits>
class CROSSWISE_LAYOUT residue {
 public:
  using is_ring_element = residue;
  using condition = choice;
  using scalar = residue;
  using integer = uint<Bits>;

  static constexpr std::size_t bits = Bits;
  static constexpr std::size_t bytes = (Bits + 7) / 8;

  CROSSWISE_MEMBER constexpr residue() noexcept = default;

  // Throws std::out_of_range past 63 bits.
  template <detail::builtin_integer K>
  CROSSWISE_MEMBER constexpr residue(K k) {
    storage.limbs[0] = 1;
    storage.note = static_cast<std::int64_t>(k);
    if (!detail::fixed_equal(detail::as_fixed(k), detail::as_fixed(storage.note)))
      detail::fail<std::out_of_range>(
          "crosswise: so long a constant needs its modulus: write m.residue(k)");
  }

  [[nodiscard]] CROSSWISE_MEMBER constexpr const crosswise::modulus<Bits>& modulus() const {
    if (storage.owner == nullptr)
      detail::fail<std::domain_error>("crosswise: this residue has no modulus");
    if constexpr (CROSSWISE_ASSERTIONS != 0) {
      const auto& constants = storage.owner->storage;
      if (constants.life != constants.living ||
          (storage.note != 0 && storage.note != storage.stamp_of(*storage.owner)))
        detail::fail<std::logic_error>(
            "crosswise: this residue has outlived its modulus: keep that in a shared_modulus");
    }
    return *storage.owner;
  }

  // The constants 0 and 1 have one without a modulus.
  [[nodiscard]] CROSSWISE_MEMBER constexpr uint<Bits> value() const {
    if (storage.is_constant() && storage.note >> 1 == 0) return storage.note;
    uint<Bits> x;
    detail::residue_arithmetic<detail::limbs_for(Bits)>{modulus().storage}.leave(x.storage,
                                                                                 storage.limbs);
    return x;
  }

  // Not part of the interface.
  struct parts {
    [[nodiscard]] CROSSWISE_MEMBER constexpr bool is_constant() const noexcept {
      return owner == nullptr && limbs[0] != 0;
    }
    CROSSWISE_MEMBER static constexpr std::int64_t stamp_of(
        const crosswise::modulus<Bits>& m) noexcept {
      return static_cast<std::int64_t>(m.storage.minus_inverse + 2 * m.storage.r_squared[0]);
    }
    CROSSWISE_MEMBER constexpr void belong_to(const crosswise::modulus<Bits>& m) noexcept {
      owner = &m;
      note = CROSSWISE_ASSERTIONS != 0 ? stamp_of(m) : 0;
    }

    const crosswise::modulus<Bits>* owner;
    std::int64_t note;  // a constant's value; with an owner, its stamp in checked builds, or 0
    limb limbs[detail::limbs_for(Bits)];
  } storage{};
};

}  // namespace crosswise

// shared_modulus<N>: a modulus that stays where it is, however its holder moves.
#pragma once

#include <memory>

#include "../../integer/secret/secret.hpp"
#include "modulus.hpp"

namespace crosswise {

// A handle to one modulus<Bits> on the heap. Its residues stay valid as long as any copy of the
// handle lives, so a struct that holds both can be returned, copied and stored. The last one wipes
// it.
template <std::size_t Bits>
class CROSSWISE_LAYOUT shared_modulus {
 public:
  // The arguments, and the errors, are those of modulus<Bits>.
  template <detail::any_integer T, class... Tag>
  CROSSWISE_MEMBER explicit shared_modulus(const T& m, Tag... known)
      : held_(std::make_shared<secret<modulus<Bits>>>(modulus<Bits>(m, known...))) {}

  // A move is a copy, so that no handle is ever empty.
  CROSSWISE_MEMBER shared_modulus(const shared_modulus&) noexcept = default;
  CROSSWISE_MEMBER shared_modulus& operator=(const shared_modulus&) noexcept = default;
  CROSSWISE_MEMBER ~shared_modulus() = default;

  [[nodiscard]] CROSSWISE_MEMBER const modulus<Bits>& operator*() const noexcept { return **held_; }
  CROSSWISE_MEMBER const modulus<Bits>* operator->() const noexcept { return &**held_; }

  template <detail::any_integer T>
  [[nodiscard]] CROSSWISE_MEMBER crosswise::residue<Bits> residue(const T& x) const& noexcept {
    return (*held_)->residue(x);
  }
  // clang-format off
  void residue(const auto&) const&& = CROSSWISE_REFUSE("it would dangle: name the modulus first");
  // clang-format on

 private:
  std::shared_ptr<const secret<modulus<Bits>>> held_;
};

}  // namespace crosswise

// All that a kernel for one whole field operation needs to know of the prime.
#ifndef CROSSWISE_KERNEL_MODULAR_PRIME_FORM_HPP
#define CROSSWISE_KERNEL_MODULAR_PRIME_FORM_HPP

#include "../../base/limb.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// With this, what a Solinas reduction leaves above B^L is below 2^10, and d times that is far
// below p.
inline constexpr int most_solinas_weight = 255;

// modular/shape.hpp gives each of these its meaning.
struct prime_form {
  size_t length;
  size_t spare_bits;
  const limb* p;
  const limb* ceiling;
  bool is_lazy;
  bool in_montgomery_form;
  size_t folded_first;
  bool folds_fully;
  int (*solinas)(size_t word, size_t column);
  size_t zero_limbs;
  limb minus_inverse;
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif  // CROSSWISE_KERNEL_MODULAR_PRIME_FORM_HPP

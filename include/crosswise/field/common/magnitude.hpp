// Any integer, as the limbs that a modular type reduces.
#pragma once

#include "../../integer/fixed/fixed_int.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Returns use(magnitude, length, all ones if negative). The path depends on x's type alone, or on
// its length too if that is dynamic.
template <any_integer T, class Use>
CROSSWISE_INLINE constexpr auto with_magnitude(const T& x, Use use) {
  if constexpr (builtin_integer<T>) {
    return with_magnitude(as_fixed(x), use);
  } else if constexpr (dyn_operand<T>) {
    return use(x.limbs().data(), x.limbs().size(), x.is_negative() ? limb_max : 0);
  } else if constexpr (T::is_signed) {
    limb magnitude[T::limb_count];
    const limb negative = negative_mask(x);
    negate_if(magnitude, x.storage, length_of<T>, negative);
    return use(read_only(magnitude), T::limb_count, negative);
  } else {
    return use(read_only(x.storage), T::limb_count, limb{0});
  }
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

// What the conversions to and from other libraries' integers share. All of it takes linear time.
#pragma once

#include "../../base/wipe.hpp"
#include "../../dyn_int.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

[[noreturn]] inline void fail_to_transfer() {
  fail<std::out_of_range>("crosswise: the value does not fit the type that it is converted to");
}

// r[rn] = a[an], cut or padded with zeros, for unsigned words of any two sizes.
template <class To, class From>
constexpr void copy_words(To* r, size_t rn, const From* a, size_t an) noexcept {
  for (size_t i = 0; i < rn; ++i) {
    r[i] = 0;
    if constexpr (sizeof(To) <= sizeof(From)) {
      constexpr size_t parts = sizeof(From) / sizeof(To);
      if (i / parts < an) r[i] = static_cast<To>(a[i / parts] >> (i % parts * 8 * sizeof(To)));
    } else {
      constexpr size_t parts = sizeof(To) / sizeof(From);
      for (size_t k = 0; k < parts && i * parts + k < an; ++k) {
        r[i] |= static_cast<To>(To{a[i * parts + k]} << (k * 8 * sizeof(From)));
      }
    }
  }
}

// The T whose magnitude, of exactly `bits` bits, fill(limbs, n) writes to all n limbs. Those are
// the result's own, so no copy of the value stays behind. Zero must not be called negative.
template <class T, class Fill>
constexpr T from_magnitude(size_t bits, bool negative, Fill fill) {
  if (bits > integer_traits<T>::max_bits || (negative && !T::is_signed)) fail_to_transfer();
  const size_t n = limbs_for(bits);
  T x;
  if constexpr (fixed_operand<T>) {
    if (n != 0) fill(x.storage, n);
    negate_in_place_if(x, negative);
    if (x.is_negative() != negative) {
      wipe_bytes(x.storage, sizeof x.storage);
      fail_to_transfer();
    }
  } else if (n != 0) {
    dyn_store& store = store_of(x);
    allocate(store, n);
    fill(store.room(), n);
    set_size(store, n, negative);
  }
  return x;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

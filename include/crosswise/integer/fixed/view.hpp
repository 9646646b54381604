// Any integer, built-in or not, as a sign and a magnitude. Variable-time.
#pragma once

#include <cstdint>

#include "fixed_int.hpp"

namespace crosswise::detail {

// The magnitude has no leading zero limbs, so zero has none at all, and then the sign means
// nothing. It fits two registers: through memory, each call would wait for the stores to retire.
struct CROSSWISE_LAYOUT signed_span {
  CROSSWISE_MEMBER constexpr signed_span() noexcept : signed_span(nullptr, 0, false) {}
  CROSSWISE_MEMBER constexpr signed_span(const limb* limbs, std::size_t n, bool below_zero) noexcept
      : data(limbs), size(static_cast<std::uint32_t>(n)), negative(below_zero) {}

  [[nodiscard]] CROSSWISE_MEMBER constexpr std::size_t bits() const noexcept {
    return significant_bits(data, size);
  }
  [[nodiscard]] CROSSWISE_MEMBER constexpr signed_span negated() const noexcept {
    return {data, size, !negative};
  }
  [[nodiscard]] CROSSWISE_MEMBER constexpr signed_span absolute() const noexcept {
    return {data, size, false};
  }
  [[nodiscard]] CROSSWISE_MEMBER constexpr signed_span low_limbs(std::size_t n) const noexcept {
    return {data, significant_limbs(data, min_of(size, n)), negative};
  }
  [[nodiscard]] CROSSWISE_MEMBER constexpr bool is_odd() const noexcept {
    return size != 0 && data[0] % 2 != 0;
  }
  [[nodiscard]] CROSSWISE_MEMBER constexpr bool bit(std::size_t position) const noexcept {
    return (data[position / limb_bits] >> (position % limb_bits) & 1) != 0;
  }

  const limb* data;
  std::uint32_t size;
  bool negative;
};

}  // namespace crosswise::detail

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Converts to a signed_span, which lasts as long as both this and the integer do.
template <class T>
class view {
 public:
  CROSSWISE_INLINE constexpr explicit view(const T& x) noexcept : value_(x) {}
  CROSSWISE_INLINE constexpr operator signed_span() const noexcept {
    return {value_.data(), value_.size(), value_.negative()};
  }

 private:
  magnitude_of<T> value_;
};

template <builtin_integer T>
class view<T> {
 public:
  CROSSWISE_INLINE constexpr explicit view(T x) noexcept
      : value_(x), negative_(value_.is_negative()) {
    if (negative_) sub_limbs(value_.storage, repeated{0}, value_.storage, length_of<whole>);
  }
  CROSSWISE_INLINE constexpr operator signed_span() const noexcept {
    return {value_.storage, significant_limbs(value_.storage, length_of<whole>), negative_};
  }

 private:
  using whole = builtin_as_fixed<T>;

  whole value_;
  bool negative_;
};

template <class T>
view(const T&) -> view<T>;

template <any_integer T>
constexpr bool is_below_zero(const T& x) noexcept {
  if constexpr (builtin_integer<T>) {
    return as_fixed(x).is_negative();
  } else {
    return x.is_negative();
  }
}

// The sign of a - b.
CROSSWISE_INLINE constexpr int compare_signed(signed_span a, signed_span b) noexcept {
  if (a.negative != b.negative) return a.negative ? -1 : 1;
  const int order = compare_limbs(a.data, a.size, b.data, b.size);
  return a.negative ? -order : order;
}

constexpr size_t trailing_zero_bits(signed_span a) noexcept {
  CROSSWISE_ASSERT(a.size != 0);
  size_t i = 0;
  while (a.data[i] == 0) ++i;
  return i * limb_bits + trailing_zeros(a.data[i]);
}

// Whether the magnitude is a power of two. Nearly any other shows in its top or its lowest limb.
constexpr bool is_single_bit(signed_span a) noexcept {
  return a.size != 0 && (a.data[a.size - 1] & (a.data[a.size - 1] - 1)) == 0 &&
         trailing_zero_bits(a) + 1 == a.bits();
}

[[noreturn]] inline void fail_to_fit() {
  fail<std::overflow_error>("crosswise: the result does not fit the type");
}

// The result of an operation that promises no wrapping.
template <class T>
constexpr T exactly(signed_span value) {
  T result;
  if (!integer_traits<T>::assign(result, value.data, value.size, value.negative)) fail_to_fit();
  return result;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

// Secret conditions, and wiping secrets.
#pragma once

#include <span>
#include <type_traits>

#include "../../base/mask.hpp"
#include "../../base/wipe.hpp"

namespace crosswise {

// A condition that chooses no branch. It becomes a bool only by a cast, which reveals it.
class CROSSWISE_LAYOUT choice {
 public:
  CROSSWISE_MEMBER constexpr choice() noexcept = default;
  CROSSWISE_MEMBER constexpr explicit choice(bool condition) noexcept
      : storage(detail::mask_of(static_cast<limb>(condition))) {}

  CROSSWISE_MEMBER constexpr explicit operator bool() const noexcept { return storage != 0; }

  limb storage = 0;  // All ones or zero. Not part of the interface.
};

namespace detail {

// The choice that && and || give. It alone may also initialise a bool, as the result of those
// operators does for every other type.
class CROSSWISE_LAYOUT logical_choice : public choice {
 public:
  CROSSWISE_MEMBER constexpr logical_choice(choice value) noexcept : choice(value) {}
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
  CROSSWISE_MEMBER constexpr operator bool() const noexcept { return storage != 0; }

  CROSSWISE_MEMBER constexpr logical_choice& operator=(bool other) noexcept {
    return *this = choice(other);
  }
  CROSSWISE_MEMBER constexpr logical_choice& operator&=(bool other) noexcept {
    return storage &= choice(other).storage, *this;
  }
  CROSSWISE_MEMBER constexpr logical_choice& operator|=(bool other) noexcept {
    return storage |= choice(other).storage, *this;
  }
};

}  // namespace detail

// A value, and whether it is the answer. If not, it is zero.
template <class T, class Condition = choice>
struct ct_result {
  T value;
  Condition valid;
};

}  // namespace crosswise

namespace crosswise::detail::inline CROSSWISE_TARGET {

CROSSWISE_INLINE constexpr choice choice_of(limb mask) noexcept {
  choice result;
  result.storage = mask;
  return result;
}

// Whether a value is nothing but its bytes. In checked builds a modulus has a destructor, and still
// is.
template <class T>
concept plain_data = std::is_trivially_copyable_v<T> ||
                     (CROSSWISE_ASSERTIONS != 0 &&
                      std::is_trivially_copy_assignable_v<std::remove_all_extents_t<T>>);

// A condition on secrets that may choose a branch, since it is public or all but certain. The check
// for leaks defines the macro, to stop tracking it.
CROSSWISE_INLINE constexpr bool reveal(choice condition) noexcept {
#ifdef CROSSWISE_ON_REVEAL
  if (!std::is_constant_evaluated()) CROSSWISE_ON_REVEAL(condition);
#endif
  return static_cast<bool>(condition);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

[[nodiscard]] constexpr choice operator!(choice a) noexcept {
  return detail::choice_of(~a.storage);
}
[[nodiscard]] constexpr choice operator&(choice a, choice b) noexcept {
  return detail::choice_of(a.storage & b.storage);
}
[[nodiscard]] constexpr choice operator|(choice a, choice b) noexcept {
  return detail::choice_of(a.storage | b.storage);
}
[[nodiscard]] constexpr choice operator^(choice a, choice b) noexcept {
  return detail::choice_of(a.storage ^ b.storage);
}

// Both sides are evaluated, since stopping early would reveal the first.
[[nodiscard]] constexpr detail::logical_choice operator&&(choice a, choice b) noexcept {
  return a & b;
}
[[nodiscard]] constexpr detail::logical_choice operator||(choice a, choice b) noexcept {
  return a | b;
}
[[nodiscard]] constexpr detail::logical_choice operator!(detail::logical_choice a) noexcept {
  return !choice(a);
}

// Overwrites a value, or the elements of a contiguous range, with zeros that no optimiser removes.
// It cannot reach the copies that a compiler has left in registers or on the stack.
template <class T>
void wipe(T&& secret) noexcept {
  if constexpr (std::ranges::contiguous_range<T>) {
    static_assert(detail::plain_data<std::ranges::range_value_t<T>>,
                  "crosswise: wipe needs elements that own no other memory");
    detail::wipe_bytes(std::ranges::data(secret), std::span(secret).size_bytes());
  } else {
    static_assert(std::is_lvalue_reference_v<T> && detail::plain_data<std::remove_reference_t<T>> &&
                      !std::is_pointer_v<std::remove_reference_t<T>>,
                  "crosswise: wipe needs a named value that owns no other memory");
    detail::wipe_bytes(&secret, sizeof secret);
  }
}

}  // namespace crosswise::inline CROSSWISE_TARGET

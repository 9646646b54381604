// For the user's own secrets: a value that wipes itself, and a call that wipes its stack.
#pragma once

#include <iosfwd>

#include "../../base/error.hpp"
#include "choice.hpp"

namespace crosswise {

// Holds a T, and zeroes it when it goes. It has no text, no comparison and no conversion, so that
// every use of the value shows as * or ->.
template <class T>
class secret {
  static_assert(detail::plain_data<T> && !std::is_pointer_v<T> && !std::is_array_v<T>,
                "crosswise: a secret<T> needs a T that can be copied, and owns no other memory");

 public:
  using element_type = T;

  CROSSWISE_MEMBER constexpr secret() noexcept(std::is_nothrow_default_constructible_v<T>)
    requires std::is_default_constructible_v<T>
      : storage{} {}
  CROSSWISE_MEMBER constexpr explicit secret(const T& value) noexcept : storage(value) {}

  // A temporary or a moved value is wiped as soon as it has been read.
  CROSSWISE_MEMBER constexpr explicit secret(T&& value) noexcept : storage(value) { erase(value); }
  CROSSWISE_MEMBER constexpr secret(secret&& other) noexcept : storage(other.storage) {
    erase(other.storage);
  }
  CROSSWISE_MEMBER constexpr secret& operator=(secret&& other) noexcept {
    storage = other.storage;
    if (this != &other) erase(other.storage);
    return *this;
  }

  CROSSWISE_MEMBER constexpr secret(const secret&) noexcept = default;
  CROSSWISE_MEMBER constexpr secret& operator=(const secret&) noexcept = default;
  CROSSWISE_MEMBER constexpr ~secret() { erase(storage); }

  [[nodiscard]] CROSSWISE_MEMBER constexpr T& operator*() noexcept { return storage; }
  [[nodiscard]] CROSSWISE_MEMBER constexpr const T& operator*() const noexcept { return storage; }
  CROSSWISE_MEMBER constexpr T* operator->() noexcept { return &storage; }
  CROSSWISE_MEMBER constexpr const T* operator->() const noexcept { return &storage; }

 private:
  CROSSWISE_MEMBER static constexpr void erase(T& value) noexcept {
    if (!std::is_constant_evaluated()) detail::wipe_bytes(&value, sizeof value);
  }

  T storage;
};

// clang-format off
template <class Char, class Traits, class T>
void operator<<(std::basic_ostream<Char, Traits>&, const secret<T>&) = CROSSWISE_REFUSE("a secret does not print: write *x if that is meant");
// clang-format on

}  // namespace crosswise

namespace crosswise::inline CROSSWISE_TARGET {

// Returns routine(), and then zeroes `bytes` of the stack below the routine's own frame, even if it
// throws. The thread must have that much. The library's routines that wipe need not be counted.
template <class Routine>
constexpr auto with_wiped_stack(Routine&& routine,
                                std::size_t bytes = CROSSWISE_MICROCONTROLLER != 0 ? 4096 : 65536) {
  constexpr std::size_t most_bytes = std::size_t{1} << 22;
  if (bytes > most_bytes)
    detail::fail<std::length_error>("crosswise: with_wiped_stack wipes at most 4 MiB");
  return detail::with_wiped_frames({.blocks = bytes}, [&]() CROSSWISE_LAMBDA { return routine(); });
}

}  // namespace crosswise::inline CROSSWISE_TARGET

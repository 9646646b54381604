// Where the number-theory functions keep their numbers.
//
// Each is written once, on an Int. That is scratch_int for all fixed widths of up to
// longest_heapless limbs, and otherwise dyn_int. Operands count at their true value, and a result
// that the type cannot hold throws std::overflow_error. All of it is variable-time.
//
// No ?: here yields a dyn_int: during constant evaluation, GCC 12 destroys such a result early.
#pragma once

#include "scratch_int.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Hands out numbers as long as the operands, or `widths` times that. A function that returns one
// takes it by reference. The others take a copy, and so give their numbers back.
template <class Int>
struct workspace {
  CROSSWISE_INLINE constexpr Int number() {
    if constexpr (dyn_operand<Int>) {
      return {};
    } else {
      return number({});
    }
  }

  constexpr Int number(signed_span value, [[maybe_unused]] size_t widths = 1) {
    if constexpr (dyn_operand<Int>) {
      return to_dyn(value);
    } else {
      if (widths > left) fail<std::logic_error>("crosswise: broken bound: the count of numbers");
      Int x(std::exchange(next, next + widths * room), widths * room);
      left -= widths;
      assign_span<true>(x, value);
      return x;
    }
  }

  limb* next = nullptr;
  size_t room = 0;
  size_t left = 0;
};

// The longest operand among these types and the built-in ones.
template <class T = int, class... More>
inline constexpr size_t most_limbs =
    max_of(limbs_for(integer_traits<std::conditional_t<big_integer<T>, T, u128>>::max_bits),
           most_limbs<More...>);
template <>
inline constexpr size_t most_limbs<int> = limbs_for(128);

// A workspace for Count numbers at once, with operands of up to Limbs limbs.
template <size_t Count, size_t Limbs>
class workspace_of : public workspace<scratch_int> {
 public:
  constexpr workspace_of() noexcept : workspace{limbs_, Limbs + spare_limbs, Count} {}

 private:
  limb limbs_[Count * (Limbs + spare_limbs)];
};

template <size_t Count, size_t Limbs>
  requires(Limbs > longest_heapless)
class workspace_of<Count, Limbs> : public workspace<dyn_int> {};

template <class T, size_t Count>
using workspace_for = workspace_of<Count, most_limbs<T>>;

template <class T, class Int>
CROSSWISE_INLINE constexpr T result_as(Int&& value) {
  if constexpr (dyn_operand<T>) {
    check_sign<T::is_signed>(value.is_negative());
    T result;
    move_store(store_of(result), store_of(value));
    return result;
  } else {
    return exactly<T>(view(value));
  }
}

template <class Int>
using store_t = std::remove_reference_t<decltype(store_of(std::declval<Int&>()))>;

template <class Int>
constexpr size_t bits_of(const Int& x) noexcept {
  return signed_span(view(x)).bits();
}

template <class Int>
constexpr void change_sign(Int& x) noexcept {
  store_of(x).negative = x && !x.is_negative();
}

// Divides x, which is not zero, by all its factors of two, and returns how many there were.
template <class Int>
constexpr size_t remove_twos(Int& x) {
  const size_t twos = trailing_zero_bits(view(x));
  x >>= twos;
  return twos;
}

constexpr void check_modulus(signed_span m) {
  if (m.size == 0 || m.negative) fail<std::domain_error>("crosswise: the modulus must be positive");
}

// out = a modulo m, in [0, m), for m > 0. out may be a.
template <class Int>
CROSSWISE_NOINLINE constexpr void set_residue(Int& out, signed_span a, signed_span m) {
  dyn_rem<true>(store_of(out), a, m);
  if (out.is_negative()) dyn_add<true>(store_of(out), view(out), m);
}

// Makes x's first n limbs, and `spare` more, ready for a kernel; set_size must follow.
template <class Int>
CROSSWISE_INLINE constexpr limb* padded_limbs(Int& x, size_t n, size_t spare = 0) {
  return padded_room(store_of(x), n, spare);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

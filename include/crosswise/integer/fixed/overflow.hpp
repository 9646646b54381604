// Fixed-width arithmetic that reports overflow: the exact result, with built-in operands at their
// true value, does not fit the type. The overflowing and saturating forms are constant-time, with
// shift counts and exponents public; a checked form reveals its flag.
#pragma once

#include <optional>

#include "../../base/wipe.hpp"
#include "add.hpp"
#include "bitwise.hpp"
#include "compare.hpp"
#include "multiply.hpp"
#include "view.hpp"

namespace crosswise {

template <class T>
struct overflow_result {
  T value;  // wrapped
  bool overflow;
};

}  // namespace crosswise

namespace crosswise::detail::inline CROSSWISE_TARGET {

// A wrapped value, and two facts about the exact one.
template <class T>
struct judged {
  T value;
  limb overflow;  // 0 or 1
  limb negative;  // a mask

  [[nodiscard]] constexpr overflow_result<T> flagged() const noexcept {
    return {value, overflow != 0};
  }

  [[nodiscard]] constexpr std::optional<T> checked() const noexcept {
    if (overflow != 0) return std::nullopt;
    return value;
  }

  [[nodiscard]] constexpr T saturated() const noexcept {
    const limb replace = mask_of(overflow);
    const T highest = T::is_signed ? ~(T(1) << (T::bits - 1)) : ~T();
    auto r = uninitialized<T>();
    generate(r, [&](size_t i) {
      return select(replace, highest.storage[i] ^ negative, value.storage[i]);
    });
    wrap(r);
    return r;
  }
};

// The exact value is `wide`, with the limb `above` over it and that limb's sign over both.
template <class T, class Wide>
CROSSWISE_INLINE constexpr judged<T> judge(const Wide& wide, limb above) noexcept {
  const T value(wide);
  const limb lost = lost_bits(value, wide.storage, length_of<Wide>, above);
  return {value, static_cast<limb>(lost != 0), opaque(sign_mask(above))};
}

template <sum_op Op, class T, class A, class B>
CROSSWISE_INLINE constexpr judged<T> judged_sum(const A& a, const B& b) noexcept {
  auto wide = uninitialized<uint<max_of(length_of<A>, length_of<B>) * limb_bits>>();
  limb carry = raw_sum<Op>(wide, a, b);
  return judge<T>(wide, portable::sum_step<Op>(extension(a), extension(b), carry));
}

template <class T, class A, class B>
constexpr judged<T> judged_add(const A& a, const B& b) noexcept {
  return judged_sum<sum_op::add, T>(a, b);
}

template <class T, class A, class B>
constexpr judged<T> judged_sub(const A& a, const B& b) noexcept {
  return judged_sum<sum_op::sub, T>(a, b);
}

template <class T, class A, class B>
constexpr judged<T> judged_mul(const A& a, const B& b) {
  using wide = fixed_int<(length_of<A> + length_of<B>)*limb_bits, A::is_signed || B::is_signed>;
  const wide product =
      inlined_exact_product<wide>(a, b, [](limb* r, const limb* x, const limb* y) CROSSWISE_LAMBDA {
        multiply_fixed(r, x, length_of<A>, y, length_of<B>);
      });
  return judge<T>(product, extension(product));
}

template <class T>
constexpr judged<T> judged_shl(const T& x, size_t count) noexcept {
  const T value = x << count;
  return {value, static_cast<limb>(value >> count != x), negative_mask(x)};
}

constexpr void check_exponent(signed_span exponent) {
  if (exponent.negative) fail<std::domain_error>("crosswise: negative exponent");
}

// From the top bit down, no partial power is further from zero than the result.
template <class T>
constexpr judged<T> judged_pow(const T& base, signed_span exponent) {
  if constexpr (T::is_signed && T::bits == 1) {
    // The one type in which a square can overflow where a higher power does not.
    return judged_add<T>(T(), judged_pow(sint<2>(base), exponent).value);
  }
  check_exponent(exponent);
  if (exponent.size == 0) return judged_add<T>(T(), as_fixed(1));
  judged<T> power{base, 0, exponent.is_odd() ? negative_mask(base) : 0};
  const auto times = [&](const T& factor) {
    const judged<T> product = judged_mul<T>(power.value, factor);
    power.value = product.value;
    power.overflow |= product.overflow;
  };
  for (size_t i = exponent.bits() - 1; i-- != 0;) {
    times(power.value);
    if (exponent.bit(i)) times(base);
  }
  return power;
}

// Returns body(), which takes a power of a T, and leaves none of its partial powers on the stack.
template <class T, class Body>
CROSSWISE_INLINE constexpr auto wiping_power(const Body& body) {
  constexpr size_t n = length_of<T>;
  constexpr size_t block = n < shortest_dispatched ? 0 : block_for(n, most_stack_limbs);
  return with_wiped_frames({12 * sizeof(T) + digit_stack(n), block * sizeof(limb)}, body);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// overflowing_NAME gives the wrapped value and a flag; checked_NAME, the value unless it overflows;
// saturating_NAME, the type's nearest value.
#define CROSSWISE_OVERFLOW_FORMS(name, Type, RESULT)                                         \
  template <detail::any_integer A, detail::any_integer B>                                    \
  [[nodiscard]] constexpr overflow_result<Type> overflowing_##name(const A& a, const B& b) { \
    return RESULT(name, flagged);                                                            \
  }                                                                                          \
  template <detail::any_integer A, detail::any_integer B>                                    \
  [[nodiscard]] constexpr std::optional<Type> checked_##name(const A& a, const B& b) {       \
    return RESULT(name, checked);                                                            \
  }                                                                                          \
  template <detail::any_integer A, detail::any_integer B>                                    \
  [[nodiscard]] constexpr Type saturating_##name(const A& a, const B& b) {                   \
    return RESULT(name, saturated);                                                          \
  }

#define CROSSWISE_COMMON detail::fixed_common_t<A, B>
#define CROSSWISE_BINARY(name, form) \
  detail::judged_##name<CROSSWISE_COMMON>(detail::as_fixed(a), detail::as_fixed(b)).form()
#define CROSSWISE_SHIFT(name, form) \
  detail::judged_shl(detail::as_fixed(a), detail::bit_count(b)).form()
#define CROSSWISE_POWER(name, form)                                         \
  detail::wiping_power<A>([&]() CROSSWISE_LAMBDA {                          \
    return detail::judged_pow(detail::as_fixed(a), detail::view(b)).form(); \
  })

CROSSWISE_OVERFLOW_FORMS(add, CROSSWISE_COMMON, CROSSWISE_BINARY)
CROSSWISE_OVERFLOW_FORMS(sub, CROSSWISE_COMMON, CROSSWISE_BINARY)
CROSSWISE_OVERFLOW_FORMS(mul, CROSSWISE_COMMON, CROSSWISE_BINARY)
CROSSWISE_OVERFLOW_FORMS(shl, detail::fixed_t<A>, CROSSWISE_SHIFT)
CROSSWISE_OVERFLOW_FORMS(pow, detail::fixed_t<A>, CROSSWISE_POWER)

#undef CROSSWISE_BINARY
#undef CROSSWISE_SHIFT
#undef CROSSWISE_POWER
#undef CROSSWISE_COMMON
#undef CROSSWISE_OVERFLOW_FORMS

}  // namespace crosswise::inline CROSSWISE_TARGET

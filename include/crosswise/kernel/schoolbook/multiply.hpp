// The quadratic base cases of multiplication, on the kernel that choice.hpp picks.
// All are constant-time. Lengths are at least 1, and only mul_limb's result may be an operand.
#ifndef CROSSWISE_KERNEL_SCHOOLBOOK_MULTIPLY_HPP
#define CROSSWISE_KERNEL_SCHOOLBOOK_MULTIPLY_HPP

#include <type_traits>

#include "../common/choice.hpp"
#include "../common/dispatched.hpp"
#include "../portable/multiply.hpp"

#if CROSSWISE_WINDOW
#include "../window/multiply.hpp"
#include "../window/square.hpp"
#endif
#if CROSSWISE_ARMV7EM_ASM
#include "../armv7em/products.hpp"
#include "../armv7em/routine.hpp"
#endif
#if CROSSWISE_MUL52
#include "../vector/crosswise-inl.hpp"
#endif

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The longest operand that a base case takes.
#if CROSSWISE_MUL52
inline constexpr size_t longest_base_operand = vector::longest_factor;
#else
inline constexpr size_t longest_base_operand = never;
#endif
static_assert(max_of(thresholds.low.recursive, thresholds.square.recursive) - 1 <=
              longest_base_operand);

// Beside a window, the portable forms serve only CPUs without ADX. So they stay out of line.
template <class Body, class... Arguments>
CROSSWISE_NOINLINE constexpr auto out_of_line(Body body, Arguments... arguments) noexcept {
  return body(arguments...);
}

// Applies a[n] * y + carry to r[n]; returns the limb that belongs above.
template <product_use Use>
CROSSWISE_INLINE constexpr limb portable_row(limb* r, const limb* a, size_t n, limb y,
                                             limb carry) noexcept {
  if constexpr (Use == product_use::store) return portable::mul_limb(r, a, n, y, carry);
  constexpr sum_op op = Use == product_use::add ? sum_op::add : sum_op::sub;
  return portable::sum_mul_limb<op>(r, a, n, y, carry);
}

// The same on the best kernel, compiled once.
template <product_use Use>
CROSSWISE_NOINLINE constexpr limb shared_row(limb* r, const limb* a, size_t n, limb y,
                                             limb carry) noexcept {
#if CROSSWISE_WINDOW
  if (has_window()) return strips::mul_limb<Use>(r, a, n, y, carry);
#endif
  return portable_row<Use>(r, a, n, y, carry);
}

template <product_use Use, class Length>
CROSSWISE_INLINE constexpr limb product_row(limb* r, const limb* a, Length n, limb y,
                                            limb carry) noexcept {
  if constexpr (at_most<Length> > longest_straight_scalar_product) {
    return shared_row<Use>(r, a, n, y, carry);
  } else {
#if CROSSWISE_WINDOW
    // The compiler's own products fold constants, and need no test of the CPU.
    constexpr bool may_be_compiled = Use == product_use::store || CROSSWISE_ASKS_FOR_ADX;
    if constexpr (!may_be_compiled || Length::value > longest_compiled_product) {
      if (has_window()) return strips::mul_limb<Use>(r, a, n, y, carry);
    }
#endif
    return portable_row<Use>(r, a, n, y, carry);
  }
}

// r[n] = a[n] * y + carry; returns the limb above. n may be 0.
template <class Length>
CROSSWISE_INLINE constexpr limb mul_limb(limb* r, const limb* a, Length n, limb y,
                                         limb carry = 0) noexcept {
  return product_row<product_use::store>(r, a, n, y, carry);
}

// The same as a whole operation, which run-time dispatch can replace.
template <class Length>
CROSSWISE_INLINE constexpr limb dispatched_mul_limb(limb* r, const limb* a, Length n,
                                                    limb y) noexcept {
  const kernel_table* best = dispatched(n);
  return best != nullptr ? best->mul_limb(r, a, n, y) : mul_limb(r, a, n, y);
}

// r[n] +-= a[n] * y + carry; returns the limb that is still to be added or subtracted above. n may
// be 0.
template <sum_op Op, class Length>
CROSSWISE_INLINE constexpr limb sum_mul_limb(limb* r, const limb* a, Length n, limb y,
                                             limb carry = 0) noexcept {
  constexpr auto use = Op == sum_op::add ? product_use::add : product_use::sub;
  return product_row<use>(r, a, n, y, carry);
}

#if CROSSWISE_ARMV7EM_ASM
// The window's three products, with a generated routine wherever the lengths allow one.
namespace scalar_products {

template <class LengthA, class LengthB>
CROSSWISE_INLINE void multiply(limb* r, const limb* a, LengthA an, const limb* b,
                               LengthB bn) noexcept {
  if constexpr (max_of(at_most<LengthA>, at_most<LengthB>) <= longest_generated) {
    constexpr size_t m = LengthA::value;
    constexpr size_t n = LengthB::value;
    armv7em::routine<armv7em::integer_product, m, n, m + n>::run(r, a, b);
  } else {
    strips::multiply(r, a, an, b, bn);
  }
}

template <class Length>
CROSSWISE_INLINE void square(limb* r, const limb* a, Length n) noexcept {
  if constexpr (at_most<Length> <= longest_generated) {
    armv7em::routine<armv7em::integer_square, Length::value>::run(r, a);
  } else {
    strips::square(r, a, n);
  }
}

template <class Length>
CROSSWISE_INLINE void multiply_low(limb* r, const limb* a, const limb* b, Length length) noexcept {
  if constexpr (at_most<Length> <= longest_generated) {
    constexpr size_t n = Length::value;
    armv7em::routine<armv7em::integer_product, n, n, n>::run(r, a, b);
  } else {
    strips::multiply_low(r, a, b, length);
  }
}

}  // namespace scalar_products
#elif CROSSWISE_WINDOW
namespace scalar_products = strips;
#endif

// Whether lengths of these types can lead to a kernel, so that it has to be compiled.
template <class LengthA, class LengthB>
constexpr bool may_choose(kernel wanted, const product_thresholds& from) noexcept {
  if constexpr (is_fixed<LengthA> && is_fixed<LengthB>) {
    return choose_base_product(from, LengthA::value, LengthB::value, true) == wanted;
  } else {
    return choose_base_product(from, 1, 1, false) == wanted || wanted == kernel::crosswise;
  }
}

// Runs the chosen one of three forms of a product. The vector and portable forms get lengths that
// are fixed only as far as they unroll.
template <const product_thresholds& From, class LengthA, class LengthB, class Vector, class Window,
          class Portable>
CROSSWISE_INLINE constexpr void run_base_product(LengthA an, LengthB bn,
                                                 [[maybe_unused]] Vector vector,
                                                 [[maybe_unused]] Window window,
                                                 Portable portable) noexcept {
  if (std::is_constant_evaluated()) return portable(size_t{an}, size_t{bn});
  constexpr size_t longest = max_of(at_most<LengthA>, at_most<LengthB>);
  if constexpr (CROSSWISE_MUL52 != 0 && may_choose<LengthA, LengthB>(kernel::crosswise, From)) {
    if constexpr (longest <= longest_straight_crosswise) {
      return vector(an, bn);
    } else if (choose_base_product(From, an, bn, false) == kernel::crosswise) {
      return vector(size_t{an}, size_t{bn});
    }
  }
  if constexpr (may_choose<LengthA, LengthB>(kernel::window, From)) {
    if (has_window()) return window(an, bn);
    constexpr size_t limit = longest <= longest_straight_scalar_product ? longest : 0;
    if constexpr (CROSSWISE_ASKS_FOR_ADX)
      out_of_line(portable, fixed_up_to<limit>(an), fixed_up_to<limit>(bn));
  } else if constexpr (longest <= longest_straight_scalar_product) {
    portable(an, bn);
  } else {
    portable(size_t{an}, size_t{bn});
  }
}

// A form of a product, as a lambda of the two lengths; empty where the target lacks it.
#define CROSSWISE_FORM(call) [=](auto m, [[maybe_unused]] auto n) CROSSWISE_LAMBDA { call; }
#if CROSSWISE_MUL52
#define CROSSWISE_VECTOR_FORM(...) CROSSWISE_FORM((__VA_ARGS__))
#else
#define CROSSWISE_VECTOR_FORM(...) nullptr
#endif
#if CROSSWISE_WINDOW
#define CROSSWISE_WINDOW_FORM(...) CROSSWISE_FORM((__VA_ARGS__))
#else
#define CROSSWISE_WINDOW_FORM(...) nullptr
#endif

inline constexpr product_thresholds product_from = thresholds.product;
inline constexpr product_thresholds square_from = thresholds.square;
inline constexpr product_thresholds low_from = thresholds.low;

// r[an + bn] = a[an] * b[bn], for longest_base_operand >= an >= bn.
template <class LengthA, class LengthB>
CROSSWISE_INLINE constexpr void base_multiply(limb* r, const limb* a, LengthA an, const limb* b,
                                              LengthB bn) noexcept {
  run_base_product<product_from>(an, bn,
                                 CROSSWISE_VECTOR_FORM(vector::multiply(r, m + n, a, m, b, n)),
                                 CROSSWISE_WINDOW_FORM(scalar_products::multiply(r, a, m, b, n)),
                                 CROSSWISE_FORM(portable::multiply(r, a, m, b, n)));
}

// r[2 length] = a[length]^2.
template <class Length>
CROSSWISE_INLINE constexpr void base_square(limb* r, const limb* a, Length length) noexcept {
  run_base_product<square_from>(length, length, CROSSWISE_VECTOR_FORM(vector::square(r, a, m)),
                                CROSSWISE_WINDOW_FORM(scalar_products::square(r, a, m)),
                                CROSSWISE_FORM(portable::square(r, a, m)));
}

// r[length] = a[length] * b[length] modulo B^length.
template <class Length>
CROSSWISE_INLINE constexpr void base_multiply_low(limb* r, const limb* a, const limb* b,
                                                  Length length) noexcept {
  run_base_product<low_from>(length, length,
                             CROSSWISE_VECTOR_FORM(vector::multiply(r, m, a, m, b, m)),
                             CROSSWISE_WINDOW_FORM(scalar_products::multiply_low(r, a, b, m)),
                             CROSSWISE_FORM(portable::multiply_low(r, a, b, m)));
}

#undef CROSSWISE_FORM
#undef CROSSWISE_VECTOR_FORM
#undef CROSSWISE_WINDOW_FORM

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

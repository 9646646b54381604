// sint<Bits>, with operators that throw std::overflow_error where its own would wrap. Products and
// quotients take the time of their operands' significant limbs.
#pragma once

#include <compare>
#include <optional>

#include "../integer/generic/bit.hpp"
#include "../number_theory/gcd/gcd.hpp"
#include "../number_theory/primes/primes.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// On two's complement values of L limbs. Each is compiled once for a width.
template <size_t L>
struct checked_limbs {
  // `room` is for the magnitude of a negative value.
  static signed_span span_of(const limb* a, limb* room) noexcept {
    const limb sign = sign_mask(a[L - 1]);
    size_t n = L;
    while (n != 0 && a[n - 1] == sign) --n;
    if (sign == 0) return {a, n, false};
    limb borrow = 0;
    for (size_t i = 0; i < n; ++i) room[i] = sub_borrow(0, a[i], borrow);
    if (borrow == 0) room[n++] = 1;
    return {room, n, true};
  }

  // r[L] holds a magnitude of n limbs, and is given this sign.
  static void extend(limb* r, size_t n, bool negative) {
    n = significant_limbs(r, n);
    negative = negative && n != 0;
    limb borrow = 0;
    for (size_t i = 0; negative && i < n; ++i) r[i] = sub_borrow(0, r[i], borrow);
    std::memset(r + n, negative ? 0xff : 0, (L - n) * sizeof(limb));
    if ((sign_mask(r[L - 1]) != 0) != negative) fail_to_fit();
  }

  template <sum_op Op>
  CROSSWISE_NOINLINE static void sum(limb* r, const limb* a, const limb* b) {
    const limb left = a[L - 1];
    const limb right = Op == sum_op::add ? b[L - 1] : ~b[L - 1];
    Op == sum_op::add ? add_limbs(r, a, b, fixed<L>{}) : sub_limbs(r, a, b, fixed<L>{});
    if (sign_mask((left ^ r[L - 1]) & (right ^ r[L - 1])) != 0) fail_to_fit();
  }

  // Here and below, r is no operand.
  CROSSWISE_NOINLINE static void multiply(limb* r, const limb* a, const limb* b) {
    limb rooms[2][L];
    signed_span x = span_of(a, rooms[0]);
    signed_span y = span_of(b, rooms[1]);
    if (x.size < y.size) std::swap(x, y);
    const size_t n = y.size == 0 ? 0 : x.size + y.size;
    if (n > L + 1) fail_to_fit();
    limb wide[L + 1];
    limb* const product = n > L ? wide : r;
    if (y.size == 1) product[x.size] = mul_limb(product, x.data, size_t{x.size}, y.data[0]);
    if (y.size > 1) {
      with_block(block_for(x.size), nullptr,
                 [&](arena space) { multiply_magnitudes<false>(product, x, y, space); });
    }
    if (n > L) {
      if (wide[L] != 0) fail_to_fit();
      copy_limbs(r, wide, L);
    }
    extend(r, min_of(n, L), x.negative != y.negative);
  }

  CROSSWISE_NOINLINE static void divide(limb* r, const limb* a, const limb* b, wanted_part wanted) {
    limb rooms[2][L];
    scratch_int result(r, L);
    dyn_divide<true>(wanted, result, result, span_of(a, rooms[0]), span_of(b, rooms[1]));
    extend(r, result.size, result.negative);
  }
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::quaternion::inline CROSSWISE_TARGET {

template <std::size_t Bits>
class checked {
  static_assert(Bits % 64 == 0 && Bits >= 128 && Bits <= 4096,
                "crosswise: a checked integer has 128 to 4096 bits, in multiples of 64");
  using limbs = detail::checked_limbs<detail::limbs_for(Bits)>;
  using sum_op = detail::sum_op;

 public:
  checked() = default;
  template <detail::any_integer T>
  CROSSWISE_NOINLINE explicit(!detail::builtin_integer<T>) checked(const T& x)
      : value(detail::exactly<sint<Bits>>(detail::view(x))) {}

  // Wraps, as a conversion from sint does.
  template <std::size_t To>
  explicit operator uint<To>() const noexcept {
    return uint<To>{value};
  }
  [[nodiscard]] bool is_negative() const noexcept { return value.is_negative(); }

#define CROSSWISE_CHECKED_OPERATOR(symbol, ...)                        \
  friend checked operator symbol(const checked& a, const checked& b) { \
    checked result{detail::uninitialized_t{}};                         \
    limb* const r = result.value.storage;                              \
    __VA_ARGS__;                                                       \
    return result;                                                     \
  }
  CROSSWISE_CHECKED_OPERATOR(+, limbs::template sum<sum_op::add>(r, a.data(), b.data()))
  CROSSWISE_CHECKED_OPERATOR(-, limbs::template sum<sum_op::sub>(r, a.data(), b.data()))
  CROSSWISE_CHECKED_OPERATOR(*, limbs::multiply(r, a.data(), b.data()))
  CROSSWISE_CHECKED_OPERATOR(/, limbs::divide(r, a.data(), b.data(), detail::wanted_part::quotient))
  CROSSWISE_CHECKED_OPERATOR(%,
                             limbs::divide(r, a.data(), b.data(), detail::wanted_part::remainder))
#undef CROSSWISE_CHECKED_OPERATOR

  // After an overflow, the value is unspecified.
  checked& operator+=(const checked& b) {
    return limbs::template sum<sum_op::add>(value.storage, data(), b.data()), *this;
  }
  checked& operator-=(const checked& b) {
    return limbs::template sum<sum_op::sub>(value.storage, data(), b.data()), *this;
  }
  friend checked operator-(const checked& a) { return checked{} - a; }

  CROSSWISE_NOINLINE friend checked operator>>(const checked& a, std::size_t count) {
    return of(a.value >> count);
  }
  CROSSWISE_NOINLINE friend checked operator<<(const checked& a, std::size_t count) {
    const checked shifted = of(a.value << count);
    if (shifted >> count != a) detail::fail_to_fit();
    return shifted;
  }

  CROSSWISE_NOINLINE friend bool operator==(const checked& a, const checked& b) noexcept {
    return a.value == b.value;
  }
  CROSSWISE_NOINLINE friend std::strong_ordering operator<=>(const checked& a,
                                                             const checked& b) noexcept {
    if (a.is_negative() != b.is_negative()) return b.is_negative() <=> a.is_negative();
    return detail::compare_limbs(a.data(), b.data(), detail::limbs_for(Bits)) <=> 0;
  }

  // As for the other integers.
  friend checked abs(const checked& a) { return a.is_negative() ? -a : a; }
  friend checked mod(const checked& a, const checked& m) {
    detail::check_modulus(detail::view(m.value));
    const checked rest = a % m;
    return rest.is_negative() ? rest + m : rest;
  }
  friend int bit_width(const checked& a) {
    return static_cast<int>(detail::signed_span(detail::view(a.value)).bits());
  }
  friend bool test_bit(const checked& a, std::size_t position) {
    return test_bit(a.value, position);
  }
  friend checked isqrt(const checked& a) { return of(isqrt(a.value)); }
  friend checked gcd(const checked& a, const checked& b) { return of(gcd(a.value, b.value)); }
  friend int jacobi(const checked& a, const checked& n) { return jacobi(a.value, n.value); }
  friend bool is_probable_prime(const checked& n) { return is_probable_prime(n.value); }
  friend checked pow_mod(const checked& a, const checked& e, const checked& m) {
    return of(pow_mod(a.value, e.value, m.value));
  }
  friend std::optional<checked> inverse_mod(const checked& a, const checked& m) {
    const auto inverse = inverse_mod(a.value, m.value);
    return inverse ? std::optional(of(*inverse)) : std::nullopt;
  }

  sint<Bits> value;

 private:
  explicit checked(detail::uninitialized_t tag) noexcept : value(tag) {}

  static checked of(const sint<Bits>& x) noexcept {
    checked result{detail::uninitialized_t{}};
    result.value = x;
    return result;
  }
  [[nodiscard]] const limb* data() const noexcept { return value.storage; }
};

}  // namespace crosswise::quaternion::inline CROSSWISE_TARGET

namespace crosswise::detail::inline CROSSWISE_TARGET {

// One of the library's four integer types, with this value.
template <size_t Bits>
const sint<Bits>& unchecked(const quaternion::checked<Bits>& x) noexcept {
  return x.value;
}
// NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it is used within one expression
inline const dyn_int& unchecked(const dyn_int& x) noexcept { return x; }

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

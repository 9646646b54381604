// The integer that number theory on fixed widths works in: dyn_int's arithmetic, on limbs that
// belong to its caller. It has only the operators that need no temporary. Variable-time.
#pragma once

#include "../../integer/dynamic/operators.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The limbs that a number has beyond its longest operand's: one for a cofactor's excess or a small
// factor, one for a carry, and one that a kernel may write before it knows the length.
inline constexpr size_t spare_limbs = 3;

struct scratch_int;
constexpr void record(scratch_int& x, const limb*, size_t n, bool negative) noexcept;
constexpr void assign_limbs(scratch_int& out, const limb* a, size_t n, bool negative);

// It cannot grow, and needs to only on the way to a result that its caller's type cannot hold.
template <class Fill>
constexpr void build_anew(scratch_int&, size_t, Fill) {
  fail_to_fit();
}

// It is its own store. Constructing from another takes over its limbs, and assigning copies them.
struct scratch_int {
  static constexpr size_t longest = longest_heapless + spare_limbs;  // of a divisor

  constexpr scratch_int(limb* limbs, size_t room) noexcept
      : limbs_(limbs), capacity_(static_cast<std::uint32_t>(room)) {}
  constexpr scratch_int(scratch_int&&) noexcept = default;
  constexpr ~scratch_int() = default;
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): assign_span takes its own value
  constexpr scratch_int& operator=(const scratch_int& b) {
    assign_span<true>(*this, span_of(b));
    return *this;
  }
  template <builtin_integer T>
  constexpr scratch_int& operator=(T b) {
    assign_span<true>(*this, view(b));
    return *this;
  }

#define CROSSWISE_IN_PLACE(symbol, function, operand)                      \
  template <class T>                                                       \
  CROSSWISE_NOINLINE constexpr scratch_int& operator symbol(const T & b) { \
    function(*this, span_of(*this), operand(b));                           \
    return *this;                                                          \
  }
  CROSSWISE_IN_PLACE(+=, dyn_add<true>, view)
  CROSSWISE_IN_PLACE(-=, dyn_sub<true>, view)
  CROSSWISE_IN_PLACE(*=, dyn_mul<true>, view)
  CROSSWISE_IN_PLACE(/=, dyn_div<true>, view)
  CROSSWISE_IN_PLACE(%=, dyn_rem<true>, view)
  CROSSWISE_IN_PLACE(<<=, dyn_shift_left, size_t)
  CROSSWISE_IN_PLACE(>>=, dyn_shift_right, size_t)
#undef CROSSWISE_IN_PLACE

  template <class T>
  constexpr std::strong_ordering operator<=>(const T& b) const noexcept {
    return compare_signed(span_of(*this), view(b)) <=> 0;
  }
  template <class T>
  constexpr bool operator==(const T& b) const noexcept {
    return compare_signed(span_of(*this), view(b)) == 0;
  }

  constexpr explicit operator bool() const noexcept { return size != 0; }
  [[nodiscard]] constexpr bool is_negative() const noexcept { return negative; }
  [[nodiscard]] constexpr std::span<const limb> limbs() const noexcept { return {limbs_, size}; }
  [[nodiscard]] constexpr const limb* data() const noexcept { return limbs_; }
  [[nodiscard]] constexpr limb* room() const noexcept { return limbs_; }
  [[nodiscard]] constexpr size_t capacity() const noexcept { return capacity_; }

  std::uint32_t size = 0;
  bool negative = false;

 private:
  limb* limbs_;
  std::uint32_t capacity_;
};

template <>
class view<scratch_int> : public signed_span {
 public:
  constexpr explicit view(const scratch_int& x) noexcept : signed_span(span_of(x)) {}
};

constexpr scratch_int& store_of(scratch_int& x) noexcept { return x; }

constexpr void record(scratch_int& x, const limb*, size_t n, bool negative) noexcept {
  x.size = static_cast<std::uint32_t>(n);
  x.negative = negative;
}

constexpr void reserve_limbs(const scratch_int& x, size_t n) {
  if (n > x.capacity()) fail_to_fit();
}

constexpr void assign_limbs(scratch_int& out, const limb* a, size_t n, bool negative) {
  reserve_limbs(out, n);
  n <= longest_register_sum ? copy_few_limbs(out.room(), a, n) : copy_limbs(out.room(), a, n);
  set_exact_size(out, n, negative);
}

template <bool Signed>
constexpr void dyn_mul(scratch_int& out, signed_span a, signed_span b) {
  with_product<scratch_int>(a, b, [&](signed_span ab, arena) { assign_span<Signed>(out, ab); });
}

template <std::same_as<scratch_int> Int>
constexpr void mul(Int& out, const Int& a, const Int& b) {
  dyn_mul<true>(out, span_of(a), span_of(b));
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

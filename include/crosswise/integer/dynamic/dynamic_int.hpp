// dyn_uint and dyn_int: the class. As for the fixed widths, the operators are free functions.
#pragma once

#include <concepts>
#include <cstddef>
#include <span>

#include "single_bit.hpp"

namespace crosswise {

namespace detail {
struct dyn_access;
}

// An integer that grows as needed, and holds up to 256 bits without allocating. Variable-time.
// An operation that throws leaves every operand, and its result, as it was.
template <bool Signed>
class CROSSWISE_LAYOUT dynamic_int {
 public:
  using difference_type = std::ptrdiff_t;  // for std::views::iota

  static constexpr bool is_signed = Signed;
  static constexpr std::size_t max_bits = crosswise::max_bits;

  CROSSWISE_MEMBER constexpr dynamic_int() noexcept {}  // NOLINT(*-equals-default): no zero fill
  CROSSWISE_MEMBER constexpr ~dynamic_int() = default;

  CROSSWISE_MEMBER constexpr dynamic_int(const dynamic_int& other) { *this = other; }
  CROSSWISE_MEMBER constexpr dynamic_int& operator=(const dynamic_int& other) {
    detail::copy_store(store_, other.store_);
    return *this;
  }

  // The source becomes zero.
  CROSSWISE_MEMBER constexpr dynamic_int(dynamic_int&& other) noexcept {
    detail::move_store(store_, other.store_);
  }
  CROSSWISE_MEMBER constexpr dynamic_int& operator=(dynamic_int&& other) noexcept {
    detail::move_store(store_, other.store_);
    return *this;
  }

  // These three keep the value. A negative one into dyn_uint throws std::underflow_error.
  template <detail::builtin_integer Builtin>
  CROSSWISE_MEMBER constexpr dynamic_int(Builtin value) {
    detail::set_builtin<Signed>(store_, value);
  }
  template <std::size_t Bits, bool OtherSigned>
  CROSSWISE_MEMBER constexpr explicit dynamic_int(const fixed_int<Bits, OtherSigned>& other) {
    detail::assign_span<Signed>(store_, detail::view(other));
  }
  CROSSWISE_MEMBER constexpr explicit(!Signed) dynamic_int(const dynamic_int<!Signed>& other) {
    detail::assign_span<Signed>(store_, detail::view(other));
  }

  // A dyn_int takes over the storage of a dyn_uint, which becomes zero.
  CROSSWISE_MEMBER constexpr dynamic_int(dynamic_int<!Signed>&& other) noexcept
    requires Signed
  {
    detail::move_store(store_, other.store_);
  }

  // Truncates. Throws std::domain_error for NaN, and std::out_of_range if the value does not fit.
  template <detail::floating Float>
  CROSSWISE_MEMBER constexpr explicit dynamic_int(const Float& value) {
    detail::floating_conversion<Float>::read(*this, value);
  }

  // As from_string(text) and from_string(text, base).
  template <detail::text_like Text, std::convertible_to<int>... Base>
    requires(sizeof...(Base) <= 1)
  CROSSWISE_MEMBER constexpr explicit dynamic_int(const Text& text, Base... base)
      : dynamic_int(detail::text_conversion<dynamic_int>::read(text, static_cast<int>(base)...)) {}

  // clang-format off
  template <detail::converts_only_explicitly_to<dynamic_int> From>
  void operator=(const From&) = CROSSWISE_REFUSE("this conversion is explicit: write T{x}");
  // clang-format on

  CROSSWISE_MEMBER constexpr explicit operator bool() const noexcept { return store_.size != 0; }

  // Wraps, as a cast between built-in integers does.
  template <detail::builtin_integer Builtin>
    requires(!std::is_enum_v<Builtin> && !std::is_same_v<Builtin, bool>)
  CROSSWISE_MEMBER constexpr explicit operator Builtin() const noexcept {
    if constexpr (sizeof(Builtin) <= sizeof(limb)) {
      const limb low = store_.data()[0];
      return static_cast<Builtin>(is_negative() ? 0 - low : low);
    } else {
      return static_cast<Builtin>(detail::builtin_as_fixed<Builtin>(*this));
    }
  }

  // Rounds to nearest, ties to even, in any rounding mode. Past the type's range it gives infinity.
  template <detail::floating Float>
  CROSSWISE_MEMBER constexpr explicit operator Float() const noexcept {
    return detail::floating_conversion<Float>::write(*this);
  }

  [[nodiscard]] CROSSWISE_MEMBER constexpr bool is_negative() const noexcept {
    return Signed && store_.negative;
  }

  // The magnitude, least significant first and without leading zeros. Any change ends its life.
  [[nodiscard]] CROSSWISE_MEMBER constexpr std::span<const limb> limbs() const& noexcept {
    return {store_.data(), store_.size};
  }
  void limbs() const&& = CROSSWISE_REFUSE("the span would dangle: name the value first");

  // The inverse of limbs() and is_negative().
  [[nodiscard]] CROSSWISE_MEMBER static constexpr dynamic_int from_limbs(
      std::span<const limb> limbs, bool negative = false) {
    dynamic_int result;
    const std::size_t n = detail::significant_limbs(limbs.data(), limbs.size());
    if (n > detail::most_dyn_limbs) detail::check_dyn_bits(detail::never);
    detail::assign_span<Signed>(result.store_, {limbs.data(), n, negative});
    return result;
  }

  // Makes room, so that no result of up to this many bits needs more.
  CROSSWISE_MEMBER constexpr void reserve(std::size_t bits) {
    detail::check_dyn_bits(bits);
    if (bits > capacity()) detail::reserve_limbs(store_, detail::limbs_for(bits) + 1);
  }

  // How many bits a result may have without needing more room.
  [[nodiscard]] CROSSWISE_MEMBER constexpr std::size_t capacity() const noexcept {
    return (store_.capacity() - (store_.has_block ? 1 : 0)) * limb_bits;
  }

 private:
  friend class dynamic_int<!Signed>;
  friend struct detail::dyn_access;

  detail::dyn_store store_;
};

using dyn_uint = dynamic_int<false>;
using dyn_int = dynamic_int<true>;

struct detail::dyn_access {
  template <class T>
  CROSSWISE_MEMBER static constexpr auto& store(T& x) noexcept {
    return x.store_;
  }
};

}  // namespace crosswise

namespace crosswise::detail::inline CROSSWISE_TARGET {

template <bool Signed>
CROSSWISE_INLINE constexpr dyn_store& store_of(dynamic_int<Signed>& x) noexcept {
  return dyn_access::store(x);
}

template <bool Signed>
struct integer_traits<dynamic_int<Signed>> {
  using type = dynamic_int<Signed>;
  using length = size_t;
  static constexpr size_t max_bits = crosswise::max_bits;

  class magnitude {
   public:
    CROSSWISE_INLINE constexpr explicit magnitude(const type& x) noexcept : x_(&x) {}
    [[nodiscard]] constexpr const limb* data() const noexcept { return x_->limbs().data(); }
    [[nodiscard]] constexpr size_t size() const noexcept { return x_->limbs().size(); }
    [[nodiscard]] constexpr bool negative() const noexcept { return x_->is_negative(); }

   private:
    const type* x_;
  };

  static constexpr bool assign(type& x, const limb* a, size_t n, bool negative) {
    n = significant_limbs(a, n);
    if (n > most_dyn_limbs || (!Signed && negative && n != 0)) return false;
    assign_span<Signed>(store_of(x), {a, n, negative});
    return true;
  }

  static constexpr bool test_bit(const type& x, size_t position) noexcept {
    return dyn_test_bit(dyn_access::store(x), position);
  }
  static constexpr void set_bit(type& x, size_t position, bool value) {
    dyn_set_bit(store_of(x), position, value);
  }
};

constexpr dyn_int to_dyn(signed_span value) {
  return dyn_int::from_limbs({value.data, value.size}, value.negative);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

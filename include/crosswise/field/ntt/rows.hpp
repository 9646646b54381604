// The ways in which a transform holds its values: as rows of `count` elements in a row, each of
// which is one vector. Constant-time. They share this contract:
//
//   row, value        a row in memory, and in registers; load and store go between them
//   add, subtract     of two values
//   twiddle           one element for all lanes; prepare(twiddle) is a second operand of multiply
//   multiply(a, b)    by a value, or by such an operand
//   row_of(elements)  a row for a table, from `count` elements
//   transpose(values) of `count` values
//   is_in_place       whether the elements are their rows. If not, enter and leave convert them.
#pragma once

#include <algorithm>

#include "../batch/range_arithmetic.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// For any F with a field's operators.
template <class F>
struct single_rows {
  static constexpr size_t count = 1;
  static constexpr bool is_in_place = true;
  using row = F;
  using value = F;
  using twiddle = F;

  CROSSWISE_INLINE static const F& load(const F* at) noexcept { return *at; }
  CROSSWISE_INLINE static void store(F* at, const F& x) noexcept { *at = x; }
  CROSSWISE_INLINE static F add(const F& a, const F& b) { return a + b; }
  CROSSWISE_INLINE static F subtract(const F& a, const F& b) { return a - b; }
  CROSSWISE_INLINE static F multiply(const F& a, const F& b) { return a * b; }
  CROSSWISE_INLINE static const F& prepare(const F& x) noexcept {
    return x;  // NOLINT(*-const-ref-from-parameter): it is an entry of a table
  }
  static F row_of(const F* elements) { return *elements; }
  static void transpose(F*) noexcept {}
  static void reverse(F* first, size_t n) noexcept { std::reverse(first, first + n); }
};

// Eight elements in digits. The transform is linear, so they may keep the factor of their stored
// form.
template <auto P>
struct digit_rows : single_rows<batch<field_element<P>>> {
  using F = field_element<P>;
  using row = batch<F>;
  static constexpr size_t count = lane_group;
  static constexpr bool is_in_place = false;
  static constexpr size_t digits = lane_arithmetic<P>::digits;
  static constexpr size_t length = field_shape<P>::length;

  static void enter(row& r, const F* elements) noexcept {
    for (size_t lane = 0; lane < count; ++lane)
      spread_limbs<lane_digit_bits>(r.storage + lane, digits, count, elements[lane].storage,
                                    length);
  }
  static void leave(F* elements, const row& r) noexcept {
    for (size_t lane = 0; lane < count; ++lane)
      gather_stored<length, digits>(elements[lane].storage, r.storage + lane, count,
                                    field_shape<P>::form);
  }

  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): a transform knows its rows' type
  static row row_of(const F* elements) { return row(std::span(elements, count)); }
  static void transpose(row* rows) noexcept {
    for (size_t i = 1; i < count; ++i) {
      for (size_t j = 0; j < i; ++j) {
        for (size_t at = 0; at < digits * count; at += count)
          std::swap(rows[i].storage[at + j], rows[j].storage[at + i]);
      }
    }
  }
  static void reverse(F* first, size_t n) noexcept { std::reverse(first, first + n); }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)
};

#if CROSSWISE_WORD_LANES

template <auto P>
struct word_rows {
  using F = field_element<P>;
  using lanes = vector::word_lanes<P.storage[0]>;
  static constexpr size_t count = lanes::count;
  static constexpr bool is_in_place = true;
  using value = typename lanes::type;
  using twiddle = F;

  struct [[gnu::may_alias]] row {
    typename lanes::word words[count];
  };

  CROSSWISE_INLINE static value load(const row* at) noexcept { return lanes::load(at->words); }
  CROSSWISE_INLINE static void store(row* at, value x) noexcept { lanes::store(at->words, x); }
  CROSSWISE_INLINE static value add(value a, value b) noexcept { return lanes::add(a, b); }
  CROSSWISE_INLINE static value subtract(value a, value b) noexcept {
    return lanes::subtract(a, b);
  }
  CROSSWISE_INLINE static value multiply(value a, const auto& b) noexcept {
    return lanes::multiply(a, b);
  }
  CROSSWISE_INLINE static auto prepare(const F& x) noexcept {
    return lanes::factor_of(x.storage[0]);
  }

  static row row_of(const F* elements) noexcept {
    row r;
    for (size_t lane = 0; lane < count; ++lane) r.words[lane] = elements[lane].storage[0];
    return r;
  }
  CROSSWISE_INLINE static void transpose(value* rows) noexcept {
    vector::transpose_words<typename lanes::word>(rows);
  }
  static void reverse(F* first, size_t n) noexcept {
    for (; n >= 2 * count; first += count, n -= 2 * count) {
      const value front = lanes::load(first->storage);
      const value back = lanes::load(first[n - count].storage);
      lanes::store(first->storage, vector::hn::Reverse(typename lanes::tag{}, back));
      lanes::store(first[n - count].storage, vector::hn::Reverse(typename lanes::tag{}, front));
    }
    std::reverse(first, first + n);
  }
};

#endif

// The widest for a field.
template <class F>
struct widest_rows : std::type_identity<single_rows<F>> {};

template <auto P>
  requires(ranges_take_lanes && field_shape<P>::length >= 3)
struct widest_rows<field_element<P>> : std::type_identity<digit_rows<P>> {};

#if CROSSWISE_WORD_LANES
template <auto P>
  requires(field_shape<P>::is_word && widest_word_lanes<P.storage[0]>::count > 1)
struct widest_rows<field_element<P>> : std::type_identity<word_rows<P>> {};
#endif

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

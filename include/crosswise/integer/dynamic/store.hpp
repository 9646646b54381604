// The storage of dyn_uint and dyn_int. A Store, here and in the arithmetic, is this or a type with
// its size, sign and three accessors, and its own record, reserve_limbs, assign_limbs and
// build_anew.
//
// An operation writes its result to room(), and then calls set_size. Until then the old value may
// lie elsewhere: one of up to two limbs is always in the object, where short.hpp finds it without
// asking whether there is a block.
#pragma once

#include <cstdint>
#include <type_traits>

#include "../fixed/view.hpp"
#include "blocks.hpp"

namespace crosswise {

// The most bits that a dyn_uint or dyn_int may have.
inline constexpr std::size_t max_bits = std::size_t{1} << (CROSSWISE_POINTER_BITS == 64 ? 36 : 30);

}  // namespace crosswise

namespace crosswise::detail {

// A sign and a magnitude with no leading zero limbs. Zero is never negative.
struct CROSSWISE_LAYOUT dyn_store {
  static constexpr std::uint32_t inline_capacity = 256 / limb_bits;
  static constexpr std::size_t longest = ~std::size_t{0};  // decides which algorithms are compiled

  struct parts {
    // A value of up to two limbs, padded with zeros. If the value is in the block, at least low[0]
    // of its lowest limbs are zero.
    limb low[2];
    limb* block;
    std::uint32_t capacity;
    std::uint8_t padding;  // the limbs between the start of the allocation and `block`
  };

  // Constant evaluation uses the parts alone, and so holds only two limbs without a block.
  CROSSWISE_MEMBER constexpr dyn_store() noexcept {
    if (std::is_constant_evaluated()) split = parts{};
    split.low[0] = split.low[1] = 0;
  }
  dyn_store(const dyn_store&) = delete;
  dyn_store& operator=(const dyn_store&) = delete;
  CROSSWISE_MEMBER constexpr ~dyn_store() { free_block(); }

  CROSSWISE_MEMBER constexpr void free_block() const noexcept {
    if (!has_block) return;
    if (std::is_constant_evaluated()) return delete[] split.block;
    release_block(split.block - split.padding, split.capacity);
  }

  [[nodiscard]] CROSSWISE_MEMBER constexpr const limb* data() const noexcept {
    if (size > 2 && has_block) [[likely]]
      return split.block;
    return std::is_constant_evaluated() ? +split.low : +whole;
  }
  [[nodiscard]] CROSSWISE_MEMBER constexpr limb* room() noexcept {
    if (has_block) [[likely]]
      return split.block;
    return std::is_constant_evaluated() ? +split.low : +whole;
  }
  [[nodiscard]] CROSSWISE_MEMBER constexpr std::size_t capacity() const noexcept {
    if (has_block) [[likely]]
      return split.capacity;
    return std::is_constant_evaluated() ? 2 : inline_capacity;
  }

  union {
    parts split;
    limb whole[inline_capacity];
  };
  std::uint32_t size = 0;
  bool negative = false;
  bool has_block = false;
};

}  // namespace crosswise::detail

namespace crosswise::detail::inline CROSSWISE_TARGET {

inline constexpr size_t most_dyn_limbs = max_bits / limb_bits;

constexpr void check_dyn_bits(size_t bits) {
  if (bits > max_bits)
    fail<std::length_error>("crosswise: the result would be longer than max_bits");
}

[[noreturn]] inline void fail_below_zero() {
  fail<std::underflow_error>("crosswise: a dyn_uint cannot go below zero");
}

template <class Store>
CROSSWISE_INLINE constexpr signed_span span_of(const Store& x) noexcept {
  return {x.data(), x.size, x.negative};
}

// Records a new magnitude of n <= 2 limbs.
CROSSWISE_INLINE constexpr void set_low(dyn_store& x, limb_pair value, size_t n,
                                        bool negative) noexcept {
  CROSSWISE_ASSERT(n == (value.high != 0 ? 2 : value.low != 0 ? 1 : 0) && (n != 0 || !negative));
  store_scalar(x.split.low, 0, value.low);
  store_scalar(x.split.low, 1, value.high);
  x.size = static_cast<std::uint32_t>(n);
  x.negative = negative;
}

// Records that the first n limbs of x's room, which is r, hold a new magnitude.
CROSSWISE_INLINE constexpr void record(dyn_store& x, const limb* r, size_t n,
                                       bool negative) noexcept {
  CROSSWISE_ASSERT(r == x.room() && n <= x.capacity() && (n == 0 || r[n - 1] != 0));
  if (n <= 2) [[unlikely]]
    return set_low(x, {n != 0 ? r[0] : 0, n == 2 ? r[1] : 0}, n, negative);
  if (x.has_block) [[likely]]
    x.split.low[0] = 0;
  x.size = static_cast<std::uint32_t>(n);
  x.negative = negative;
}

template <class Store>
CROSSWISE_INLINE constexpr void set_exact_size(Store& x, size_t n, bool negative) noexcept {
  record(x, x.room(), n, negative);
}

// The same for a magnitude that may have leading zeros, or be zero.
template <class Store>
CROSSWISE_INLINE constexpr void set_size(Store& x, size_t n, bool negative) noexcept {
  const limb* const r = x.room();
  n = significant_limbs(r, n);
  record(x, r, n, negative && n != 0);
}

CROSSWISE_INLINE constexpr void adopt_block(dyn_store& x, limb* start, size_t n) noexcept {
  const bool aligned = n >= shortest_aligned_value && !std::is_constant_evaluated();
  x.split.block = aligned ? on_cache_line(start) : start;
  x.split.padding = static_cast<std::uint8_t>(x.split.block - start);
  x.split.capacity = static_cast<std::uint32_t>(n);
  x.has_block = true;
}

template <class = void>
CROSSWISE_NOINLINE constexpr void allocate_anew(dyn_store& x, size_t n) {
  limb* const start = std::is_constant_evaluated() ? new_block(n) : take_new_block(n);
  adopt_block(x, start, n);
}

// Gives a store of up to two limbs, which has no block, one for n limbs.
template <class = void>
CROSSWISE_NOINLINE constexpr void allocate(dyn_store& x, size_t n) {
  CROSSWISE_IN_LIBRARY(integers->allocate(x, n));
  CROSSWISE_ASSERT(x.size <= 2 && !x.has_block);
  n = max_of(n, shortest_block);
  if (!std::is_constant_evaluated()) {
    if (limb* const start = take_spare(n)) return adopt_block(x, start, n);
  }
  allocate_anew(x, n);
}

// For a value that fits inline. The barrier keeps the loop from becoming a call.
CROSSWISE_INLINE constexpr void copy_few_limbs(limb* r, const limb* a, size_t n) noexcept {
  for (size_t i = 0; i < n; ++i) r[i] = opaque(a[i]);
}

// move_store from more than two inline limbs into a block.
template <class = void>
CROSSWISE_NOINLINE void move_inline(dyn_store& to, dyn_store& from) noexcept {
  copy_few_limbs(to.room(), from.whole, from.size);
  set_exact_size(to, from.size, from.negative);
  set_low(from, {}, 0, false);
}

// to = from, which becomes zero. Takes the block if there is one.
CROSSWISE_INLINE constexpr void move_store(dyn_store& to, dyn_store& from) noexcept {
  // Read first and written last, so that a store may be moved to itself.
  const limb_pair low{opaque(from.split.low[0]), opaque(from.split.low[1])};
  const std::uint32_t size = from.size;
  const bool negative = from.negative;
  if (from.has_block) {
    from.has_block = false;
    to.free_block();
    to.split.block = from.split.block;
    to.split.capacity = from.split.capacity;
    to.split.padding = from.split.padding;
    to.has_block = true;
  } else if (size > 2) [[unlikely]] {
    if (to.has_block) return move_inline(to, from);
    for (size_t i = 2; i < dyn_store::inline_capacity; ++i) to.whole[i] = opaque(from.whole[i]);
  }
  set_low(from, {}, 0, false);
  store_scalar(to.split.low, 0, low.low);
  store_scalar(to.split.low, 1, low.high);
  to.size = size;
  to.negative = negative;
}

// No store points into itself, so two can exchange their bytes.
CROSSWISE_INLINE void swap_stores(dyn_store& a, dyn_store& b) noexcept {
  unsigned char kept[sizeof(dyn_store)];
  std::memcpy(kept, static_cast<void*>(&a), sizeof kept);
  std::memmove(static_cast<void*>(&a), static_cast<void*>(&b), sizeof kept);
  std::memcpy(static_cast<void*>(&b), kept, sizeof kept);
}

// A store whose block is on the stack. It must not grow.
template <size_t Limbs>
class local_store : public dyn_store {
 public:
  CROSSWISE_INLINE local_store() noexcept {
    split.block = limbs_;
    split.capacity = Limbs;
    has_block = true;
  }
  CROSSWISE_INLINE ~local_store() { has_block = false; }

 private:
  limb limbs_[Limbs];
};

// The block that is to replace x's, for n limbs. Growth is geometric.
constexpr size_t grown(const dyn_store& x, size_t n) noexcept {
  return max_of(n, min_of(x.capacity() + x.capacity() / 2, most_dyn_limbs));
}

template <class = void>
CROSSWISE_NOINLINE constexpr void move_to_larger_block(dyn_store& x, size_t n) {
  dyn_store fresh;
  allocate(fresh, grown(x, n));
  copy_limbs(fresh.room(), x.data(), x.size);
  set_exact_size(fresh, x.size, x.negative);
  move_store(x, fresh);
}

// Makes room for n limbs, and keeps the value.
CROSSWISE_INLINE constexpr void reserve_limbs(dyn_store& x, size_t n) {
  if (n <= x.capacity()) [[likely]]
    return;
  x.size <= 2 && !x.has_block ? allocate(x, n) : move_to_larger_block(x, n);
}

template <class = void>
CROSSWISE_NOINLINE constexpr void assign_with_calls(dyn_store& out, const limb* a, size_t n,
                                                    bool negative) {
  if (n > most_dyn_limbs) check_dyn_bits(never);
  reserve_limbs(out, n);
  limb* const r = out.room();
  copy_limbs(r, a, n);
  record(out, r, n, negative);
}

// out = the magnitude a[n], which has no leading zeros, and this sign. It may be part of out's own.
template <class = void>
CROSSWISE_NOINLINE constexpr void assign_limbs(dyn_store& out, const limb* a, size_t n,
                                               bool negative) {
  if (n > min_of(out.capacity(), longest_frameless_pass))
    return assign_with_calls(out, a, n, negative);
  limb* const r = out.room();
  copy_few_limbs(r, a, n);
  record(out, r, n, negative);
}

// Makes out the result of fill(r), which writes up to n limbs, returns how many count, and cannot
// throw. It must ask its operands for their limbs, since `out` may have grown.
//
// A result that may yet fit inline is formed on the stack. So is one of up to Near limbs, if asked.
template <size_t Near = dyn_store::inline_capacity + 1, class Store, class Fill>
CROSSWISE_INLINE constexpr void write_result(Store& out, size_t n, bool negative, Fill fill,
                                             bool is_near = false) {
  limb stacked[Near];
  if (n > out.capacity()) [[unlikely]] {
    is_near = is_near || n <= dyn_store::inline_capacity + 1;
    if (!is_near) reserve_limbs(out, n);
  }
  limb* const r = is_near ? stacked : out.room();
  n = fill(r);
  negative = negative && n != 0;
  is_near ? assign_limbs(out, r, n, negative) : record(out, r, n, negative);
}

// A new store of at least n limbs, which is to replace `out`. A result that may yet fit inline is
// formed on the stack.
class replacement : public dyn_store {
 public:
  CROSSWISE_NOINLINE constexpr replacement(const dyn_store& out, size_t n) {
    if (n > inline_capacity + 1 || std::is_constant_evaluated()) {
      allocate(*this, grown(out, n));
    } else {
      split.block = near_;
      split.capacity = inline_capacity + 1;
      has_block = is_near_ = true;
    }
  }
  CROSSWISE_INLINE constexpr ~replacement() { has_block = has_block && !is_near_; }

  CROSSWISE_NOINLINE constexpr void move_into(dyn_store& out) {
    is_near_ ? assign_limbs(out, data(), size, negative) : move_store(out, *this);
  }

 private:
  limb near_[inline_capacity + 1];
  bool is_near_ = false;
};

// Runs fill(store) on a new store of at least n limbs, and then moves that into `out`. So operands
// may point into `out`, and if anything throws, `out` is as it was.
template <class Fill>
CROSSWISE_NOINLINE constexpr void build_anew(dyn_store& out, size_t n, Fill fill) {
  replacement fresh(out, n);
  fill(fresh);
  fresh.move_into(out);
}

// The same in out's own limbs if there are enough. There `fill` must not throw once it has written.
template <class Store, class Fill>
CROSSWISE_INLINE constexpr void build(Store& out, size_t n, Fill fill) {
  if (n <= out.capacity()) [[likely]] {
    fill(out);
  } else {
    build_anew(out, n, fill);
  }
}

// The value may have leading zeros, and may be out's own.
template <bool Signed, class Store>
CROSSWISE_INLINE constexpr void assign_span(Store& out, signed_span value) {
  const size_t n = significant_limbs(value.data, value.size);
  if (!Signed && value.negative && n != 0) fail_below_zero();
  assign_limbs(out, value.data, n, value.negative && n != 0);
}

// The lowest two limbs of a built-in's magnitude.
template <builtin_integer T>
CROSSWISE_INLINE constexpr limb_pair low_magnitude(T x) noexcept {
  const auto bits = as_fixed(x);
  const limb sign = 0 - limb{bits.is_negative()};
  const limb low = (bits.storage[0] ^ sign) - sign;
  if constexpr (length_of<builtin_as_fixed<T>> == 1) {
    return {low, 0};
  } else {
    return {low, (bits.storage[1] ^ sign) - (low == 0 ? sign : 0)};
  }
}

template <bool Signed, builtin_integer T>
CROSSWISE_INLINE constexpr void set_builtin(dyn_store& out, T x) {
  if constexpr (length_of<builtin_as_fixed<T>> > 2) {
    assign_span<Signed>(out, view(x));
  } else {
    if (!Signed && is_below_zero(x)) fail_below_zero();
    const limb_pair value = low_magnitude(x);
    set_low(out, value, value.high != 0 ? 2 : size_t{value.low != 0}, is_below_zero(x));
  }
}

CROSSWISE_INLINE constexpr void copy_store(dyn_store& to, const dyn_store& from) {
  if (from.size > 2) return assign_limbs(to, from.data(), from.size, from.negative);
  set_low(to, {opaque(from.split.low[0]), opaque(from.split.low[1])}, from.size, from.negative);
}

// Makes x's value the first n limbs of its room, with `spare` more after them, for a change in
// place. n is at least x's size.
template <class Store>
CROSSWISE_INLINE constexpr limb* padded_room(Store& x, size_t n, size_t spare = 0) {
  reserve_limbs(x, n + spare);
  limb* const r = x.room();
  if (x.size <= 2) copy_few_limbs(r, x.data(), x.size);
  for (size_t i = x.size; i < n; ++i) r[i] = opaque(limb{0});
  return r;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

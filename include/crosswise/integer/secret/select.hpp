// Secret choices among integers, arrays and plain structs. Constant-time. bits.hpp says why the
// overloads end in an empty pack.
#pragma once

#include <cstring>

#include "bits.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// A pointer would go on to choose an address.
template <class T>
concept selectable = plain_data<T> && !std::is_pointer_v<std::remove_all_extents_t<T>>;

// The modular types have overloads of their own.
template <class T>
concept selected_here = selectable<T> && !requires { typename T::is_ring_element; };

// A value's bytes, in the widest pieces that fill it.
template <class T>
struct pieces_of {
  using piece =
      std::conditional_t<sizeof(T) % sizeof(limb) == 0, limb,
                         std::conditional_t<sizeof(T) % 4 == 0, std::uint32_t, unsigned char>>;
  static constexpr size_t count = sizeof(T) / sizeof(piece);

  CROSSWISE_INLINE static limb load(const T& x, size_t i) noexcept {
    piece value;
    std::memcpy(&value, reinterpret_cast<const unsigned char*>(&x) + i * sizeof value,
                sizeof value);
    return value;
  }
  CROSSWISE_INLINE static void store(T& x, size_t i, limb given) noexcept {
    const auto value = static_cast<piece>(given);
    std::memcpy(reinterpret_cast<unsigned char*>(&x) + i * sizeof value, &value, sizeof value);
  }
};

// How r becomes a, if the condition holds. Types whose bytes must not be mixed specialise it.
template <class T>
struct selection {
  using pieces = pieces_of<T>;

  CROSSWISE_INLINE static constexpr void assign_if(choice condition, T& r, const T& a) noexcept {
    if (std::is_constant_evaluated()) {
      if (condition) r = a;
      return;
    }
    const limb mask = opaque(condition.storage);
    CROSSWISE_UNROLL(8)
    for (size_t i = 0; i < pieces::count; ++i)
      pieces::store(r, i, select(mask, pieces::load(a, i), pieces::load(r, i)));
  }

  // r, which is entry 0, becomes entry `wanted` if there is one. A few pieces at a time stay in
  // registers.
  CROSSWISE_INLINE static void look_up(T& r, const T* table, limb size, limb wanted) noexcept {
    constexpr size_t width = 6;
    const auto block = [&](size_t first, auto count) CROSSWISE_LAMBDA {
      limb found[width];
      for_each_index(
          count, [&](size_t k) CROSSWISE_LAMBDA { found[k] = pieces::load(*table, first + k); });
      for (limb i = 1; i < size; ++i) {
        const limb mask = opaque(sign_mask((wanted ^ opaque(i)) - 1));
        for_each_index(count, [&](size_t k) CROSSWISE_LAMBDA {
          found[k] = select(mask, pieces::load(table[i], first + k), found[k]);
        });
      }
      for_each_index(count,
                     [&](size_t k) CROSSWISE_LAMBDA { pieces::store(r, first + k, found[k]); });
    };
    for (size_t first = 0; first + width <= pieces::count; first += width)
      block(first, fixed<width>{});
    if constexpr (pieces::count % width != 0)
      block(pieces::count / width * width, fixed<pieces::count % width>{});
  }
};

template <class A, class B>
struct selected {};
template <selected_here A>
  requires(!any_integer<A> && !std::is_array_v<A>)
struct selected<A, A> : std::type_identity<A> {};
template <class A, class B>
  requires fixed_pair<A, B>
struct selected<A, B> : fixed_common<A, B> {};
template <builtin_integer A, builtin_integer B>
struct selected<A, B> : std::common_type<A, B> {};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::inline CROSSWISE_TARGET {

// Integers mix as they do in a sum. Anything else has one type.
template <class A, class B = A, class... None>
  requires(sizeof...(None) == 0)
[[nodiscard]] CROSSWISE_INLINE constexpr typename detail::selected<A, B>::type select(
    choice condition, const A& if_true, const B& if_false, None...) {
  using T = typename detail::selected<A, B>::type;
  auto r = static_cast<T>(if_false);
  detail::selection<T>::assign_if(condition, r, static_cast<T>(if_true));
  return r;
}

template <detail::selected_here T, class... None>
  requires(sizeof...(None) == 0 && !std::is_const_v<T>)
CROSSWISE_INLINE constexpr void swap_if(choice condition, T& a, T& b, None...) {
  if constexpr (std::is_array_v<T>) {
    for (std::size_t i = 0; i < std::extent_v<T>; ++i) swap_if(condition, a[i], b[i]);
  } else {
    // Only an assignment spares the padding at the end, where a derived class may have members.
    T first = a;
    T second = b;
    detail::selection<T>::assign_if(condition, first, b);
    detail::selection<T>::assign_if(condition, second, a);
    a = first;
    b = second;
  }
}

// clang-format off
template <detail::dyn_operand T, class B, class... None>
void select(choice, const T&, const B&, None...) = CROSSWISE_REFUSE("a dynamic integer shows its length: use uint<N>");
template <detail::dyn_operand T, class... None>
void swap_if(choice, T&, T&, None...) = CROSSWISE_REFUSE("a dynamic integer shows its length: use uint<N>");
// clang-format on

// table[index], by reading all of a contiguous range. An index that is out of range gives the first
// entry, since an error would reveal it. An empty table throws std::invalid_argument.
template <class Table, detail::fixed_or_builtin Index, class... None>
  requires(sizeof...(None) == 0)
[[nodiscard]] constexpr auto ct_lookup(const Table& table, const Index& index, None...) {
  const std::span entries(table);
  using T = typename decltype(entries)::value_type;
  static_assert(detail::selectable<T> && !std::is_array_v<T>,
                "crosswise: ct_lookup needs entries that can be copied, and own no other memory");
  if (entries.empty()) detail::fail<std::invalid_argument>("crosswise: ct_lookup: an empty table");
  if (entries.size() > detail::limb_max / 2)
    detail::fail<std::length_error>("crosswise: ct_lookup: more entries than half a limb's range");
  const auto size = static_cast<limb>(entries.size());
  const limb wanted = detail::clamped(index, size);
  using selection = detail::selection<T>;
  T found = entries[0];
  if constexpr (requires { typename selection::pieces; }) {
    if (!std::is_constant_evaluated()) {
      selection::look_up(found, entries.data(), size, wanted);
      return found;
    }
  }
  for (limb i = 1; i < size; ++i) {
    const limb mask = detail::zero_mask(wanted ^ detail::opaque(i));
    selection::assign_if(detail::choice_of(mask), found, entries[i]);
  }
  return found;
}

}  // namespace crosswise::inline CROSSWISE_TARGET

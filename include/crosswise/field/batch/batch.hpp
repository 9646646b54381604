// batch<F>: elements of a prime field side by side, with F's operators. Constant-time.
#pragma once

#include <array>

#include "../common/ranges.hpp"
#include "../prime/prime_field.hpp"
#include "lane_arithmetic.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

constexpr size_t checked_lane(size_t lane, size_t lanes) {
  if (lane >= lanes) fail<std::out_of_range>("crosswise: no such lane");
  return lane;
}

// Lanes past those asked for hold valid values that nothing reads.
constexpr size_t stored_lanes(size_t lanes) noexcept {
  return ceil_div(lanes, lane_group) * lane_group;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise {

// A choice for each lane.
template <std::size_t Lanes = 8>
class CROSSWISE_LAYOUT choices {
 public:
  CROSSWISE_MEMBER constexpr choices() noexcept = default;
  CROSSWISE_MEMBER constexpr choices(choice same) noexcept {
    for (limb& mask : storage) mask = same.storage;
  }

  [[nodiscard]] CROSSWISE_MEMBER constexpr choice operator[](std::size_t lane) const {
    return detail::choice_of(storage[detail::checked_lane(lane, Lanes)]);
  }
  CROSSWISE_MEMBER constexpr void set(std::size_t lane, choice condition) {
    storage[detail::checked_lane(lane, Lanes)] = condition.storage;
  }

  limb storage[detail::stored_lanes(Lanes)] = {};  // Not part of the interface.
};

template <class F, std::size_t Lanes = 8>
class batch {
  static_assert(sizeof(F) == 0,
                "crosswise: a batch takes a prime_field: for an extension write fp2<batch<F>>");
};

template <auto P, std::size_t Lanes>
class batch<field_element<P>, Lanes> {
  static_assert(Lanes >= 1, "crosswise: a batch needs at least one lane");
  using arithmetic = detail::lane_arithmetic<P>;

 public:
  using is_ring_element = batch;
  using condition = choices<Lanes>;
  using scalar = field_element<P>;

  static constexpr auto modulus = scalar::modulus;
  static constexpr std::size_t lanes = Lanes;

  CROSSWISE_MEMBER batch() noexcept : storage{} {}

  // The same value in every lane.
  CROSSWISE_MEMBER batch(const scalar& x) noexcept {
    arithmetic::broadcast(storage, stride, x.storage);
  }
  template <detail::any_integer T>
  CROSSWISE_MEMBER explicit(!detail::builtin_integer<T>) batch(const T& x) noexcept
      : batch(scalar(x)) {}

  // Lanes past the end of the range are zero. Throws std::out_of_range if there are too few.
  template <detail::range_of<scalar> Range>
  CROSSWISE_MEMBER explicit batch(const Range& values) : storage{} {
    const std::span<const scalar> all(values);
    for (std::size_t lane = 0; lane < all.size(); ++lane) set(lane, all[lane]);
  }

  CROSSWISE_MEMBER explicit batch(detail::uninitialized_t) noexcept {}

  [[nodiscard]] CROSSWISE_MEMBER scalar operator[](std::size_t lane) const {
    scalar x(detail::uninitialized_t{});
    arithmetic::leave(x.storage, storage + detail::checked_lane(lane, Lanes), stride);
    return x;
  }
  CROSSWISE_MEMBER void set(std::size_t lane, const scalar& x) {
    arithmetic::enter(storage + detail::checked_lane(lane, Lanes), stride, x.storage);
  }

  [[nodiscard]] CROSSWISE_MEMBER std::array<scalar, Lanes> values() const {
    std::array<scalar, Lanes> all;
    for (std::size_t lane = 0; lane < Lanes; ++lane) all[lane] = (*this)[lane];
    return all;
  }

  // Digit j of lane i is at j * stride + i. Not part of the interface.
  static constexpr std::size_t stride = detail::stored_lanes(Lanes);
  alignas(detail::limbs_for(P.bits) == 1 ? 16 : 64)
      typename arithmetic::word storage[arithmetic::digits * stride];
};

}  // namespace crosswise

namespace crosswise::inline CROSSWISE_TARGET {

#define CROSSWISE_CHOICES_OPERATOR(symbol)                                                   \
  template <std::size_t Lanes>                                                               \
  [[nodiscard]] constexpr choices<Lanes> operator symbol(choices<Lanes> a,                   \
                                                         const choices<Lanes>& b) noexcept { \
    for (std::size_t i = 0; i < detail::stored_lanes(Lanes); ++i)                            \
      a.storage[i] symbol## = b.storage[i];                                                  \
    return a;                                                                                \
  }

CROSSWISE_CHOICES_OPERATOR(&)
CROSSWISE_CHOICES_OPERATOR(|)
CROSSWISE_CHOICES_OPERATOR(^)

#undef CROSSWISE_CHOICES_OPERATOR

template <std::size_t Lanes>
[[nodiscard]] constexpr choices<Lanes> operator&&(const choices<Lanes>& a,
                                                  const choices<Lanes>& b) noexcept {
  return a & b;
}

template <std::size_t Lanes>
[[nodiscard]] constexpr choices<Lanes> operator||(const choices<Lanes>& a,
                                                  const choices<Lanes>& b) noexcept {
  return a | b;
}

template <std::size_t Lanes>
[[nodiscard]] constexpr choices<Lanes> operator!(const choices<Lanes>& a) noexcept {
  return a ^ choices<Lanes>(choice(true));
}

template <std::size_t Lanes>
[[nodiscard]] constexpr choice all(const choices<Lanes>& a) noexcept {
  limb mask = detail::limb_max;
  for (std::size_t lane = 0; lane < Lanes; ++lane) mask &= a.storage[lane];
  return detail::choice_of(mask);
}

template <std::size_t Lanes>
[[nodiscard]] constexpr choice any(const choices<Lanes>& a) noexcept {
  return !all(!a);
}

#define CROSSWISE_BATCH_OPERATOR(symbol, function)                                                \
  template <class F, std::size_t Lanes>                                                           \
  [[nodiscard]] batch<F, Lanes> operator symbol(const batch<F, Lanes>& a,                         \
                                                const batch<F, Lanes>& b) noexcept {              \
    auto r = detail::uninitialized<batch<F, Lanes>>();                                            \
    detail::lane_arithmetic<F::modulus>::function(r.storage, a.storage, b.storage, r.stride);     \
    return r;                                                                                     \
  }                                                                                               \
  template <class F, std::size_t Lanes>                                                           \
  [[nodiscard]] batch<F, Lanes> operator symbol(const batch<F, Lanes>& a, const F & b) noexcept { \
    return a symbol batch<F, Lanes>(b);                                                           \
  }                                                                                               \
  template <class F, std::size_t Lanes>                                                           \
  [[nodiscard]] batch<F, Lanes> operator symbol(const F & a, const batch<F, Lanes>& b) noexcept { \
    return batch<F, Lanes>(a) symbol b;                                                           \
  }

CROSSWISE_BATCH_OPERATOR(+, add)
CROSSWISE_BATCH_OPERATOR(-, subtract)
CROSSWISE_BATCH_OPERATOR(*, multiply)

#undef CROSSWISE_BATCH_OPERATOR

template <class F, std::size_t Lanes>
[[nodiscard]] batch<F, Lanes> operator-(const batch<F, Lanes>& a) noexcept {
  return batch<F, Lanes>{} - a;
}

template <class F, std::size_t Lanes>
[[nodiscard]] batch<F, Lanes> square(const batch<F, Lanes>& a) noexcept {
  auto r = detail::uninitialized<batch<F, Lanes>>();
  detail::lane_arithmetic<F::modulus>::square(r.storage, a.storage, r.stride);
  return r;
}

template <class F, std::size_t Lanes>
[[nodiscard]] batch<F, Lanes> halve(const batch<F, Lanes>& a) noexcept {
  return a * halve(F(1));
}

template <class F, std::size_t Lanes, std::same_as<batch<F, Lanes>>... More>
  requires(sizeof...(More) % 2 == 0)
[[nodiscard]] batch<F, Lanes> sum_of_products(const batch<F, Lanes>& a, const batch<F, Lanes>& b,
                                              const More&... more) noexcept {
  if constexpr (sizeof...(More) == 0) {
    return a * b;
  } else {
    return a * b + sum_of_products(more...);
  }
}

// Zero lanes stay zero.
template <class F, std::size_t Lanes>
[[nodiscard]] batch<F, Lanes> inverse(const batch<F, Lanes>& a) noexcept {
  return detail::wiping<batch<F, Lanes>>([&]() CROSSWISE_LAMBDA {
    std::array<F, Lanes> values = a.values();
    F room[Lanes];
    detail::invert_all(values.data(), values.data(), Lanes, room);
    return batch<F, Lanes>(values);
  });
}

template <class F, std::size_t Lanes>
[[nodiscard]] choices<Lanes> is_zero(const batch<F, Lanes>& a) noexcept {
  choices<Lanes> zero;
  for (std::size_t lane = 0; lane < Lanes; ++lane) {
    zero.storage[lane] = detail::lane_arithmetic<F::modulus>::is_zero(a.storage + lane, a.stride);
  }
  return zero;
}

// Lane by lane, or by one choice for all.
template <class F, std::size_t Lanes>
[[nodiscard]] batch<F, Lanes> select(const std::type_identity_t<choices<Lanes>>& condition,
                                     const batch<F, Lanes>& if_true,
                                     const batch<F, Lanes>& if_false) noexcept {
  auto r = detail::uninitialized<batch<F, Lanes>>();
  detail::lane_arithmetic<F::modulus>::select(r.storage, condition.storage, if_true.storage,
                                              if_false.storage, r.stride);
  return r;
}

}  // namespace crosswise::inline CROSSWISE_TARGET

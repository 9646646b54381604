// lanes<F, Magnitude>: elements of a field in the lanes of one vector, whose sums neither carry nor
// reduce. Constant-time.
//
// Each element is a signed sum of at most Magnitude products or given values. A sum adds the
// magnitudes, a product resets them, and what would not fit is reduced first, at half the price of
// a product. So any expression is right, and one whose locals are `auto` is also fast.
#pragma once

#include <bit>

#include "../../kernel/lanes/complex.hpp"
#include "../batch/batch.hpp"
#include "../extension/fp2.hpp"

#if CROSSWISE_NARROW_LANES
#include "../../kernel/lanes/narrow_complex-inl.hpp"
#endif

namespace crosswise::detail::inline CROSSWISE_TARGET {

// {make(0), ..., make(N - 1)}, each built in place.
template <size_t N, class Make>
CROSSWISE_INLINE constexpr auto array_of(Make make) {
  return [&]<size_t... I>(std::index_sequence<I...>) CROSSWISE_LAMBDA {
    return std::array{make(fixed<I>{})...};
  }(std::make_index_sequence<N>{});
}

template <auto P>
using lazy_modulus = constant_digits<field_shape<P>::form, ceil_div(P.bits + 2, lane_digit_bits)>;

// Eight elements of a prime field, or four of F(i).
template <class F>
struct lane_kernels : lazy_lanes<lazy_modulus<F::modulus>, 8> {};
template <class F>
#if CROSSWISE_NARROW_LANES
struct lane_kernels<fp2<F, -1>> : narrow_complex_lanes<field_shape<F::modulus>::form> {
};
#else
struct lane_kernels<fp2<F, -1>> : complex_lanes<lazy_modulus<F::modulus>> {
};
#endif

// Whether curves over this field should run in lanes: F(i), for a prime c 2^(52 k) - 1 with a short
// c.
template <class F>
inline constexpr bool takes_lanes = false;
template <auto P>
  requires complex_curves_take_lanes
inline constexpr bool takes_lanes<fp2<field_element<P>, -1>> =
    suits_complex_lanes(P.bits, static_cast<size_t>(countr_zero(field_shape<P>::successor)));

// Between the stored limbs of eight elements and their digits.
template <auto P, class Kernels>
struct lane_conversion {
  using shape = field_shape<P>;
  using number = typename Kernels::number;
  using elements = std::array<field_element<P>, lane_group>;
  static constexpr size_t D = Kernels::D;
  static constexpr size_t width = Kernels::digit_bits;
  static constexpr size_t r_bits = (D + 1) * width;

  // x 2^Bits over R.
  template <size_t Bits>
  static number shifted(const number& x) noexcept {
    static constexpr digit_array<D, width> factor{shape::template power_of_two<Bits>.storage,
                                                  shape::length};
    return Kernels::scale(x, factor.at);
  }

  CROSSWISE_NOINLINE static number enter(const elements& all) noexcept {
    limb rows[D * lane_group];
    for (size_t lane = 0; lane < lane_group; ++lane)
      spread_limbs<width>(rows + lane, D, lane_group, all[lane].storage, shape::length);
    return shifted<2 * r_bits - shape::r_bits>(Kernels::from_rows(rows));
  }

  CROSSWISE_NOINLINE static elements leave(const number& x) noexcept {
    limb rows[D * lane_group];
    Kernels::to_rows(rows, shifted<shape::r_bits>(x));
    elements all;
    for (size_t lane = 0; lane < lane_group; ++lane)
      gather_stored<shape::length, D, width>(all[lane].storage, rows + lane, lane_group,
                                             shape::form);
    return all;
  }
};

template <auto Kernel, class... Operands>
CROSSWISE_NOINLINE auto shared_call(const Operands&... operands) noexcept {
  return Kernel(operands...);
}

template <class F, size_t Magnitude = 1>
class lanes {
  using kernels = lane_kernels<F>;
  using conversion = lane_conversion<F::modulus, kernels>;
  using number = typename kernels::number;
  static constexpr size_t parts = std::is_same_v<F, field_element<F::modulus>> ? 1 : 2;
  static_assert(Magnitude >= 1 && Magnitude <= kernels::most_terms,
                "crosswise: such a sum would not fit its lanes");

  template <class, size_t>
  friend class lanes;

 public:
  static constexpr auto modulus = F::modulus;
  static constexpr size_t magnitude = Magnitude;
  static constexpr size_t count = lane_group / parts;
  using is_ring_element = lanes;
  using condition = choices<count>;
  using elements = std::array<F, count>;

  lanes() noexcept : digits_(number::zero()) {}
  CROSSWISE_INLINE explicit lanes(uninitialized_t) noexcept {}
  explicit lanes(const elements& all) noexcept
      : digits_(conversion::enter(std::bit_cast<typename conversion::elements>(all))) {}
  explicit lanes(const F& x) noexcept : lanes(array_of<count>([&](size_t) { return x; })) {}
  lanes(int k) noexcept : lanes(F(k)) {}

  template <size_t Other>
  CROSSWISE_INLINE lanes(const lanes<F, Other>& x) noexcept
      : digits_(Other <= Magnitude ? x.digits_
                                   : conversion::template shifted<conversion::r_bits>(x.digits_)) {}

  [[nodiscard]] elements values() const noexcept {
    return std::bit_cast<elements>(conversion::leave(digits_));
  }

  // Elements by number, where those of `other` follow these.
  template <int... From, size_t Other>
  [[nodiscard]] CROSSWISE_INLINE auto pick(const lanes<F, Other>& other) const noexcept {
    return lanes<F, max_of(Magnitude, Other)>(uninitialized_t{}, [&]() CROSSWISE_LAMBDA {
      return shuffle<From...>(digits_, other.digits_, each_lane{});
    });
  }

  // Adds each element of `other` 1, 0 or -1 times. The signs repeat, if they are fewer.
  template <int... Signs, size_t Other>
  [[nodiscard]] CROSSWISE_INLINE auto plus(const lanes<F, Other>& other) const noexcept {
    if constexpr (Magnitude + Other <= kernels::most_terms) {
      return lanes<F, Magnitude + Other>(uninitialized_t{}, [&]() CROSSWISE_LAMBDA {
        return digits_.template plus<lanes_with<Signs...>(1), lanes_with<Signs...>(-1)>(
            other.digits_);
      });
    } else if constexpr (Magnitude >= Other) {
      return lanes<F>(*this).template plus<Signs...>(other);
    } else {
      return plus<Signs...>(lanes<F>(other));
    }
  }

  // Lane by lane, or by one choice for all.
  template <class Condition, size_t Other>
  [[nodiscard]] CROSSWISE_INLINE auto unless(const Condition& which,
                                             const lanes<F, Other>& if_true) const noexcept {
    return lanes<F, max_of(Magnitude, Other)>(uninitialized_t{}, [&]() CROSSWISE_LAMBDA {
      return if_true.digits_.chosen(mask_from(which), digits_);
    });
  }

  // A product is built in place as any magnitude. Inlined, it spares a chain of them the trip
  // through memory, which in F(i) is worth its length only in the shortest loops.
  template <size_t Result = 1, bool Inlined = false, size_t Other>
  [[nodiscard]] CROSSWISE_INLINE auto times(const lanes<F, Other>& b) const noexcept {
    return product<kernels::multiply, Result, Inlined>(digits_, b.digits_);
  }
  template <size_t Result = 1, bool Inlined = false>
  [[nodiscard]] CROSSWISE_INLINE auto squared() const noexcept {
    return product<kernels::square, Result, Inlined>(digits_);
  }

  // The rest are for F(i) alone.

  // The first two products, twice over, in half the time. Each counts as two terms.
  template <size_t Result = 2, bool Inlined = false, size_t Other>
  [[nodiscard]] CROSSWISE_INLINE auto times_two_of(const lanes<F, Other>& b) const noexcept {
    return product<kernels::multiply_two, max_of(Result, 2), Inlined>(digits_, b.digits_);
  }

  // This, as the second operand of many products.
  [[nodiscard]] CROSSWISE_INLINE auto multiplier() const noexcept {
    return kernels::multiplier_of(digits_);
  }
  template <size_t Result = 1, bool Inlined = false, class Multiplier>
  [[nodiscard]] CROSSWISE_INLINE auto times_prepared(const Multiplier& b) const noexcept {
    return product<kernels::multiply_prepared, Result, Inlined>(digits_, b);
  }

  [[nodiscard]] CROSSWISE_INLINE condition zeros() const noexcept {
    const unsigned bits = kernels::zero_lanes(digits_);
    condition zero;
    for (size_t k = 0; k < count; ++k) zero.storage[k] = mask_of((bits & bits >> 1) >> 2 * k & 1);
    return zero;
  }

 private:
  using each_lane = std::make_index_sequence<lane_group>;

  template <class Make>
  CROSSWISE_INLINE lanes(uninitialized_t, Make make) noexcept : digits_(make()) {}

  template <auto Kernel, size_t Result, bool Inlined, class... Operands>
  CROSSWISE_INLINE static lanes<F, Result> product(const Operands&... operands) noexcept {
    return lanes<F, Result>(uninitialized_t{}, [&]() CROSSWISE_LAMBDA {
      if constexpr (Inlined || parts == 1) {
        return Kernel(operands...);
      } else {
        return shared_call<Kernel>(operands...);
      }
    });
  }

  template <int... From, size_t... Lane>
  CROSSWISE_INLINE static number shuffle(const number& a, const number& b,
                                         std::index_sequence<Lane...>) noexcept {
    constexpr int from[count] = {From...};
    return a.template shuffled<from[Lane / parts] * int{parts} + int{Lane % parts}...>(b);
  }

  template <int... Signs>
  static constexpr unsigned lanes_with(int sign) noexcept {
    const int signs[] = {Signs...};
    unsigned bits = 0;
    for (size_t i = 0; i < lane_group; ++i)
      bits |= signs[i / parts % sizeof...(Signs)] == sign ? 1U << i : 0;
    return bits;
  }

  CROSSWISE_INLINE static auto mask_from(choice all) noexcept {
    return kernels::spread_mask(all.storage);
  }
  CROSSWISE_INLINE static auto mask_from(const condition& which) noexcept {
    return kernels::mask_from(which.storage);
  }

  number digits_;
};

template <class F, size_t M, size_t N>
CROSSWISE_INLINE auto operator+(const lanes<F, M>& a, const lanes<F, N>& b) noexcept {
  return a.template plus<1>(b);
}

template <class F, size_t M, size_t N>
CROSSWISE_INLINE auto operator-(const lanes<F, M>& a, const lanes<F, N>& b) noexcept {
  return a.template plus<-1>(b);
}

template <class F, size_t M>
auto operator-(const lanes<F, M>& a) noexcept {
  return lanes<F>{} - a;
}

template <class F, size_t M, size_t N>
CROSSWISE_INLINE lanes<F> operator*(const lanes<F, M>& a, const lanes<F, N>& b) noexcept {
  return a.times(b);
}

template <class F, size_t M>
CROSSWISE_INLINE lanes<F> square(const lanes<F, M>& a) noexcept {
  return a.squared();
}

template <class F, size_t R, size_t M, size_t N>
CROSSWISE_INLINE void set_product(lanes<F, R>& r, const lanes<F, M>& a, const lanes<F, N>& b) {
  overwrite(r, [&]() CROSSWISE_LAMBDA { return a.template times<R>(b); });
}

template <class F, size_t M>
auto is_zero(const lanes<F, M>& a) noexcept {
  return a.zeros();
}

template <class Condition, class F, size_t M, size_t N>
CROSSWISE_INLINE auto select(const Condition& condition, const lanes<F, M>& if_true,
                             const lanes<F, N>& if_false) noexcept {
  return if_false.unless(condition, if_true);
}

// The form in which values are kept between formulas: a sum of four is still an operand.
template <class F>
using stored_in_lanes = lanes<F, lane_kernels<F>::most_terms / 4>;

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

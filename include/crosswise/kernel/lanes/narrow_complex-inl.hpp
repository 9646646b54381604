// Four complex numbers in narrow octets, with the interface of complex.hpp, its order of lanes and
// its primes. Constant-time.
//
// Digits have 28 bits and a sign. Montgomery's R is 2^(28 (D + 1)), and the quotient has a sign
// too, so a product is within p / 2 + p / 2^21 of zero, with each digit in [-2^27, 2^27). A signed
// sum of 16 then fits its lanes. As a factor it has digits in [-8, 2^28 + 8), but for the last,
// which is below 2^30 in size. So two factors' digits may be added, and a column of a complex
// product stays below 2^63 in size, whatever its terms did modulo 2^64 on the way.
#pragma once

#include <array>

#include "../../simd/digits/octet.hpp"
#include "../../simd/ops/narrow_octet-inl.hpp"
#include "../common/modulus_form.hpp"
#include "../modular/repack.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

template <const prime_form& Form>
class narrow_complex_lanes {
  using octet = vector::narrow_octet;
  using lanes = octet::type;
  using columns = octet::columns;

 public:
  static constexpr size_t digit_bits = 28;
  static constexpr size_t most_terms = 16;

  // p + p / 16 is below 2^(28 D - 1).
  static constexpr size_t D = [] {
    const size_t bits = significant_bits(Form.m, Form.length);
    return ceil_div(bits + (bits_at(Form.m, Form.length, bits - 4) == 15 ? 2 : 1), digit_bits);
  }();
  static_assert(D >= 2 && D <= 26);
  using number = octet_digits<D, octet>;

  // The second operand of a product, ready for many: re, im - re and -(re + im), in the even lanes.
  struct multiplier {
    number real;
    number difference;
    number minus_sum;
  };

  CROSSWISE_INLINE static multiplier multiplier_of(const number& b) noexcept {
    multiplier r;
    for_each_digit_of(b, [&](size_t j, lanes real, lanes imag) CROSSWISE_LAMBDA {
      r.real.at[j] = real;
      r.difference.at[j] = imag - real;
      r.minus_sum.at[j] = octet::spread(0) - (real + imag);
    });
    return r;
  }

  // Three products, of which the first starts the sums of both parts.
  CROSSWISE_INLINE static number multiply_prepared(const number& a, const multiplier& b) noexcept {
    number x[3];
    for_each_digit_of(a, [&](size_t j, lanes real, lanes imag) CROSSWISE_LAMBDA {
      x[0].at[j] = real + imag;
      x[1].at[j] = real;
      x[2].at[j] = imag;
    });
    product real;
    product imag;
    add_product(real, offsets.at, x[0], b.real);
    add_product(imag, real.at, x[1], b.difference);
    add_product(real, real.at, x[2], b.minus_sum);
    return reduced(real, imag);
  }
  CROSSWISE_INLINE static number multiply(const number& a, const number& b) noexcept {
    return multiply_prepared(a, multiplier_of(b));
  }

  // (re + im) (re - im) and (re + re) im.
  CROSSWISE_INLINE static number square(const number& a) noexcept {
    number x[4];
    for_each_digit_of(a, [&](size_t j, lanes real, lanes imag) CROSSWISE_LAMBDA {
      x[0].at[j] = real + imag;
      x[1].at[j] = real - imag;
      x[2].at[j] = real + real;
      x[3].at[j] = imag;
    });
    product real;
    product imag;
    add_product(real, offsets.at, x[0], x[1]);
    add_product(imag, offsets.at, x[2], x[3]);
    return reduced(real, imag);
  }

  // The first two products, twice over: each part has its own column.
  CROSSWISE_INLINE static number multiply_two(const number& a, const number& b) noexcept {
    number x[4];
    lanes below = octet::spread(0);
    for_each_index(fixed<D>{}, [&](size_t j) CROSSWISE_LAMBDA {
      const lanes halves = octet::shuffle<0, 1, 2, 3, 8, 9, 10, 11>(a.at[j], b.at[j]);
      const lanes both = factor_digit(j, halves, std::exchange(below, halves));
      // These two alone cross between the halves of a register.
      const lanes left = octet::at_once(octet::shuffle<0, 1, 0, 1, 2, 3, 2, 3>(both, both));
      const lanes right = octet::at_once(octet::shuffle<4, 5, 4, 5, 6, 7, 6, 7>(both, both));
      x[0].at[j] = left;
      x[1].at[j] = octet::shuffle<0, 0, 1, 1, 4, 4, 5, 5>(right, right);
      x[2].at[j] = octet::odd_lanes(left);
      x[3].at[j] = octet::add_signed<0xcc, 0x33>(
          octet::spread(0), octet::shuffle<1, 1, 0, 0, 5, 5, 4, 4>(right, right));
    });
    product parts;
    add_product(parts, offsets.at, x[0], x[1]);
    add_product(parts, parts.at, x[2], x[3]);
    reduction each(parts);
    for_each_index(fixed<D + 1>{}, [&](auto i) CROSSWISE_LAMBDA { each.clear(i); });
    return number::from([&](auto j) CROSSWISE_LAMBDA {
      const lanes digit = octet::low_halves(each.column(fixed<D + 1>{} + j));
      return balanced(j, octet::shuffle<0, 2, 4, 6, 0, 2, 4, 6>(digit, digit));
    });
  }

  // Each lane times the one number below p whose digits these are.
  CROSSWISE_NOINLINE static number scale(const number& a, const limb* by) noexcept {
    number x[3];
    for_each_digit_of(a, [&](size_t j, lanes real, lanes imag) CROSSWISE_LAMBDA {
      x[0].at[j] = real;
      x[1].at[j] = imag;
      x[2].at[j] = octet::spread(static_cast<std::int32_t>(by[j]));
    });
    product real;
    product imag;
    add_product(real, offsets.at, x[0], x[2]);
    add_product(imag, offsets.at, x[1], x[2]);
    return reduced(real, imag);
  }

  // The mask of the lanes that are zero. The only multiple of p that a product can be is 0.
  CROSSWISE_NOINLINE static unsigned zero_lanes(const number& a) noexcept {
    product real;
    product imag;
    for (size_t k = 0; k < 2 * D - 1; ++k) {
      const lanes digit = k < D ? a.at[k] : octet::spread(0);
      store(real, k, load(offsets.at, k) + octet::even_products(digit, octet::spread(1)));
      store(imag, k,
            load(offsets.at, k) + octet::even_products(octet::odd_lanes(digit), octet::spread(1)));
    }
    const number r = reduced(real, imag);
    lanes any = r.at[0];
    for (size_t j = 1; j < D; ++j) any = any | r.at[j];
    return octet::equal(any, octet::spread(0));
  }

  // From rows of lane_group plain digits, of numbers below 2p. This is an operand for `scale`
  // alone.
  static number from_rows(const limb* rows) noexcept {
    number r;
    for (size_t j = 0; j < D; ++j) {
      std::int32_t row[lane_group];
      for (size_t i = 0; i < lane_group; ++i)
        row[i] = static_cast<std::int32_t>(rows[j * lane_group + i]);
      r.at[j] = octet::load(row);
    }
    return r;
  }

  // To such rows, from a product. Adding p makes it positive.
  static void to_rows(limb* rows, const number& x) noexcept {
    lanes carry = octet::spread(-1);
    for (size_t j = 0; j < D; ++j) {
      const lanes sum = x.at[j] + carry + octet::spread(successor[j] & digit_max);
      carry = vector::hn::ShiftRight<digit_bits>(sum) + octet::spread(successor[j] >> digit_bits);
      std::int32_t row[lane_group];
      octet::store(row, sum & octet::spread(digit_max));
      for (size_t i = 0; i < lane_group; ++i) rows[j * lane_group + i] = static_cast<limb>(row[i]);
    }
  }

  // From a limb of ones or zeros for each complex number.
  CROSSWISE_INLINE static lanes mask_from(const limb* masks) noexcept {
    return octet::low_halves(octet::load_columns(masks));
  }
  CROSSWISE_INLINE static lanes spread_mask(limb all) noexcept {
    return octet::low_halves(octet::spread_columns(all));
  }

 private:
  static constexpr std::int32_t digit_max = (1 << digit_bits) - 1;
  static constexpr std::int32_t half_radix = 1 << (digit_bits - 1);

  // The digits of p + 1. The last joins the one before if it can, which saves the reduction a row.
  static constexpr std::array<std::int32_t, D> successor = [] {
    limb plain[D] = {};
    spread_limbs<digit_bits>(plain, D, 1, Form.m, Form.length);
    size_t zeros = 0;
    for (; plain[zeros] == digit_max; ++zeros) plain[zeros] = 0;
    ++plain[zeros];
    if (zeros + 2 == D && plain[D - 1] < 8)
      plain[D - 2] += std::exchange(plain[D - 1], 0) << digit_bits;
    std::array<std::int32_t, D> all{};
    for (size_t j = 0; j < D; ++j) all[j] = static_cast<std::int32_t>(plain[j]);
    return all;
  }();
  static_assert(successor[0] == 0);

  // Four sums of products, each with its column's offset.
  struct alignas(sizeof(columns)) product {
    limb at[4 * (2 * D - 1)];
  };

  // AVX2 has no signed shift of 64 bits, so every column is 2^63 too large, and takes off what that
  // adds to the carry from below. Those whose digits have a sign round to the nearest.
  static constexpr limb offset_of(size_t k) noexcept {
    constexpr limb middle = limb{1} << 63;
    return middle - (k == 0 ? 0 : middle >> digit_bits) + (k >= D ? half_radix : 0);
  }
  static constexpr product offsets = [] {
    product all{};
    for (size_t i = 0; i < 4 * (2 * D - 1); ++i) all.at[i] = offset_of(i / 4);
    return all;
  }();

  CROSSWISE_INLINE static columns load(const limb* sums, size_t k) noexcept {
    return octet::load_columns(sums + 4 * k);
  }
  CROSSWISE_INLINE static void store(product& sums, size_t k, columns x) noexcept {
    vector::hn::StoreU(x, vector::hn::DFromV<columns>{}, sums.at + 4 * k);
  }

  // Every digit gives its carry to the next at once.
  CROSSWISE_INLINE static lanes factor_digit(size_t j, lanes digit, lanes below) noexcept {
    const lanes kept = j + 1 < D ? digit & octet::spread(digit_max) : digit;
    return j == 0 ? kept : kept + vector::hn::ShiftRight<digit_bits>(below);
  }

  // Calls use(j, real, imag) for the digits of a factor, in the even lanes.
  template <class Use>
  CROSSWISE_INLINE static void for_each_digit_of(const number& a, Use use) noexcept {
    for_each_index(fixed<D>{}, [&](size_t j) CROSSWISE_LAMBDA {
      const lanes digit = factor_digit(j, a.at[j], a.at[excess(j, 1)]);
      use(j, digit, octet::odd_lanes(digit));
    });
  }

  // r = start + x y, on the even lanes. r may be start. A strip of x stays in registers, so that
  // each product takes one load.
  CROSSWISE_NOINLINE static void add_product(product& r, const limb* start, const number& x,
                                             const number& y) noexcept {
    constexpr size_t strips = ceil_div(D, 14);
    for_each_index(fixed<strips>{}, [&](auto strip) CROSSWISE_LAMBDA {
      constexpr size_t first = D * strip / strips;
      constexpr size_t width = D * (strip + 1) / strips - first;
      lanes held[width];
      for_each_index(fixed<width>{},
                     [&](size_t i) CROSSWISE_LAMBDA { held[i] = octet::at_once(x.at[first + i]); });
      for_each_index(fixed<D + width - 1>{}, [&](auto k) CROSSWISE_LAMBDA {
        // If the compiler saw that columns share these loads, it would run out of registers.
        const lanes* from = y.at;
        asm volatile("" : "+r"(from));
        columns sum = load(first != 0 && k + 1 < D ? r.at : start, first + k);
        constexpr size_t least = excess(k + 1, D);
        for_each_index(fixed<min_of(k + 1, width) - least>{}, [&](size_t i) CROSSWISE_LAMBDA {
          sum = octet::at_once(sum + octet::even_products(held[least + i], from[k - least - i]));
        });
        store(r, first + k, sum);
      });
    });
  }

  // Montgomery's reduction of four sums, column by column. Each low digit is its own quotient.
  class reduction {
   public:
    CROSSWISE_INLINE explicit reduction(const product& sums) noexcept : sums_(sums) {}

    template <size_t Index>
    CROSSWISE_INLINE void clear(fixed<Index> k) noexcept {
      quotient_[k] = octet::low_halves(column(k)) & octet::spread(digit_max);
      if constexpr (Index == D) quotient_[k] = quotient_[k] - octet::spread(half_radix);
    }

    // Its low bits are a digit, which `balanced` takes.
    template <size_t Index>
    CROSSWISE_INLINE columns column(fixed<Index> k) noexcept {
      if constexpr (Index == 2 * D) return carry_;
      columns sum = Index < 2 * D - 1 ? load(sums_.at, k) : octet::spread_columns(offset_of(k));
      for_each_index(fixed<min_of(Index + 1, D)>{}, [&](size_t j) CROSSWISE_LAMBDA {
        if (successor[j] != 0 && Index - j <= D)
          sum = sum + octet::even_products(quotient_[Index - j], octet::spread(successor[j]));
      });
      if constexpr (Index != 0) sum = octet::at_once(sum) + carry_;
      carry_ = vector::hn::ShiftRight<digit_bits>(sum);
      return sum;
    }

   private:
    const product& sums_;
    lanes quotient_[D + 1];
    columns carry_;
  };

  CROSSWISE_INLINE static lanes balanced(size_t j, lanes digit) noexcept {
    return j + 1 < D ? (digit & octet::spread(digit_max)) - octet::spread(half_radix) : digit;
  }

  CROSSWISE_NOINLINE static number reduced(const product& real_sums,
                                           const product& imag_sums) noexcept {
    reduction real(real_sums);
    reduction imag(imag_sums);
    for_each_index(fixed<D + 1>{}, [&](auto i) CROSSWISE_LAMBDA {
      real.clear(i);
      imag.clear(i);
    });
    return number::from([&](auto j) CROSSWISE_LAMBDA {
      constexpr fixed<D + 1 + j> k;
      return balanced(j, octet::interleaved(real.column(k), imag.column(k)));
    });
  }
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

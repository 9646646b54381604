// A secret matrix acting on a basis, by signed windows. Constant-time.
#pragma once

#include "../edwards.hpp"
#include "matrix.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

inline constexpr size_t secret_window = 4;

// Digit i of k, from -8 to 8, where each window lends its top bit to the next. Booth 1951.
struct signed_digit {
  template <size_t Bits>
  signed_digit(const uint<Bits>& k, size_t i) noexcept {
    const limb bits =
        i == 0 ? k.storage[0] << 1 : bits_at(k.storage, k.limb_count, i * secret_window - 1);
    const limb sign = mask_of(bits >> secret_window & 1);
    size = (((bits ^ sign) & ((1U << secret_window) - 1)) + 1) / 2;
    negative = choice_of(sign);
  }

  limb size;
  choice negative;
};

template <class F>
class small_multiples {
  using fractions = edwards_fractions<F>;
  using addend = edwards_addend<F>;

 public:
  small_multiples(const F& d, const edwards_point<F>& p) {
    fill_progression(table_, d, p, as_fractions(p));
  }

  void add_to(working<fractions>& sum, signed_digit digit) const {
    constexpr auto take = [](auto& r, const auto& entry, const auto& wanted) {
      r = {select(wanted, entry.difference, r.difference), select(wanted, entry.sum, r.sum),
           select(wanted, entry.z, r.z), select(wanted, entry.t, r.t)};
    };
    working<addend> chosen = zero_;
    for (size_t i = 0; i < table_.size(); ++i)
      evaluate(take, chosen, table_[i], choice(opaque(digit.size ^ static_cast<limb>(i + 1)) == 0));
    evaluate(add, sum, chosen, digit.negative);
  }

 private:
  static constexpr auto add = [](auto& parts, const auto& q, const auto& negated) {
    parts = q.added_or_taken(parts, negated);
  };

  working<addend> zero_ = working_form(addend{1, 1, 2, 0});
  std::array<working<addend>, size_t{1} << (secret_window - 1)> table_{};
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

namespace crosswise::curve::inline CROSSWISE_TARGET {

// As `transformed`, for a basis whose order divides 2^exponent. That is public, and at most Bits.
template <class F, std::size_t Bits>
[[nodiscard]] CROSSWISE_NOINLINE full_basis<F> ct_transformed(const full_basis<F>& basis,
                                                              const torsion_matrix<Bits>& matrix,
                                                              std::size_t exponent = Bits) {
  const detail::small_multiples<F> of_p(basis.d, basis.p);
  const detail::small_multiples<F> of_q(basis.d, basis.q);
  const std::size_t digits =
      detail::ceil_div(detail::min_of(exponent, Bits), detail::secret_window);
  const auto column = [&](std::size_t j) {
    auto sum = working_form(detail::edwards_fractions<F>{0, 1, 1, 1});
    for (std::size_t i = digits; i-- != 0;) {
      of_p.add_to(sum, {matrix[j], i});
      of_q.add_to(sum, {matrix[j + 2], i});
      for (std::size_t k = 0; i != 0 && k < detail::secret_window; ++k)
        detail::evaluate(detail::edwards_doubling, sum);
    }
    return plain_form(sum).joined();
  };
  return {basis.e, basis.d, column(0), column(1)};
}

}  // namespace crosswise::curve::inline CROSSWISE_TARGET

// Lanes whose sums do not reduce, against Boost at the bounds of those sums, and formulas that run
// in them. Only IFMA, its emulation and AVX2 use them, so this is built for those alone.

#include <crosswise/interop/cpp_int.hpp>
#include <crosswise/isogeny/theta.hpp>
#include <crosswise/rfc7748.hpp>

#include "../support/check.hpp"

using namespace testing;

namespace {

namespace cw = crosswise;
using cw::detail::lanes;

template <std::uint64_t Cofactor, size_t Twos>
using complex = cw::fp2<cw::prime_field<(cw::uint<Twos + 48>{Cofactor} << Twos) - 1>>;

template <class F>
constexpr bool is_complex = requires { F::non_residue; };

template <class F>
constexpr size_t most_terms = cw::detail::lane_kernels<F>::most_terms;

// Elements whose digits in lanes are carry-heavy, or are next to 0 or p. Digits with a sign are at
// their limits half a radix away from those.
template <class F>
class lane_operands {
  using base = cw::field_element<F::modulus>;
  using kernels = cw::detail::lane_kernels<F>;
  static constexpr size_t width = kernels::digit_bits;

 public:
  F next() {
    if constexpr (is_complex<F>) return source_.one_in(8) ? F{} : F{part(), part()};
    return part();
  }

  template <size_t N = lanes<F>::count>
  std::array<F, N> several() {
    return cw::detail::array_of<N>([&](size_t) { return next(); });
  }

  // Whether got = weight a b.
  [[nodiscard]] bool is_product(const F& got, const F& a, const F& b, int weight) const {
    const auto [x, y] = parts_of(a);
    const auto [u, v] = parts_of(b);
    return parts_of(got) == std::pair{floor_remainder((x * u - y * v) * weight, p_),
                                      floor_remainder((x * v + y * u) * weight, p_)};
  }

 private:
  static std::pair<big, big> parts_of(const F& x) {
    if constexpr (is_complex<F>) {
      return {cw::to_cpp_int<big>(x.real.value()), cw::to_cpp_int<big>(x.imag.value())};
    } else {
      return {cw::to_cpp_int<big>(x.value()), 0};
    }
  }

  base part() {
    big digits = source_.one_in(4) ? big(source_.below(5)) - 2 : source_.magnitude(base::bits);
    if (source_.one_in(2)) {
      digits = source_.one_in(2) ? digits >> 2 : big(p_ / 2 - source_.below(2));
      digits = digits >> (kernels::D - 1) * width << (kernels::D - 1) * width;
      const int side = source_.one_in(2) ? 1 : -1;
      for (size_t j = 0; j + 1 < kernels::D; ++j)
        digits += (side * (big(1) << (width - 1)) - (side > 0 ? 1 : 0)) * (big(1) << j * width);
    }
    return base(cw::from_cpp_int<cw::dyn_int>(digits)) * unscale_;
  }

  operand_source source_{base::bits};
  big p_ = cw::to_cpp_int<big>(F::modulus);
  base unscale_ = pow_vartime(halve(base(1)), (kernels::D + 1) * width);
};

// Terms times x, by sums alone.
template <size_t Terms, class Lanes>
auto sum_of(const Lanes& x) {
  if constexpr (Terms == 1) {
    return x;
  } else if constexpr (Terms % 2 != 0) {
    return sum_of<Terms - 1>(x) + x;
  } else {
    const auto half = sum_of<Terms / 2>(x);
    return half + half;
  }
}

// Every operation on x = j a and y = k b.
template <class F, class X, class Y>
void check_operations(const lane_operands<F>& operands, const X& x, const Y& y,
                      const typename X::elements& a, const typename X::elements& b, int j, int k) {
  CAPTURE(j, k);
  const auto products = (x * y).values();
  const auto squares = square(y).values();
  const auto differences = (x - y).values();
  for (size_t i = 0; i < X::count; ++i) {
    CHECK(operands.is_product(products[i], a[i], b[i], j * k));
    CHECK(operands.is_product(squares[i], b[i], b[i], k * k));
    CHECK(differences[i] == a[i] * j - b[i] * k);
  }
  if constexpr (is_complex<F>) {
    const auto first_two = x.times_two_of(y);
    CHECK((x.times_prepared(y.multiplier()).values() == products));
    CHECK((first_two.values() == std::array{products[0], products[1], products[0], products[1]}));
    const auto most = square(sum_of<most_terms<F> / 2>(first_two)).values();
    constexpr int half = most_terms<F> / 2;
    for (size_t i = 0; i < X::count; ++i) {
      CHECK(operands.is_product(most[i], products[i % 2], products[i % 2], half * half));
      CHECK(static_cast<bool>(is_zero(y)[i]) == (b[i] == 0));
    }
  }
}

// Whether a formula gives the same in lanes as on single elements, in each of its values.
template <class Formula, class... Values>
bool agrees_in_lanes(Formula formula, cw::choice condition, Values... values) {
  return [&](auto... in_lanes) {
    cw::detail::evaluate(formula, values..., condition);
    cw::detail::evaluate(formula, in_lanes..., condition);
    return ((plain_form(in_lanes) == values) && ...);
  }(cw::detail::pack(values)...);
}

}  // namespace

// The last prime has the most digits, and the fewest spare bits in IFMA's. The one before has the
// fewest in narrow ones.
TEMPLATE_TEST_CASE("a sum in lanes is right at its bound, and past it", "[lanes]",
                   cw::detail::curve25519::field, cw::detail::curve448::field, (complex<315, 54>),
                   (complex<32212254693, 104>), (complex<35184372088679, 676>)) {
  using F = TestType;
  constexpr size_t most = most_terms<F>;
  constexpr int full = most;
  STATIC_REQUIRE(most >= (is_complex<F> ? 16 : 7));
  STATIC_REQUIRE(cw::detail::takes_lanes<F> == is_complex<F>);
  lane_operands<F> operands;
  for (int trial = 0; trial < 12; ++trial) {
    CAPTURE(trial);
    const auto a = operands.several();
    const auto b = operands.several();
    const lanes<F> x = lanes<F>(a) * lanes<F>(1);
    const lanes<F> y = lanes<F>(b) * lanes<F>(1);
    const auto at_bound = sum_of<most>(x);
    const auto below_zero = lanes<F>{}.template plus<-1>(y) - sum_of<most - 2>(y);
    STATIC_REQUIRE((at_bound.magnitude == most && below_zero.magnitude == most));
    check_operations(operands, at_bound, sum_of<most>(y), a, b, full, full);
    check_operations(operands, at_bound, below_zero, a, b, full, 1 - full);
    check_operations(operands, at_bound + x, y - sum_of<most>(y), a, b, full + 1, 1 - full);
    check_operations(operands, sum_of<64>(x), -sum_of<64>(y), a, b, 64, -64);
    lanes<F, 2> total;
    for (int i = 0; i < 70; ++i) total = total - y;
    check_operations(operands, x, total, a, b, 1, -70);
  }
}

TEST_CASE("a formula gives the same in lanes as on single elements", "[lanes]") {
  using F = complex<315, 54>;
  lane_operands<F> operands;
  // Results that replace operands of later products, change places, or stay as they were.
  constexpr auto in_place = [](auto& p, auto& q, auto) {
    const auto old = p;
    for (size_t i = 0; i < 4; ++i) p[i] = p[i] * q[i];
    q[3] = square(p[0] - old[1]) * old[2];
    std::swap(q[0], q[1]);
  };
  constexpr auto exchange = [](auto& p, auto& q, auto) { std::swap(p, q); };
  // Sums and selections in one row, operands from four vectors, and a product that nothing needs.
  constexpr auto mixed = [](auto& p, auto& q, auto condition) {
    [[maybe_unused]] const auto unused = p[0] * p[1];
    const auto chosen = select(condition, p[0] + q[5], q[8] * p[2]);
    p = {chosen * q[0], (q[1] - q[4]) * chosen, select(condition, q[9], chosen) + p[1] * q[6]};
    q[2] = q[7] - (p[2] - chosen);
  };
  // 128 terms, which do not fit.
  constexpr auto long_sum = [](auto& p, auto) {
    for (int i = 0; i < 7; ++i) p[0] = p[0] + p[0];
    p[1] = square(p[0]);
  };
  constexpr auto dimension_four = [](auto& p, const auto& inner, const auto& outer, auto) {
    cw::detail::double_theta(p, inner, outer);
  };
  for (int trial = 0; trial < 4; ++trial) {
    const cw::choice odd(trial % 2 != 0);
    CHECK(agrees_in_lanes(in_place, odd, operands.several(), operands.several()));
    CHECK(agrees_in_lanes(exchange, odd, operands.several<5>(), operands.several<5>()));
    CHECK(agrees_in_lanes(mixed, odd, operands.several<3>(), operands.several<10>()));
    CHECK(agrees_in_lanes(long_sum, odd, operands.several<2>()));
    CHECK(agrees_in_lanes(dimension_four, odd, operands.several<16>(), operands.several<16>(),
                          operands.several<16>()));
  }
}

TEST_CASE("Hadamard's transform in dimension four has the signs of its definition", "[lanes]") {
  using F = complex<315, 54>;
  const auto p = lane_operands<F>{}.several<16>();
  const auto transform = cw::detail::hadamard(p);
  for (size_t i = 0; i < 16; ++i) {
    F sum;
    for (size_t j = 0; j < 16; ++j) sum += std::popcount(i & j) % 2 != 0 ? -p[j] : p[j];
    CHECK(transform[i] == sum);
  }
}

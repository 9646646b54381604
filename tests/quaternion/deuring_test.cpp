// Ideals against isogenies, for p = 3 2^64 - 1.

#include <crosswise/quaternions.hpp>

#include "../support/check.hpp"

using namespace testing;
namespace cw = crosswise;
namespace curve = cw::curve;
namespace quaternion = cw::quaternion;

namespace {

using F = cw::fp2<cw::prime_field<(cw::u128{3} << 64) - 1>>;
using entry = cw::uint<64>;
using matrix = quaternion::e0_matrix<F>;

}  // namespace

TEST_CASE("O0 acts on E0 as a ring, with i and j as they are defined", "[quaternion]") {
  using element = quaternion::element<cw::dyn_int>;
  const quaternion::order<cw::dyn_int> o{cw::dyn_int{F::modulus}};
  const auto& basis = curve::e0<F>().basis;
  const auto [p, q, difference] = x_coordinates(basis);
  CHECK((has_order(basis.e, p, 64) & has_order(basis.e, q, 64) &
         same_x(doubled(basis.e, q, 63), {0, 1})));
  const auto image = [&](const element& a) {
    return x_coordinates(transformed(basis, quaternion::action_of<F>(a))).difference;
  };
  CHECK(same_x(image(element::of(0, 1, 0, 0)), {-difference.x, difference.z}));
  CHECK(same_x(image(element::of(0, 0, 1, 0)), {conjugate(difference.x), conjugate(difference.z)}));
  const element a = element::on_basis({12345, -678}, {91, 234});
  const element b = element::on_basis({-5, 1 << 30}, {2, -7});
  CHECK(quaternion::action_of<F>(o.product(a, b)) ==
        curve::product(quaternion::action_of<F>(a), quaternion::action_of<F>(b)));
  CHECK(curve::determinant(quaternion::action_of<F>(a)) == entry{o.norm(a)});
}

TEST_CASE("the norm equation has a solution for every random ideal", "[quaternion]") {
  using Z = cw::dyn_int;
  const quaternion::order<Z> o{Z{F::modulus}};
  quaternion::sampler random(std::string_view("norm"), std::string_view("equation"));
  for (int trial = 0; trial < 400; ++trial) {
    const auto ideal = random_prime_ideal(o, (Z{1} << 89) - 1, random, random).value();
    CAPTURE(trial);
    const auto smallest = equivalent(o, ideal, reduce(o, ideal).vectors[0]);
    CHECK(smallest.factor == quaternion::gaussian<Z>{1, 0});
    CHECK(solve_norm_equation(o, ideal, 62));
  }
}

TEMPLATE_TEST_CASE("the isogeny of a kernel's ideal is the kernel's own", "[quaternion]",
                   cw::dyn_int, quaternion::checked<384>) {
  using Z = TestType;
  const quaternion::order<Z> o{Z{F::modulus}};
  const auto& start = curve::e0<F>().basis;
  operand_source source(186);
  for (int trial = 0; trial < 12; ++trial) {
    const auto any = [&] { return entry{source.uniform(64).convert_to<std::uint64_t>()}; };
    // A third of the kernels lie above (0, 0).
    const entry a = trial % 3 == 0 ? any() << 1 : any() | 1;
    const entry b = trial % 3 == 0 ? any() | 1 : any();
    const auto ideal = quaternion::kernel_ideal<F, Z>(cw::uint<40>{a}, cw::uint<40>{b});
    CAPTURE(trial);
    REQUIRE((is_ideal(o, ideal) && norm(ideal) == Z{1} << 40));

    const auto [first, degree, crossing] = solve_norm_equation(o, ideal, 62).value();
    CHECK((ideal.contains(first) && o.norm(first) == degree << 40 && test_bit(degree, 0) &&
           o.norm(crossing) == degree * ((Z{1} << 62) - degree)));

    const auto [p, q, difference] = x_coordinates(start);
    std::array points{p, q, difference};
    const auto kernel = x_coordinates(transformed(start, matrix{a, 1, b, 0})).p;
    const auto chain = isogeny_chain(start.e, doubled(start.e, kernel, 24), 40, 0, points);
    const auto end = quaternion::isogeny_of<F>(ideal).value();
    const auto e = curve::with_theta_null(end.null);
    REQUIRE(j_invariant(e) == j_invariant(chain.codomain));
    const auto images = x_coordinates(transformed(lift(e, end.basis).value(), end.matrix));
    const auto moved = [&](const curve::x_point<F>& point) {
      return on_model(coefficient(e), coefficient(chain.codomain), point).value();
    };
    CHECK((same_x(moved(images.p), points[0]) & same_x(moved(images.q), points[1]) &
           same_x(moved(images.difference), points[2])));
  }
  CHECK(!quaternion::isogeny_of<F>(quaternion::ideal<Z>{}));
  CHECK_THROWS_AS((quaternion::kernel_ideal<F, Z>(entry{2}, entry{4})), std::invalid_argument);
}

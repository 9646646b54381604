// The optimal ate pairing on BLS12-381. It checks that the pairing is bilinear and not degenerate,
// and prints its value on the two generators. The points are public, and none is infinity.

#include <crosswise/modular.hpp>
#include <iostream>

namespace cw = crosswise;
using namespace cw::literals;

namespace {

// The curve's parameter is the negative of this.
constexpr std::uint64_t loop = 0xd201'0000'0001'0000;
constexpr cw::u384 order = cw::u384{loop} * loop * (cw::u384{loop} * loop - 1) + 1;
constexpr cw::u384 cofactor = cw::u384{(loop + 1) / 3} * (loop + 1);

using fp = cw::prime_field<order * cofactor - loop>;
using fp2 = cw::fp2<fp>;
using fp6 = cw::extension<fp2, 3, fp2{1, 1}>;      // v^3 = 1 + i
using fp12 = cw::extension<fp6, 2, fp6{0, 1, 0}>;  // w^2 = v

// On y^2 = x^3 + 4 over fp, or on its twist y^2 = x^3 + 4 (1 + i) over fp2.
template <cw::field F>
struct point {
  F x;
  F y;
};

constexpr point<fp> first_generator{
    fp{0x17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb_u384},
    fp{0x08b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af600db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1_u384}};
constexpr point<fp2> second_generator{
    {fp{0x024aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8_u384},
     fp{0x13e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e_u384}},
    {fp{0x0ce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a76d429a695160d12c923ac9cc3baca289e193548608b82801_u384},
     fp{0x0606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be_u384}}};

// Adds q to p, and returns the slope of the line through them.
template <cw::field F>
F add_to(point<F>& p, const point<F>& q) {
  const F slope = p.x == q.x ? square(p.x) * 3 / (p.y * 2) : (q.y - p.y) / (q.x - p.x);
  const F x = square(slope) - p.x - q.x;
  p = {x, slope * (p.x - x) - p.y};
  return slope;
}

template <cw::field F>
point<F> multiple(const point<F>& p, const cw::u128& k) {
  point<F> sum = p;
  for (int i = bit_width(k) - 2; i >= 0; --i) {
    add_to(sum, sum);
    if (test_bit(k, i)) add_to(sum, p);
  }
  return sum;
}

// Untwisting divides x by w^2 and y by w^3. Each line is scaled by w^3, which the last power
// removes.
fp12 miller_loop(const point<fp>& p, const point<fp2>& q) {
  point<fp2> sum = q;
  const auto line_with = [&](const point<fp2> other) {
    const fp2 slope = add_to(sum, other);
    return fp12{fp6{slope * other.x - other.y, -slope * p.x}, fp6{0, p.y}};
  };
  fp12 f = 1;
  for (int i = 62; i >= 0; --i) {
    f = square(f) * line_with(sum);
    if ((loop >> i & 1) != 0) f *= line_with(q);
  }
  return conjugate(f);
}

// (p^12 - 1) / r is (p^6 - 1) (p^2 + 1) (h (x + p) (x^2 + p^2 - 1) + 1), for the cofactor h and the
// parameter x. After the first factor, a conjugate is an inverse.
fp12 final_power(const fp12& value) {
  const auto to_parameter = [](const fp12& a) { return conjugate(pow_vartime(a, cw::u384{loop})); };
  fp12 f = conjugate(value) / value;
  f *= frobenius(f, 2);
  fp12 g = pow_vartime(f, cofactor);
  g = to_parameter(g) * frobenius(g);
  return to_parameter(to_parameter(g)) * frobenius(g, 2) * conjugate(g) * f;
}

fp12 pairing(const point<fp>& p, const point<fp2>& q) { return final_power(miller_loop(p, q)); }

}  // namespace

int main() try {
  const cw::u128 a = 0x1234'5678'9abc'def1;
  const cw::u128 b = 0x0fed'cba9'8765'4321;
  const fp12 base = pairing(first_generator, second_generator);
  const fp12 other = pairing(multiple(first_generator, a), multiple(second_generator, b));
  if (base == 1 || pow_vartime(base, order) != 1) throw std::logic_error("it is degenerate");
  if (other != pow_vartime(base, cw::u384{a * b})) throw std::logic_error("it is not bilinear");
  std::cout << std::hex << base << "\nThe pairing is bilinear, and not degenerate.\n";
  return 0;
} catch (const std::exception& error) {
  std::cerr << "pairing: " << error.what() << '\n';
  return 1;
}

// ECDSA on P-256 (FIPS 186-5), for a SHA-256 digest. Every number is in hexadecimal.
//
//   ecdsa_p256 sign DIGEST             makes a key, and prints X Y R S
//   ecdsa_p256 verify DIGEST X Y R S

#include <crosswise/modular.hpp>
#include <crosswise/random.hpp>
#include <iostream>
#include <vector>

namespace cw = crosswise;
using namespace cw::literals;

namespace {

using coordinate =
    cw::prime_field<0xffffffff00000001'0000000000000000'00000000ffffffff'ffffffffffffffff_u256>;
using scalar =
    cw::prime_field<0xffffffff00000000'ffffffffffffffff'bce6faada7179e84'f3b9cac2fc632551_u256>;

// On y^2 = x^3 - 3x + b, in projective coordinates. The default is infinity.
struct point {
  coordinate x = 0;
  coordinate y = 1;
  coordinate z = 0;
};

constexpr coordinate b{0x5ac635d8aa3a93e7'b3ebbd55769886bc'651d06b0cc53b0f6'3bce3c3e27d2604b_u256};
constexpr point generator{
    coordinate{0x6b17d1f2e12c4247'f8bce6e563a440f2'77037d812deb33a0'f4a13945d898c296_u256},
    coordinate{0x4fe342e2fe1a7f9b'8ee7eb4a7c0f9e16'2bce33576b315ece'cbb6406837bf51f5_u256}, 1};

// A complete law (Renes, Costello and Batina 2016): it doubles too, and takes infinity.
point operator+(const point& p, const point& q) {
  const coordinate xx = p.x * q.x;
  const coordinate yy = p.y * q.y;
  const coordinate zz = p.z * q.z;
  const coordinate xy = (p.x + p.y) * (q.x + q.y) - xx - yy;
  const coordinate yz = (p.y + p.z) * (q.y + q.z) - yy - zz;
  const coordinate xz = (p.x + p.z) * (q.x + q.z) - xx - zz;
  const coordinate u = (b * zz - xz) * 3;
  const coordinate v = (b * xz - xx - zz * 3) * 3;
  const coordinate w = (xx - zz) * 3;
  return {xy * (yy - u) - yz * v, w * v + (yy + u) * (yy - u), yz * (yy + u) + xy * w};
}

// In constant time, four bits at a step.
point operator*(const scalar& k, const point& p) {
  std::array<point, 16> multiples;
  for (std::size_t i = 1; i < multiples.size(); ++i) multiples[i] = multiples[i - 1] + p;
  const cw::u256 bits = k.value();
  point sum;
  for (int at = 252; at >= 0; at -= 4) {
    for (int i = 0; i < 4; ++i) sum = sum + sum;
    sum = sum + cw::ct_lookup(multiples, bits >> at & 15);
  }
  return sum;
}

point affine(const point& p) {
  const coordinate scale = inverse(p.z);
  return {p.x * scale, p.y * scale, 1};
}

struct signature {
  scalar r;
  scalar s;
};

// With a chance of 2^-255 a part is zero, and then the signature does not verify.
signature sign(const cw::secret<scalar>& key, const scalar& digest, cw::system_random& random) {
  return cw::with_wiped_stack([&] {
    const auto nonce = cw::random_element<scalar>(random);
    const scalar r{affine(nonce * generator).x.value()};
    return signature{r, (digest + r * *key) / nonce};
  });
}

bool verifies(const scalar& digest, const cw::u256& x, const cw::u256& y, const cw::u256& r,
              const cw::u256& s) {
  if (x >= coordinate::modulus || y >= coordinate::modulus) return false;
  if (r == 0 || r >= scalar::modulus || s == 0 || s >= scalar::modulus) return false;
  const point key{coordinate{x}, coordinate{y}, 1};
  if (square(key.y) != (square(key.x) - 3) * key.x + b) return false;
  const scalar scale = inverse(scalar{s});
  const point sum = digest * scale * generator + scalar{r} * scale * key;
  return sum.z != 0 && scalar{affine(sum).x.value()} == scalar{r};
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string_view command = argc > 1 ? argv[1] : "";
  std::vector<cw::u256> given;
  for (int i = 2; i < argc; ++i) given.emplace_back(argv[i], 16);
  if (command == "sign" && given.size() == 1) {
    cw::system_random random;
    const cw::secret key{cw::random_element<scalar>(random)};
    const point shown = cw::with_wiped_stack([&] { return affine(*key * generator); });
    const auto [r, s] = sign(key, scalar{given[0]}, random);
    std::cout << std::hex << shown.x << ' ' << shown.y << ' ' << r << ' ' << s << std::endl;
    return std::cout ? 0 : 2;
  }
  if (command == "verify" && given.size() == 5) {
    const bool valid = verifies(scalar{given[0]}, given[1], given[2], given[3], given[4]);
    std::cout << (valid ? "valid\n" : "not valid\n");
    return valid ? 0 : 1;
  }
  std::cerr << "usage: ecdsa_p256 sign DIGEST\n       ecdsa_p256 verify DIGEST X Y R S\n";
  return 2;
} catch (const std::exception& error) {
  std::cerr << "ecdsa_p256: " << error.what() << '\n';
  return 2;
}

// Instantiates the public interface, since a template shows its warnings only then. It is compiled
// and not run. It includes only what the library includes too, as hostile macros come before it.
#include <array>
#include <crosswise/crosswise.hpp>
#include <crosswise/ntt.hpp>
#include <crosswise/random.hpp>
#include <crosswise/rfc7748.hpp>
#include <crosswise/sqisign.hpp>
#include <crosswise/thread_executor.hpp>
#include <cstdint>
#include <istream>
#include <limits>
#include <ostream>
#include <random>
#include <vector>

namespace public_api {

namespace cw = crosswise;
using namespace cw::literals;

template <class... Values>
void use(const Values&... /*values*/) {}

template <class T>
void arithmetic(T a, const T& b) {
  use(a + b, a - b, a * b, a / b, a % b, a & b, a | b, a ^ b, a << 3, a >> std::size_t{3});
  use(a + 1, 2U * a, a / std::int8_t{3}, a % 5ULL, a == b, a < b, a != -1, 7U >= a);
  use(a += b, a -= 1, a *= b, a /= b, a %= 3, a &= b, a |= 1, a ^= b, a <<= 1, a >>= 1, ++a, a--);
  use(divmod(a, b), floor_div(a, b), mod(a, b), (cw::abs)(a));
  use(checked_add(a, b), saturating_sub(a, b), checked_mul(a, b));
  use(popcount(a), bit_width(a), countr_zero(a), has_single_bit(a), test_bit(a, 1));
  set_bit(a, 2);
  add(a, a, b);
}

template <class T>
void conversions(T a, std::istream& in, std::ostream& out, std::mt19937& generator) {
  std::array<char, 64> text{};
  use(to_string(a, 16), cw::from_string<T>("1"), to_chars(text.data(), text.data() + 64, a));
  use(from_chars(text.data(), text.data() + 64, a), in >> a, out << a);
  use(cw::from_be_bytes<T>(to_be_bytes(a)), cw::from_le_bytes<T>(to_le_bytes(a)));
  use(static_cast<double>(a), static_cast<float>(a), T{1.5}, static_cast<short>(a));
  use(cw::checked_cast<int>(a), cw::dyn_int{a}, cw::u192{a}, T::from_limbs(a.limbs()));
  use(std::hash<T>{}(a), (std::numeric_limits<T>::max)(), (std::numeric_limits<T>::min)());
  use(cw::random_bits<T>(generator, 5), random_below(generator, a));
#ifdef __cpp_lib_format
  use(std::format("{:#x}", a));
#endif
}

template <class T>
void fixed_only(const T& a) {
  use(~a, -a, mul_wide(a, a), square_wide(a), rotl(a, 1), countl_zero(a));
  use(overflowing_add(a, a), overflowing_mul(a, a), checked_shl(a, 1), saturating_pow(a, 3));
  use(ct_divmod(a, a), ct_lcm(a, a), ct_inverse_mod(3, a), ct_shl(a, 1), ct_bit_width(a));
  use(select(ct_less(a, 1), a, a), cw::ct_lookup(std::array{a}, 0), *cw::secret{a});
}

template <class T>
void number_theory(const T& a, const T& m) {
  use(pow(a, 3), isqrt(a), iroot(a, 3), gcd(a, m), lcm(a, m), extended_gcd(a, m), jacobi(a, m));
  use(add_mod(a, a, m), mul_mod(a, a, m), pow_mod(a, a, m), inverse_mod(a, m), sqrt_mod(a, m));
  use(is_probable_prime(a), next_prime(a), cw::factorial<T>(5), cw::binomial(5, 2));
  use(cw::fibonacci(5));
}

template <class F>
void field(F x, const F& y) {
  use(x + y, x - y, -x, x * y, x / y, x * 3, square(x), halve(x), inverse(x), x == y);
  use(pow(x, 5_u128), pow_vartime(x, 5), cw::pow<65537>(x), sqrt(x), is_square(x));
  use(sum_of_products(x, y, y, x), select(ct_equal(x, y) | is_zero(x), x, y));
}

template <class F>
void prime_field(F x) {
  use(x * x + square(x) - 1, x.value(), cw::from_be_bytes<F>(to_be_bytes(x)), to_string(x));
}

void integers(std::istream& in, std::ostream& out, std::mt19937& generator) {
  arithmetic<cw::uint<7>>(1, 2);
  arithmetic<cw::i256>(1, 2);
  arithmetic<cw::uint<4099>>(1, 2);
  arithmetic<cw::dyn_uint>(1, 2);
  arithmetic<cw::dyn_int>(1, 2);
  conversions<cw::uint<7>>(1, in, out, generator);
  conversions<cw::i256>(1, in, out, generator);
  conversions<cw::dyn_int>(1, in, out, generator);
  fixed_only(cw::sint<7>{1});
  fixed_only(1_u256);
  fixed_only(cw::uint<4099>{1});
  number_theory(3_u256, 7_u256);
  number_theory<cw::dyn_int>(3, 7);

  cw::dyn_int x;
  add_mul(x, x, x);
  mul(x, x, x, cw::thread_executor{2});
  use(byteswap(1_u256), bit_ceil(0x1ff_uint), cw::kernel_name(cw::operation::mul, 256));
}

void modular() {
  using pseudo_mersenne = cw::prime_field<(1_u256 << 255) - 19>;
  using solinas = cw::prime_field<(1_u512 << 448) - (1_u512 << 224) - 1>;
  using friendly = cw::prime_field<(5_u256 << 248) - 1>;
  using general =
      cw::prime_field<0x30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47_uint>;
  prime_field<pseudo_mersenne>(1);
  prime_field<solinas>(1);
  prime_field<friendly>(1);
  prime_field<general>(1);
  field<friendly>(1, 2);
  field<cw::fp2<friendly>>(1, 2);
  field<cw::batch<friendly>>(1, 2);

  using small_field = cw::prime_field<3329>;
  prime_field<small_field>(1);
  field<cw::extension<small_field, 2, 3>>(1, 2);
  field<cw::residue<64>>(1, 2);
  std::vector<small_field> coefficients(256);
  use(cw::polynomial_product(coefficients, coefficients, cw::thread_executor{2}));
  cw::system_random generator;
  use(cw::random_prime<cw::uint<64>>(generator, 9), cw::random_element<general>(generator));

  std::vector<general> range(9);
  cw::batch_add(range, range, range);
  cw::batch_mul(range, range, range);
  cw::batch_inverse(range, range);
  cw::wipe(range);

  const cw::modulus<1024> m{7};
  const auto r = m.residue(3);
  use(m.pow(2, 3_u1024), m.pow_vartime(2, 3), m.reduce(-9), inverse(r * r + 1).value());
  use(pow_pair(m, 2, 3_u1024, m, 2, 3_u1024));
  std::vector<cw::u1024> numbers(9);
  cw::batch_pow(numbers, numbers, numbers, m);

  std::vector<std::array<std::uint8_t, 32>> keys(9);
  use(cw::x25519_checked(keys[0], keys[1]), cw::x448_public_key(std::array<std::uint8_t, 56>{}));
  cw::batch_x25519(keys, keys, keys);
}

struct scheme {
  static constexpr std::size_t public_key_bytes = 1;
  static constexpr std::size_t signature_bytes = 1;
  using bytes = cw::detail::byte_view;
  static cw::sqisign::verdict verify(bytes key, bytes message, bytes signature);
};

}  // namespace public_api

CROSSWISE_DEFINE_SIGN_OPEN(public_api::scheme, long_)
CROSSWISE_DEFINE_SIGN_OPEN_SIZE_T(public_api::scheme, size_)

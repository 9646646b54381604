#include <gmp.h>

#include <crosswise/uint.hpp>
#include <tuple>

#include "../harness/gmp_kernels.hpp"
#include "own_subjects.hpp"

namespace bench::profile {
namespace {

namespace cw = crosswise;

template <class T>
operands<T> two(source& from) {
  return {from.next<T>(), from.next<T>()};
}

// body(result, a, b, limbs), once for each family of GMP's kernels.
template <size_t Bits, class Body>
void add_gmp(subjects& all, const std::string& operation, Body body) {
  using limbs = std::array<mp_limb_t, Bits / GMP_LIMB_BITS>;
  for (const std::string& family : gmp_kernel_names()) {
    const auto run = [body](const operands<limbs>& in) {
      std::array<mp_limb_t, 2 * Bits / GMP_LIMB_BITS> result;
      body(result.data(), in.a.data(), in.b.data(), static_cast<mp_size_t>(in.a.size()));
      return result;
    };
    add(all, operation, std::string("GMP ") + gmp_version + " " + family, two<limbs>, run).before =
        [family] { use_gmp_kernels(family); };
  }
}

template <size_t Bits>
void add_arithmetic(subjects& all) {
  using T = cw::uint<Bits>;
  const std::string name = "u" + std::to_string(Bits);
  add_secret(all, name + " +", two<T>, OF_BOTH(a + b));
  add_gmp<Bits>(all, name + " +", [](auto... in) { mpn_add_n(in...); });
  add_secret(all, name + " -", two<T>, OF_BOTH(a - b));
  add_secret(all, name + " *", two<T>, OF_BOTH(a * b));
  add_secret(all, name + " mul_wide", two<T>, OF_BOTH(mul_wide(a, b)));
  add_gmp<Bits>(all, name + " mul_wide", [](auto... in) { mpn_mul_n(in...); });
  add_secret(all, name + " square_wide", two<T>, OF_BOTH(square_wide(a)));
  add_gmp<Bits>(all, name + " square_wide", [](auto r, auto a, auto, auto n) { mpn_sqr(r, a, n); });
}

template <class T>
void add_the_rest(subjects& all, const std::string& name) {
  add_secret(
      all, name + " overflowing", two<T>,
      OF_BOTH(std::tuple(overflowing_add(a, b), overflowing_sub(a, b), overflowing_mul(a, b))));
  add_secret(all, name + " saturating", two<T>,
             OF_BOTH(std::tuple(saturating_add(a, b), saturating_sub(a, b), saturating_mul(a, b))));
  add_secret(all, name + " bitwise and shifts", two<T>,
             OF_BOTH(std::array{a & b, a | b, a ^ ~b, a << 67, a >> 67}));
  add_secret(all, name + " comparisons", two<T>, OF_BOTH(std::array{a == b, a < b, a >= b}));
  add_secret(all, name + " conversions and bytes", two<T>,
             OF_BOTH(std::tuple(cw::uint<100>{a}, cw::sint<2 * T::bits>{a},
                                cw::from_le_bytes<T>(to_be_bytes(b)))));
}

}  // namespace

void add_integers(subjects& all) {
  add_arithmetic<256>(all);
  add_arithmetic<1024>(all);
  add_arithmetic<4096>(all);
  add_arithmetic<32768>(all);
  add_the_rest<cw::u256>(all, "u256");
  add_the_rest<cw::i1024>(all, "i1024");
  // Documented as variable-time, so the test should find it.
  add_secret(all, "u1024 / (variable-time)", two<cw::u1024>, OF_BOTH(a / (b >> 512 | 1)));
}

void add_own_subjects(subjects& all, const options& chosen) {
  add_integers(all);
  add_fields(all);
  add_powers(all);
  add_sqisign(all, chosen);
  add_signers(all);
}

}  // namespace bench::profile

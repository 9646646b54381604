// This program links files built with different flags. Each must keep its own kernels.

#include <map>
#include <set>

#include "../support/check.hpp"
#include "other_flags.hpp"

using namespace testing;

TEST_CASE("the back ends are those that were asked for", "[base][local]") {
  const std::multiset<std::string> asked{BACK_ENDS};
  std::multiset<std::string> linked;
  for (const back_end* owner : back_ends()) linked.insert(owner->name);
  CHECK(linked == asked);
}

TEST_CASE("each set of flags has its own copy of a function", "[base][local]") {
  std::set addresses{reinterpret_cast<void (*)()>(&crosswise::mul_wide<2048, 2048, false>),
                     other_flags::wide_product()};
  for (const back_end* owner : back_ends()) addresses.insert(owner->wide_product);
  CHECK(addresses.size() == back_ends().size() + 2);
}

TEST_CASE("curves and their points pass between files with different flags", "[base][local]") {
  using namespace other_flags;
  const auto same = [](const curve::x_point<F>& p, const curve::x_point<F>& q) {
    return static_cast<bool>(same_x(p, q));
  };
  const auto e = curve::with_coefficient(F(6));
  const curve::difference_rule rule{curve::difference_rule::gap, curve::difference_rule::principal};
  const auto wanted = basis_from_hint(e, basis_hint(e), 10, rule).value();
  curve::x_basis<F> basis{};
  find_basis(basis, e, rule);
  CHECK((same(basis.p, wanted.p) && same(basis.q, wanted.q) &&
         same(basis.difference, wanted.difference)));

  std::array images{basis.q, basis.q};
  const auto here = isogeny_chain(e, basis.p, 8, 2, std::span(images).first(1));
  curve::chain_result<F> there{};
  walk(there, e, basis.p, images[1]);
  REQUIRE(static_cast<bool>(here.valid & there.valid));
  CHECK(coefficient(there.codomain) == coefficient(here.codomain));
  CHECK((same(there.rest, here.rest) && same(there.first_kernel, here.first_kernel) &&
         same(images[0], images[1])));

  auto full = lift(e, basis).value();
  double_basis(full);
  CHECK(same(x_coordinates(full).difference, doubled(e, basis.difference)));

  curve::product_result<F> product{};
  set_product(product, curve::product_fault::no_split, {basis.p, basis.q});
  CHECK((product.fault == curve::product_fault::no_split && same(product.nulls.second, basis.q)));
}

TEST_CASE("a hash and the schemes pass between files with different flags", "[base][local]") {
  other_flags::sqisign::shake256 hash;
  hash.absorb(std::string_view("a"));
  other_flags::absorb(hash, "bc");
  CHECK(hash.digest<4>() == std::array<std::uint8_t, 4>{0x48, 0x33, 0x66, 0x60});
  CHECK(other_flags::signature_bytes({}, {}, {}) == 148 + 200 + 157);
}

TEST_CASE("each back end chooses the kernel that its flags promise", "[base]") {
  const std::map<std::string, std::string> promised{
      {"portable32", "karatsuba/portable"},
      {"portable64", "karatsuba/portable"},
      {"adc", "karatsuba/portable"},
      {"no_flags", "mulx-if-adx"},
      {"no_flags_on_nehalem", "mulx-if-adx"},
      {"adx", "mulx-adx"},
      {"avx_ifma", "crosswise-avx-ifma"},
      {"four_lane_ifma", "crosswise-avx-ifma"},
      {"emulated_avx_ifma", "crosswise-emulated"},
      {"avx512", "crosswise-fma"},
      {"avx512_fast_math", "crosswise-fma"},
      {"ifma", "crosswise-ifma"},
      {"emulated", "crosswise-emulated"},
      {"emulated2", "crosswise-emulated"},
      {"emulated4", "crosswise-emulated"},
      {"adx_fast_math", "mulx-adx"},
      {"aarch64", "mul-umulh"},
      {"sve2", "mul-umulh"},
      {"neon_emulated", "crosswise-emulated"},
      {"arm32", "karatsuba/portable"},
      {"cortex_m4", "umaal"},
      {"s390x", "karatsuba/portable"},
  };
  for (const back_end* owner : back_ends()) {
    CHECK_THAT(std::string(owner->wide_product_kernel), mentions(promised.at(owner->name)));
  }
}

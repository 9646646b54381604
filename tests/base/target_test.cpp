// This program links files built with different flags. Each must keep its own kernels.

#include <map>
#include <set>

#include "../support/check.hpp"

using namespace testing;

TEST_CASE("each back end has its own copy of a function", "[base]") {
  std::set<void (*)()> addresses;
  for (const back_end* owner : back_ends()) addresses.insert(owner->wide_product);
  REQUIRE(!addresses.empty());
  CHECK(addresses.size() == back_ends().size());
}

TEST_CASE("each back end chooses the kernel that its flags promise", "[base]") {
  const std::map<std::string, std::string> promised{
      {"portable32", "karatsuba/portable"},
      {"portable64", "karatsuba/portable"},
      {"adc", "karatsuba/portable"},
      {"adx", "mulx-adx"},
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

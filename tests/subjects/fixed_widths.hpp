// The fixed widths under test: tiny ones, and those on both sides of every boundary.
#pragma once

#include <cstdint>

#include "operators.hpp"

namespace testing {
namespace {

using detail::thresholds;

// Calls body<T>() for the unsigned types of these lengths. Odd lengths get a partial top limb.
template <size_t... Limbs, class Body>
void for_lengths(Body body) {
  const auto one = [&]<size_t N>(detail::fixed<N>) {
    if constexpr (N <= 1024) body.template operator()<cw::uint<N * cw::limb_bits - N % 2 * 7>>();
  };
  (one(detail::fixed<Limbs>{}), ...);
}

// Both sides of each choice for one kind of product. Straight-line code has no others.
template <detail::product_thresholds From, class Body>
void for_product_lengths(Body body) {
  constexpr size_t longest = detail::longest_straight_crosswise;
  for_lengths<1, 2, 3, 4, 5, 6, 7, 8, 9, 16, From.straight_crosswise - 1, From.straight_crosswise,
              longest + 1, From.recursive - 1, From.recursive>(body);
#if CROSSWISE_ARMV7EM_ASM
  for_lengths<10, 11, 13, detail::longest_generated, detail::longest_generated + 1>(body);
#endif
}

void offer_unsigned_widths() {
  for_types(types<cw::uint<1>, cw::uint<5>, cw::uint<65>, cw::u256, cw::uint<521>>{},
            []<class T>() { offer_everything<T>(); });
  for_lengths<1, 2, 3, 7, 8, 9, 32, 33, 48, thresholds.four_phase - 1, thresholds.four_phase, 71,
              256>([]<class T>() {
    offer_sums<T>();
    offer_compound_sums<T>();
  });
  for_product_lengths<thresholds.product>([]<class T>() { offer_wide_product<T>(); });
  for_product_lengths<thresholds.square>([]<class T>() { offer_wide_square<T>(); });
  for_product_lengths<thresholds.low>([]<class T>() { offer_product<T>(); });
  offer_wide_product<cw::u2048>();
  offer_wide_square<cw::uint<detail::longest_straight_crosswise * 64>>();
  offer_wide_product<cw::uint<1500>, cw::uint<1900>>();
  offer_wide_product<cw::u4096, cw::uint<100>>();
  offer_wide_product<cw::uint<130>, cw::uint<330>>();
  for_lengths<1, 8, 15, 16, 64>([]<class T>() { offer_division<T>(); });
  offer_arithmetic<cw::uint<65536>>();
  offer_shifts<cw::u4096>();
  offer_logic<cw::u4096>();
  offer_compound<cw::u256>();
  using wide = cw::uint<4099>;
  offer<wide, wide, wide>("+", [](const wide& a, wide& b) { return add(b, a, b), b; });
  offer<wide, wide, wide>("-", [](const wide& a, wide& b) { return sub(b, a, b), b; });
  offer_aliased<cw::u256>();
  offer_aliased<cw::u4096>();
  for_types(types<cw::uint<5>, cw::u256, cw::uint<4099>>{}, []<class T>() { offer_text<T>(); });
}

#if WITH_GENERIC_FUNCTIONS
void offer_unsigned_mixtures() {
  offer_mixed<cw::uint<2>, std::int8_t>();
  offer_mixed<std::int64_t, cw::uint<8>>();
  offer_mixed<cw::u256, int>();
  offer_mixed<std::uint64_t, cw::u256>();
  offer_mixed<cw::u4096, std::int64_t>();
  offer_mixed<cw::uint<65>, cw::u256>();
  offer_mixed<cw::u256, cw::uint<130>>();
  offer_compound<cw::u256, int>();
  offer_shifts<cw::u256, std::uint64_t>();
  offer_shifts<cw::uint<65>, cw::u256>();
  offer_conversion<cw::uint<65>, cw::uint<521>>();
  offer_conversion<cw::uint<521>, cw::uint<65>>();
  offer_conversion<cw::uint<521>, int>();
  offer_conversion<cw::uint<5>, std::int64_t>();
  offer_conversion<std::int16_t, cw::u256>();
  offer_conversion<std::uint64_t, cw::uint<5>>();
}
#endif

}  // namespace
}  // namespace testing

#include <crosswise/crosswise.hpp>
#include <string>
#include <vector>

#include "../support/check.hpp"

namespace cw = crosswise;
using namespace testing;

namespace {

using bytes = std::vector<std::uint8_t>;

shape of_bytes(size_t count, const shape& type) { return {form::fixed, 8 * count, type.is_signed}; }

}  // namespace

TEST_CASE("every byte is written, if the value fits", "[convert]") {
  const auto near_its_length = [](const subject&, values& x, operand_source& source) {
    x[1] = source.one_in(4) ? source.below(90) : bits_in(abs(x[0])) / 8 + source.below(2);
  };
  const auto expected = [](const shape& type, const values& x) {
    const auto count = static_cast<size_t>(x[1]);
    if (count == 0 ? x[0] != 0 : !fits(x[0], of_bytes(count, type)))
      return outcome::throwing("out_of_range");
    std::string little;
    for (size_t i = 0; i < count; ++i) {
      little.push_back(
          static_cast<char>(static_cast<int>(floor_remainder(floor_shift(x[0], 8 * i), 256))));
    }
    outcome result;
    result.text = std::string(little.rbegin(), little.rend()) + little;
    return result;
  };
  check("to bytes", expected, adjusted(near_its_length));
}

TEST_CASE("bytes of any length are read, if the value fits", "[convert]") {
  const auto near_the_limits = [](const subject& entry, values& x, operand_source& source) {
    if (!source.one_in(4))
      x[0] = wrapped(source.value_of(entry.type) + source.below(3) - 1, entry.operands[0]);
    x[1] = source.one_in(2) ? source.below(129) : entry.type.bits / 8 + source.below(3);
  };
  const auto expected = [](const shape& type, const values& x) -> outcome {
    const big value = x[1] == 0 ? 0 : wrapped(x[0], of_bytes(static_cast<size_t>(x[1]), type));
    return fits(value, type) ? outcome{value, value} : outcome::throwing("out_of_range");
  };
  check("from bytes", expected, adjusted(near_the_limits));
}

TEST_CASE("the natural length, and other kinds of byte", "[convert]") {
  STATIC_REQUIRE(cw::from_be_bytes<cw::u256>({0, 0, 1, 0}) == 256);
  STATIC_REQUIRE(to_le_bytes(cw::uint<32>{1}) == std::array<std::uint8_t, 4>{1, 0, 0, 0});
  STATIC_REQUIRE(to_be_bytes(cw::sint<9>{-2}) == std::array<std::uint8_t, 2>{0xff, 0xfe});
  CHECK(to_be_bytes(cw::dyn_uint{0}) == bytes{0});
  CHECK(to_be_bytes(cw::dyn_uint{128}) == bytes{0x80});
  CHECK(to_be_bytes(cw::dyn_int{128}) == bytes{0, 0x80});
  CHECK(to_be_bytes(cw::dyn_int{-128}) == bytes{0x80});
  CHECK(to_le_bytes(cw::dyn_int{-129}) == bytes{0x7f, 0xff});

  std::byte raw[2] = {std::byte{7}, std::byte{7}};
  CHECK_THROWS_AS(to_be_bytes(cw::u256{65536}, raw), std::out_of_range);
  CHECK(cw::from_le_bytes<cw::dyn_uint>(raw) == 0x0707);
}

TEST_CASE("checked_cast gives the same value or nothing", "[convert]") {
  const auto shrink = [](const subject&, values& x, operand_source& source) {
    if (source.one_in(2)) x[0] = floor_shift(x[0], source.below(bits_in(abs(x[0])) + 1));
  };
  const auto expected = [](const shape& type, const values& x) {
    return fits(x[0], type) ? outcome{x[0]} : outcome{};
  };
  check("checked_cast", expected, adjusted(shrink));
  STATIC_REQUIRE(cw::checked_cast<bool>(cw::u256{1}) == true);
  STATIC_REQUIRE(!cw::checked_cast<bool>(cw::u256{2}));
}

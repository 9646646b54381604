#include <crosswise/crosswise.hpp>
#include <string>

#include "../support/check.hpp"

namespace cw = crosswise;
using namespace cw::literals;
using namespace testing;

namespace {

// Powers of the base, and their neighbours, are where digits and chunks roll over.
void choose_base(const subject& entry, values& x, operand_source& source) {
  x[1] = source.one_in(3) ? 10 : 2 + source.below(35);
  const auto exponent = static_cast<unsigned>(source.below(bits_in(abs(x[0])) / 3 + 1));
  const big power = pow(x[1], exponent) + source.below(3) - 1;
  if (source.one_in(3) && fits(power, entry.type)) x[0] = power;
}

}  // namespace

TEST_CASE("text in every base matches the oracle, and reads back", "[convert]") {
  const auto expected = [](const shape&, const values& x) {
    outcome result{x[0]};
    result.text = in_base(x[0], static_cast<unsigned>(x[1]));
    return result;
  };
  check("text", expected, adjusted(choose_base));
}

TEST_CASE("every group of four decimal digits is written and read", "[convert]") {
  for (unsigned long long group = 0; group < 10'000; ++group) {
    const unsigned long long value = 10'000'000'000'000'000 + group * 1'0001'0001'0001;
    const std::string text = std::to_string(value);
    if (to_string(cw::u128{value}) != text || cw::from_string<cw::u128>(text) != value) FAIL(text);
  }
  CHECK(to_string(cw::u128{0}) == "0");
}

TEST_CASE("from_string takes what people paste", "[convert]") {
  for (const char* text : {"144", "000144", "+144", " \t144\r\n", "1'4_4", "0x90", "0X0090",
                           "0o220", "0O220", "0b1001'0000", "+0B10010000"}) {
    CAPTURE(text);
    CHECK(cw::from_string<cw::u256>(text) == 144);
  }
  CHECK(cw::from_string<cw::u256>("0xAbCd") == 0xabcd);
  CHECK(cw::from_string<cw::u256>("-0") == 0);
  CHECK(cw::from_string<cw::uint<1>>(std::string(100'000, '0') + "1") == 1);
  CHECK(cw::from_string<cw::u256>("1_000_000_000_000_000_000_000_000") ==
        1000000000000000000000000_u256);
}

TEST_CASE("a given base allows only its own prefix", "[convert]") {
  CHECK(cw::from_string<cw::u256>("0xff", 16) == 255);
  CHECK(cw::from_string<cw::u256>("0b1", 16) == 0xb1);
  CHECK(cw::from_string<cw::u256>("0x1", 36) == 33 * 36 + 1);
  CHECK_THROWS_WITH(cw::from_string<cw::u256>("0x1", 10), mentions("position 1"));
  CHECK_THROWS_WITH(cw::from_string<cw::u256>("12", 2), mentions("position 1"));
}

TEST_CASE("bad text is refused with its position", "[convert]") {
  const std::pair<std::string, int> cases[] = {{"", 0},
                                               {"  ", 0},
                                               {"12x", 2},
                                               {"0x", 2},
                                               {"+", 1},
                                               {"--1", 1},
                                               {" -1", 1},
                                               {"1 2", 1},
                                               {"_1", 0},
                                               {"1_", 2},
                                               {"1__2", 2},
                                               {"0x_1", 2},
                                               {"0b12", 3},
                                               {"1.5", 1},
                                               {"1e3", 1},
                                               {"0x-1", 2},
                                               {{"1\0002", 3}, 1},
                                               {"1234567\xfa"
                                                "9",
                                                7},
                                               {"1234567:9", 7},
                                               {"1234567/9", 7}};
  for (const auto& bad : cases) {
    CAPTURE(bad.first);
    CHECK_THROWS_AS(cw::from_string<cw::u256>(bad.first), std::invalid_argument);
    CHECK_THROWS_WITH(cw::from_string<cw::u256>(bad.first),
                      mentions("at position " + std::to_string(bad.second)));
  }
  CHECK_THROWS_WITH(cw::from_string<cw::u256>("-1"), mentions("unsigned"));
  for (const int base : {-2, 0, 1, 37}) {
    CHECK_THROWS_WITH(cw::from_string<cw::u256>("1", base), mentions("from 2 to 36"));
    CHECK_THROWS_AS(to_string(1_u256, base), std::invalid_argument);
  }
}

TEST_CASE("text that is just too large is out of range", "[convert]") {
  for (int base = 2; base <= 36; ++base) {
    const auto text = [&](const big& x) { return in_base(x, static_cast<unsigned>(base)); };
    CHECK(cw::from_string<cw::u256>(text(power_of_two(256) - 1), base) == ~0_u256);
    CHECK_THROWS_AS(cw::from_string<cw::u256>(text(power_of_two(256)), base), std::out_of_range);
    CHECK_THROWS_AS(cw::from_string<cw::u256>(text(power_of_two(256) + 9), base),
                    std::out_of_range);
    CHECK_THROWS_AS(cw::from_string<cw::uint<65>>(text(power_of_two(65)), base), std::out_of_range);
  }
  CHECK_THROWS_AS(cw::from_string<cw::u256>(std::string(1'000'000, '9')), std::out_of_range);
}

TEST_CASE("to_chars and from_chars follow the standard's", "[convert]") {
  char buffer[] = "....";
  const auto written = to_chars(buffer, buffer + 3, 255_u256);
  CHECK((written.ptr == buffer + 3 && written.ec == std::errc{}));
  CHECK(std::string(buffer) == "255.");
  const auto cramped = to_chars(buffer, buffer + 2, 255_u256);
  CHECK((cramped.ptr == buffer + 2 && cramped.ec == std::errc::value_too_large));
  CHECK(to_chars(buffer, buffer + 3, 1_u256, 37).ec == std::errc::invalid_argument);

  for (const std::string_view text : {"255x", "256", "-1", "+1", " 1", "", "0x1f", "007", "1_0"}) {
    CAPTURE(text);
    cw::uint<8> ours = 42;
    std::uint8_t theirs = 42;
    const auto got = from_chars(text.data(), text.data() + text.size(), ours);
    const auto wanted = std::from_chars(text.data(), text.data() + text.size(), theirs);
    CHECK((got.ptr == wanted.ptr && got.ec == wanted.ec));
    CHECK(ours == theirs);
  }
}

TEST_CASE("literals are written as built-in ones are", "[convert]") {
  STATIC_REQUIRE(1'000_u256 == 1000);
  STATIC_REQUIRE(0xff_u256 == 255);
  STATIC_REQUIRE(0b101_u128 == 5);
  STATIC_REQUIRE(0755_u512 == 0755);
  STATIC_REQUIRE(0_u4096 == 0);
  STATIC_REQUIRE(std::is_same_v<decltype(0x1ffffffffffffffffffff_uint), cw::uint<81>>);
  STATIC_REQUIRE(std::is_same_v<decltype(256_uint), cw::uint<9>>);
  STATIC_REQUIRE(std::is_same_v<decltype(0_uint), cw::uint<1>>);
  STATIC_REQUIRE(340282366920938463463374607431768211455_u128 == ~0_u128);
  STATIC_REQUIRE(cw::from_string<cw::uint<521>>("0x1ff") == 511);
}

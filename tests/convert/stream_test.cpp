// Streams must treat the library's integers as they treat built-in ones.

#include <crosswise/crosswise.hpp>
#include <iomanip>
#include <locale>
#include <sstream>
#include <vector>

#include "../support/check.hpp"

namespace cw = crosswise;
using std::ios_base;

namespace {

class grouped : public std::numpunct<char> {
 public:
  explicit grouped(std::string sizes) : sizes_(std::move(sizes)) {}

 private:
  [[nodiscard]] std::string do_grouping() const override { return sizes_; }
  [[nodiscard]] char do_thousands_sep() const override { return '.'; }

  std::string sizes_;
};

std::vector<std::locale> locales() {
  std::vector all{std::locale::classic()};
  for (const char* sizes : {"\3", "\3\2", "\2\177"}) all.emplace_back(all[0], new grouped(sizes));
  return all;
}

std::vector<ios_base::fmtflags> every_flag_set() {
  std::vector<ios_base::fmtflags> sets{{}};
  const auto combine = [&](std::initializer_list<ios_base::fmtflags> choices) {
    for (const ios_base::fmtflags set : std::vector(sets)) {
      for (const ios_base::fmtflags choice : choices) sets.push_back(set | choice);
    }
  };
  combine({ios_base::dec, ios_base::hex, ios_base::oct});
  combine({ios_base::left, ios_base::right, ios_base::internal});
  combine({ios_base::showbase});
  combine({ios_base::showpos});
  combine({ios_base::uppercase});
  return sets;
}

// Twice, to show that the width applies once.
template <class T>
std::string printed(const T& value, ios_base::fmtflags flags, const std::locale& locale) {
  std::ostringstream out;
  out.imbue(locale);
  out.flags(flags);
  out << std::setfill('*') << std::setw(14) << value << '|' << value;
  return out.str();
}

template <class Ours, class Builtin>
void check_output(Builtin value) {
  for (const std::locale& locale : locales()) {
    for (const ios_base::fmtflags flags : every_flag_set()) {
      REQUIRE(printed(Ours{value}, flags, locale) == printed(value, flags, locale));
    }
  }
}

}  // namespace

TEST_CASE("output honours every flag", "[convert]") {
  for (const std::uint64_t value : {0ULL, 7ULL, 65535ULL, 123456789ULL, ~0ULL}) {
    check_output<cw::u256>(value);
  }
}

TEST_CASE("output works on wide streams, and for long values", "[convert]") {
  std::wostringstream wide;
  wide << std::hex << std::showbase << cw::u256{65535};
  CHECK(wide.str() == L"0xffff");
  std::ostringstream narrow;
  narrow << ~cw::u4096{};
  CHECK(narrow.str() == testing::in_base(testing::power_of_two(4096) - 1, 10));
}

TEST_CASE("output to a buffer that takes nothing marks the stream bad", "[convert]") {
  std::stringbuf read_only(ios_base::in);
  std::ostream out(&read_only);
  out << cw::u256{1};
  CHECK(out.bad());
}

namespace {

// The value, the state, and what is left unread.
template <class T>
std::string scanned(const std::string& text, ios_base::fmtflags flags, const std::locale& locale) {
  std::istringstream in(text);
  in.imbue(locale);
  in.flags(flags);
  T value = 42;
  in >> value;
  std::ostringstream report;
  report << value << " state " << in.rdstate() << " unread " << in.rdbuf()->in_avail();
  return report.str();
}

}  // namespace

TEST_CASE("signed output honours every flag", "[convert]") {
  for (const std::int64_t value : {INT64_MIN, std::int64_t{-1234567}, std::int64_t{0}, INT64_MAX}) {
    check_output<cw::sint<64>>(value);
  }
  check_output<cw::dyn_int>(1234567);
  check_output<cw::dyn_uint>(1234567U);
  CHECK(printed(cw::dyn_int{-255}, ios_base::hex | ios_base::showbase | ios_base::internal, {}) ==
        "-0x*********ff|-0xff");
}

TEST_CASE("input honours every flag", "[convert]") {
  const std::locale thousands = locales()[1];
  for (const ios_base::fmtflags base :
       {ios_base::dec, ios_base::hex, ios_base::oct, ios_base::fmtflags{}}) {
    for (const ios_base::fmtflags flags : {base, base | ios_base::skipws}) {
      for (const char* text :
           {"", "0", " 12", "+17 3", "-17", "0x1F!", "-0XaB", "017", "19z", "z", "-", "1,2",
            "32767", "32768", "-32768", "-32769", "99999999999999999999999"}) {
        CAPTURE(text, flags);
        CHECK(scanned<cw::sint<16>>(text, flags, {}) == scanned<std::int16_t>(text, flags, {}));
      }
    }
  }
  for (const char* text : {"1.234.567", "1234567", "12.34", "1234.567", "-1.000 "}) {
    CAPTURE(text);
    CHECK(scanned<cw::dyn_int>(text, ios_base::dec, thousands) ==
          scanned<long>(text, ios_base::dec, thousands));
  }
}

TEST_CASE("input refuses a negative value for an unsigned type", "[convert]") {
  std::wistringstream in(L"340282366920938463463374607431768211456 -1");
  cw::dyn_uint first;
  cw::u256 second = 7;
  CHECK((in >> first && first == cw::dyn_uint{1} << 128));
  CHECK((!(in >> second) && second == 0));
}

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

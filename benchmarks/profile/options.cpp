#include "options.hpp"

#include <cctype>
#include <charconv>
#include <functional>
#include <map>
#include <stdexcept>

namespace bench::profile {

const char* const usage = R"(usage: ./run profile [OPTION...]
  --filter NAME     only operations with this in their name; may be repeated
  --seed HEX        up to 16 hexadecimal digits, which drive all inputs
  --out DIR         a folder without results, for the CSV files and the report
  --seconds X       for each contestant's latency; a test for leaks takes four times that
  --stack-limit N   in bytes; more is an overflow
  --clock NAME      auto, cycles, task-clock or timer
  --vectors DIR     the folder of known answers, for SQIsign
  --list            only name the operations
  --plugin FILE     a shared library that defines add_subjects
  --library FILE    one with NIST's signature interface; the next four describe it
    --as NAME         its name in the results
    --prefix TEXT     before crypto_sign_keypair, crypto_sign and crypto_sign_open
    --open SYMBOL     in place of the last
    --records WHAT    a scheme, as in --list, or a .rsp file, for signatures to open
)";

namespace {

template <class Number, class... Base>
bool parses_whole(const std::string& text, Number& number, Base... base) {
  const auto [end, error] =
      std::from_chars(text.data(), text.data() + text.size(), number, base...);
  return error == std::errc{} && end == text.data() + text.size();
}

std::uint64_t seed_of(const std::string& text) {
  std::uint64_t seed = 0;
  if (parses_whole(folded(text).starts_with("0x") ? text.substr(2) : text, seed, 16)) return seed;
  throw std::runtime_error("--seed takes a hexadecimal number of up to 64 bits, and not '" + text +
                           "'");
}

template <class Number>
Number bounded(const std::string& flag, const std::string& text, double least, double most,
               const char* range) {
  Number number{};
  if (parses_whole(text, number) && static_cast<double>(number) >= least &&
      static_cast<double>(number) <= most)
    return number;
  throw std::runtime_error(flag + " takes a number from " + range + ", and not '" + text + "'");
}

}  // namespace

std::string folded(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

options parse_options(const std::vector<std::string>& words) {
  options chosen;
  std::string flag;
  const auto library = [&]() -> outside_library& {
    if (chosen.libraries.empty()) throw std::runtime_error(flag + " must follow a --library");
    return chosen.libraries.back();
  };
  using text = const std::string&;
  const std::map<std::string, std::function<void(text)>> setters{
      {"--filter", [&](text value) { chosen.filters.push_back(folded(value)); }},
      {"--seed", [&](text value) { chosen.seed = seed_of(value); }},
      {"--out", [&](text value) { chosen.out = value; }},
      {"--seconds",
       [&](text value) { chosen.seconds = bounded<double>(flag, value, 0, 3600, "0 to 3600"); }},
      {"--stack-limit",
       [&](text value) {
         chosen.stack_limit = bounded<std::size_t>(flag, value, 4096, 1 << 28, "4096 to 268435456");
       }},
      {"--clock", [&](text value) { chosen.clock = folded(value); }},
      {"--vectors", [&](text value) { chosen.vectors = value; }},
      {"--commit", [&](text value) { chosen.commit = value; }},
      {"--plugin", [&](text value) { chosen.plugins.push_back(value); }},
      {"--library", [&](text value) { chosen.libraries.push_back({value}); }},
      {"--as", [&](text value) { library().name = value; }},
      {"--prefix", [&](text value) { library().prefix = value; }},
      {"--open", [&](text value) { library().open_symbol = value; }},
      {"--records", [&](text value) { library().records = value; }},
  };
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::size_t sign = word->find('=');
    flag = word->substr(0, sign);
    if (*word == "--list") {
      chosen.lists = true;
    } else if (*word == "--help" || *word == "-h") {
      chosen.helps = true;
    } else if (!setters.contains(flag)) {
      throw std::runtime_error("there is no option '" + *word + "': see --help");
    } else if (sign == std::string::npos && word + 1 == words.end()) {
      throw std::runtime_error(flag + " needs a value");
    } else {
      setters.at(flag)(sign != std::string::npos ? word->substr(sign + 1) : *++word);
    }
  }
  return chosen;
}

}  // namespace bench::profile

// OpenSSL's big-number vectors, on every subject that can hold them.

#include <algorithm>
#include <cctype>
#include <map>
#include <sstream>

#include "vectors.hpp"

using namespace testing;

namespace {

// Keys are in lower case.
using record = std::map<std::string, big>;

std::vector<record> read_records(const std::string& name) {
  std::ifstream file = open_vectors("openssl/" + name);
  std::vector<record> records(1);
  for (std::string line; std::getline(file, line);) {
    std::transform(line.begin(), line.end(), line.begin(),
                   [](unsigned char c) { return std::tolower(c); });
    std::string key;
    std::string equals;
    std::string digits;
    std::istringstream(line) >> key >> equals >> digits;
    if (key.empty() && !records.back().empty()) records.emplace_back();
    if (key.empty() || key[0] == '#' || key == "title") continue;
    const bool negative = digits.starts_with('-');
    const big magnitude("0x" + digits.substr(negative ? 1 : 0));
    records.back()[key] = negative ? -magnitude : magnitude;
  }
  if (records.back().empty()) records.pop_back();
  return records;
}

// Returns whether both a dynamic and a fixed type took part, and all gave the results.
bool passes(std::string_view operation, const values& operands, const values& results) {
  static std::map<std::string_view, std::vector<enrolled>> cache;
  if (!cache.contains(operation)) cache[operation] = subjects_of(operation);
  bool dynamic = false;
  bool fixed = false;
  for (const enrolled& target : cache[operation]) {
    const subject& entry = target.entry;
    const auto in_type = [&](const big& x) { return fits(x, entry.type); };
    const bool wide = entry.type.kind == form::dynamic || entry.type.bits >= 256;
    if (!wide || !std::equal(operands.begin(), operands.end(), entry.operands, fits) ||
        !std::all_of(results.begin(), results.end(), in_type) ||
        !std::all_of(operands.begin(), operands.end(), in_type)) {
      continue;
    }
    const outcome got = run(target, {operands, {}});
    if (got.numbers != results || !got.error.empty()) return false;
    (entry.type.kind == form::fixed ? fixed : dynamic) = true;
  }
  return dynamic && fixed;
}

bool passes(const record& r) {
  const auto has = [&](const char* key) { return r.contains(key); };
  const big& a = r.at("a");
  if (has("sum"))
    return passes("+", {a, r.at("b")}, {r.at("sum")}) && passes("-", {r.at("sum"), a}, {r.at("b")});
  if (has("square")) return passes("*", {a, a}, {r.at("square")});
  if (has("product")) return passes("*", {a, r.at("b")}, {r.at("product")});
  if (has("quotient"))
    return passes("divmod", {a, r.at("b")}, {r.at("quotient"), r.at("remainder")});
  if (has("lshift1")) return passes("<<", {a, 1}, {r.at("lshift1")});
  if (has("lshift")) return passes("<<", {a, r.at("n")}, {r.at("lshift")});
  // OpenSSL shifts the magnitude.
  if (has("rshift")) return passes(">>", {abs(a), r.at("n")}, {abs(r.at("rshift"))});
  if (has("exp")) return passes("pow", {a, r.at("e")}, {r.at("exp")});
  if (has("gcd")) return passes("gcd", {a, r.at("b")}, {r.at("gcd")});
  if (has("modmul")) return passes("mul_mod", {a, r.at("b"), r.at("m")}, {r.at("modmul")});
  if (has("modexp")) return passes("pow_mod", {a, r.at("e"), r.at("m")}, {r.at("modexp")});
  const big& root = r.at("modsqrt");
  return passes("sqrt_mod", {a, r.at("p")}, root < 0 ? values{} : values{root});
}

}  // namespace

TEST_CASE("OpenSSL's vectors pass whole", "[vectors]") {
  size_t total = 0;
  for (const char* name :
       {"bnsum.txt", "bnmul.txt", "bnshift.txt", "bnexp.txt", "bngcd.txt", "bnmod.txt"}) {
    size_t number = 0;
    for (const record& next : read_records(name)) {
      ++number;
      if (!passes(next)) FAIL_CHECK(name << ", record " << number);
    }
    total += number;
  }
  CHECK(total == 6874);
}

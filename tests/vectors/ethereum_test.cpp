// go-ethereum's vectors: 256-bit words, and the modular power precompile.

#include <crosswise/crosswise.hpp>
#include <map>
#include <nlohmann/json.hpp>

#include "vectors.hpp"

namespace cw = crosswise;
using namespace testing;

namespace {

nlohmann::json read_json(const std::string& name) {
  return nlohmann::json::parse(open_vectors("go-ethereum/" + name + ".json"));
}

template <class T>
T field(const nlohmann::json& record, const char* key) {
  return cw::from_string<T>(record.at(key).get<std::string>(), 16);
}

// The machine's operations, in an unsigned and a signed type that hold its words. A result may be
// out of range, or negative, and is then wrapped.
template <class U, class S>
struct machine {
  static S as_signed(const U& x) { return S{cw::i256{x}}; }
  static U word(const S& x) { return U{cw::u256{x}}; }
  static U clamped(const U& count) { return count > 256 ? U{256} : count; }

  static U power(const U& base, const U& exponent) {
    if constexpr (cw::fixed_integer<U>) {
      return pow(base, exponent);
    } else {
      return pow_mod(base, exponent, U{1} << 256);
    }
  }

  static U sign_extended(const U& size, const U& x) {
    if (size >= 31) return x;
    const U spare = 248 - 8 * size;
    return word(as_signed(x << spare) >> spare);
  }

  using in = const U&;
  static inline const std::map<std::string, U (*)(in, in)> operations{
      {"add", [](in a, in b) { return a + b; }},
      {"sub", [](in a, in b) { return word(S{a} - S{b}); }},
      {"mul", [](in a, in b) { return a * b; }},
      {"and", [](in a, in b) { return a & b; }},
      {"or", [](in a, in b) { return a | b; }},
      {"xor", [](in a, in b) { return a ^ b; }},
      {"div", [](in a, in b) { return b ? a / b : 0; }},
      {"mod", [](in a, in b) { return b ? a % b : 0; }},
      {"sdiv", [](in a, in b) { return b ? word(as_signed(a) / as_signed(b)) : 0; }},
      {"smod", [](in a, in b) { return b ? word(as_signed(a) % as_signed(b)) : 0; }},
      {"exp", power},
      {"lt", [](in a, in b) { return U{a < b}; }},
      {"gt", [](in a, in b) { return U{a > b}; }},
      {"eq", [](in a, in b) { return U{a == b}; }},
      {"slt", [](in a, in b) { return U{as_signed(a) < as_signed(b)}; }},
      {"sgt", [](in a, in b) { return U{as_signed(a) > as_signed(b)}; }},
      {"shl", [](in a, in b) { return b << (cw::fixed_integer<U> ? a : clamped(a)); }},
      {"shr", [](in a, in b) { return b >> a; }},
      {"sar", [](in a, in b) { return word(as_signed(b) >> a); }},
      {"byte", [](in a, in b) { return a < 32 ? b >> (248 - 8 * a) & 0xff : 0; }},
      {"signext", sign_extended},
  };
};

// Three lengths, and then three numbers. Input that ends early goes on with zeros.
template <class T>
T precompiled_power(std::string input) {
  size_t at = 0;
  const auto take = [&](size_t bytes) {
    input.resize(std::max(input.size(), at + 2 * bytes), '0');
    at += 2 * bytes;
    return cw::from_string<T>("0" + input.substr(at - 2 * bytes, 2 * bytes), 16);
  };
  const std::array lengths{size_t{take(32)}, size_t{take(32)}, size_t{take(32)}};
  const std::array numbers{take(lengths[0]), take(lengths[1]), take(lengths[2])};
  const T power = numbers[2] ? pow_mod(numbers[0], numbers[1], numbers[2]) : 0;
  if constexpr (cw::dynamic_integer<T>) {
    if (numbers[2] % 2 != 0 && bit_width(numbers[2]) <= 1024) {
      CHECK(T{cw::modulus<1024>{numbers[2]}.pow(numbers[0], numbers[1])} == power);
    } else if (numbers[2] % 2 != 0 && WITH_LONG_TESTS) {
      CHECK(T{cw::modulus<8192>{numbers[2]}.pow_vartime(numbers[0], numbers[1])} == power);
    }
  }
  return power;
}

}  // namespace

TEMPLATE_TEST_CASE("go-ethereum's word operations pass whole", "[vectors]", cw::u256,
                   cw::dyn_uint) {
  size_t total = 0;
  for (const auto& named : machine<TestType, cw::make_signed_t<TestType>>::operations) {
    for (const nlohmann::json& record : read_json("testcases_" + named.first)) {
      ++total;
      const cw::u256 got{named.second(field<TestType>(record, "Y"), field<TestType>(record, "X"))};
      if (got != field<cw::u256>(record, "Expected")) FAIL_CHECK(named.first << record);
    }
  }
  CHECK(total == size_t{21} * 81);
}

TEMPLATE_TEST_CASE("go-ethereum's modular powers pass whole", "[vectors]", cw::uint<8192>,
                   cw::dyn_uint) {
  size_t total = 0;
  for (const char* name : {"modexp", "modexp_eip2565", "modexp_eip7883"}) {
    for (const nlohmann::json& record : read_json(std::string("precompiles/") + name)) {
      ++total;
      if (precompiled_power<TestType>(record.at("Input")) != field<TestType>(record, "Expected"))
        FAIL_CHECK(record.at("Name"));
    }
  }
  CHECK(total == 17 + 47 + 45);
}

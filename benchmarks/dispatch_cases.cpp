// Compiled twice, with CASES as the name of the function to define.

#include <crosswise/crosswise.hpp>
#include <crosswise/random.hpp>
#include <memory>

#include "dispatch.hpp"

namespace bench {
namespace {

namespace cw = crosswise;
using namespace cw::literals;

class case_list {
 public:
  template <class T>
  T random(size_t bits) {
    return cw::random_bits<T>(generator_, bits) | 1 | T{1} << (bits - 1);
  }

  // body(result, a, b) is the work.
  template <class Result, class A, class B, class Body>
  void add(const char* operation, size_t bits, const A& a, const B& b, Body body) {
    struct operands {
      alignas(64) Result result;
      alignas(64) A a;
      alignas(64) B b;
    };
    const auto all = std::make_shared<operands>(operands{{}, a, b});
    cases.push_back({operation, bits, repeated([&at = *all, body] { body(at.result, at.a, at.b); }),
                     [all] { return digest_of(all->result); }});
  }

  std::vector<built_case> cases;

 private:
  template <class T>
  static size_t digest_of(const T& x) {
    return std::hash<T>{}(x);
  }
  template <class F>
  static size_t digest_of(const std::vector<F>& x) {
    return digest_of(x.back().value());
  }

  std::mt19937_64 generator_{1};
};

template <size_t Bits>
void add_fixed(case_list& list) {
  using T = cw::uint<Bits>;
  using wide = cw::uint<2 * Bits>;
  const T a = list.random<T>(Bits);
  const T b = list.random<T>(Bits);
  list.add<T>("uint add", Bits, a, b, [](T& r, const T& x, const T& y) { add(r, x, y); });
  list.add<T>("uint *", Bits, a, b, [](T& r, const T& x, const T& y) { r = x * y; });
  list.add<wide>("uint mul_wide", Bits, a, b,
                 [](wide& r, const T& x, const T& y) { r = mul_wide(x, y); });
  list.add<wide>("uint square_wide", Bits, a, b,
                 [](wide& r, const T& x, const T&) { r = square_wide(x); });
  list.add<T>("uint /", Bits, a, b >> Bits / 2, [](T& r, const T& x, const T& y) { r = x / y; });
  list.add<T>("modulus pow", Bits, a, cw::modulus<Bits>{b},
              [](T& r, const T& x, const auto& m) { r = m.pow(x, cw::u256{x}); });
}

void add_dynamic(case_list& list, size_t bits) {
  using T = cw::dyn_uint;
  const T a = list.random<T>(bits);
  const T b = list.random<T>(bits);
  list.add<T>("dyn add", bits, a, b, [](T& r, const T& x, const T& y) { add(r, x, y); });
  list.add<T>("dyn mul", bits, a, b, [](T& r, const T& x, const T& y) { mul(r, x, y); });
  list.add<T>("dyn /", bits, a, b >> bits / 2, [](T& r, const T& x, const T& y) { r = x / y; });
  list.add<T>("dyn gcd", bits, a * a, a * b, [](T& r, const T& x, const T& y) { r = gcd(x, y); });
  list.add<std::string>("dyn to_string", bits, a, 10,
                        [](std::string& r, const T& x, int base) { r = to_string(x, base); });
}

void add_ranges(case_list& list) {
  using F =
      cw::prime_field<0x30644e72e131a029'b85045b68181585d'97816a916871ca8d'3c208c16d87cfd47_uint>;
  using range = std::vector<F>;
  range a(256);
  for (F& x : a) x = F{list.random<cw::u256>(250)};
  list.add<range>("batch_mul BN254", F::bits, a, a, [](range& r, const range& x, const range& y) {
    r.resize(x.size());
    cw::batch_mul(r, x, y);
  });
  using T = cw::u2048;
  const std::vector bases(8, list.random<T>(2047));
  list.add<T>("batch_pow", 2048, bases, cw::modulus<2048>{list.random<T>(2048)},
              [](T& r, std::vector<T> x, const auto& m) {
                cw::batch_pow(x, x, std::vector(8, cw::u256{x[0]}), m);
                r = x.back();
              });
}

}  // namespace

std::vector<built_case> CASES() {
  case_list list;
  add_fixed<2048>(list);
  add_fixed<3072>(list);
  add_fixed<4096>(list);
  add_fixed<8192>(list);
  for (const size_t bits : {2048U, 3072U, 4096U, 8192U, 1U << 18}) add_dynamic(list, bits);
  add_ranges(list);
  return list.cases;
}

}  // namespace bench

#include "fixed_contests.hpp"

#include <boost/multiprecision/cpp_int.hpp>
#include <memory>

// A build can sweep other widths.
#ifndef BENCH_WIDTHS
#define BENCH_WIDTHS                                                                           \
  64, 128, 192, 256, 384, 512, 521, 768, 1024, 1088, 1536, 2048, 2112, 2560, 3072, 4096, 5000, \
      6144, 8192, 12288, 16384
#endif

namespace bench {
namespace {

namespace mp = boost::multiprecision;

template <size_t Bits>
using boost_uint =
    mp::number<mp::cpp_int_backend<Bits, Bits, mp::unsigned_magnitude, mp::unchecked, void>>;

template <size_t Bits>
void add_boost(const fixed_contests<Bits>& ours, std::vector<contest>& list) {
  struct numbers {
    boost_uint<Bits> a, b, divisor, r, remainder;
    boost_uint<2 * Bits> wide;
  };
  const auto convert = [](const auto& x) { return boost_uint<Bits>(to_string(x)); };
  const auto shared = std::make_shared<numbers>(
      numbers{convert(ours.a), convert(ours.b), convert(ours.divisor), {}, {}, {}});
  const auto enter = [&](const char* operation, const char* pattern, auto body,
                         const auto& expected, const auto& result) {
    shared->r = shared->a;
    body(*shared);
    require_agreement(result.str() == to_string(expected), std::string("Boost's ") + operation,
                      Bits);
    for (contest& entry : list) {
      if (entry.operation != operation || entry.pattern != pattern) continue;
      entry.boost = [shared, run = repeated([body, x = shared.get()] { body(*x); })](size_t times) {
        if (times == 1) shared->r = shared->a;
        run(times);
      };
    }
  };
  const auto& [a, b, divisor] = ours;
  enter("add", "throughput", [](numbers& x) { add(x.r, x.a, x.b); }, a + b, shared->r);
  enter("add", "chain", [](numbers& x) { x.r += x.b; }, a + b, shared->r);
  enter("sub", "throughput", [](numbers& x) { subtract(x.r, x.a, x.b); }, a - b, shared->r);
  enter("sub", "chain", [](numbers& x) { x.r -= x.b; }, a - b, shared->r);
  enter("mul", "throughput", [](numbers& x) { multiply(x.r, x.a, x.b); }, a * b, shared->r);
  enter("mul", "chain", [](numbers& x) { x.r *= x.b; }, a * b, shared->r);
  enter(
      "mul_wide", "throughput", [](numbers& x) { multiply(x.wide, x.a, x.b); }, mul_wide(a, b),
      shared->wide);
  enter(
      "divmod", "throughput", [](numbers& x) { divide_qr(x.a, x.divisor, x.r, x.remainder); },
      a / divisor, shared->r);
}

template <size_t Bits>
void add_width(std::vector<contest>& all) {
  const fixed_contests<Bits> ours;
  std::vector<contest> list = ours.all();
  if constexpr (Bits == 256 || Bits == 512 || Bits == 2048 || Bits == 16384) add_boost(ours, list);
  all.insert(all.end(), list.begin(), list.end());
}

template <size_t... Bits>
void add_widths(std::vector<contest>& all) {
  (add_width<Bits>(all), ...);
}

}  // namespace

void add_fixed_contests(std::vector<contest>& all) { add_widths<BENCH_WIDTHS>(all); }

}  // namespace bench

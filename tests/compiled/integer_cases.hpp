// Fixed and dynamic integers, at lengths on both sides of the thresholds of dispatch and of each
// level's algorithms.
#pragma once

#include <crosswise/number_theory/gcd/gcd.hpp>
#include <crosswise/number_theory/powers/modular.hpp>
#include <crosswise/number_theory/powers/roots.hpp>
#include <crosswise/thread_executor.hpp>
#include <new>
#include <string>
#include <utility>

#include "../support/allocation.hpp"
#include "oracle.hpp"

namespace testing {

template <size_t Bits, size_t Other = Bits>
void check_fixed() {
  for (size_t turn = 0; turn < 6; ++turn) {
    if (brief && turn != 2) continue;
    const big a = operand(Bits, turn);
    const big b = operand(Other, turn + turn / 4);
    // The lengths of the divisor and the quotient choose the algorithm, and its scratch.
    const big d = operand(Other * (turn + 1) / 6, turn + 1);
    const auto x = fixed<Bits>(a);
    const auto y = fixed<Other>(b);
    const auto z = fixed<Other>(d);

    const size_t allocated = allocation::total();
    check(big_of(x + y) == low_bits(a + b, Bits), Bits);
    check(big_of(y - x) == low_bits(b - a, Bits), Bits);
    check(big_of(x * y) == low_bits(a * b, Bits), Bits);
    check(big_of(mul_wide(y, x)) == a * b, Bits);
    check(big_of(square_wide(x)) == a * a, Bits);
    const auto [quotient, remainder] = divmod(x, z);
    check(big_of(quotient) == a / d && big_of(remainder) == a % d, Bits);
    auto same = x;
    same *= same;
    same += same;
    check(big_of(same) == low_bits(2 * a * a, Bits), Bits);
    check(Bits > 65536 || allocation::total() == allocated, Bits);

    check(to_string(x) == a.get_str() && cw::from_string<cw::uint<Bits>>(a.get_str()) == x, Bits);
  }
}

inline void check_fixed_widths() {
  check_fixed<512>();
  check_fixed<513>();
  check_fixed<1024, 64>();
  check_fixed<2048>();
  check_fixed<3008>();
  check_fixed<3072, 576>();
  check_fixed<4096>();
  check_fixed<4160>();
  check_fixed<8192>();
  check_fixed<16448>();
  check_fixed<65536>();
  if (brief) return;
  check_fixed<65536, 24000>();
  check_fixed<80000>();
}

inline void check_arithmetic(const big& a, const big& b) {
  const size_t n = limbs_of(a).size();
  const cw::dyn_int x = dyn(a);
  const cw::dyn_int y = dyn(b);
  const big product = a * b;
  check(big_of(x + y) == a + b && big_of(y - x) == b - a, n);
  check(big_of(x * y) == product, n);
  for (const size_t count : {size_t{64}, 1 + n % 127}) {
    check(big_of(x << count) == a << count && big_of(-x >> count) == -a >> count, n);
  }

  // With room to spare, the result is formed in place.
  cw::dyn_int out;
  out.reserve(4 * cw::limb_bits * (n + 1));
  mul(out, x, x);
  check(big_of(out) == a * a, n);
  mul(out, y, x);
  check(big_of(out) == product, n);
  out = x;
  out *= y;
  out += out;
  out <<= 67;
  out >>= 68;
  check(big_of(out) == product, n);

  // The largest remainder, and none.
  out += y - 1;
  const auto [quotient, remainder] = divmod(out, y);
  check(quotient == x && remainder == y - 1, n);
  out -= remainder;
  out /= x;
  check(out == y, n);
}

inline void check_text_and_root(const big& a) {
  const size_t n = limbs_of(a).size();
  const cw::dyn_int x = dyn(a);
  const int base = n % 3 == 0 ? 7 : 10;
  const std::string text = a.get_str(base);
  check(to_string(x, base) == text && cw::from_string<cw::dyn_int>(text, base) == x, n);
  const big root = sqrt(a);
  check(big_of(isqrt(x)) == root, n);
  check(big_of(isqrt(dyn(root * root - 1))) == root - 1, n);
}

inline void check_dynamic_lengths() {
  const auto check_length = [](size_t n, size_t turn) {
    const big a = operand(n * cw::limb_bits, turn);
    check_arithmetic(a, operand(n * cw::limb_bits, turn + turn / 4 % 2));
    check_arithmetic(a, operand(n * 23, turn + 1));
    check_arithmetic(a, operand(cw::limb_bits, turn));
    check_text_and_root(a);
  };
  for (size_t n = 1; n <= 110; n += brief && n >= 9 ? 13 : 1) {
    check_length(n, n);
    check_length(n, n % 4 == 0 ? 3 : 0);
  }
  check_length(400, 3);
  if (brief) return;
  size_t turn = 0;
  for (const size_t first : {150U, 161U, 200U, 206U, 260U, 320U, 360U, 460U, 521U, 580U}) {
    check_length(first - 1, turn++);
    check_length(first, turn++);
    check_length(first, turn++);
  }
  check_length(1700, 3);
  // A product in pieces, with one transform of the shorter operand.
  check_arithmetic(operand(900'000, pattern::runs), operand(24'000, pattern::uniform));
}

inline void check_gcd(size_t n, size_t turn) {
  const big common = operand(n * 8, turn);
  const big a = common * operand(n * 56, pattern::uniform);
  const big b = common * operand(n * 56, turn);
  check(big_of(cw::gcd(dyn(a), dyn(b))) == gcd(a, b), n);
}

inline void check_number_theory() {
  for (const size_t n : {8U, 9U, 11U, 12U, 33U, 128U, 129U, 185U, 187U, 600U}) {
    if (brief && n > 128) break;
    for (size_t turn = 0; turn < (n < 128 && !brief ? 4 : 1); ++turn) {
      check_gcd(n, n + turn);
      const big odd = operand(n * cw::limb_bits, n + turn) | 1;
      const big x = operand(n * cw::limb_bits + 5, turn + 1);
      const big e = operand(n < 128 ? 70 : 7, pattern::uniform);
      for (const big& m : {odd, big(odd - 1)}) {
        check(big_of(pow_mod(dyn(x), dyn(e), dyn(m))) == power_modulo(x, e, m), n);
      }
    }
  }
}

// Each allocation of a product fails in turn, and must leave the result as it was.
inline void check_failed_products() {
  size_t refused = 0;
  const size_t lengths[][2] = {{150, 150}, {350, 350}, {700, 700}, {3000, 60}, {14000, 380}};
  for (const auto [an, bn] : lengths) {
    const big a = operand(an * cw::limb_bits, pattern::uniform);
    const big b = operand(bn * cw::limb_bits, pattern::runs);
    const cw::dyn_int x = dyn(a);
    const cw::dyn_int y = dyn(b);
    cw::dyn_int out = x;
    out.reserve((an + bn) * cw::limb_bits);
    const size_t live = allocation::live();
    for (size_t successes = 0;; ++successes) {
      allocation::fail_after(successes);
      try {
        mul(out, x, y);
        break;
      } catch (const std::bad_alloc&) {
        ++refused;
        check(out == x && allocation::live() == live, an);
      }
    }
    allocation::never_fail();
    check(big_of(out) == a * b, an);
  }
  check(refused != 0);
}

inline void check_executor() {
  constexpr size_t n = 60'000;  // Every level shares out a product of this length.
  size_t batches = 0;
  auto counting = [&](size_t count, const auto& task) {
    ++batches;
    cw::thread_executor{2}(count, task);
  };
  const auto was_used = [&] { return std::exchange(batches, 0) != 0; };

  const big a = operand(n * cw::limb_bits, pattern::runs);
  const big b = operand(n * cw::limb_bits, pattern::uniform);
  const cw::dyn_int x = dyn(a);
  cw::dyn_int out;
  mul(out, x, dyn(b), counting);
  check(big_of(out) == a * b && was_used(), n);

  mul(out, out, out, counting);
  const big root = a * b;
  check(big_of(out) == root * root && was_used(), n);
  const auto [quotient, remainder] = divmod(out + x, dyn(root), counting);
  check(big_of(quotient) == root && remainder == x && was_used(), n);
  check(big_of(isqrt(out - 1, counting)) == root - 1 && was_used(), n);
  const std::string text = big_of(out).get_str();
  check(to_string(out, 10, counting) == text && was_used(), n);
  check(cw::from_string<cw::dyn_int>(text, 10, counting) == out && was_used(), n);
}

}  // namespace testing

// What the dynamic types promise about storage and failure.

#include <crosswise/crosswise.hpp>
#include <functional>
#include <set>
#include <thread>
#include <vector>

#include "../support/allocation.hpp"
#include "../support/check.hpp"

namespace cw = crosswise;
using cw::dyn_int;
using cw::dyn_uint;
using namespace testing;

namespace {

template <class Body>
size_t allocations_in(Body body) {
  const size_t before = allocation::total();
  body();
  return allocation::total() - before;
}

// Long operands of every relative size, with the carries that the rare branch is for.
std::vector<trial> long_operands(const enrolled& target, operand_source& source) {
  std::vector<trial> trials;
  for (int i = 0; i < 60; ++i) {
    const shape* const types = target.entry.operands;
    const big a = source.value_of(types[0], 40'000);
    const big all_ones = power_of_two(bits_in(abs(a))) - 1;
    const big near = source.one_in(2) ? all_ones - abs(a) + source.below(3) : a + source.below(3);
    trials.push_back(
        {{a, source.one_in(3) && fits(near, types[1]) ? near : source.value_of(types[1], 40'000)},
         {}});
  }
  return trials;
}

}  // namespace

TEST_CASE("long dynamic operands", "[integer]") {
  check(
      "+", [](const shape& t, const values& x) { return result_in(t, x[0] + x[1]); }, long_operands,
      among::dynamic_types);
  check(
      "-", [](const shape& t, const values& x) { return result_in(t, x[0] - x[1]); }, long_operands,
      among::dynamic_types);
  check(
      "*", [](const shape& t, const values& x) { return result_in(t, x[0] * x[1]); }, long_operands,
      among::dynamic_types);
  check("add_mul",
        [](const shape& t, const values& x) { return result_in(t, x[0] + x[1] * x[2]); });
}

TEST_CASE("dyn_uint does not go below zero", "[integer]") {
  CHECK_THROWS_AS(dyn_uint{-1}, std::underflow_error);
  CHECK(dyn_uint{10} + (-1) == 9);
  dyn_uint x = 5;
  CHECK_THROWS_WITH(x -= 6, mentions("below zero"));
  CHECK_THROWS_AS(x *= -1, std::underflow_error);
  CHECK_THROWS_AS(x /= 0, std::domain_error);
  CHECK(x == 5);
}

TEST_CASE("the checked and saturating forms stop at a dyn_uint's zero", "[integer]") {
  const dyn_uint x = dyn_uint{1} << 300;
  CHECK(checked_sub(x, x - 1) == 1);
  CHECK(!checked_sub(x, x + 1));
  CHECK(!checked_add(dyn_uint{1}, -2));
  CHECK(!checked_mul(x, -1));
  CHECK(checked_mul(dyn_uint{0}, -1) == 0);
  CHECK(saturating_sub(5, x) == 0);
  CHECK(saturating_add(x, x) == 2 * x);
  CHECK(saturating_mul(dyn_int{x}, -1) == -dyn_int{x});
}

TEST_CASE("a result past max_bits is refused before any work", "[integer]") {
  STATIC_REQUIRE((sizeof(void*) < 8 || cw::max_bits >= 1ULL << 34));
  dyn_int x = 3;
  const auto refuse_all = [&] {
    CHECK_THROWS_AS(x <<= 1ULL << 60, std::length_error);
    CHECK_THROWS_AS(x <<= cw::max_bits - 1, std::length_error);
    CHECK_THROWS_AS(x.reserve(cw::max_bits + 1), std::length_error);
    CHECK_THROWS_AS(set_bit(x, cw::max_bits), std::length_error);
    CHECK_THROWS_AS(pow(x, cw::max_bits), std::length_error);
    // log2(3) is 1.585, so this is 1% too long, which the base's bit width alone does not show.
    CHECK_THROWS_AS(pow(x, cw::max_bits / 157 * 100), std::length_error);
    CHECK_THROWS_AS(pow(x, dyn_int{1} << 100), std::length_error);
  };
  CHECK(allocations_in(refuse_all) == 0);
  CHECK(x == 3);
  CHECK(pow(dyn_int{-1}, (dyn_int{1} << 100) + 1) == -1);
  CHECK((dyn_int{0} << (1ULL << 60)) == 0);
}

TEST_CASE("256 bits need no allocation", "[integer]") {
  const auto compute = [] {
    const dyn_int half = (dyn_int{1} << 128) - 1;
    const dyn_int full = half * half + 2 * half;
    auto copy = full;
    return -(--copy) / half % (full >> 200) ^ half;
  };
  CHECK(allocations_in(compute) == 0);
}

TEST_CASE("storage is reused", "[integer]") {
  const dyn_int a = pow(dyn_int{3}, 5000);
  const dyn_int b = pow(dyn_int{-7}, 2501);
  dyn_int out;
  out.reserve(40'000);
  REQUIRE(out.capacity() >= 40'000);
  const auto reuse = [&] {
    add(out, a, b);
    sub(out, out, b);
    mul(out, a, b);
    add_mul(out, a, a);
    out = a;
    out *= b;
    out /= a;
    out <<= 999;
    out = -((std::move(out) >> 999) + a - b) * 2;
  };
  CHECK(allocations_in(reuse) == 0);
  CHECK(out == -2 * a);
}

TEST_CASE("growth is geometric", "[integer]") {
  dyn_uint x = 1;
  const auto grow = [&] {
    for (int i = 0; i < 2000; ++i) x <<= 64;
  };
  CHECK(allocations_in(grow) < 30);
}

TEST_CASE("values are plain: copied, moved and swapped", "[integer]") {
  for (const int shift : {0, 1000}) {
    dyn_int a = dyn_int{-5} << shift;
    const auto sum = a + 1;
    dyn_int b = std::move(a);
    CHECK(a == 0);  // NOLINT(*-use-after-move, *.Move): a moved-from value is documented as zero
    CHECK(sum == b + 1);
    dyn_int& same = b;
    b = same;
    b = std::move(same);
    a = 9;
    swap(a, b);
    CHECK((a == sum - 1 && b == 9));
  }
}

TEST_CASE("a failed allocation changes nothing and leaks nothing", "[integer]") {
  using operation = void (*)(dyn_int&, dyn_int&, dyn_int&);
  const operation operations[] = {
      [](dyn_int& out, dyn_int& a, dyn_int&) { out = a; },
      [](dyn_int& out, dyn_int& a, dyn_int& b) { add(out, a, b); },
      [](dyn_int& out, dyn_int& a, dyn_int& b) { sub(out, a, b); },
      [](dyn_int& out, dyn_int& a, dyn_int& b) { mul(out, a, b); },
      [](dyn_int& out, dyn_int& a, dyn_int& b) { mul(out, a, b >> 40'000); },
      [](dyn_int& out, dyn_int& a, dyn_int&) { mul(out, a, a); },
      [](dyn_int& out, dyn_int& a, dyn_int& b) { add_mul(out, a, b); },
      [](dyn_int& out, dyn_int& a, dyn_int&) { out = isqrt(a); },
      [](dyn_int& out, dyn_int& a, dyn_int&) { out = cw::from_string<dyn_int>(to_string(a)); },
      [](dyn_int& out, dyn_int& a, dyn_int& b) { out = std::move(a) * b; },
      [](dyn_int&, dyn_int& a, dyn_int&) { a *= a; },
      [](dyn_int&, dyn_int& a, dyn_int& b) { b -= a; },
      [](dyn_int&, dyn_int& a, dyn_int& b) { a /= b; },
      [](dyn_int&, dyn_int& a, dyn_int& b) { a %= b; },
      [](dyn_int&, dyn_int& a, dyn_int& b) { b ^= a; },
      [](dyn_int&, dyn_int& a, dyn_int&) { a <<= 5000; },
      [](dyn_int&, dyn_int& a, dyn_int&) { set_bit(a, 400'000); },
      [](dyn_int&, dyn_int& a, dyn_int&) { a.reserve(400'000); },
      [](dyn_int& out, dyn_int& a, dyn_int& b) { out = divmod(a, b).remainder; },
      [](dyn_int& out, dyn_int& a, dyn_int&) {
        out = cw::from_string<dyn_int>(to_string(a, 16), 16);
      },
      [](dyn_int& out, dyn_int& a, dyn_int&) { out = cw::from_be_bytes<dyn_int>(to_be_bytes(a)); },
      [](dyn_int& out, dyn_int& a, dyn_int& b) { out = extended_gcd(a >> 99'000, b >> 49'000).x; },
      [](dyn_int& out, dyn_int& a, dyn_int& b) { out = pow_mod(a, 5, abs(b >> 49'000) + 1); },
  };
  // Whether it failed. The spare blocks go with the last value, so that leaks show afterwards.
  const auto fails = [](operation run, int bits, size_t reserved, size_t successes) {
    const dyn_int first = (dyn_int{1} << bits) / 7;
    const dyn_int second = (dyn_int{-1} << bits / 2) / 11;
    dyn_int out = 42;
    dyn_int a = first;
    dyn_int b = second;
    out.reserve(reserved);
    allocation::fail_after(successes);
    try {
      run(out, a, b);
      allocation::never_fail();
      return false;
    } catch (const std::bad_alloc&) {
      REQUIRE((out == 42 && a == first && b == second));
      return true;
    }
  };
  std::set<operation> failed;
  const size_t live = allocation::live();
  for (const int bits : {600, 100'000}) {
    for (const size_t reserved : {0U, 400'000U}) {
      for (const operation run : operations) {
        for (size_t successes = 0;; ++successes) {
          CAPTURE(bits, reserved, successes);
          if (!fails(run, bits, reserved, successes)) break;
          failed.insert(run);
          REQUIRE(allocation::live() == live);
        }
      }
    }
  }
  CHECK(failed.size() == std::size(operations));
}

TEST_CASE("temporaries reuse spare blocks, which go with the last value or the thread",
          "[integer][local]") {
  const size_t live = allocation::live();
  {
    const dyn_int a = (dyn_int{1} << 1000) / 7;
    dyn_int r;
    const auto compute = [&] {
      for (int i = 0; i < 100; ++i) r = a * a + a * i - (a << 3);
    };
    compute();
    CHECK(allocations_in(compute) == 0);
  }
  CHECK(allocation::live() == live);

  dyn_int kept;
  std::thread([&] {
    thread_local dyn_int outlives_the_spares;
    outlives_the_spares = dyn_int{3} << 2000;
    for (int i = 0; i < 20; ++i) kept = outlives_the_spares * outlives_the_spares + i;
  }).join();
  CHECK(allocation::live() == live + 1);
  CHECK(kept == (dyn_int{9} << 4000) + 19);
}

TEST_CASE("fixed widths up to 65,536 bits allocate nothing", "[integer][local]") {
  operand_source source(1);
  for (const char* operation : {"*", "mul_wide", "square_wide", "divmod"}) {
    size_t widest = 0;
    for (const enrolled& target : subjects_of(operation)) {
      if (target.entry.type.kind != form::fixed) continue;
      widest = std::max(widest, target.entry.type.bits);
      const shape* const types = target.entry.operands;
      const trial input{{highest(types[0]), source.full(types[1].bits / 2 + 1)}, {}};
      CAPTURE(operation, target.owner->name, types[0].bits);
      CHECK(allocations_in([&] { run(target, input); }) == 0);
    }
    CHECK(widest == 65'536);
  }
}

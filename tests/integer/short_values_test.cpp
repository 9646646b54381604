// The dynamic types where their paths change: at one limb, two, the inline capacity and past it.
// A short value behaves alike whether or not its object has a block.

#include <crosswise/crosswise.hpp>
#include <limits>
#include <vector>

#include "../support/check.hpp"

namespace cw = crosswise;
using cw::dyn_int;
using namespace testing;

namespace {

big value_of(const dyn_int& x) {
  const big magnitude = import_limbs(x.limbs().data(), x.limbs().size(), cw::limb_bits);
  const bool is_canonical = x.limbs().empty() ? !x.is_negative() : x.limbs().back() != 0;
  if (!is_canonical) FAIL("a leading zero, or a negative zero");
  return x.is_negative() ? -magnitude : magnitude;
}

struct edge {
  big exact;
  dyn_int value;
};

std::vector<edge> edges() {
  std::vector<edge> all{{0, 0}};
  for (const size_t bits : {1U, 63U, 64U, 127U, 128U, 192U, 256U, 320U}) {
    for (const int offset : {-1, 0}) {
      const edge next{power_of_two(bits) + offset, (dyn_int{1} << bits) + offset};
      all.insert(all.end(), {next, {-next.exact, -next.value}});
    }
  }
  return all;
}

dyn_int with_block(const dyn_int& x) {
  dyn_int copy;
  copy.reserve(1000);
  return copy = x, std::move(copy);
}

// Each way in which an operator can get its operands, and a place for its result.
template <class B, class Binary, class Compound>
bool gives(const big& wanted, const dyn_int& a, const B& b, Binary binary, Compound compound) {
  dyn_int inline_copy = a;
  dyn_int roomy = with_block(a);
  compound(inline_copy, b);
  compound(roomy, b);
  bool agrees = value_of(inline_copy) == wanted && value_of(roomy) == wanted;
  for (const dyn_int& result : {binary(a, b), binary(with_block(a), b), binary(a, with_block(b))})
    agrees = agrees && result == roomy && value_of(result) == wanted;
  return agrees;
}

#define CHECK_OPERATOR(symbol, wanted)                                           \
  CHECK(gives(                                                                   \
      wanted, a, b,                                                              \
      [](auto&& u, auto&& v) -> dyn_int {                                        \
        return std::forward<decltype(u)>(u) symbol std::forward<decltype(v)>(v); \
      },                                                                         \
      [](dyn_int& u, const auto& v) { u symbol## = v; }))

template <class B>
void check_operators(const edge& left, const B& b, const big& y) {
  const auto& [x, a] = left;
  const big common = x * y;
  INFO(x.str() + " and " + y.str());
  CHECK_OPERATOR(+, x + y);
  CHECK_OPERATOR(-, x - y);
  CHECK_OPERATOR(*, common);
  CHECK_OPERATOR(&, x & y);
  CHECK_OPERATOR(|, x + y - (x & y));
  CHECK_OPERATOR(^, x + y - 2 * (x & y));
  CHECK(((a <=> b) == (x.compare(y) <=> 0) && (with_block(a) == b) == (x == y)));
  for (dyn_int sum : {dyn_int{a}, dyn_int{-a}}) {
    const big before = value_of(sum);
    dyn_int roomy = with_block(sum);
    add_mul(sum, a, b);
    add_mul(roomy, roomy, b);
    CHECK((value_of(sum) == before + common && value_of(roomy) == before + before * y));
  }
  if (y == 0) return;
  CHECK_OPERATOR(/, x / y);
  CHECK_OPERATOR(%, x % y);
}

#undef CHECK_OPERATOR

}  // namespace

TEST_CASE("a dynamic integer takes 40 bytes at most", "[integer]") {
  STATIC_REQUIRE(sizeof(dyn_int) <= 40);
  CHECK(dyn_int{}.capacity() == 256);
}

TEST_CASE("every operator at the edges of the short paths", "[integer]") {
  const std::vector<edge> all = edges();
  using limits = std::numeric_limits<std::int64_t>;
  for (const edge& left : all) {
    for (const edge& right : all) check_operators(left, right.value, right.exact);
    for (const std::int64_t k :
         {limits::min(), std::int64_t{-1}, std::int64_t{0}, std::int64_t{3}, limits::max()})
      check_operators(left, k, k);
    for (const size_t count : {0U, 1U, 63U, 64U, 65U, 128U, 129U}) {
      CAPTURE(count);
      CHECK(value_of(left.value << count) == left.exact * power_of_two(count));
      CHECK(value_of(with_block(left.value) >> count) == floor_shift(left.exact, count));
    }
  }
}

TEST_CASE("a divisor or a modulus of two limbs", "[integer]") {
  operand_source source(18);
  const auto own = [](const big& x) { return cw::from_string<dyn_int>(x.str()); };
  for (int i = 0; i < 400; ++i) {
    const big y = source.full(cw::limb_bits + 1 + source.below(cw::limb_bits));
    const big x = i % 2 == 0 ? source.magnitude(600) : source.magnitude(300) * y - i % 4 / 2;
    check_operators({x, own(x)}, own(i % 3 == 0 ? -y : y), i % 3 == 0 ? -y : y);
    dyn_int quotient = own(y);
    quotient = own(x) / std::move(quotient);
    const big e = source.magnitude(200);
    CAPTURE(x, y, e);
    CHECK(value_of(quotient) == x / y);
    CHECK(value_of(pow_mod(own(abs(x)), own(e), own(y | 1))) == powm(abs(x), e, y | 1));
  }
}

TEST_CASE("moves and copies between values with and without a block", "[integer]") {
  const std::vector<edge> all = edges();
  for (const edge& source : all) {
    for (const edge& target : all) {
      for (int blocks = 0; blocks < 4; ++blocks) {
        dyn_int from = blocks % 2 != 0 ? with_block(source.value) : source.value;
        dyn_int to = blocks / 2 != 0 ? with_block(target.value) : target.value;
        swap(from, to);
        const bool swapped = from == target.value && to == source.value;
        to = std::move(from);
        // NOLINTNEXTLINE(bugprone-use-after-move): it is documented to be zero
        CHECK((swapped && value_of(to) == target.exact && value_of(from) == 0));
      }
    }
  }
}

TEST_CASE("an estimated quotient is right beside a multiple of the divisor", "[integer]") {
  operand_source source(17);
  for (int i = 0; i < 200; ++i) {
    const auto number = [&] {
      return cw::from_string<dyn_int>(
          source.full(100 + source.below(i % 10 == 0 ? 12'000 : 3000)).str());
    };
    const dyn_int quotient = number();
    const dyn_int divisor = number() | 1;
    const dyn_int multiple = quotient * divisor;
    CAPTURE(i);
    CHECK((multiple / divisor == quotient && (multiple - 1) / divisor == quotient - 1 &&
           (multiple + divisor - 1) / divisor == quotient));
  }
}

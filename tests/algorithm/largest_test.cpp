// What needs very large numbers or real threads, on this CPU's own back end.

#include <gmpxx.h>
#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cfenv>
#include <crosswise/crosswise.hpp>
#include <crosswise/thread_executor.hpp>
#include <functional>

#include "../support/catch.hpp"

namespace cw = crosswise;
using cw::dyn_uint;
using cw::limb;

namespace {

dyn_uint from_gmp(const mpz_class& x) {
  std::vector<limb> limbs(mpz_sizeinbase(x.get_mpz_t(), 2) / cw::limb_bits + 1);
  mpz_export(limbs.data(), nullptr, -1, sizeof(limb), 0, 0, x.get_mpz_t());
  return dyn_uint::from_limbs(limbs);
}

mpz_class random_bits(std::size_t bits) {
  static gmp_randclass generator(gmp_randinit_default);
  return generator.get_z_bits(bits);
}

// Whether n limbs of x, times n limbs of y, gives x y ((B^n - 1) / (B - 1))^2.
bool repeated_limbs_multiply(limb x, limb y, std::size_t n) {
  const dyn_uint product =
      dyn_uint::from_limbs(std::vector(n, x)) * dyn_uint::from_limbs(std::vector(n, y));
  const mpz_class one = 1;
  const mpz_class limb_max = (one << cw::limb_bits) - 1;
  mpz_class expected = (one << 2 * n * cw::limb_bits) - (one << (n * cw::limb_bits + 1)) + 1;
  for (const limb factor : {x, y}) {
    mpz_divexact(expected.get_mpz_t(), expected.get_mpz_t(), limb_max.get_mpz_t());
    expected *= factor;
  }
  return product == from_gmp(expected);
}

void run_on_small_stack(std::function<void()> work) {
  pthread_attr_t attributes;
  pthread_t thread;
  const auto start = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  REQUIRE(pthread_attr_init(&attributes) == 0);
  REQUIRE(pthread_attr_setstacksize(&attributes, std::size_t{256} << 10) == 0);
  REQUIRE(pthread_create(&thread, &attributes, start, &work) == 0);
  REQUIRE(pthread_join(thread, nullptr) == 0);
  pthread_attr_destroy(&attributes);
}

}  // namespace

TEST_CASE("the longest transforms hold their largest coefficients") {
  constexpr limb ones = ~limb{0};
  constexpr limb highest = ones / 2;
  constexpr std::size_t bound = cw::detail::ntt::most_three_prime_terms;
  for (std::size_t n = 1 << 17; n < bound; n *= 2) {
    CAPTURE(n);
    CHECK(repeated_limbs_multiply(ones, ones, n));
    CHECK(repeated_limbs_multiply(highest, highest + 1, n));
  }
  // The last size for three primes; and one at which they would give a wrong product.
  CHECK(repeated_limbs_multiply(highest, highest, bound - 1));
  CHECK(repeated_limbs_multiply(highest, highest, std::bit_ceil(bound)));
}

TEST_CASE("millions of bits take little stack") {
  const mpz_class a = random_bits(6'000'000);
  const mpz_class b = random_bits(2'500'000);
  const dyn_uint x = from_gmp(a);
  const dyn_uint y = from_gmp(b);
  std::vector<dyn_uint> results;
  std::string text;
  run_on_small_stack([&] {
    text = to_string(x);
    results = {x * y,
               x / y,
               x % y,
               isqrt(x),
               gcd(x * 35, y * 21),
               cw::from_string<dyn_uint>(text),
               cw::factorial(200'000)};
  });
  const std::vector expected{from_gmp(a * b),
                             from_gmp(a / b),
                             from_gmp(a % b),
                             from_gmp(sqrt(a)),
                             from_gmp(gcd(a * 35, b * 21)),
                             x,
                             from_gmp(mpz_class::factorial(200'000))};
  // Doubled parentheses keep Catch2 from printing millions of digits.
  CHECK((results == expected));
  CHECK((text == a.get_str()));
}

TEST_CASE("the transform leaves the floating-point environment as it was") {
  const dyn_uint x = from_gmp(random_bits(1'000'000));
  const dyn_uint expected = x * x;
  volatile double one = 1;
  volatile double tiny = 0x1p-80;
  std::fesetround(FE_UPWARD);
  std::feclearexcept(FE_ALL_EXCEPT);
  const dyn_uint square = x * x;
  const int raised = std::fetestexcept(FE_ALL_EXCEPT);
  const volatile double rounded = one + tiny;
  std::fesetround(FE_TONEAREST);
  CHECK((square == expected));
  CHECK(raised == 0);
  CHECK(rounded > 1);
}

TEST_CASE("an executor gets the large transforms, and only those") {
  const mpz_class a = random_bits(40'000'000);
  const mpz_class b = random_bits(18'000'000);
  const dyn_uint x = from_gmp(a);
  const dyn_uint y = from_gmp(b);
  std::size_t batches = 0;
  const auto counting = [&](std::size_t count, const std::function<void(std::size_t)>& task) {
    ++batches;
    cw::thread_executor{3}(count, task);
  };
  const auto shared = [&] { return std::exchange(batches, 0) != 0; };
  dyn_uint product;
  mul(product, x, y, counting);
  CHECK((shared() && product == from_gmp(a * b)));
  const auto [quotient, remainder] = divmod(product + 5, y, counting);
  CHECK((shared() && quotient == x && remainder == 5));
  const dyn_uint root = isqrt(x, counting);
  CHECK((shared() && root == from_gmp(sqrt(a))));
  const std::string text = to_string(x, 10, counting);
  CHECK((shared() && text == to_string(x)));
  const auto back = cw::from_string<dyn_uint>(text, 10, counting);
  CHECK((shared() && back == x));
  mul(product, x >> 39'900'000, y >> 17'900'000, counting);
  CHECK(!shared());

  product = 42;
  const auto refusing = [](std::size_t, const auto&) { throw std::runtime_error("no threads"); };
  CHECK_THROWS_WITH(mul(product, x, y, refusing), "no threads");
  CHECK(product == 42);
}

TEST_CASE("thread_executor runs each task once, on several threads at a time") {
  std::vector<std::atomic<int>> runs(1000);
  for (const int threads : {1, 2, 7}) {
    cw::thread_executor{threads}(runs.size(), [&](std::size_t i) { ++runs[i]; });
    cw::thread_executor{threads}(0, [&](std::size_t) { ++runs[0]; });
  }
  CHECK(std::ranges::all_of(runs, [](const std::atomic<int>& count) { return count == 3; }));

  // Neither task ends until both have begun.
  std::atomic<int> begun = 0;
  cw::thread_executor{2}(2, [&](std::size_t) {
    for (++begun; begun != 2;) std::this_thread::yield();
  });
  CHECK_THROWS_AS(cw::thread_executor{0}, std::invalid_argument);
  CHECK_THROWS_AS(cw::thread_executor{-1}, std::invalid_argument);
}

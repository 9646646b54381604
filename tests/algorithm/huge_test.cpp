// Toom, the transform, Newton's division, square roots, the radix tree and the half-gcd, on every
// back end: around each crossover as built, and with the crossovers as early as they can be.

#include <bit>
#include <set>

#include "../support/check.hpp"
#include "../support/gmp_oracle.hpp"

using namespace testing;

namespace {

class crossover_scope {
 public:
  explicit crossover_scope(crossovers wanted) { use(wanted); }
  crossover_scope(const crossover_scope&) = delete;
  crossover_scope& operator=(const crossover_scope&) = delete;
  ~crossover_scope() { use(crossovers::built); }

 private:
  static void use(crossovers wanted) {
    for (const back_end* owner : back_ends()) owner->use(wanted);
  }
};

// Adds trials whose size is about n limbs of `width` bits.
using trial_maker =
    std::function<void(std::vector<trial>&, size_t n, size_t width, operand_source&)>;

generator at_lengths(const std::function<std::set<size_t>(const back_end&)>& lengths,
                     const trial_maker& make) {
  return [=](const enrolled& target, operand_source& source) {
    std::vector<trial> trials;
    for (const size_t n : lengths(*target.owner)) make(trials, n, target.owner->limb_bits, source);
    return trials;
  };
}

std::set<size_t> around_crossovers(const back_end& owner) {
  std::set<size_t> lengths;
  for (const size_t* n = owner.huge_thresholds; *n != 0; ++n) lengths.insert({*n - 1, *n, *n + 1});
  return lengths;
}

// Every length up to 70, and then ever fewer up to `most`.
auto rising_to(size_t most) {
  return [most](const back_end&) {
    std::set<size_t> lengths;
    for (size_t n = 1; n <= most; n += n < 70 ? 1 : n / 9) lengths.insert(n);
    return lengths;
  };
}

void check_everywhere(const char* operation, const value_oracle& expected, const trial_maker& make,
                      size_t most_early) {
  check(operation, expected, at_lengths(around_crossovers, make));
  for (const crossovers wanted :
       {crossovers::early_toom, crossovers::early, crossovers::early_four_primes}) {
    CAPTURE(wanted);
    const crossover_scope scope(wanted);
    check(operation, expected,
          at_lengths(rising_to(wanted == crossovers::early ? most_early : 150), make));
  }
}

big repeated_limb(const big& limb, size_t n, size_t width) {
  return limb * ((power_of_two(n * width) - 1) / (power_of_two(width) - 1));
}

outcome product(const shape&, const values& x) { return {gmp::product(x[0], x.back())}; }

outcome division(const shape&, const values& x) {
  const auto [quotient, remainder] = gmp::divmod(x[0], x[1]);
  return {quotient, remainder};
}

void add_products(std::vector<trial>& trials, size_t n, size_t width, operand_source& source) {
  for (const size_t an : {n, n + source.below(n), 3 * n + source.below(8 * n)}) {
    trials.push_back({{source.full(an * width), source.full(n * width)}, {}});
  }
  trials.push_back({{source.uniform(n * width), source.uniform(n * width)}, {}});
}

void add_squares(std::vector<trial>& trials, size_t n, size_t width, operand_source& source) {
  for (const big& a :
       {source.full(n * width), source.uniform(n * width), power_of_two(n * width) - 1}) {
    trials.push_back({{a}, {}});
  }
}

// Dividends next to a multiple of the divisor make a block's estimate err, either way.
void add_divisions(std::vector<trial>& trials, size_t n, size_t width, operand_source& source) {
  for (const size_t qn : {n, n + 1, n / 2 + 2, n + source.below(n < 500 ? 9 * n : n)}) {
    const size_t bits = n * width - (source.one_in(2) ? 0 : source.below(width));
    const big b = source.one_in(8) ? power_of_two(bits - 1) + source.below(2) : source.full(bits);
    const big multiple = gmp::product(b, source.full(qn * width));
    const big choices[] = {multiple, multiple + b - 1, source.uniform((n + qn) * width),
                           (b << (qn * width)) - 1};
    trials.push_back({{choices[source.below(4)], b}, {}});
  }
}

}  // namespace

TEST_CASE("huge numbers multiply", "[huge]") {
  check_everywhere("huge *", product, add_products, 600);
  check_everywhere("huge square", product, add_squares, 3000);
}

TEST_CASE("the constant-time forms of Toom and the transform multiply", "[huge]") {
  const auto spans = [](std::vector<trial>& trials, size_t n, size_t width,
                        operand_source& source) {
    for (const size_t an : {n, n + source.below(n), 3200 + n}) {
      if (an < 3200 || n % 16 == 0)
        trials.push_back({{source.full(an * width), source.full(n * width)}, {an, n}});
    }
  };
  for (const crossovers wanted : {crossovers::early_toom, crossovers::early}) {
    const crossover_scope scope(wanted);
    check("span *", product, at_lengths(rising_to(600), spans));
    check(
        "span square",
        [](const shape&, const values& x) -> outcome { return {gmp::product(x[0], x[0])}; },
        at_lengths(rising_to(150), spans));
  }
}

TEST_CASE("the transform takes every arrangement of rings and low limbs", "[huge]") {
  const crossover_scope scope(crossovers::early);
  const auto results = [](const back_end&) {
    std::set<size_t> sizes;
    for (size_t covered = 128; covered <= 8192;
         covered += std::max<size_t>(64, std::bit_floor(covered) / 16)) {
      sizes.insert({covered - 1, covered, covered + 1, covered + 31, covered + 32});
    }
    return sizes;
  };
  const auto split = [](std::vector<trial>& trials, size_t size, size_t width,
                        operand_source& source) {
    const size_t bn = size / 2 - (source.one_in(2) ? 0 : source.below(size / 3));
    const auto operand = [&](size_t n) {
      return source.one_in(3) ? power_of_two(n * width) - 1 : source.full(n * width);
    };
    trials.push_back({{operand(size - bn), operand(bn)}, {}});
  };
  check("huge *", product, at_lengths(results, split));
}

// Limbs enter the transform as signed digits, so 0x7f...f and 0x80...0 give the largest
// coefficients of either sign. All ones gives the longest carries. largest_test.cpp goes on to the
// limit.
TEST_CASE("each length of transform holds its largest coefficients", "[huge]") {
  const auto powers = [](const back_end&) {
    std::set<size_t> sizes;
    for (size_t n = 64; n <= 1 << 16; n *= 2) sizes.insert(n);
    return sizes;
  };
  const auto extremes = [](std::vector<trial>& trials, size_t n, size_t width, operand_source&) {
    const big lowest = repeated_limb(power_of_two(width - 1), n, width);
    const big highest = repeated_limb(power_of_two(width - 1) - 1, n, width);
    const big ones = lowest + highest;
    for (const values& pair : {values{lowest, highest}, {highest, highest}, {ones, ones}}) {
      trials.push_back({pair, {}});
    }
  };
  const crossover_scope scope(crossovers::early);
  check("huge *", product, at_lengths(powers, extremes));
}

TEST_CASE("huge numbers divide", "[huge]") {
  check_everywhere("huge divmod", division, add_divisions, 1200);
}

TEST_CASE("huge numbers have square roots", "[huge]") {
  const auto near_squares = [](std::vector<trial>& trials, size_t n, size_t width,
                               operand_source& source) {
    // A root's last division is by a half of it.
    const size_t bits = (n < 70 ? n : 2 * n) * width - (source.one_in(2) ? 0 : source.below(width));
    const big root = source.full(bits);
    const big square = gmp::product(root, root);
    for (const big& a : {square - 1, square, square + 2 * root, source.magnitude(2 * bits),
                         source.uniform(2 * bits - 1), power_of_two(2 * bits) - 1}) {
      trials.push_back({{a}, {}});
    }
  };
  check_everywhere(
      "huge isqrt", [](const shape&, const values& x) -> outcome { return {gmp::isqrt(x[0])}; },
      near_squares, 500);
}

TEST_CASE("huge numbers go to text and back", "[huge]") {
  const auto in_bases = [](std::vector<trial>& trials, size_t n, size_t width,
                           operand_source& source) {
    for (const size_t base : {size_t{10}, 3 + source.below(34)}) {
      // Powers of the base leave whole nodes of zeros, and one less fills them all.
      const big power = gmp::power(base, n * width / bits_in(base - 1) + source.below(9));
      const big sparse = power + source.magnitude(1 + source.below(n * width));
      for (const big& a : {source.uniform(n * width), power - source.below(2), sparse}) {
        trials.push_back({{a, base}, {}});
      }
    }
  };
  const auto text = [](const shape&, const values& x) {
    outcome result{x[0]};
    result.text = gmp::text(x[0], static_cast<int>(x[1]));
    return result;
  };
  check_everywhere("huge text", text, in_bases, 1200);
}

TEST_CASE("huge numbers have a gcd, an inverse and a Jacobi symbol", "[huge]") {
  const auto pairs = [](std::vector<trial>& trials, size_t n, size_t width,
                        operand_source& source) {
    const size_t bits = n * width;
    trials.push_back({{source.uniform(bits), source.uniform(bits) + 1}, {}});
    if (n > 900) return;
    const big factor = source.full(1 + source.below(bits));
    const big a = source.full(bits);
    trials.push_back({{gmp::product(a, factor), gmp::product(source.full(bits), factor)}, {}});
    trials.push_back({{a, a + source.magnitude(1 + source.below(bits))}, {}});  // the tops agree
    trials.push_back(
        {{gmp::fibonacci(bits), gmp::fibonacci(bits + 1)}, {}});  // every quotient is 1
    // Quotients of all sizes, built up from the end of the algorithm.
    values chain{1, 0};
    while (bits_in(chain[0]) < bits) {
      const big quotient = source.full(1 + source.below(source.one_in(4) ? bits / 4 : 2 * width));
      chain = {chain[0] * quotient + chain[1], chain[0]};
    }
    trials.push_back({chain, {}});
  };
  const auto gcd_and_inverse = [](const shape&, const values& x) {
    outcome result{gmp::gcd(x[0], x[1])};
    if (result.numbers[0] == 1) result.numbers.push_back(gmp::inverse(x[0], x[1]).value_or(0));
    return result;
  };
  check_everywhere("huge gcd", gcd_and_inverse, pairs, 300);

  const auto with_odd_modulus = [&](std::vector<trial>& trials, size_t n, size_t width,
                                    operand_source& source) {
    pairs(trials, n, width, source);
    for (trial& next : trials) {
      values& x = next.operands;
      if (x[1] % 2 == 0) std::swap(x[0], x[1]);
      x[1] |= 1;
    }
  };
  const auto symbol = [](const shape&, const values& x) {
    return outcome{gmp::jacobi(x[0], x[1])};
  };
  check_everywhere("huge jacobi", symbol, with_odd_modulus, 300);
}

TEST_CASE("an executor may run the tasks in any order", "[huge]") {
  const crossover_scope scope(crossovers::early);
  const auto lengths = [](const back_end&) { return std::set<size_t>{50, 700, 2048, 5000}; };
  check("shared *", product, at_lengths(lengths, add_products));
  check("shared divmod", division, at_lengths(lengths, add_divisions));
}

TEST_CASE("the crossover of a reused divisor moves at run time", "[huge]") {
  const trial_maker length = [](std::vector<trial>& trials, size_t n, size_t, operand_source&) {
    trials.push_back({{n}, {}});
  };
  const generator twenty = at_lengths([](const back_end&) { return std::set<size_t>{20}; }, length);
  check("reused reciprocal", [](const shape&, const values&) { return outcome{0}; }, twenty);
  const crossover_scope scope(crossovers::early);
  check("reused reciprocal", [](const shape&, const values&) { return outcome{1}; }, twenty);
}

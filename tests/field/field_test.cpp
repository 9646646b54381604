// Fields, their extensions and their batches, on every back end, against Boost.

#include <cstdint>
#include <map>
#include <set>

#include "../support/check.hpp"
#include "../support/gmp_oracle.hpp"

using namespace testing;

namespace {

// What a subject says of its field, at the start of its results.
struct field_model {
  explicit field_model(const enrolled& target) : description(run(target, {{0, 0, 0}, {}}).numbers) {
    description.resize(4);
    r_inverse = inverse(power_of_two(static_cast<size_t>(description[1])));
  }

  [[nodiscard]] const big& p() const { return description[0]; }
  [[nodiscard]] const big& ceiling() const { return description[2]; }
  [[nodiscard]] big value_of(const big& stored) const { return stored * r_inverse % p(); }
  [[nodiscard]] big inverse(const big& x) const {
    return gmp::inverse(floor_remainder(x, p()), p()).value_or(0);
  }
  [[nodiscard]] big power(const big& x, const big& e) const {
    return powm(floor_remainder(x, p()), e, p());
  }
  [[nodiscard]] bool is_square(const big& x) const { return power(x, p() / 2) != p() - 1; }

  [[nodiscard]] outcome results(const values& exact) const {
    outcome all;
    all.numbers = description;
    for (const big& x : exact) all.numbers.push_back(floor_remainder(x, p()));
    return all;
  }

  values description;
  big r_inverse;
};

const field_model& model_of(const enrolled& target) {
  static std::map<std::pair<std::uintptr_t, size_t>, field_model> models;
  const auto address = reinterpret_cast<std::uintptr_t>(target.entry.run);
  return models.try_emplace({address, target.remote_number}, target).first->second;
}

// Stored values go up to the ceiling, and so lie beyond p in a lazy form.
generator stored_values(size_t random_trials) {
  return [random_trials](const enrolled& target, operand_source& source) {
    const field_model& f = model_of(target);
    const big& top = f.ceiling();
    const values edges{0, 1, f.p() - 1, f.p() % top, (f.p() + 1) % top, top - 1};
    const auto any = [&]() -> big {
      const big x = source.magnitude(bits_in(top)) % top;
      return source.one_in(4) ? top - 1 - (x >> source.below(bits_in(top))) : x;
    };
    const auto integer = [&] {
      const size_t widths[] = {3, 16, 17, 32, 33, 64, bits_in(top), 2199};
      const big x = source.magnitude(widths[source.below(std::size(widths))]);
      return source.one_in(2) ? x : -x;
    };
    std::vector<trial> trials;
    for (size_t i = 0; i < edges.size(); ++i) {
      for (size_t j = 0; j < edges.size(); ++j) {
        if (random_trials >= 100 || (i + j) % 3 == 1)
          trials.push_back({{edges[i], edges[j], integer()}, {}});
      }
    }
    for (size_t i = 0; i < random_trials; ++i) trials.push_back({{any(), any(), integer()}, {}});
    return trials;
  };
}

// The oracle gets the two values, the integer, and the second value as it is stored.
template <class Expected>
void check_field(const char* operation, size_t random_trials, Expected expected) {
  const auto results = [=](const enrolled& target, const trial& input) {
    const field_model& f = model_of(target);
    const values& x = input.operands;
    return f.results(expected(f, f.value_of(x[0]), f.value_of(x[1]), x[2], x[1]));
  };
  check_trials(operation, results, stored_values(random_trials));
}

using in = const big&;

}  // namespace

TEST_CASE("prime fields compute as the integers do", "[modular]") {
  check_field("field", 100, [](const field_model& f, in a, in b, in w, in) -> values {
    const big k = wrapped(w, {form::fixed, 64, true});
    return {a + b,
            a - b,
            a * b,
            a * a,
            a * (f.p() / 2 + 1),
            a * k,
            a * b + b * b + a * a,
            f.inverse(a),
            w,
            truth(a == b),
            3 * a + 4 * b,
            gmp::jacobi(a, f.p())};
  });
}

TEST_CASE("the primes under test are many, prime, and of every shape", "[modular][local]") {
  std::set<big> primes;
  std::set<big> kinds;
  for (const enrolled& target : subjects_of("field")) {
    const field_model& f = model_of(target);
    kinds.insert(f.description[3]);
    if (primes.insert(f.p()).second) CHECK(f.power(2, f.p() - 1) == 1);
  }
  CHECK(primes.size() == (WITH_LONG_TESTS ? 48 : 12));
  CHECK(kinds.size() == 4);
}

TEST_CASE("prime fields have powers, roots and bytes", "[modular][generic]") {
  check_field("field powers", 20, [](const field_model& f, in a, in, in w, in raw) -> values {
    const big power = f.power(a, wrapped(w, {form::fixed, 300, false}));
    const big encoded = wrapped(raw, {form::fixed, (bits_in(f.p()) + 7) / 8 * 8, false});
    const big square = truth(f.is_square(a));
    const big canonical = truth(encoded < f.p());
    return {power,      power,  f.power(a, f.p() - 2), f.power(a, f.p() / 2),
            a * square, square, encoded * canonical,   canonical,
            a};
  });
}

TEST_CASE("quadratic extensions multiply, invert and have roots", "[modular][generic]") {
  check_field("fp2", 12, [](const field_model& f, in a, in b, in w, in) -> values {
    big n = -1;
    while (f.is_square(n)) n = n < 0 ? 2 : n + 1;
    const big square = truth(f.is_square(a * a - n * b * b));
    return {n,
            a * b + n * b * w,
            a * w + b * b,
            a * a + n * b * b,
            2 * a * b,
            truth(a != 0 || b != 0),
            0,
            a * square,
            b * square,
            square,
            a,
            0,
            a * a + n * b * b,
            2 * a * b};
  });
}

TEST_CASE("each lane of a batch computes as its field does", "[modular]") {
  for (const unsigned lanes : {8U, 11U}) {
    const std::string name = "batch of " + std::to_string(lanes);
    check_field(name.c_str(), 100,
                [lanes](const field_model& f, in first, in second, in w, in) -> values {
                  const big lane = floor_remainder(w, 16) % lanes;
                  const big a = first + lane;
                  const big b = second - lane;
                  const big inner = (a + b) * (a - b) - a;
                  const big chain = inner * inner + b * w;
                  const bool equal = (a - b) % f.p() == 0;
                  return {a + b,
                          a - b,
                          a * b,
                          chain,
                          f.inverse(a),
                          truth(equal),
                          equal ? chain : a,
                          a * b,
                          (first + lanes + 8) * (second - lanes - 8)};
                });
  }
}

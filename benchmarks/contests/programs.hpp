// Small programs as their users would write them, each on any integer type Z. A program is a class:
// its constructor prepares what is not timed, and its call gives a result that all types must
// share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <unordered_map>
#include <utility>
#include <vector>

namespace bench::programs {

// Numbers of either sign, with up to this many bits.
template <class Z>
std::vector<Z> random_words(std::size_t count, int bits, unsigned seed) {
  std::mt19937_64 random(seed);
  std::vector<Z> all;
  while (all.size() < count) all.emplace_back(static_cast<long>(random()) >> (63 - bits));
  return all;
}

template <class Z>
Z power_of(long base, long exponent) {
  if (exponent == 0) return 1;
  const Z half = power_of<Z>(base, exponent / 2);
  return half * half * (exponent % 2 != 0 ? base : 1);
}

template <class Z>
struct fibonacci {
  Z operator()() const {
    Z a = 0;
    Z b = 1;
    for (int i = 0; i < 10'000; ++i) {
      Z c = a + b;
      a = std::move(b);
      b = std::move(c);
    }
    return a;
  }
};

template <class Z>
struct factorial {
  Z operator()() const {
    Z product = 1;
    for (int i = 2; i <= 2000; ++i) product *= i;
    return product;
  }
};

template <class Z>
struct collatz {
  Z operator()() const {
    long steps = 0;
    for (long start = 1'000'000; start < 1'000'300; ++start) {
      for (Z n = start; n != 1; ++steps) {
        if (n % 2 == 0) {
          n /= 2;
        } else {
          n = 3 * n + 1;
        }
      }
    }
    return steps;
  }
};

template <class Z>
struct digit_sums {
  Z operator()() const {
    Z total = 0;
    Z power = 1;
    for (int i = 0; i < 250; ++i) {
      for (Z rest = power *= 7; rest != 0; rest /= 10) total += rest % 10;
    }
    return total;
  }
};

// Gibbons's unbounded spigot for pi.
template <class Z>
struct spigot {
  Z operator()() const {
    Z q = 1;
    Z r = 180;
    Z t = 60;
    Z checksum = 0;
    for (long i = 2; i < 400; ++i) {
      const long u = 3 * (3 * i + 1) * (3 * i + 2);
      const Z digit = (q * (27 * i - 12) + 5 * r) / (5 * t);
      r = 10 * u * (q * (5 * i - 2) + r - digit * t);
      q *= 10 * i * (2 * i - 1);
      t *= u;
      checksum += digit * i;
    }
    return checksum;
  }
};

// The sum of 1 / k!, by binary splitting, to 20,000 digits.
template <class Z>
struct euler_number {
  static std::pair<Z, Z> terms(long first, long end) {
    if (end - first == 1) return {1, end};
    const auto [p, q] = terms(first, (first + end) / 2);
    const auto [r, s] = terms((first + end) / 2, end);
    return {p * s + r, q * s};
  }
  Z operator()() const {
    const auto [p, q] = terms(0, 6000);
    return (p + q) * scale / q;
  }
  Z scale = power_of<Z>(10, 20'000);
};

template <class Z>
struct harmonic_sum {
  Z operator()() const {
    Z top = 0;
    Z bottom = 1;
    for (long k = 1; k <= 400; ++k) {
      top = top * k + bottom;
      bottom *= k;
      const Z common = gcd(top, bottom);
      top /= common;
      bottom /= common;
    }
    return top;
  }
};

// The first steps of the test of 2^4423 - 1.
template <class Z>
struct lucas_lehmer {
  Z operator()() const {
    Z s = 4;
    for (int i = 0; i < 200; ++i) s = (s * s - 2) % m;
    return s;
  }
  Z m = (Z{1} << 4423) - 1;
};

template <class Z>
struct long_product {
  Z operator()() const { return a * b; }
  Z a = power_of<Z>(3, 631'000);
  Z b = power_of<Z>(7, 356'000);
};

// Pollard's rho, on a product of two primes of 27 and 61 bits.
template <class Z>
struct rho {
  Z operator()() const {
    Z slow = 2;
    Z fast = 2;
    Z product = 1;
    for (int i = 1;; ++i) {
      slow = (slow * slow + 1) % n;
      fast = (fast * fast + 1) % n;
      fast = (fast * fast + 1) % n;
      product = product * (slow + n - fast) % n;
      if (i % 64 == 0 && gcd(product, n) != 1) return gcd(product, n);
    }
  }
  Z n = Z{100'000'007} * ((Z{1} << 61) - 1);
};

template <class Z>
struct rolling_hash {
  Z operator()() const {
    Z hash = 0;
    for (long byte = 0; byte < 5000; ++byte) hash = (hash * 257 + byte % 251) % prime;
    return hash;
  }
  Z prime = (Z{1} << 89) - 1;
};

// The number of partitions of 400.
template <class Z>
struct partitions {
  Z operator()() const {
    std::vector<Z> ways(401);
    ways[0] = 1;
    for (std::size_t part = 1; part < ways.size(); ++part) {
      for (std::size_t n = part; n < ways.size(); ++n) ways[n] += ways[n - part];
    }
    return ways.back();
  }
};

template <class Z>
struct pascal_triangle {
  Z operator()() const {
    std::vector<Z> row{1};
    while (row.size() <= 500) {
      row.emplace_back();
      for (std::size_t k = row.size() - 1; k != 0; --k) row[k] += row[k - 1];
    }
    return row[250];
  }
};

// Bareiss's elimination. No pivot of this matrix is zero.
template <class Z>
struct determinant {
  static constexpr std::size_t n = 24;
  Z operator()() const {
    std::vector<Z> a = matrix;
    Z previous = 1;
    for (std::size_t k = 0; k + 1 < n; previous = a[k * n + k], ++k) {
      for (std::size_t i = k + 1; i < n; ++i) {
        for (std::size_t j = k + 1; j < n; ++j)
          a[i * n + j] = (a[i * n + j] * a[k * n + k] - a[i * n + k] * a[k * n + j]) / previous;
      }
    }
    return a.back();
  }
  std::vector<Z> matrix = random_words<Z>(n * n, 16, 1);
};

template <class Z>
struct dot_product {
  Z operator()() const {
    Z sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += a[i] * b[i];
    return sum;
  }
  std::vector<Z> a = random_words<Z>(20'000, 22, 1);
  std::vector<Z> b = random_words<Z>(20'000, 22, 2);
};

template <class Z>
struct dense_polynomials {
  Z operator()() const {
    std::vector<Z> product(a.size() + b.size());
    for (std::size_t i = 0; i < a.size(); ++i) {
      for (std::size_t j = 0; j < b.size(); ++j) add_mul(product[i + j], a[i], b[j]);
    }
    return product[a.size()];
  }
  std::vector<Z> a = random_words<Z>(150, 24, 1);
  std::vector<Z> b = random_words<Z>(150, 24, 2);
};

template <class Z>
struct sparse_polynomials {
  Z operator()() const {
    std::unordered_map<std::size_t, Z> product;
    for (std::size_t i = 0; i < a.size(); ++i) {
      for (std::size_t j = 0; j < b.size(); ++j)
        add_mul(product[i % 12 + j % 12 + 1000 * (i / 12 + j / 12)], a[i], b[j]);
    }
    return product.at(11'011);
  }
  std::vector<Z> a = random_words<Z>(144, 24, 1);
  std::vector<Z> b = random_words<Z>(144, 24, 2);
};

template <class Z>
struct sorting {
  Z operator()() const {
    std::vector<Z> all = numbers;
    std::sort(all.begin(), all.end());
    return all[all.size() / 3];
  }
  std::vector<Z> numbers = random_words<Z>(10'000, 60, 1);
};

}  // namespace bench::programs

// Finds a random prime of a given size:  large_prime [BITS [SEED]]
//
// The generator is repeatable and the search is variable-time, so this is no way to make keys.

#include <crosswise/crosswise.hpp>
#include <crosswise/random.hpp>
#include <iostream>
#include <random>
#include <vector>

namespace cw = crosswise;

namespace {

constexpr int most_bits = 8192;

// Every bit of the seed counts, however long it is.
std::mt19937_64 generator_for(const cw::dyn_uint& seed) {
  const std::vector<std::uint8_t> bytes = cw::to_le_bytes(seed);
  std::seed_seq sequence(bytes.begin(), bytes.end());
  return std::mt19937_64(sequence);
}

cw::dyn_uint random_prime(std::size_t bits, std::mt19937_64& generator) {
  for (;;) {
    auto candidate = cw::random_bits<cw::dyn_uint>(generator, bits) | 1;
    cw::set_bit(candidate, bits - 1);
    if (cw::is_probable_prime(candidate)) return candidate;
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const auto bits = cw::from_string<cw::dyn_int>(argc > 1 ? argv[1] : "1024");
  if (argc > 3 || bits < 2 || bits > most_bits) {
    std::cerr << "usage: large_prime [BITS [SEED]], with BITS from 2 to " << most_bits << '\n';
    return 2;
  }
  auto generator = generator_for(cw::from_string<cw::dyn_uint>(argc > 2 ? argv[2] : "1"));
  const cw::dyn_uint prime = random_prime(static_cast<std::size_t>(bits), generator);
  const cw::dyn_uint next = cw::next_prime(prime);
  std::cout << prime << "\nThe next prime is " << next - prime << " further on.\n";
  // Fermat's little theorem, to a base that the primality test does not use.
  return cw::pow_mod(3, next - 1, next) == 1 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}

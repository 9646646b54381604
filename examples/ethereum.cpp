// Ethereum-style arithmetic: a token swap in a constant-product pool, on 256-bit words.

#include <crosswise/uint.hpp>
#include <iomanip>
#include <iostream>
#include <optional>

namespace cw = crosswise;
using namespace cw::literals;

namespace {

constexpr cw::u256 token = 1'000'000'000'000'000'000_u256;  // Amounts have 18 decimals.

// a * b / divisor, exact although the product needs 512 bits. Empty if the result does not fit.
std::optional<cw::u256> mul_div(const cw::u256& a, const cw::u256& b, const cw::u256& divisor) {
  return cw::checked_cast<cw::u256>(cw::mul_wide(a, b) / divisor);
}

struct pool {
  cw::u256 reserve_in;
  cw::u256 reserve_out;

  // What an amount buys after a fee of 0.3%. Empty where a contract would revert.
  [[nodiscard]] std::optional<cw::u256> quote(const cw::u256& amount) const {
    const auto net = mul_div(amount, 997, 1000);
    const auto new_reserve = net ? cw::checked_add(reserve_in, *net) : std::nullopt;
    return net && new_reserve ? mul_div(*net, reserve_out, *new_reserve) : std::nullopt;
  }
};

void print_tokens(const char* label, const cw::u256& amount) {
  const auto [whole, fraction] = cw::divmod(amount, token);
  std::cout << label << whole << '.' << std::setfill('0') << std::setw(18) << fraction << '\n';
}

}  // namespace

int main() {
  const pool market{5'000 * token, 12'000'000 * token};
  const auto bought = market.quote(10 * token);
  if (!bought) return 1;
  print_tokens("10 tokens buy ", *bought);

  // The machine's words wrap, are signed when read so, and travel as 32 big-endian bytes.
  const cw::u256 word = 0 - *bought;
  std::cout << "negated, as a word: " << std::hex << std::showbase << word << std::dec << '\n'
            << "read as signed:     " << cw::i256{word} << '\n';
  const bool survives = cw::from_be_bytes<cw::u256>(cw::to_be_bytes(word)) == word;

  const bool reverts = !pool{~0_u256, token}.quote(token);
  std::cout << "a swap that overflows the reserve " << (reverts ? "reverts" : "goes through")
            << '\n';
  return survives && reverts && *bought == 23'880'382'517'260'582'398'696_u256 ? 0 : 1;
}

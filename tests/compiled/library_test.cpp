// Checks a program that is linked with the compiled library. library.py builds and runs it.
//
// Usage: library_test LEVEL VECTORS [--brief]
// LEVEL is what dispatched_kernels() must return. --brief takes a sample of the cases.

#include <crosswise/rfc7748.hpp>
#include <crosswise/sqisign.hpp>
#include <cstdlib>
#include <filesystem>
#include <string_view>

#include "../../support/sqisign_files.hpp"
#include "../../support/sqisign_schemes.hpp"
#include "integer_cases.hpp"
#include "modular_cases.hpp"

static_assert(CROSSWISE_LINKS_LIBRARY);

namespace testing {
namespace {

// In a static link, this is made before the library has chosen.
struct early_use {
  early_use() { check_text_and_root(operand(4000, pattern::uniform)); }
};
[[gnu::init_priority(101)]] const early_use early;

void check_operators() {
  const big a = operand(700, pattern::runs);
  const big b = -operand(300, pattern::uniform);
  cw::dyn_int x = dyn(a);
  const cw::dyn_int y = dyn(b);
  check(big_of(x & y) == (a & b) && big_of(x | y) == (a | b) && big_of(x ^ y) == (a ^ b));
  add_mul(x, y, y);
  check(big_of(x * -7) == (a + b * b) * -7);
  static_assert((cw::dyn_int{3} << 300) * 5 / 15 == cw::dyn_int{1} << 300);
  try {
    x /= cw::dyn_int{};
    check(false);
  } catch (const std::domain_error&) {
    check(big_of(x) == a + b * b);
  }
}

// The first of RFC 7748's iterations, whose result it gives, and a batch against single calls.
template <size_t Bytes>
void check_agreement(std::uint8_t base, const char* first_bytes, auto agree, auto agree_all) {
  using key = std::array<std::uint8_t, Bytes>;
  std::vector<key> keys{{base}};
  while (keys.size() < 11) keys.push_back(agree(keys.back(), keys.front()));
  check(
      files::from_hex({"", first_bytes}, "") == files::bytes(keys[1].begin(), keys[1].begin() + 8),
      Bytes);
  std::vector<key> shared(10);
  agree_all(shared, std::span(keys).first(10), std::vector(10, keys[0]));
  check(std::ranges::equal(shared, std::span(keys).subspan(1)), Bytes);
}

template <class Scheme>
void check_scheme(const std::filesystem::path& vectors, size_t number) {
  const files::record first = files::records_in(vectors / scheme_files[number].file).front();
  const std::span whole(first.signed_message);
  const auto signature = whole.first(Scheme::signature_bytes);
  const auto message = whole.subspan(Scheme::signature_bytes);
  check(static_cast<bool>(Scheme::verify(first.public_key, message, signature)), number);
  if (brief) return;
  check(!Scheme::verify(first.public_key, message.subspan(1), signature), number);
  const cw::thread_executor threads{2};
  if constexpr (requires { Scheme::verify(whole, whole, whole, threads); })
    check(static_cast<bool>(Scheme::verify(first.public_key, message, signature, threads)), number);
}

// In the order of scheme_files.
template <class... Schemes>
void check_schemes(const std::filesystem::path& vectors) {
  if (!is_directory(vectors)) return static_cast<void>(std::puts("SKIPPED the signatures"));
  size_t number = 0;
  (check_scheme<Schemes>(vectors, number++), ...);
}

void check_all(const std::filesystem::path& vectors) {
  using namespace cw::sqisign;
  check_operators();
  check_fixed_widths();
  check_dynamic_lengths();
  check_number_theory();
  check_moduli();
  check_fields();
  check_agreement<32>(
      9, "422c8e7a6227d7bc", [](auto a, auto b) { return cw::x25519(a, b); }, cw::batch_x25519<>);
  check_agreement<56>(
      5, "3f482c8a9f19b01e", [](auto a, auto b) { return cw::x448(a, b); }, cw::batch_x448<>);
  check_schemes<round2<1>, round2<3>, round2<5>, round3<1>, round3<3>, round3<5>,
                one_dim<compressed>, one_dim<uncompressed>, one_dim<parallel_compressed>,
                one_dim<parallel_uncompressed>>(vectors);
  if (brief) return;
  check_failed_products();
  check_executor();
}

}  // namespace
}  // namespace testing

int main(int argc, char** argv) {
  using namespace testing;
  brief = argc == 4 && argv[3] == std::string_view("--brief");
  if (argc != 3 && !brief) {
    std::fputs("usage: library_test LEVEL VECTORS [--brief]\n", stderr);
    return 2;
  }
  std::printf("level %s\n", cw::dispatched_kernels());
  check(cw::dispatched_kernels() == std::string_view(argv[1]));
  check_all(argv[2]);
  std::printf("%zu checks, %zu failed\n", checks, failures);
  return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

// The signers' rare paths, their refusals, their generators and their C interface.

#include <crosswise/sqisign_sign.hpp>
#include <set>

#include "records.hpp"

using namespace testing;
namespace cw = crosswise;
namespace sqisign = cw::sqisign;
namespace schemes = cw::detail::schemes;
using files::bytes;
using round2 = sqisign::round2<1>;
using round3 = sqisign::round3<1>;

namespace {

std::vector<bytes> seeds_to_give;

int randombytes(unsigned char* out, unsigned long long count) {
  if (seeds_to_give.empty() || seeds_to_give.back().size() != count) return 1;
  std::ranges::copy(seeds_to_give.back(), out);
  seeds_to_give.pop_back();
  return 0;
}

template <class Scheme>
void check_refusal(bytes key, const std::function<void(bytes&)>& damage, const std::string& cause) {
  damage(key);
  const auto attempt = [&] {
    return sqisign::sign<Scheme>(key, std::string_view("text"), std::mt19937_64{key.size()});
  };
  try {
    static_cast<void>(attempt());
    FAIL("signed in spite of: " << cause);
  } catch (const std::invalid_argument& error) {
    CHECK_THAT(error.what(), mentions(cause));
  }
}

// The key has its curve, a hint, this many integers, and its matrix.
template <class Scheme>
void check_refusals(const std::vector<signing_record>& records, std::ptrdiff_t integers) {
  constexpr std::ptrdiff_t ideal = Scheme::public_key_bytes;
  constexpr std::ptrdiff_t size = ideal / 2;
  const std::ptrdiff_t matrix = ideal + integers * size;
  const bytes& key = records.at(0).secret_key;
  const auto refuses = [&](const std::string& cause, const std::function<void(bytes&)>& damage) {
    check_refusal<Scheme>(key, damage, cause);
  };
  refuses("wrong length", [](bytes& k) { k.pop_back(); });
  refuses("wrong length", [](bytes& k) { k.clear(); });
  refuses("not below the prime", [](bytes& k) { k[size - 1] = 0xff; });
  refuses("singular", [](bytes& k) { std::fill_n(k.begin(), 2 * size, 0), k[0] = 2; });
  refuses("hint", [](bytes& k) { k[ideal - 1] ^= 2; });
  for (const int norm : {0, 1, 2, 15})
    refuses("not an odd prime", [=](bytes& k) {
      std::fill_n(k.begin() + ideal, size, 0), k[ideal] = static_cast<std::uint8_t>(norm);
    });
  refuses("does not suit its norm", [](bytes& k) { k[ideal + size] ^= 1; });
  refuses("no inverse", [=](bytes& k) { std::fill(k.begin() + matrix, k.end(), 0); });
  refuses("does not lead to its curve",
          [&](bytes& k) { std::ranges::copy(records.at(1).public_key, k.begin()); });
  refuses("matrix does not belong", [=](bytes& k) { k.begin()[matrix + 1] ^= 1; });
}

// A failed attempt is forced by a commitment that has been tampered with. The next one succeeds.
template <class Scheme>
void check_failed_attempts(const signing_record& record) {
  using signer_type = schemes::signer_t<Scheme>;
  signer_type signer({}, "com");
  const auto key = signer.parse(record.secret_key);
  typename signer_type::walk commitment;
  typename signer_type::signature signature{};
  REQUIRE(signer.random_walk(commitment, true));
  int attempts = 0;
  const int failures = schemes::with_retries([&] {
    CHECK(signature == decltype(signature){});
    auto tampered = commitment;
    // With the points exchanged, the kernel is not Kani's.
    if (attempts++ == 0)
      tampered.end.matrix =
          cw::curve::product(tampered.end.matrix, decltype(tampered.end.matrix){0, 1, 1, 0});
    return signer.respond(signature, key, tampered, record.message);
  });
  CHECK(failures == 1);
  CHECK(Scheme::verify(record.public_key, record.message, signature));

  // E0 is a special curve: no chain reaches it, and it has too many isomorphisms for a key.
  using F = typename signer_type::F;
  CHECK(!signer_type::follow(commitment.end, {}));
  commitment.end = {{cw::curve::principal_root(F(0, 1)), 1},
                    x_coordinates(cw::curve::e0<F>().basis),
                    {1, 0, 0, 1}};
  bytes written(record.secret_key.size());
  CHECK(!signer_type::write_key(written, commitment));
}

struct failing_generator {
  using result_type = std::uint8_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return 255; }
  result_type operator()() { return calls++ < 20 ? 1 : throw std::range_error("no more"); }

  int calls = 0;
};

// Its range is 1 to 6.
struct die {
  using result_type = unsigned;
  static constexpr unsigned min() { return 1; }
  static constexpr unsigned max() { return 6; }
  unsigned operator()() { return faces[throws++ % faces.size()]; }

  std::vector<unsigned> faces;
  size_t throws = 0;
};

}  // namespace

CROSSWISE_DEFINE_SIGN(round3, third_)

TEST_CASE("a damaged secret key is refused, with the cause", "[signer]") {
  check_refusals<round3>(own_records("round3-1"), 3);
  check_refusals<round2>(own_records("round2-1"), 5);
  check_refusal<round2>(
      own_records("round2-1").at(0).secret_key, [](bytes& k) { k.back() = 1; }, "not reduced");
}

TEST_CASE("a failed split or a special curve costs an attempt, and attempts run out", "[signer]") {
  check_failed_attempts<round3>(own_records("round3-1").at(0));
  check_failed_attempts<round2>(own_records("round2-1").at(0));
  CHECK_THROWS_AS(schemes::with_retries([] { return false; }), std::runtime_error);
}

// signing_test.cpp makes each of them anew.
TEST_CASE("Round 2's records have odd and even responses, and some turn back", "[signer]") {
  std::set<std::pair<int, int>> shapes;
  for (const signing_record& record : own_records("round2-1"))
    shapes.emplace(std::min<int>(record.signature.at(64), 1),
                   std::min<int>(record.signature.at(65), 3));
  CHECK(shapes.size() == 8);
}

TEST_CASE("a seed is the generator's own bits, from the lowest", "[signer]") {
  std::mt19937 standard;  // NOLINT(bugprone-random-generator-seed): its first value is 0xd091bb5c
  const schemes::seed_bytes seed = schemes::draw_seed(standard);
  CHECK(std::ranges::equal(std::span(seed).first(4), bytes{0x5c, 0xbb, 0x91, 0xd0}));
  die fair{{1, 5, 2, 3, 6, 4}};
  CHECK(schemes::draw_seed(fair).back() == 0b11'10'01'00);
  CHECK_THROWS_WITH(sqisign::generate<round3>(die{{6}}), mentions("stuck"));
  CHECK_THROWS_AS(sqisign::generate<round3>(failing_generator{}), std::range_error);

  const cw::system_random system;
  STATIC_REQUIRE(std::uniform_random_bit_generator<cw::system_random>);
  CHECK(schemes::draw_seed(system) != schemes::draw_seed(system));
}

TEST_CASE("the C interface gives the same bytes, in place, or else writes nothing", "[signer]") {
  const signing_record record = own_records("round3-1").at(0);
  bytes public_key(round3::public_key_bytes);
  bytes secret_key(sqisign::secret_key_bytes<round3>);
  bytes text = record.message;
  text.resize(text.size() + round3::signature_bytes);
  unsigned long long length = 1;
  const auto sign = [&] {
    return third_crypto_sign(text.data(), &length, text.data(), record.message.size(),
                             secret_key.data());
  };
  CHECK(third_crypto_sign_keypair(public_key.data(), secret_key.data()) == -1);
  seeds_to_give = {record.signing_seed, record.key_seed, record.key_seed};
  CHECK((sign() == -1 && length == 0));
  CHECK((public_key == bytes(public_key.size()) && secret_key == bytes(secret_key.size()) &&
         text.back() == 0));

  REQUIRE(third_crypto_sign_keypair(public_key.data(), secret_key.data()) == 0);
  CHECK((public_key == record.public_key && secret_key == record.secret_key));
  REQUIRE((sign() == 0 && length == text.size()));
  CHECK(std::ranges::equal(record.signature, std::span(text).first(round3::signature_bytes)));
  CHECK(third_crypto_sign_open(text.data(), &length, text.data(), length, public_key.data()) == 0);
  CHECK(std::ranges::equal(record.message, std::span(text).first(length)));
}

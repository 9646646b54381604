// Key generation and signing on every back end, against known answers.
//
// CROSSWISE_RECORDS limits how many records of each file a slow build takes.

#include "records.hpp"

using namespace testing;

namespace {

// Calls body(scheme, owner) wherever a scheme has a signer.
template <class Body>
void for_each_signer(Body body) {
  for (const scheme_file& scheme : std::span(scheme_files).first(6)) {
    const std::string name = scheme.name;
    for (const back_end* owner : back_ends()) {
      INFO(name << " on " << owner->name);
      const bool is_built = name.ends_with("-1") || owner->has_every_level;
      REQUIRE(count_subjects(*owner, name + " sign") == size_t{is_built});
      if (is_built) body(scheme, owner);
    }
  }
}

big result_of(const std::string& operation, const back_end* owner, const values& operands) {
  const std::vector<enrolled> all = subjects_of(operation);
  const outcome got = run(*std::ranges::find(all, owner, &enrolled::owner), {operands, {}});
  REQUIRE(got.error.empty());
  return got.numbers.at(0);
}

// Returns the signature, which is valid.
big signed_by(const std::string& name, const back_end* owner, const signing_record& record) {
  const big message = packed(record.message);
  big signature = result_of(name + " sign", owner,
                            {packed(record.secret_key), message, packed(record.signing_seed)});
  CHECK(result_of(name, owner, {packed(record.public_key), message, signature}) == 0);
  return signature;
}

void check_bytes(const std::string& name, const back_end* owner, const signing_record& record) {
  CHECK(result_of(name + " generate", owner, {packed(record.key_seed)}) ==
        packed(record.secret_key));
  CHECK(signed_by(name, owner, record) == packed(record.signature));
}

std::vector<signing_record> first_of(std::vector<signing_record> records, size_t usual) {
  REQUIRE(!records.empty());
  records.resize(std::min(records.size(), setting("CROSSWISE_RECORDS", usual)));
  return records;
}

}  // namespace

TEST_CASE("a seed gives the same key and signature on every back end", "[signing]") {
  for_each_signer([](const scheme_file& scheme, const back_end* owner) {
    for (const signing_record& record : first_of(own_records(scheme.name), 100))
      check_bytes(scheme.name, owner, record);
  });
}

TEST_CASE("Round 3 gives the published bytes, and Round 2 signs with the published keys",
          "[published_signing]") {
  for_each_signer([](const scheme_file& scheme, const back_end* owner) {
    const std::vector<signing_record> records = signing_records(vectors_folder() / scheme.file);
    REQUIRE(records.size() == scheme.records);
    for (const signing_record& record : first_of(records, 8)) {
      if (std::string_view(scheme.name).starts_with("round3")) {
        check_bytes(scheme.name, owner, record);
      } else {
        signed_by(scheme.name, owner, record);
      }
    }
  });
}

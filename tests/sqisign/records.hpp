// Known answers with their seeds and secret keys, and bytes as subjects take them.
#pragma once

#include <openssl/evp.h>

#include <memory>

#include "../../support/sqisign_files.hpp"
#include "../../support/sqisign_schemes.hpp"
#include "../vectors/vectors.hpp"

namespace testing {

inline size_t setting(const char* name, size_t usual) {
  const char* const text = std::getenv(name);
  const size_t value = text != nullptr ? std::stoul(text) : usual;
  if (value == 0) FAIL(name << " must be at least 1");
  return value;
}

inline big packed(files::bytes data) {
  data.push_back(1);
  big x;
  import_bits(x, data.rbegin(), data.rend());
  return x;
}

// NIST's generator for known answers: AES-256 in counter mode, as in SP 800-90A.
class nist_generator {
 public:
  explicit nist_generator(const files::bytes& seed) {
    state_ = next_blocks(0);
    for (size_t i = 0; i < state_.size(); ++i) state_[i] ^= seed.at(i);
  }

  // One call of randombytes, for 48 bytes.
  files::bytes draw() {
    files::bytes drawn = next_blocks(0);
    state_ = next_blocks(48);
    return drawn;
  }

 private:
  // The stream starts one block after the counter.
  [[nodiscard]] files::bytes next_blocks(std::ptrdiff_t skipped) const {
    files::bytes stream(16 + 96);
    int size = 0;
    const std::shared_ptr<EVP_CIPHER_CTX> context(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
    REQUIRE(EVP_EncryptInit_ex(context.get(), EVP_aes_256_ctr(), nullptr, state_.data(),
                               &state_[32]) == 1);
    REQUIRE(EVP_EncryptUpdate(context.get(), stream.data(), &size, stream.data(), 16 + 96) == 1);
    return {stream.begin() + 16 + skipped, stream.begin() + 64 + skipped};
  }

  files::bytes state_ = files::bytes(48);  // the key, and then the counter
};

struct signing_record {
  files::bytes key_seed;
  files::bytes signing_seed;
  files::bytes public_key;
  files::bytes secret_key;
  files::bytes message;
  files::bytes signature;
};

inline std::vector<signing_record> signing_records(const std::filesystem::path& path) {
  std::istringstream lines(files::contents_of(path));
  std::vector<signing_record> all;
  std::map<std::string, files::bytes> fields;
  for (std::string line; std::getline(lines, line);) {
    const size_t end = line.find(" = ");
    const std::string name = line.substr(0, end);
    if (end == std::string::npos || name == "count" || name.ends_with("len")) continue;
    fields[name] = files::from_hex({path, line.substr(end + 3)}, name);
    if (name != "sm") continue;
    nist_generator random(fields.at("seed"));
    all.push_back({random.draw(), random.draw(), fields.at("pk"), fields.at("sk"), fields.at("msg"),
                   fields.at("sm")});
    all.back().signature.resize(fields.at("sm").size() - fields.at("msg").size());
  }
  return all;
}

// This library made them.
inline std::vector<signing_record> own_records(const std::string& scheme) {
  return signing_records(OWN_RECORDS "/" + scheme + ".rsp");
}

}  // namespace testing

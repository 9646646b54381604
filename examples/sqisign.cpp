// Makes SQIsign keys, signs and verifies, on files in the schemes' own bytes. The status is 0 for
// success, 1 for a signature that is not valid, and 2 for any other failure.

#include <fcntl.h>
#include <unistd.h>

#include <crosswise/sqisign_sign.hpp>
#include <iostream>
#include <system_error>

#include "../support/sqisign_files.hpp"

namespace {

namespace sqisign = crosswise::sqisign;
using words = std::span<const std::string>;

// A file that did not exist before. Unless it is kept, it is removed again.
class new_file {
 public:
  new_file(std::string path, mode_t permissions)
      : path_(std::move(path)),
        descriptor_(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL, permissions)) {
    if (descriptor_ < 0)
      throw std::system_error(errno, std::generic_category(), "cannot create " + path_);
  }
  new_file(const new_file&) = delete;
  new_file& operator=(const new_file&) = delete;
  ~new_file() {
    close(descriptor_);
    if (!is_kept_) unlink(path_.c_str());
  }

  void fill(std::span<const std::uint8_t> bytes) const {
    errno = ENOSPC;  // which a short write leaves unsaid
    if (write(descriptor_, bytes.data(), bytes.size()) != std::ssize(bytes) ||
        fsync(descriptor_) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot write " + path_);
  }
  void keep() { is_kept_ = true; }

 private:
  std::string path_;
  int descriptor_;
  bool is_kept_ = false;
};

// Absorbs a file of any size. A signer asks again only if an attempt fails.
class message_file {
 public:
  explicit message_file(std::string path)
      : path_(std::move(path)), stream_(path_, std::ios::binary) {
    if (!stream_) throw files::bad_input("cannot open " + path_);
  }

  void absorb_into(sqisign::shake256& hash) {
    if (stream_.eof()) {
      stream_.clear();
      if (!stream_.seekg(0))
        throw files::bad_input("cannot read " + path_ + " again: run the command once more");
    }
    for (char block[65536]; stream_.read(block, sizeof block) || stream_.gcount() != 0;)
      hash.absorb(std::string_view(block, static_cast<std::size_t>(stream_.gcount())));
    if (stream_.bad()) throw files::bad_input("cannot read " + path_);
  }

 private:
  std::string path_;
  std::ifstream stream_;
};

template <class Scheme>
int generate(words paths) {
  new_file public_file(paths[0], 0666);
  new_file secret_file(paths[1], 0600);
  auto keys = sqisign::generate<Scheme>(crosswise::system_random{});
  public_file.fill(keys.public_key);
  secret_file.fill(keys.secret_key);
  crosswise::wipe(keys.secret_key);
  public_file.keep();
  secret_file.keep();
  return 0;
}

template <class Scheme>
int sign(words paths) {
  files::bytes secret_key = files::sized_file(paths[0], sqisign::secret_key_bytes<Scheme>);
  message_file message(paths[1]);
  new_file signature(paths[2], 0666);
  const auto feed = [&](sqisign::shake256& hash) { message.absorb_into(hash); };
  signature.fill(sqisign::sign<Scheme>(secret_key, feed, crosswise::system_random{}));
  crosswise::wipe(secret_key);
  signature.keep();
  return 0;
}

template <class Scheme>
int verify(words paths) {
  const files::bytes public_key = files::sized_file(paths[0], Scheme::public_key_bytes);
  message_file message(paths[1]);
  const files::bytes signature = files::sized_file(paths[2], Scheme::signature_bytes);
  const auto feed = [&](sqisign::shake256& hash) { message.absorb_into(hash); };
  const sqisign::verdict verdict = sqisign::verify<Scheme>(public_key, feed, signature);
  std::cout << (verdict ? "" : "not valid: ") << describe(verdict.reason()) << '\n';
  return verdict ? 0 : 1;
}

struct scheme {
  std::string_view name;
  int (*generate)(words);
  int (*sign)(words);
  int (*verify)(words);
};

template <class Scheme>
constexpr scheme named(std::string_view name) {
  return {name, generate<Scheme>, sign<Scheme>, verify<Scheme>};
}

constexpr scheme schemes[] = {
    named<sqisign::round3<1>>("round3-1"), named<sqisign::round3<3>>("round3-3"),
    named<sqisign::round3<5>>("round3-5"), named<sqisign::round2<1>>("round2-1"),
    named<sqisign::round2<3>>("round2-3"), named<sqisign::round2<5>>("round2-5"),
};

int usage(std::ostream& out, int status) {
  out << "usage: sqisign keygen SCHEME PUBLIC_KEY SECRET_KEY\n"
         "       sqisign sign SCHEME SECRET_KEY MESSAGE SIGNATURE\n"
         "       sqisign verify SCHEME PUBLIC_KEY MESSAGE SIGNATURE\n\n"
         "It overwrites no file. SCHEME is one of:\n";
  for (const scheme& each : schemes) out << "  " << each.name << '\n';
  return status;
}

int run(std::vector<std::string> given) {
  if (std::erase(given, "--help") + std::erase(given, "-h") != 0) return usage(std::cout, 0);
  if (given.size() < 4) return usage(std::cerr, 2);
  const scheme* const chosen = std::ranges::find(schemes, files::squeezed(given[1]), &scheme::name);
  if (chosen == std::end(schemes))
    return usage(std::cerr << "no scheme is named " << given[1] << "\n\n", 2);
  const words paths = words(given).subspan(2);
  if (given[0] == "keygen" && paths.size() == 2) return chosen->generate(paths);
  if (given[0] == "sign" && paths.size() == 3) return chosen->sign(paths);
  if (given[0] == "verify" && paths.size() == 3) return chosen->verify(paths);
  return usage(std::cerr, 2);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "sqisign: " << error.what() << '\n';
    return 2;
  }
}

// Reads keys, messages and signatures from files: one each, or as the records of NIST's .rsp
// format.
#pragma once

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace files {

using bytes = std::vector<std::uint8_t>;

inline constexpr std::size_t most_bytes = std::size_t{64} << 20;

// Every function here throws this, with a message for the user.
struct bad_input : std::runtime_error {
  using runtime_error::runtime_error;
};

inline std::string contents_of(const std::string& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) throw bad_input(path + " is a folder");
  std::ifstream file(path, std::ios::binary);
  if (!file) throw bad_input("cannot open " + path);
  std::string all;
  for (char block[65536]; file.read(block, sizeof block) || file.gcount() != 0;) {
    all.append(block, static_cast<std::size_t>(file.gcount()));
    if (all.size() > most_bytes) throw bad_input(path + " is larger than 64 MiB");
  }
  if (file.bad()) throw bad_input("cannot read " + path);
  return all;
}

inline std::string without_mark(const std::string& text) {
  return text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text;
}

// In lower case, and with no white space.
inline std::string squeezed(std::string text) {
  std::erase_if(text, [](unsigned char c) { return std::isspace(c) != 0; });
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

// Takes either case, white space anywhere, and 0x in front.
inline std::optional<bytes> from_hex(const std::string& text) {
  std::string digits = squeezed(without_mark(text));
  if (digits.starts_with("0x")) digits.erase(0, 2);
  if (digits.size() % 2 != 0) return std::nullopt;
  bytes all(digits.size() / 2);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const char* const first = &digits[2 * i];
    if (std::from_chars(first, first + 2, all[i], 16).ptr != first + 2) return std::nullopt;
  }
  return all;
}

// A file of just this size is binary, and any other is hexadecimal.
inline bytes sized_file(const std::string& path, std::size_t size) {
  const std::string text = contents_of(path);
  if (text.size() == size) return {text.begin(), text.end()};
  const std::optional<bytes> decoded = from_hex(text);
  if (decoded && decoded->size() == size) return *decoded;
  throw bad_input(path + " must have " + std::to_string(size) +
                  " bytes, in binary or hexadecimal, but has " +
                  (decoded ? std::to_string(decoded->size()) + " in hexadecimal"
                           : std::to_string(text.size())));
}

// Nothing in a message can say which it is.
inline bytes message_file(const std::string& path, bool is_hex) {
  const std::string text = contents_of(path);
  if (!is_hex) return {text.begin(), text.end()};
  if (const std::optional<bytes> decoded = from_hex(text)) return *decoded;
  throw bad_input(path + " is not hexadecimal");
}

struct record {
  std::size_t line;
  bytes public_key;
  bytes signed_message;          // the signature, and then the message
  std::optional<bytes> message;  // if the record gives it too
};

// The `name = value` lines of one record.
class record_lines {
 public:
  explicit record_lines(std::string path) : path_(std::move(path)) {}

  [[nodiscard]] bool empty() const { return fields_.empty(); }

  // A record ends where a name comes again.
  [[nodiscard]] bool has(const std::string& name) const { return fields_.contains(name); }

  void add(std::size_t line, const std::string& name, std::string value) {
    if (empty()) first_line_ = line;
    fields_[name] = {line, std::move(value)};
  }

  record finish() {
    record whole{first_line_, hex("pk", ""), hex("sm", "smlen"), std::nullopt};
    if (has("msg")) whole.message = hex("msg", "mlen");
    fields_.clear();
    return whole;
  }

  [[nodiscard]] bad_input fault(std::size_t line, const std::string& cause) const {
    return bad_input(path_ + ":" + std::to_string(line) + ": " + cause);
  }

 private:
  struct field {
    std::size_t line;
    std::string value;
  };

  [[nodiscard]] bytes hex(const std::string& name, const std::string& length_name) const {
    if (!has(name)) throw fault(first_line_, "the record has no " + name);
    const field& found = fields_.at(name);
    const std::optional<bytes> decoded = from_hex(found.value);
    if (!decoded) throw fault(found.line, name + " is not hexadecimal");
    if (!has(length_name)) return *decoded;
    const std::string& stated = fields_.at(length_name).value;
    // NIST's generator writes an empty message as 00.
    if (stated == "0" && *decoded == bytes{0}) return {};
    if (stated != std::to_string(decoded->size())) {
      throw fault(found.line, name + " has " + std::to_string(decoded->size()) + " bytes, which " +
                                  length_name + " denies");
    }
    return *decoded;
  }

  std::string path_;
  std::size_t first_line_ = 0;
  std::map<std::string, field> fields_;
};

inline std::vector<record> records_in(const std::string& path) {
  std::string text = without_mark(contents_of(path));
  // A carriage return with no line feed after it ends a line too.
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] != '\n') text[i] = '\n';
  }
  std::istringstream lines(text);
  std::vector<record> all;
  record_lines current(path);
  std::size_t number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    line = squeezed(line);
    if (line.empty() || line.starts_with('#')) continue;
    const std::size_t sign = line.find('=');
    if (sign == 0 || sign == std::string::npos)
      throw current.fault(number, "expected name = value");
    const std::string name = line.substr(0, sign);
    if (current.has(name)) all.push_back(current.finish());
    current.add(number, name, line.substr(sign + 1));
  }
  if (current.empty()) throw bad_input(path + " has no records");
  all.push_back(current.finish());
  return all;
}

}  // namespace files

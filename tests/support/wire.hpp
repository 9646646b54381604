// How the tests talk to a back end in another process, which may be for another architecture.
//
// Numbers are 32 bits, and both they and limbs go least significant byte first. The server starts
// with its back end and subjects. Each request is then a subject's number and its operands, or
// `use_crossovers` and a setting. The reply is a run of records, of which the last is `finished`.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <string_view>

#include "subject.hpp"

namespace testing {

inline constexpr size_t use_crossovers_request = 0xffffffff;

enum class record : size_t { result, text, finished };

class wire {
 public:
  wire(std::FILE* in, std::FILE* out) : in_(in), out_(out) {}

  // Anything larger counts as `never`.
  void put(size_t number) {
    const std::uint64_t capped = std::min<std::uint64_t>(number, 0xffffffff);
    for (int i = 0; i < 32; i += 8) pending_ += static_cast<char>(capped >> i);
  }
  void put(std::string_view bytes) {
    put(bytes.size());
    pending_ += bytes;
  }
  void put(const shape& type) {
    for (const size_t part : {static_cast<size_t>(type.kind), type.bits, size_t{type.is_signed}})
      put(part);
  }
  void send() {
    if (std::fwrite(pending_.data(), 1, pending_.size(), out_) != pending_.size() ||
        std::fflush(out_) != 0)
      throw closed();
    pending_.clear();
  }

  size_t number() {
    unsigned char bytes[4];
    read(bytes, sizeof bytes);
    return size_t{bytes[0]} | size_t{bytes[1]} << 8 | size_t{bytes[2]} << 16 |
           size_t{bytes[3]} << 24;
  }
  std::string bytes() {
    std::string all(number(), 0);
    read(all.data(), all.size());
    return all;
  }
  shape type() { return {static_cast<form>(number()), number(), number() != 0}; }

  struct closed : std::runtime_error {
    closed() : runtime_error("the other process has ended") {}
  };

 private:
  void read(void* data, size_t size) {
    if (std::fread(data, 1, size, in_) != size) throw closed();
  }

  std::FILE* in_;
  std::FILE* out_;
  std::string pending_;
};

// Between the wire's order of bytes and this process's.
inline std::string in_other_order(std::string limbs, size_t limb_bits) {
  if constexpr (std::endian::native == std::endian::big) {
    for (char* at = limbs.data(); at != limbs.data() + limbs.size(); at += limb_bits / 8)
      std::reverse(at, at + limb_bits / 8);
  }
  return limbs;
}

}  // namespace testing

// Memory between two unmapped pages, so that reading or writing past a span faults at once.
#pragma once

#include <cstddef>

namespace testing {

class guarded_block {
 public:
  guarded_block();
  guarded_block(const guarded_block&) = delete;
  guarded_block& operator=(const guarded_block&) = delete;
  ~guarded_block();  // NOLINT(performance-trivially-destructible): on the Cortex-M4

  // Bytes that hold junk, and that end at the upper page or else begin at the lower one.
  [[nodiscard]] void* place(std::size_t bytes, bool at_end) const;

 private:
  static constexpr std::size_t capacity = 1 << 24;

  std::size_t page_;
  char* mapping_;
};

}  // namespace testing

// The heap blocks of dynamic integers.
//
// In r = a * b the result needs a block just as r gives one up, and the allocator would take as
// long as a short product. So a thread keeps the last few blocks. It frees them when it ends, and
// as soon as it has released as many blocks as it has taken.
#pragma once

#include <cstdint>
#include <utility>

#include "../../algorithm/resources/scratch.hpp"
#include "integer_table.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Every block holds more than an inline value.
inline constexpr size_t shortest_block = 512 / limb_bits;
inline constexpr size_t longest_spare_block = 16384 / sizeof(limb);

// With room to start on a cache line, where that pays.
constexpr limb* new_block(size_t n) {
  return new limb[n >= shortest_aligned_value ? n + line_slack : n];
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#if !CROSSWISE_MICROCONTROLLER

namespace crosswise::detail::inline CROSSWISE_TARGET {

struct spare_blocks {
  static constexpr std::uint32_t slots = 8;

  limb* start[slots];
  std::uint32_t capacity[slots];
  std::uint32_t count;
  std::uint32_t most;  // none before the thread allocates, or once it is ending
  std::size_t
      in_use;  // only an estimate, since blocks pass between threads, and files with other flags
  std::uint8_t next_to_go;
  bool is_ending;
};

// A shared library would otherwise call the loader for the address, at every use.
#if defined(CROSSWISE_LEVEL) && defined(__GLIBC__)
[[gnu::tls_model("initial-exec")]]
#endif
inline constinit thread_local spare_blocks this_threads_spares{};

inline void free_spares() noexcept {
  spare_blocks& spares = this_threads_spares;
  while (spares.count != 0) delete[] spares.start[--spares.count];
}

CROSSWISE_COLD inline void start_keeping_spares() noexcept {
  struct keeper {
    ~keeper() {
      this_threads_spares.most = 0;
      this_threads_spares.is_ending = true;
      free_spares();
    }
  };
  static thread_local const keeper at_the_end;
  this_threads_spares.most = spare_blocks::slots;
}

// A spare block for n limbs, and not for many more, or null. n becomes what it holds.
CROSSWISE_INLINE limb* take_spare(size_t& n) noexcept {
  spare_blocks& spares = this_threads_spares;
  const std::uint32_t count = spares.count;
  for (std::uint32_t i = count; i-- != 0;) {
    if (spares.capacity[i] - n > n / 2) continue;
    limb* const block = spares.start[i];
    n = spares.capacity[i];
    if (i != count - 1) {
      spares.start[i] = spares.start[count - 1];
      spares.capacity[i] = spares.capacity[count - 1];
    }
    spares.count = count - 1;
    ++spares.in_use;
    return block;
  }
  return nullptr;
}

// A new one. If it may become a spare, it gets a little more, for a value that grows.
inline limb* take_new_block(size_t& n) {
  spare_blocks& spares = this_threads_spares;
  if (spares.most == 0 && !spares.is_ending) start_keeping_spares();
  if (n < longest_spare_block) n += n / 16;
  limb* const block = new_block(n);
  ++spares.in_use;
  return block;
}

CROSSWISE_NOINLINE inline void release_with_no_slot(limb* block, std::uint32_t n) noexcept {
  spare_blocks& spares = this_threads_spares;
  spares.in_use = excess(spares.in_use, 1);
  if (spares.in_use == 0) {
    free_spares();
  } else if (n <= longest_spare_block && spares.most != 0) {
    const size_t i = spares.next_to_go++ % spare_blocks::slots;
    std::swap(block, spares.start[i]);
    spares.capacity[i] = n;
  }
  delete[] block;
}

CROSSWISE_NOINLINE inline void release_block(limb* block, std::uint32_t n) noexcept {
  CROSSWISE_IN_LIBRARY(integers->release_block(block, n));
  spare_blocks& spares = this_threads_spares;
  const std::uint32_t count = spares.count;
  if (spares.in_use <= 1 || n > longest_spare_block || count == spares.most) [[unlikely]]
    return release_with_no_slot(block, n);
  --spares.in_use;
  spares.start[count] = block;
  spares.capacity[count] = n;
  spares.count = count + 1;
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#else

namespace crosswise::detail::inline CROSSWISE_TARGET {

CROSSWISE_INLINE limb* take_spare(size_t&) noexcept { return nullptr; }
CROSSWISE_INLINE limb* take_new_block(size_t& n) { return new_block(n); }
CROSSWISE_INLINE void release_block(limb* block, size_t) noexcept { delete[] block; }

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif

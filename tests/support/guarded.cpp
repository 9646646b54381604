#include "guarded.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <stdexcept>

namespace testing {

guarded_block::guarded_block()
    : page_(static_cast<std::size_t>(sysconf(_SC_PAGESIZE))),
      mapping_(static_cast<char*>(
          mmap(nullptr, capacity + 2 * page_, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))) {
  if (mapping_ == MAP_FAILED || mprotect(mapping_ + page_, capacity, PROT_READ | PROT_WRITE) != 0) {
    throw std::runtime_error("cannot map a guarded block");
  }
}

guarded_block::~guarded_block() { munmap(mapping_, capacity + 2 * page_); }

void* guarded_block::place(std::size_t bytes, bool at_end) const {
  if (bytes > capacity) throw std::runtime_error("too large for a guarded block");
  return std::memset(mapping_ + page_ + (at_end ? capacity - bytes : 0), 0xa5, bytes);
}

}  // namespace testing

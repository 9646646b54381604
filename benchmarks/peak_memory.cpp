#include "peak_memory.hpp"

#include <gmp.h>
#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <new>

namespace bench {
namespace {

// Counting is off while anything is timed, and only then do other threads run.
bool counting = false;
std::ptrdiff_t held = 0;
std::ptrdiff_t peak = 0;

void count(void* block, std::ptrdiff_t sign) {
  if (!counting) return;
  held += sign * static_cast<std::ptrdiff_t>(malloc_usable_size(block));
  peak = std::max(peak, held);
}

void* taken(void* block) {
  if (block == nullptr) throw std::bad_alloc();
  count(block, 1);
  return block;
}

void* allocate(std::size_t bytes) { return taken(std::malloc(bytes)); }

void* reallocate(void* block, std::size_t, std::size_t bytes) {
  count(block, -1);
  return taken(std::realloc(block, bytes));
}

void release(void* block, std::size_t) {
  count(block, -1);
  std::free(block);
}

}  // namespace

std::size_t peak_bytes(const std::function<void()>& work) {
  mp_set_memory_functions(allocate, reallocate, release);
  held = peak = 0;
  counting = true;
  work();
  counting = false;
  mp_set_memory_functions(nullptr, nullptr, nullptr);
  return static_cast<std::size_t>(peak);
}

}  // namespace bench

void* operator new(std::size_t bytes) { return bench::allocate(bytes); }
void operator delete(void* block) noexcept { bench::release(block, 0); }
void operator delete(void* block, std::size_t) noexcept { bench::release(block, 0); }

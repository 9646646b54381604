#include "allocation.hpp"

#include <new>

namespace testing::allocation {
namespace {

constexpr std::size_t never = ~std::size_t{0};
std::size_t allocated = 0;
std::size_t freed = 0;
std::size_t failing = never;

}  // namespace

std::size_t total() { return allocated; }
std::size_t live() { return allocated - freed; }
void fail_after(std::size_t successes) { failing = allocated + successes; }
void never_fail() { failing = never; }

}  // namespace testing::allocation

// Limbs come from the array form, which the standard containers do not use.
void* operator new[](std::size_t bytes) {
  using namespace testing::allocation;
  if (allocated == failing) {
    never_fail();
    throw std::bad_alloc();
  }
  ++allocated;
  return operator new(bytes);
}

void operator delete[](void* block) noexcept {
  if (block != nullptr) ++testing::allocation::freed;
  operator delete(block);
}

void operator delete[](void* block, std::size_t) noexcept { operator delete[](block); }

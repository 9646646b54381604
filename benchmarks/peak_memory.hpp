// The heap memory that crosswise and GMP take. Linking this replaces the allocators of both.
#pragma once

#include <cstddef>
#include <functional>

namespace bench {

// The most bytes that `work` holds at once, beyond those that were held before it.
std::size_t peak_bytes(const std::function<void()>& work);

}  // namespace bench

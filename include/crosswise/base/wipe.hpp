// Zeroing that no optimiser removes.
#pragma once

#include <cstring>

#include "limb.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET {

inline void wipe_bytes(void* data, size_t size) noexcept {
#ifdef __GNUC__
  if (size != 0) std::memset(data, 0, size);
  asm volatile("" : : "r"(data) : "memory");
#else
  for (size_t i = 0; i < size; ++i) static_cast<volatile unsigned char*>(data)[i] = 0;
#endif
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

// Ends a source file of the library, which the build system compiles once for each CROSSWISE_LEVEL.
// The baseline's copy also has the pointer that programs call through. CROSSWISE_UPPER_LEVELS tells
// it of the other copies, in rising order.
#pragma once

#include "../kernel/common/library.hpp"
#include "cpu.hpp"

namespace crosswise::detail {

// Each copy defines its own.
template <class Table, cpu_level Level>
const Table* table_at() noexcept;

#ifdef CROSSWISE_UPPER_LEVELS
inline namespace CROSSWISE_TARGET {

using enum cpu_level;

template <class Table, cpu_level... Levels>
void upgrade(const Table*& table) noexcept {
  const cpu_level best = this_cpu();
  const auto runs = [=](cpu_level level) {
    return level == avx_ifma ? level == best : level <= best;
  };
  ((table = runs(Levels) ? table_at<Table, Levels>() : table), ...);
}

}  // namespace CROSSWISE_TARGET
#endif

}  // namespace crosswise::detail

// Code that runs before the constructor gets the same results from the baseline's table.
#ifdef CROSSWISE_UPPER_LEVELS
#define CROSSWISE_UPGRADE(Table, name)                              \
  [[gnu::constructor(101)]] static void upgrade_##name() noexcept { \
    upgrade<Table, CROSSWISE_UPPER_LEVELS>(library::name);          \
  }
#else
#define CROSSWISE_UPGRADE(Table, name)
#endif

#ifdef CROSSWISE_IS_BASELINE
#define CROSSWISE_PUBLISH(Table, name)                \
  constinit const Table* library::name = &own_##name; \
  CROSSWISE_UPGRADE(Table, name)
#else
#define CROSSWISE_PUBLISH(Table, name)                                  \
  template <>                                                           \
  const Table* table_at<Table, cpu_level::CROSSWISE_LEVEL>() noexcept { \
    return &own_##name;                                                 \
  }
#endif

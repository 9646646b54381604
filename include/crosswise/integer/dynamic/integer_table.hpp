// The paths of the dynamic integers that the compiled library holds. Each entry has the contract
// of the function that it is named for, in blocks.hpp, store.hpp or long.hpp.
#pragma once

#include <cstdint>

#include "../../kernel/common/library.hpp"
#include "../fixed/bitwise.hpp"

namespace crosswise::detail {

struct CROSSWISE_LAYOUT dyn_store;

enum class wanted_part { quotient, remainder, both };

struct integer_table {
  using out = dyn_store&;
  using in = const dyn_store&;

  void (*release_block)(limb* block, std::uint32_t n) noexcept;
  void (*allocate)(out, std::size_t n);
  void (*sums[2])(out, in a, in b, bool is_signed);
  void (*multiple)(out, in a, bool is_signed, limb y, bool negates);
  void (*product)(out, in a, in b, bool is_signed);
  void (*add_product)(out, in a, in b, bool is_signed);
  void (*bitwise)(out, in a, in b, bool is_signed, bit_op);
  void (*shift_left)(out, in a, std::size_t count);
  void (*shift_right)(out, in a, std::size_t count);
  void (*division)(out quotient, in a, in b, bool is_signed, wanted_part, dyn_store* remainder);
};

}  // namespace crosswise::detail

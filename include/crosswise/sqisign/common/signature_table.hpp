// The verifiers that the compiled library holds.
#pragma once

#include <cstdint>
#include <span>

#include "../../kernel/common/kernel_table.hpp"
#include "verdict.hpp"

namespace crosswise::detail {

struct signature_table {
  using bytes = std::span<const std::uint8_t>;
  using verifier = sqisign::verdict (*)(bytes public_key, bytes message, bytes signature) noexcept;

  // By level, and then by format.
  verifier round2[3];
  verifier round3[3];
  verifier one_dim[4];

  // For the two parallel formats.
  sqisign::verdict (*on_threads[2])(bytes public_key, bytes message, bytes signature,
                                    const executor_ref* threads);
};

}  // namespace crosswise::detail

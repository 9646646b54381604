// Verification for the four formats of one-dimensional SQIsign, all at level 1. Aardal et al. 2024.
#pragma once

#include <tuple>

#include "../common/signature_table.hpp"
#include "parallel.hpp"
#include "serial.hpp"

namespace crosswise::sqisign {

enum class format { compressed, uncompressed, parallel_compressed, parallel_uncompressed };
using enum format;

template <format Format>
class one_dim {
  using bytes = detail::byte_view;
  static constexpr auto number = static_cast<std::size_t>(Format);
  using layout =
      std::tuple_element_t<number, std::tuple<detail::schemes::compressed_format<>,
                                              detail::schemes::uncompressed_format<>,
                                              detail::schemes::parallel_compressed_format<>,
                                              detail::schemes::parallel_uncompressed_format<>>>;

 public:
  static constexpr std::size_t public_key_bytes = 64;
  static constexpr std::size_t signature_bytes = layout::signature_bytes;

  static verdict verify(bytes public_key, bytes message, bytes signature) noexcept {
    const verdict lengths = detail::schemes::length_fault<one_dim>(public_key, signature);
    return lengths ? CROSSWISE_LIBRARY_OR(signatures->one_dim[number], layout::check)(
                         public_key, message, signature)
                   : lengths;
  }

  // The executor gets five tasks. Only what it throws itself can come out.
  template <executor Executor>
    requires(Format == parallel_compressed || Format == parallel_uncompressed)
  static verdict verify(bytes public_key, bytes message, bytes signature, Executor&& threads) {
    const verdict lengths = detail::schemes::length_fault<one_dim>(public_key, signature);
    const detail::erased_executor erased(threads);
    return lengths ? CROSSWISE_LIBRARY_OR(signatures->on_threads[number - 2], layout::check)(
                         public_key, message, signature, &erased)
                   : lengths;
  }
};

}  // namespace crosswise::sqisign

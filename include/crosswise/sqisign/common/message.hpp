// A message that is in memory, or that its owner feeds to the hash in pieces.
#pragma once

#include <concepts>

#include "../../hash/shake256.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::schemes {

// It refers to its argument.
class message_source {
 public:
  message_source(byte_view bytes) noexcept : bytes_(bytes) {}
  template <class Range>
    requires std::convertible_to<const Range&, byte_view>
  message_source(const Range& bytes) noexcept : bytes_(bytes) {}

  // feed(hash) absorbs the whole message, each time that it is called.
  template <class Feed>
    requires std::invocable<const Feed&, sqisign::shake256&> && std::is_object_v<Feed>
  message_source(const Feed& feed) noexcept
      : owner_(&feed), feed_([](const void* owner, sqisign::shake256& hash) {
          (*static_cast<const Feed*>(owner))(hash);
        }) {}

  void absorb_into(sqisign::shake256& hash) const {
    feed_ != nullptr ? feed_(owner_, hash) : void(hash.absorb(bytes_));
  }

 private:
  byte_view bytes_;
  const void* owner_ = nullptr;
  void (*feed_)(const void*, sqisign::shake256&) = nullptr;
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::schemes

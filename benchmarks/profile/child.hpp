// Measurements run in a child process, which takes any crash or hang with it.
#pragma once

#include <csignal>
#include <cstring>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace bench::profile {

// Set by a signal. The child is then killed, and no other is started.
inline volatile std::sig_atomic_t interrupted = 0;

// A child calls this before each batch of calls. It is ended if the next one is two minutes away.
void start_batch(std::size_t contestant = 0);

// The contestant of the last child's last batch.
std::size_t last_contestant();

// Ends a child, with this as its answer. A signal handler may call it.
[[noreturn]] void answer_and_exit(const void* bytes, std::size_t count);

// What the body answers, or nothing if it ends in another way.
std::optional<std::string> answer_of_child(const std::function<void()>& body);

// What the body returns: a vector of plain records.
template <class Body, class Records = std::invoke_result_t<Body>>
std::optional<Records> in_child(Body body) {
  constexpr std::size_t size = sizeof(typename Records::value_type);
  const std::optional<std::string> bytes = answer_of_child([&] {
    const Records all = body();
    answer_and_exit(all.data(), all.size() * size);
  });
  if (!bytes) return std::nullopt;
  Records all(bytes->size() / size);
  std::memcpy(static_cast<void*>(all.data()), bytes->data(), all.size() * size);
  return all;
}

}  // namespace bench::profile

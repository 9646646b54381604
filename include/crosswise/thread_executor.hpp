// An executor on standard threads, for the functions that take one. Opt-in: link with -pthread.
#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <thread>
#include <type_traits>
#include <vector>

#include "base/error.hpp"

namespace crosswise::inline CROSSWISE_TARGET {

// Runs each batch of tasks on the calling thread and up to n - 1 others, which end with the batch.
// It holds no state, so any number of threads may share one.
class thread_executor {
 public:
  // Throws std::invalid_argument for fewer than one.
  template <class Count>
    requires std::is_integral_v<Count>
  explicit thread_executor(Count threads) : threads_(static_cast<std::size_t>(threads)) {
    if (threads < 1) {
      detail::fail<std::invalid_argument>("crosswise: a thread_executor needs at least one thread");
    }
  }

  // The task must not throw. If the system refuses a thread, the others do its share.
  template <class Task>
  void operator()(std::size_t count, const Task& task) const {
    std::atomic<std::size_t> next = 0;
    const auto work = [&]() noexcept {
      for (std::size_t i = next++; i < count; i = next++) task(i);
    };
    std::vector<std::thread> helpers;
    const auto start = [&] {
      while (helpers.size() + 1 < threads_ && helpers.size() + 1 < count)
        helpers.emplace_back(work);
    };
#if CROSSWISE_EXCEPTIONS
    try {
      start();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    }
#else
    start();
#endif
    work();
    for (std::thread& helper : helpers) helper.join();
  }

 private:
  std::size_t threads_;
};

}  // namespace crosswise::inline CROSSWISE_TARGET

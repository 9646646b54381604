// The best counter that this machine grants, and the pinning of the thread that reads it.
#pragma once

#include <sched.h>

#include <cstdint>
#include <string>

namespace bench::profile {

class counter {
 public:
  // "cycles" and "task-clock" are the kernel's events, "timer" is the CPU's, and "auto" takes the
  // first or else the last. Throws std::runtime_error if the one asked for is refused.
  explicit counter(const std::string& wanted);
  counter(const counter&) = delete;
  counter& operator=(const counter&) = delete;
  ~counter();

  // No instruction moves across a reading.
  [[nodiscard]] std::uint64_t read() const;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& kind() const { return kind_; }  // what to ask for; never "auto"
  [[nodiscard]] bool counts_one_thread() const { return event_ >= 0; }
  [[nodiscard]] double overhead() const { return overhead_; }  // of a reading
  [[nodiscard]] double resolution() const {
    return resolution_;
  }  // that, or one step if it is more

 private:
  int event_ = -1;
  std::string name_;
  std::string kind_ = "timer";
  double overhead_ = 0;
  double resolution_ = 0;
};

// Keeps the thread on the CPU that it is on.
class pinning {
 public:
  pinning();
  void hold() const;
  void release() const;
  [[nodiscard]] int cpu() const { return cpu_; }

 private:
  cpu_set_t allowed_{};
  int cpu_;
};

}  // namespace bench::profile

#include "clock.hpp"

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <stdexcept>

namespace bench::profile {
namespace {

#if defined(__x86_64__)
constexpr const char* timer_name = "time-stamp counter ticks";

std::uint64_t read_timer() {
  std::uint32_t low;
  std::uint32_t high;
  asm volatile("lfence\n rdtsc\n lfence" : "=a"(low), "=d"(high) : : "memory");
  return std::uint64_t{high} << 32 | low;
}
#elif defined(__aarch64__)
constexpr const char* timer_name = "generic timer ticks";

std::uint64_t read_timer() {
  std::uint64_t ticks;
  asm volatile("isb\n mrs %0, cntvct_el0\n isb" : "=r"(ticks) : : "memory");
  return ticks;
}
#else
constexpr const char* timer_name = "steady clock ticks";

std::uint64_t read_timer() {
  return static_cast<std::uint64_t>(std::chrono::steady_clock::now().time_since_epoch().count());
}
#endif

int open_event(std::uint32_t type, std::uint64_t which) {
  perf_event_attr event{};
  event.size = sizeof event;
  event.type = type;
  event.config = which;
  event.exclude_kernel = event.exclude_hv = 1;
  return static_cast<int>(syscall(SYS_perf_event_open, &event, 0, -1, -1, PERF_FLAG_FD_CLOEXEC));
}

}  // namespace

counter::counter(const std::string& wanted) : name_(timer_name) {
  const bool is_cycles = wanted == "cycles" || wanted == "auto";
  if (is_cycles) event_ = open_event(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES);
  if (wanted == "task-clock") event_ = open_event(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK);
  // A virtual machine may grant a counter that never moves.
  if (event_ >= 0) {
    const std::uint64_t first = read();
    if (read() == first && read() == first) {
      close(event_);
      event_ = -1;
    }
  }
  if (event_ >= 0) {
    name_ = is_cycles ? "hardware cycles" : "task-clock nanoseconds";
    kind_ = is_cycles ? "cycles" : wanted;
  } else if (wanted != "auto" && wanted != "timer") {
    throw std::runtime_error("the kernel grants no clock '" + wanted +
                             "': try auto, cycles, task-clock or timer");
  }
  std::array<std::uint64_t, 1001> gaps{};
  for (std::uint64_t& gap : gaps) {
    gap = read();
    gap = read() - gap;
  }
  std::ranges::sort(gaps);
  overhead_ = static_cast<double>(gaps[gaps.size() / 10]);
  for (std::uint64_t& gap : gaps) {
    const std::uint64_t first = read();
    do gap = read() - first;
    while (gap == 0);
  }
  resolution_ = std::max(overhead_, static_cast<double>(std::ranges::min(gaps)));
}

counter::~counter() {
  if (event_ >= 0) close(event_);
}

std::uint64_t counter::read() const {
  if (event_ < 0) return read_timer();
  std::uint64_t count = 0;
  if (::read(event_, &count, sizeof count) != sizeof count)
    throw std::runtime_error("cannot read the clock");
  return count;
}

pinning::pinning() : cpu_(sched_getcpu()) {
  if (cpu_ < 0 || sched_getaffinity(0, sizeof allowed_, &allowed_) != 0) {
    throw std::runtime_error("cannot tell which CPU this thread is on");
  }
  hold();
}

void pinning::hold() const {
  cpu_set_t one{};
  CPU_SET(static_cast<std::size_t>(cpu_), &one);
  if (sched_setaffinity(0, sizeof one, &one) != 0)
    throw std::runtime_error("cannot pin the thread");
}

void pinning::release() const { sched_setaffinity(0, sizeof allowed_, &allowed_); }

}  // namespace bench::profile

// The observer for code that Valgrind cannot run. It runs the cases in one child process for each
// kind of secret, single-steps them, and compares the instruction and stack pointers.
// Prints "ok" or "leak", the name of each case, and its length.

#include <sched.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>

#include "probe.hpp"

namespace constant_time {
namespace {

enum class pattern { zeros, ones, random };

struct trace {
  std::size_t steps = 0;
  std::uint64_t hash = 0;

  bool operator==(const trace&) const = default;
};

constexpr std::size_t title_size = 256;
char* shared_title;  // The child names each case here before it stops.
pattern secret_pattern;

void require(bool condition, const char* what) {
  if (condition) return;
  std::perror(what);
  std::exit(EXIT_FAILURE);
}

// Stepping ends at this address.
[[gnu::noinline]] void end_of_case() { asm volatile("nop"); }

// Returns false if the child has finished.
bool resume(pid_t child, __ptrace_request how, int expected_signal) {
  int status = 0;
  require(ptrace(how, child, nullptr, nullptr) == 0, "ptrace");
  require(waitpid(child, &status, 0) == child, "waitpid");
  if (WIFEXITED(status) && WEXITSTATUS(status) == 0) return false;
  require(WIFSTOPPED(status) && WSTOPSIG(status) == expected_signal, "a case crashed");
  return true;
}

trace step_through_case(pid_t child) {
  trace result;
  user_regs_struct registers{};
  while (registers.rip != reinterpret_cast<std::uintptr_t>(&end_of_case)) {
    require(resume(child, PTRACE_SINGLESTEP, SIGTRAP), "a case exited");
    require(ptrace(PTRACE_GETREGS, child, nullptr, &registers) == 0, "ptrace");
    for (const std::uint64_t word : {registers.rip, registers.rsp}) {
      result.hash = (result.hash ^ word) * 0x9e3779b97f4a7c15;
      result.hash ^= result.hash >> 32;
    }
    ++result.steps;
  }
  return result;
}

// Forked from one frame, all children have their stacks at one address.
[[gnu::noinline]] pid_t start_child() {
  const pid_t child = fork();
  require(child >= 0, "fork");
  if (child == 0) {
    require(ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) == 0, "ptrace");
    std::raise(SIGSTOP);
    run_cases();
    _exit(EXIT_SUCCESS);
  }
  require(waitpid(child, nullptr, 0) == child, "waitpid");
  require(ptrace(PTRACE_SETOPTIONS, child, nullptr, PTRACE_O_EXITKILL) == 0, "ptrace");
  return child;
}

// A step is much faster if it wakes no other core.
void stay_on_this_core() {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  CPU_SET(static_cast<std::size_t>(sched_getcpu()), &cores);
  sched_setaffinity(0, sizeof cores, &cores);
}

void compare_traces() {
  void* const page =
      mmap(nullptr, title_size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  require(page != MAP_FAILED, "mmap");
  shared_title = static_cast<char*>(page);
  stay_on_this_core();

  const auto start = [](pattern kind) {
    secret_pattern = kind;
    return start_child();
  };
  const pid_t children[] = {start(pattern::zeros), start(pattern::ones), start(pattern::random)};
  while (resume(children[0], PTRACE_CONT, SIGSTOP)) {
    const trace first = step_through_case(children[0]);
    bool same = true;
    for (const pid_t other : {children[1], children[2]}) {
      require(resume(other, PTRACE_CONT, SIGSTOP), "a case is missing");
      if (step_through_case(other) != first) same = false;
    }
    std::printf("%s %s (%zu steps)\n", same ? "ok" : "leak", shared_title, first.steps);
  }
}

}  // namespace

void fill_with_secret(void* bytes, std::size_t size) {
  static std::mt19937 generator;  // NOLINT(cert-msc*): a failure must be repeatable.
  for (std::size_t i = 0; i < size; ++i) {
    const auto fixed = secret_pattern == pattern::ones ? 0xffU : 0U;
    static_cast<unsigned char*>(bytes)[i] =
        static_cast<unsigned char>(secret_pattern == pattern::random ? generator() : fixed);
  }
}

void observe(std::string_view subject, std::string_view name, int, void (*run)(const void*),
             const void* closure) {
  std::snprintf(shared_title, title_size, "%.*s: %.*s", static_cast<int>(subject.size()),
                subject.data(), static_cast<int>(name.size()), name.data());
  run(closure);  // Untraced, so that tables are built and symbols bound.
  std::raise(SIGSTOP);
  run(closure);
  end_of_case();
}

}  // namespace constant_time

int main() {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  constant_time::print_back_end();
  constant_time::compare_traces();
}

#include "child.hpp"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <iostream>
#include <stdexcept>

namespace bench::profile {
namespace {

using std::size_t;

int answer_file = -1;

size_t& shared_contestant() {
  static void* const page =
      mmap(nullptr, sizeof(size_t), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED) throw std::runtime_error("cannot map a shared page");
  return *static_cast<size_t*>(page);
}

// For an exception on any thread.
[[noreturn]] void explain_and_exit() {
  try {
    if (const auto pending = std::current_exception()) std::rethrow_exception(pending);
  } catch (const std::exception& error) {
    std::cerr << "profile: " << error.what() << '\n';
  } catch (...) {
    std::cerr << "profile: an unknown exception\n";
  }
  _exit(1);
}

// An exception must end the child, and not unwind into main.
[[noreturn]] void be_child(const std::function<void()>& body) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
  std::set_terminate(explain_and_exit);
  start_batch();
  body();
  _exit(1);
}

}  // namespace

void start_batch(size_t contestant) {
  shared_contestant() = contestant;
  alarm(120);
}

size_t last_contestant() { return shared_contestant(); }

void answer_and_exit(const void* bytes, size_t count) {
  _exit(write(answer_file, bytes, count) == static_cast<ssize_t>(count) ? 0 : 1);
}

std::optional<std::string> answer_of_child(const std::function<void()>& body) {
  shared_contestant() = 0;
  if (interrupted != 0) return std::nullopt;
  answer_file = memfd_create("answer", MFD_CLOEXEC);
  const pid_t child = answer_file < 0 ? -1 : fork();
  if (child < 0) throw std::runtime_error("cannot start a child process");
  if (child == 0) be_child(body);
  int status = 1;
  do {
    if (interrupted != 0) kill(child, SIGKILL);
  } while (waitpid(child, &status, 0) < 0 && errno == EINTR);

  // A contestant that calls exit(0) leaves no answer.
  const off_t size = status == 0 ? lseek(answer_file, 0, SEEK_END) : 0;
  std::string bytes(static_cast<size_t>(std::max<off_t>(size, 0)), 0);
  const bool answered = size > 0 && pread(answer_file, bytes.data(), bytes.size(), 0) == size;
  close(answer_file);
  return answered ? std::optional(std::move(bytes)) : std::nullopt;
}

}  // namespace bench::profile

#include "twin.hpp"

#include <dlfcn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <stdexcept>

namespace bench {
namespace {

constexpr const char* socket_variable = "CROSSWISE_TWIN_SOCKET";

bool runs_on_gmp(const entrant& one) { return one.name == "gmp" || one.name == "flint"; }

template <class T>
bool send_to(int socket, T value) {
  return send(socket, &value, sizeof value, MSG_NOSIGNAL) == sizeof value;
}

template <class T>
bool receive(int socket, T& value) {
  return recv(socket, &value, sizeof value, MSG_WAITALL) == sizeof value;
}

}  // namespace

twin::twin(char** argv, const std::string& library) {
  // The loader would only warn, and go on with this program's own GMP.
  void* const handle = dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (handle == nullptr || dlsym(handle, "__gmpn_mul") == nullptr ||
      library.find_first_of(" :") != std::string::npos)
    throw std::invalid_argument("cannot preload this as a GMP: " + library);
  dlclose(handle);
  int ends[2];
  process_ = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 ? fork() : -1;
  if (process_ < 0) throw std::runtime_error("cannot start a process for the other GMP");
  close(ends[process_ == 0 ? 0 : 1]);
  socket_ = ends[0];
  if (process_ != 0) return;
  setenv(socket_variable, std::to_string(ends[1]).c_str(), 1);
  setenv("LD_PRELOAD", library.c_str(), 1);
  execv("/proc/self/exe", argv);
  _exit(1);
}

twin::~twin() {
  close(socket_);
  waitpid(process_, nullptr, 0);
}

void twin::race(size_t contest, lineup& entrants) const {
  bool is_alive = send_to(socket_, contest);
  for (entrant& one : entrants) {
    double time = one.best;
    is_alive = is_alive && (!runs_on_gmp(one) || receive(socket_, time));
    if (time >= one.best) continue;
    one.best = time;
    one.gmp_kernels = "the other build";
  }
  if (!is_alive) throw std::runtime_error("the process with the other GMP has ended");
}

bool twin::serve(const std::function<lineup&(size_t)>& entrants_of) {
  const char* const text = std::getenv(socket_variable);
  if (text == nullptr) return false;
  const int socket = std::stoi(text);
  for (size_t contest = 0; receive(socket, contest);) {
    lineup& entrants = entrants_of(contest);
    std::erase_if(entrants, std::not_fn(runs_on_gmp));
    bench::race(entrants);
    for (const entrant& one : entrants) send_to(socket, one.best);
  }
  return true;
}

}  // namespace bench

// A second copy of a benchmark program, with another build of GMP. No build is the fastest at
// everything, and one process can hold only one.
#pragma once

#include "contest.hpp"

namespace bench {

class twin {
 public:
  // Starts this program again, with the same arguments and this library in place of its GMP.
  twin(char** argv, const std::string& library);
  twin(const twin&) = delete;
  twin& operator=(const twin&) = delete;
  ~twin();

  // Has the twin race GMP and FLINT in one contest, and keeps the better of their times.
  void race(size_t contest, lineup& entrants) const;

  // If this process is a twin, answers until the other ends, and returns true.
  static bool serve(const std::function<lineup&(size_t contest)>& entrants_of);

 private:
  int socket_;
  int process_;
};

}  // namespace bench

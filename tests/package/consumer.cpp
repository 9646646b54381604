// A user's program. It prints what check.py needs to judge the route that built it.
#include <crosswise/dyn_int.hpp>
#include <iostream>

#if defined(CROSSWISE_NO_VECTOR) || defined(WITHOUT_LIBHWY)
static bool links_highway() { return false; }
#else
#include <hwy/targets.h>
// This function is in libhwy, and not in its headers.
static bool links_highway() { return hwy::SupportedTargets() != 0; }
#endif

#if CROSSWISE_VERSION < 100
#error "The version must be comparable in the preprocessor"
#endif

int main() {
  namespace cw = crosswise;
  const cw::dyn_uint large = (cw::dyn_uint{1} << 4423) - 1;
  std::cout << "version " << CROSSWISE_VERSION_STRING << ' ' << CROSSWISE_VERSION << '\n'
            << "result " << static_cast<unsigned>(large * (large - 2) % 1'000'000'007) << '\n'
            << "highway " << links_highway() << '\n'
            << "dispatch " << cw::dispatched_kernels() << '\n';
}

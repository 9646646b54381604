// A user's Highway code with run-time dispatch, which includes this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "highway_dynamic.cpp"
#include <hwy/foreach_target.h>

#ifdef IN_EVERY_PASS
#include <crosswise/dyn_int.hpp>
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace user::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

int twice(int x) {
  const hn::ScalableTag<int> d;
  return hn::GetLane(hn::Add(hn::Set(d, x), hn::Set(d, x)));
}

}  // namespace user::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE

#ifndef IN_EVERY_PASS
#include <crosswise/dyn_int.hpp>
#endif

#ifdef EXPECT_VECTORS
static_assert(CROSSWISE_HIGHWAY, "this order must keep the vector kernels");
#endif

namespace user {
HWY_EXPORT(twice);
int best_twice(int x) { return HWY_DYNAMIC_DISPATCH(twice)(x); }
}  // namespace user

int main() {
  const int bits = user::best_twice(100'000);
  const crosswise::dyn_uint power = crosswise::dyn_uint{1} << bits;
  return (power - 1) * (power + 1) == (power << bits) - 1 ? 0 : 1;
}

#endif

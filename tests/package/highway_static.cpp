// A user's Highway code for the static target, on either side of crosswise.
#ifdef HIGHWAY_FIRST
#include <hwy/highway.h>
#endif

#include <crosswise/dyn_int.hpp>

#ifndef HIGHWAY_FIRST
#include <hwy/highway.h>
#endif

#ifdef EXPECT_VECTORS
static_assert(CROSSWISE_HIGHWAY, "this order must keep the vector kernels");
#endif

HWY_BEFORE_NAMESPACE();
namespace user::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

int twice(int x) {
  const hn::ScalableTag<int> d;
  return hn::GetLane(hn::Add(hn::Set(d, x), hn::Set(d, x)));
}

}  // namespace user::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

int main() {
  const int bits = user::HWY_NAMESPACE::twice(100'000);
  const crosswise::dyn_uint power = crosswise::dyn_uint{1} << bits;
  return (power - 1) * (power + 1) == (power << bits) - 1 ? 0 : 1;
}

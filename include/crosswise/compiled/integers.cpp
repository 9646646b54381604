// The library's kernels, and the long paths of the dynamic integers.

#include "../integer/dynamic/long.hpp"
#include "kernels-inl.hpp"
#include "publish.hpp"

namespace crosswise::detail {

constexpr integer_table own_integers{
    .release_block = release_block,
    .allocate = allocate<>,
    .sums = {long_sum_of<false>, long_sum_of<true>},
    .multiple = long_multiple<>,
    .product = long_product<>,
    .add_product = long_add_product<>,
    .bitwise = long_bitwise<>,
    .shift_left = long_shift_left<>,
    .shift_right = long_shift_right<>,
    .division = long_division<>,
};

CROSSWISE_PUBLISH(kernel_table, kernels)
CROSSWISE_PUBLISH(integer_table, integers)

}  // namespace crosswise::detail

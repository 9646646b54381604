// The library's X25519 and X448.

#include "../ec/key_agreement.hpp"
#include "publish.hpp"

namespace crosswise::detail {

constexpr curve_table own_curves{
    {key_agreement<curve25519>::multiply, key_agreement<curve25519>::multiply_all},
    {key_agreement<curve448>::multiply, key_agreement<curve448>::multiply_all},
};

CROSSWISE_PUBLISH(curve_table, curves)

}  // namespace crosswise::detail

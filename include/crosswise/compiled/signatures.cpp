// The library's SQIsign.

#include "../field/convert/text.hpp"
#include "../sqisign/one_dim/one_dim.hpp"
#include "../sqisign/round2/round2.hpp"
#include "../sqisign/round3/round3.hpp"
#include "publish.hpp"

namespace crosswise::detail {
namespace {

using namespace sqisign;
using bytes = signature_table::bytes;

template <class Scheme>
verdict verify(bytes public_key, bytes message, bytes signature) noexcept {
  return Scheme::verify(public_key, message, signature);
}

template <class Format>
verdict on_threads(bytes public_key, bytes message, bytes signature, const executor_ref* threads) {
  return Format::check(public_key, message, signature, threads);
}

constexpr signature_table own_signatures{
    .round2 = {verify<round2<1>>, verify<round2<3>>, verify<round2<5>>},
    .round3 = {verify<round3<1>>, verify<round3<3>>, verify<round3<5>>},
    .one_dim = {verify<one_dim<compressed>>, verify<one_dim<uncompressed>>,
                verify<one_dim<parallel_compressed>>, verify<one_dim<parallel_uncompressed>>},
    .on_threads = {on_threads<schemes::parallel_compressed_format<>>,
                   on_threads<schemes::parallel_uncompressed_format<>>},
};

}  // namespace

CROSSWISE_PUBLISH(signature_table, signatures)

}  // namespace crosswise::detail

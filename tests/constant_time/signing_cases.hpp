// The steps of SQIsign's signers on secret curves, points and matrices.
#pragma once

#include <crosswise/sqisign_sign.hpp>
#include <cstdlib>

#include "subjects.hpp"

namespace constant_time {

// A step that failed would have left its later parts unexamined.
inline void require(bool succeeded) {
  if (!succeeded) std::abort();
}

inline void signing_cases() {
  namespace schemes = cw::detail::schemes;
  using namespace cw::literals;
  using round2 = schemes::round2_signer<1>;
  // Round 3's steps, on the same prime.
  using round3 = schemes::round3_signer<1, schemes::round3_scheme<5, 248, 128, 126>>;
  using F = round2::F;
  const char* const subject = "SQIsign";

  // The action of an endomorphism of degree d (2^246 - d), over d. The steps on integers that find
  // one would fill the program with divisions.
  auto crossing = cw::curve::resized<248>(cw::curve::torsion_matrix<256>{
      0x350c01a514e046546cfb63f99cb93eb73fe3219315ea21e106cf61809a7f63_u256,
      0xa639197d9822bd984ca282762a899d6dd8f3fd4ad820477219b7e6385191ed_u256,
      0x1a4e1544bd06d732706de3fd4b0f5ad85064af16caeab3dae123d7a920cf04_u256,
      0x81bfb91a9db91a09aa0037bd83a17964709bce8a1cbe0b84880cdf80399071_u256,
  });
  round2::image start{
      {cw::curve::principal_root(F(0, 1)), 1}, x_coordinates(cw::curve::e0<F>().basis), {}};
  make_secret(&crossing, sizeof crossing);
  make_secret(&start, sizeof start);

  round2::image end;
  examine(subject, "the chain from E0", [&] { require(cw::detail::cross_from_e0(end, crossing)); });
  examine(subject, "a key's matrix", [&] {
    std::array<std::uint8_t, 65> public_key{};
    schemes::writer out(public_key);
    end.matrix = crossing;
    cw::curve::torsion_matrix<248> matrix;
    require(round2::describe_key(out, matrix, end));
    keep(public_key, matrix);
  });

  schemes::response_images<F> images;
  examine(subject, "Kani's square", [&] {
    require(schemes::complete_square<246>(images, start, {start.null, start.basis, crossing}, 246));
  });
  examine(subject, "Round 3's signature", [&] {
    round3::signature signature{};
    require(round3::write_signature(signature, images, 1));
    keep(signature);
  });
  examine(subject, "Round 2's short chain and signature", [&] {
    for (const std::size_t length : {1U, 1U, 1U, 2U, 5U}) {
      auto placed = images.challenge;
      require(round2::take_short_chain(placed, crossing, length));
      crossing = cw::curve::product(crossing, decltype(crossing){0, 1, 1, 1});
    }
    round2::signature signature{};
    require(round2::write_signature(signature, images, {1, 0}, 1));
    keep(signature);
  });
}

}  // namespace constant_time

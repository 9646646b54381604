// Key generation and signing for SQIsign's round3 and round2. It is unaudited, and its steps on
// integers are not constant-time. It never allocates.
//
//   generate<Scheme>(random)                     a public_key and a secret_key, as byte arrays
//   sign<Scheme>(secret_key, message, random)    a signature, as a byte array
#pragma once

#include "base/hide_macros.hpp"

#include "random.hpp"
#include "sqisign.hpp"
#include "sqisign/signing/interface.hpp"
#include "sqisign/signing/nist_signing.hpp"

#include "base/restore_macros.hpp"

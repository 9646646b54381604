// Constant-time modular arithmetic: prime_field, fp2, extension, batch, modulus and residue.
#pragma once

#include "base/hide_macros.hpp"

#include "field/batch/range_arithmetic.hpp"
#include "field/convert/encoding.hpp"
#include "field/convert/standard_hash.hpp"
#include "field/extension/frobenius.hpp"
#include "field/run_time/many_powers.hpp"
#include "field/run_time/residue_roots.hpp"
#include "field/run_time/shared_modulus.hpp"
#include "uint.hpp"

#include "base/restore_macros.hpp"

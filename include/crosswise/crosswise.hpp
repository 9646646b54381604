// Everything but the opt-in headers, which are rfc7748.hpp, random.hpp, thread_executor.hpp and
// those in interop/.
#pragma once

#include "base/hide_macros.hpp"

#include "convert/std_format.hpp"
#include "dyn_int.hpp"
#include "field/convert/formatter.hpp"
#include "modular.hpp"
#include "number_theory/combinatorics.hpp"
#include "number_theory/gcd.hpp"
#include "number_theory/modular.hpp"
#include "number_theory/powers.hpp"
#include "number_theory/primes.hpp"
#include "number_theory/residues.hpp"
#include "number_theory/roots.hpp"
#include "uint.hpp"

#include "base/restore_macros.hpp"

// Everything but the opt-in headers, such as ntt.hpp, rfc7748.hpp, random.hpp, thread_executor.hpp
// and those in interop/.
#pragma once

#include "base/hide_macros.hpp"

#include "convert/std_format.hpp"
#include "dyn_int.hpp"
#include "field/convert/formatter.hpp"
#include "modular.hpp"
#include "number_theory/gcd/gcd.hpp"
#include "number_theory/powers/modular.hpp"
#include "number_theory/powers/powers.hpp"
#include "number_theory/powers/roots.hpp"
#include "number_theory/primes/combinatorics.hpp"
#include "number_theory/primes/primes.hpp"
#include "number_theory/primes/residues.hpp"
#include "uint.hpp"

#include "base/restore_macros.hpp"

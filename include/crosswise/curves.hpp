// Montgomery curves, their torsion bases, and isogenies of 2-power degree in dimensions one and
// two.
#pragma once

#include "base/hide_macros.hpp"

#include "ec/basis.hpp"
#include "ec/models.hpp"
#include "ec/torsion/secret_matrix.hpp"
#include "ec/torsion/special_curve.hpp"
#include "isogeny/chain.hpp"
#include "isogeny/product_isogeny.hpp"
#include "modular.hpp"

#include "base/restore_macros.hpp"

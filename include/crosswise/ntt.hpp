// Opt-in: the number-theoretic transform over any field, and products of polynomials.
#pragma once

#include "base/hide_macros.hpp"

#include "field/ntt/plan.hpp"
#include "modular.hpp"

#include "base/restore_macros.hpp"

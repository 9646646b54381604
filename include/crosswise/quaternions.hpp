// Ideals of the quaternion algebra that belongs to E0, their lattices, and their isogenies.
#pragma once

#include "base/hide_macros.hpp"

#include "curves.hpp"
#include "dyn_int.hpp"
#include "quaternion/connecting.hpp"
#include "quaternion/deuring.hpp"

#include "base/restore_macros.hpp"

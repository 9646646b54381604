// dyn_int: signed integers that grow as needed. They share their code with dyn_uint.
#pragma once

#include "dyn_uint.hpp"

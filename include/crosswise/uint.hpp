// uint<N>: unsigned integers of any fixed width, with their operators, literals and text.
#pragma once

#include "convert/literals.hpp"
#include "convert/stream_out.hpp"
#include "convert/text.hpp"
#include "integer/fixed_add.hpp"
#include "integer/fixed_bitwise.hpp"
#include "integer/fixed_compare.hpp"
#include "integer/fixed_divide.hpp"
#include "integer/fixed_multiply.hpp"
#include "integer/per_target.hpp"

// uint<N> and sint<N>: integers of any fixed width, with their operators and conversions.
#pragma once

#include "base/hide_macros.hpp"

#include "convert/bytes.hpp"
#include "convert/checked_cast.hpp"
#include "convert/floating.hpp"
#include "convert/literals.hpp"
#include "convert/stream_in.hpp"
#include "convert/stream_out.hpp"
#include "convert/text.hpp"
#include "integer/common/concepts.hpp"
#include "integer/fixed/add.hpp"
#include "integer/fixed/bitwise.hpp"
#include "integer/fixed/compare.hpp"
#include "integer/fixed/divide.hpp"
#include "integer/fixed/multiply.hpp"
#include "integer/fixed/overflow.hpp"
#include "integer/generic/bit.hpp"
#include "integer/generic/derived.hpp"
#include "integer/generic/misuse.hpp"
#include "integer/generic/per_target.hpp"
#include "integer/generic/standard_traits.hpp"
#include "integer/secret/arithmetic.hpp"
#include "integer/secret/secret.hpp"
#include "version.hpp"

#include "base/restore_macros.hpp"

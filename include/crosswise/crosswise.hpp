// Everything but the opt-in headers.
#pragma once

#include "uint.hpp"

// sint<N>: two's complement integers of any fixed width. They share their code with uint<N>.
#pragma once

#include "uint.hpp"

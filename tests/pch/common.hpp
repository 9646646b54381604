#include <crosswise/crosswise.hpp>

#include "../support/check.hpp"

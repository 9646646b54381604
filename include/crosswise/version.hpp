// The library's version. CMake reads the three numbers from here, and Meson checks its own by them.
#pragma once

#define CROSSWISE_VERSION_MAJOR 0
#define CROSSWISE_VERSION_MINOR 1
#define CROSSWISE_VERSION_PATCH 0

// For comparisons in #if: 1.2.3 is 10203.
#define CROSSWISE_VERSION \
  (CROSSWISE_VERSION_MAJOR * 10000 + CROSSWISE_VERSION_MINOR * 100 + CROSSWISE_VERSION_PATCH)

// Two steps, so that the numbers are quoted and not their names.
#define CROSSWISE_QUOTE_VERSION(x, y, z) #x "." #y "." #z
#define CROSSWISE_SPELL_VERSION(x, y, z) CROSSWISE_QUOTE_VERSION(x, y, z)
#define CROSSWISE_VERSION_STRING \
  CROSSWISE_SPELL_VERSION(CROSSWISE_VERSION_MAJOR, CROSSWISE_VERSION_MINOR, CROSSWISE_VERSION_PATCH)

# For FetchContent and add_subdirectory. Meson builds the tests, and installs the CMake package.
cmake_minimum_required(VERSION 3.14...3.25)

file(STRINGS include/crosswise/version.hpp version REGEX "^#define CROSSWISE_VERSION_[A-Z]+ [0-9]+$")
string(REGEX MATCHALL "[0-9]+" version "${version}")
list(JOIN version . version)
project(crosswise VERSION ${version} LANGUAGES CXX)

set(crosswise_INCLUDE_DIR "${PROJECT_SOURCE_DIR}/include")
set(crosswise_TARGET_SCOPE GLOBAL)
include(tools/package/crosswise-targets.cmake)
if(NOT TARGET crosswise::library)
  include(tools/library/library.cmake)
endif()

if(PROJECT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  message(WARNING "CMake has nothing to build or install here. To install crosswise and its CMake "
                  "package, run: meson setup build && meson install -C build")
else()
  set(crosswise_VERSION ${version} CACHE INTERNAL "The version of crosswise")
endif()

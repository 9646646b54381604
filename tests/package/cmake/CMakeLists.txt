# A user's project. It names no standard, so C++20 must come from the target.
cmake_minimum_required(VERSION 3.14...3.25)
project(consumer LANGUAGES CXX)

if(URL)
  include(FetchContent)
  FetchContent_Declare(crosswise GIT_REPOSITORY "${URL}" GIT_TAG main)
  FetchContent_MakeAvailable(crosswise)
else()
  find_package(crosswise REQUIRED)
  # Another of the user's dependencies may ask again.
  find_package(crosswise REQUIRED)
endif()
message(STATUS "crosswise is ${crosswise_VERSION}.")

add_library(core STATIC consumer.cpp)
target_link_libraries(core PRIVATE crosswise::${WANTED})
add_executable(consumer empty.cpp)
target_link_libraries(consumer PRIVATE core)

# A library that links crosswise can be exported.
add_library(wrapper INTERFACE)
target_link_libraries(wrapper INTERFACE crosswise::crosswise)
install(TARGETS wrapper EXPORT wrapper)
install(EXPORT wrapper DESTINATION share/cmake/wrapper)

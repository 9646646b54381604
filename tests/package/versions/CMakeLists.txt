# Says which of the versions in REQUESTS the installed package serves.
cmake_minimum_required(VERSION 3.19...3.25)
project(versions LANGUAGES NONE)

foreach(request IN LISTS REQUESTS)
  separate_arguments(words UNIX_COMMAND "${request}")
  find_package(crosswise ${words} QUIET)
  message(STATUS "request ${request}: ${crosswise_FOUND}")
endforeach()

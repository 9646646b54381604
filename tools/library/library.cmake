# crosswise::library for a source tree, as meson.build beside this makes it. Only a target that links
# it has it built.

set(upper_levels "")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8
   AND crosswise_HIGHWAY_TARGET)
  file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/levels.txt" upper_levels REGEX "^[a-z]")
  # Binutils knows it from 2.40.
  include(CheckCXXSourceCompiles)
  check_cxx_source_compiles([[asm("{vex} vpmadd52luq %ymm0, %ymm1, %ymm2"); int main() {}]] crosswise_HAS_AVX_IFMA)
  if(NOT crosswise_HAS_AVX_IFMA)
    list(FILTER upper_levels EXCLUDE REGEX "^avx_ifma")
  endif()
endif()

add_library(crosswise_library EXCLUDE_FROM_ALL)
add_library(crosswise::library ALIAS crosswise_library)
set_target_properties(
  crosswise_library PROPERTIES
  OUTPUT_NAME crosswise
  SOVERSION ${PROJECT_VERSION}
  LINKER_LANGUAGE CXX)
target_link_libraries(crosswise_library INTERFACE crosswise::crosswise)
target_compile_definitions(crosswise_library INTERFACE CROSSWISE_LIBRARY)

# Adds one source file, compiled for one level with the remaining arguments as its flags.
function(crosswise_add_copy part level)
  set(copy crosswise_${part}_${level})
  add_library(${copy} OBJECT EXCLUDE_FROM_ALL "${crosswise_INCLUDE_DIR}/crosswise/compiled/${part}.cpp")
  set_target_properties(
    ${copy} PROPERTIES
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    POSITION_INDEPENDENT_CODE ON
    INTERPROCEDURAL_OPTIMIZATION OFF)
  target_compile_options(${copy} PRIVATE -O2 -DCROSSWISE_LEVEL=${level} ${ARGN})
  target_link_libraries(${copy} PRIVATE crosswise::crosswise)
  target_sources(crosswise_library PRIVATE $<TARGET_OBJECTS:${copy}>)
endfunction()

foreach(part integers curves signatures)
  set(flags "")
  set(upper_names "")
  foreach(line IN LISTS upper_levels)
    string(REGEX MATCH "^([^ ]+) ([^ ]+) (.+)$" line "${line}")
    set(level ${CMAKE_MATCH_1})
    string(REPLACE , ";" parts ${CMAKE_MATCH_2})
    string(REPLACE , ";" added ${CMAKE_MATCH_3})
    list(APPEND flags ${added})
    if(part IN_LIST parts)
      crosswise_add_copy(${part} ${level} ${flags})
      list(APPEND upper_names ${level})
    endif()
  endforeach()
  set(baseline -DCROSSWISE_IS_BASELINE)
  if(upper_names)
    list(JOIN upper_names , upper_names)
    list(APPEND baseline -DCROSSWISE_UPPER_LEVELS=${upper_names})
  endif()
  crosswise_add_copy(${part} baseline ${baseline})
endforeach()

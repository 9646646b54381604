# Defines crosswise::crosswise and crosswise::dispatch for the headers in crosswise_INCLUDE_DIR. The
# installed package and the source tree's CMakeLists.txt share this file.

if(TARGET crosswise::crosswise)
  return()
endif()

# Sets `result` to a target for Highway, or to nothing. One that the user already has comes first.
function(crosswise_find_highway result)
  set(${result} "" PARENT_SCOPE)
  if(NOT TARGET hwy::hwy AND NOT TARGET hwy)
    find_package(hwy 1.0.3 CONFIG QUIET)
  endif()
  if(TARGET hwy::hwy)
    set(${result} hwy::hwy PARENT_SCOPE)
  elseif(TARGET hwy)
    set(${result} hwy PARENT_SCOPE)
  else()
    find_package(PkgConfig QUIET)
    if(PKG_CONFIG_FOUND)
      pkg_check_modules(crosswise_hwy QUIET IMPORTED_TARGET libhwy>=1.0.3)
      if(crosswise_hwy_FOUND)
        set(${result} PkgConfig::crosswise_hwy PARENT_SCOPE)
      endif()
    endif()
  endif()
endfunction()

# Imported targets let the user export a library that links them, and keep warnings out of the
# user's build.
add_library(crosswise::crosswise INTERFACE IMPORTED ${crosswise_TARGET_SCOPE})
set_target_properties(
  crosswise::crosswise PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "${crosswise_INCLUDE_DIR}"
  INTERFACE_COMPILE_FEATURES cxx_std_20)

# Unoptimised code calls into libhwy, so its headers are not enough.
crosswise_find_highway(crosswise_HIGHWAY_TARGET)
if(crosswise_HIGHWAY_TARGET)
  set_property(TARGET crosswise::crosswise PROPERTY INTERFACE_LINK_LIBRARIES ${crosswise_HIGHWAY_TARGET})
else()
  # Without the switch, a build for AVX-512 would stop at the missing header.
  set_property(TARGET crosswise::crosswise PROPERTY INTERFACE_COMPILE_DEFINITIONS CROSSWISE_NO_VECTOR)
  if(NOT crosswise_FIND_QUIETLY)
    message(WARNING "Highway 1.0.3 or later (libhwy) was not found, so crosswise goes without its "
                    "vector kernels and run-time dispatch.")
  endif()
endif()

# As a source file, dispatch.cpp sees the user's switches. The macro keeps it in a static library.
add_library(crosswise::dispatch INTERFACE IMPORTED ${crosswise_TARGET_SCOPE})
set_target_properties(
  crosswise::dispatch PROPERTIES
  INTERFACE_SOURCES "${crosswise_INCLUDE_DIR}/crosswise/dispatch.cpp"
  INTERFACE_COMPILE_DEFINITIONS CROSSWISE_LINK_DISPATCH
  INTERFACE_LINK_LIBRARIES crosswise::crosswise)

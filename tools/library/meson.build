# libcrosswise. Its targets exist without -Dlibrary=true too, for the benchmarks, but then nothing
# else builds or installs them. library.cmake does the same for CMake.

fs = import('fs')
version_name = 'version_' + meson.project_version().underscorify()
assert(
  fs.read('../../include/crosswise/kernel/common/library.hpp').contains(version_name + ' {'),
  'meson.build and include/crosswise/kernel/common/library.hpp give different versions',
)

upper_levels = []
if host_machine.cpu_family() == 'x86_64' and cpp.sizeof('void*') == 8 and highway.found()
  # Binutils knows it from 2.40.
  has_avx_ifma = cpp.compiles('asm("{vex} vpmadd52luq %ymm0, %ymm1, %ymm2");', name: 'AVX-IFMA')
  foreach line : fs.read('levels.txt').strip().split('\n')
    if not line.startswith('#') and (has_avx_ifma or not line.startswith('avx_ifma'))
      upper_levels += [line.split()]
    endif
  endforeach
endif

objects = []
foreach part : ['integers', 'curves', 'signatures']
  copies = {}
  flags = []
  upper_names = []
  foreach level : upper_levels
    flags += level[2].split(',')
    if part in level[1].split(',')
      copies += {level[0]: flags}
      upper_names += level[0]
    endif
  endforeach
  baseline = ['-DCROSSWISE_IS_BASELINE']
  if upper_names != []
    baseline += '-DCROSSWISE_UPPER_LEVELS=' + ','.join(upper_names)
  endif
  copies += {'baseline': baseline}
  foreach name : ['baseline'] + upper_names
    copy = static_library(
      f'@part@_@name@',
      f'../../include/crosswise/compiled/@part@.cpp',
      cpp_args: copies[name] + switches + f'-DCROSSWISE_LEVEL=@name@',
      dependencies: highway.partial_dependency(compile_args: true, includes: true),
      gnu_symbol_visibility: 'inlineshidden',
      # Unoptimised levels would share the standard library's inline functions.
      override_options: ['optimization=2', 'b_lto=false', 'unity=off'],
      pic: true,
      build_by_default: false,
    )
    objects += copy.extract_all_objects(recursive: false)
  endforeach
endforeach

only_own_names = '-Wl,--version-script=' + (meson.current_source_dir() / 'exports.map')
libcrosswise = library(
  'crosswise',
  objects: objects,
  link_language: 'cpp',
  link_args: cpp.get_supported_link_arguments(only_own_names),
  link_depends: 'exports.map',
  soversion: meson.project_version(),
  build_by_default: get_option('library'),
  install: get_option('library'),
)
library_dep = declare_dependency(compile_args: '-DCROSSWISE_LIBRARY', link_with: libcrosswise, dependencies: crosswise_dep)
if get_option('library')
  meson.override_dependency('crosswise-library', library_dep)
endif

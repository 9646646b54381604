# What `meson install` puts in place. Nothing here needs CMake.

fs = import('fs')
prefix = get_option('prefix')
includedir = get_option('includedir')
datadir = get_option('datadir')

install_subdir('../../include/crosswise', install_dir: includedir)
install_data('../gdb/crosswise_printers.py', install_dir: datadir / 'crosswise')
install_data('../../LICENSE', install_dir: datadir / 'doc/crosswise')

# Both packages find the headers from where they lie, so the prefix can move. A folder outside the
# prefix comes as an absolute path, and pins them.
pinned = fs.is_absolute(datadir) or fs.is_absolute(includedir)
steps_up = []
foreach folder : datadir.split('/')
  if folder not in ['', '.']
    steps_up += '..'
  endif
endforeach
data_to_prefix = '/'.join(steps_up)

# pkg-config drops /usr/include only if it is spelled so, and as -isystem it breaks <cstdlib>.
pc_prefix = pinned or prefix == '/usr' ? prefix : '${pcfiledir}/..' / data_to_prefix
cmake_prefix = pinned ? prefix : '${CMAKE_CURRENT_LIST_DIR}/../..' / data_to_prefix

values = {
  'VERSION': meson.project_version(),
  'PC_PREFIX': pc_prefix,
  'PC_INCLUDEDIR': '${prefix}' / includedir,
  'PC_REQUIRES': highway.found() ? 'libhwy >= 1.0.3' : '',
  'PC_SWITCHES': ' '.join(switches),
  'CMAKE_INCLUDEDIR': cmake_prefix / includedir,
}

cmake_dir = datadir / 'cmake/crosswise'
install_data('crosswise-targets.cmake', install_dir: cmake_dir)
configured = {
  'crosswise.pc': datadir / 'pkgconfig',
  'crosswise-config.cmake': cmake_dir,
  'crosswise-config-version.cmake': cmake_dir,
}
if get_option('library')
  values += {
    'PC_LIBDIR': '${prefix}' / get_option('libdir'),
    'CMAKE_LIBRARY': cmake_prefix / get_option('libdir') / fs.name(libcrosswise.full_path()),
    'CMAKE_LIBRARY_KIND': get_option('default_library') == 'static' ? 'STATIC' : 'SHARED',
  }
  configured += {'crosswise-library.pc': datadir / 'pkgconfig', 'crosswise-library.cmake': cmake_dir}
endif
foreach name, folder : configured
  configure_file(input: name + '.in', output: name, configuration: values, install_dir: folder)
endforeach

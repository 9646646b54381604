project(
  'crosswise',
  'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['cpp_std=c++20', 'buildtype=custom', 'optimization=2', 'debug=false', 'warning_level=3'],
)

cpp = meson.get_compiler('cpp')
highway = dependency('libhwy', version: '>=1.0.3', include_type: 'system')

crosswise_dep = declare_dependency(include_directories: 'include', dependencies: highway)
meson.override_dependency('crosswise', crosswise_dep)

if meson.is_subproject()
  subdir_done()
endif

add_project_arguments(
  cpp.get_supported_arguments('-Wconversion', '-Wsign-conversion', '-Wshadow', '-Wundef'),
  language: 'cpp',
)
native_flags = meson.is_cross_build() ? [] : cpp.get_supported_arguments('-march=native')
tuned_flags = cpp.get_supported_arguments('-march=' + get_option('march'))

# Only Boost's headers are used. Newer Meson overlooks them where no Boost library lies beside them.
boost_header = 'boost/multiprecision/cpp_int.hpp'
boost = dependency('boost', include_type: 'system', required: false)
wanted = get_option('tests').enabled() or get_option('benchmarks').enabled()
if not boost.found() and cpp.has_header(boost_header, required: wanted)
  boost = declare_dependency()
endif

subdir('examples')
subdir('tests')
subdir('benchmarks')

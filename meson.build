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

subdir('examples')
subdir('tests')
subdir('benchmarks')

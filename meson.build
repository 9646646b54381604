project(
  'crosswise',
  'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['cpp_std=c++20', 'buildtype=custom', 'optimization=2', 'debug=false', 'warning_level=3'],
)

version = meson.project_version().split('.')
version_header = import('fs').read('include/crosswise/version.hpp').replace('\r', '')
foreach part, number : {'MAJOR': version[0], 'MINOR': version[1], 'PATCH': version[2]}
  assert(
    version_header.contains(f'#define CROSSWISE_VERSION_@part@ @number@\n'),
    'meson.build and include/crosswise/version.hpp give different versions',
  )
endforeach

cpp = meson.get_compiler('cpp')
bare_metal = host_machine.system() in ['none', 'bare metal']
highway = dependency(
  'libhwy',
  version: '>=1.0.3',
  include_type: 'system',
  required: get_option('highway'),
  allow_fallback: true,
)
if not highway.found() and get_option('highway').auto() and not bare_metal
  warning('Highway 1.0.3 or later (libhwy) was not found, so crosswise goes without its vector kernels and run-time dispatch.')
endif
# Without the switch, a build for AVX-512 would stop at the missing header.
switches = highway.found() ? [] : ['-DCROSSWISE_NO_VECTOR']

crosswise_dep = declare_dependency(include_directories: 'include', compile_args: switches, dependencies: highway)

# As a source file, dispatch.cpp sees the user's switches. The macro keeps it in a static library.
if get_option('dispatch')
  exported = declare_dependency(
    sources: 'include/crosswise/dispatch.cpp',
    compile_args: '-DCROSSWISE_LINK_DISPATCH',
    dependencies: crosswise_dep,
  )
else
  exported = crosswise_dep
endif
meson.override_dependency('crosswise', exported)

assert(not (bare_metal and get_option('library')), 'The compiled library needs an operating system')
is_own_build = not (bare_metal or meson.is_subproject())
if is_own_build
  add_project_arguments(
    cpp.get_supported_arguments('-Wconversion', '-Wsign-conversion', '-Wshadow', '-Wundef'),
    language: 'cpp',
  )
endif
if is_own_build or get_option('library')
  subdir('tools/library')
endif

if meson.is_subproject()
  crosswise_dep = exported
  subdir_done()
endif

subdir('tools/package')

if bare_metal
  subdir('examples/cortex-m4')
  subdir_done()
endif

if not highway.found() and get_option('highway').auto()
  foreach name : ['tests', 'benchmarks']
    assert(not get_option(name).enabled(), f'The @name@ need Highway; -Dhighway=disabled leaves its kernels out')
  endforeach
endif

native_flags = meson.is_cross_build() ? [] : cpp.get_supported_arguments('-march=native')
tuned_flags = cpp.get_supported_arguments('-march=' + get_option('march'))

# Only Boost's headers are used. Newer Meson overlooks them where no Boost library lies beside them.
boost_header = 'boost/multiprecision/cpp_int.hpp'
boost = dependency('boost', include_type: 'system', required: false)
wanted = get_option('tests').enabled() or get_option('benchmarks').enabled()
if not boost.found() and cpp.has_header(boost_header, required: wanted)
  boost = declare_dependency()
endif

# `meson install` first builds whatever a test runs, which here takes minutes. So a set-up that says
# nothing about tests has one test, which brings in the others.
deferred = (
  get_option('defer_tests')
  and get_option('tests').auto()
  and get_option('back_ends') == ['native']
  and get_option('checked')
  and get_option('long_tests')
  and not get_option('largest')
  and not get_option('thorough')
  and not get_option('fuzzers').enabled()
)
testing = get_option('tests').allowed() and not deferred

subdir('examples')
if testing
  subdir('tests')
elif deferred
  # The Meson on the path may be another one, and a test is not told which is running it.
  python = find_program('python3')
  introspect = run_command(python, '-c', 'import os; print(os.environ["MESONINTROSPECT"])', check: true)
  test(
    'build and run the tests',
    python,
    args: [files('tools/package/bring_in_tests.py'), meson.project_build_root(), introspect.stdout().strip()],
    is_parallel: false,
    timeout: 0,
    verbose: true,
  )
endif
subdir('benchmarks')

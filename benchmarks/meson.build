needed = get_option('benchmarks')
gmp = dependency('gmp', include_type: 'system', required: needed)
if not gmp.found()
  subdir_done()
endif

contest = static_library(
  'contest',
  files('harness/contest.cpp', 'harness/gmp_kernels.cpp', 'harness/program.cpp', 'harness/table.cpp', 'harness/twin.cpp'),
  cpp_args: tuned_flags,
  dependencies: [gmp, dependency('dl', required: false)],
  override_options: ['optimization=1'],
  build_by_default: false,
)

# As a newcomer builds it, with no flags.
gmpxx = dependency('gmpxx', include_type: 'system', required: needed)
if gmpxx.found()
  executable('demo', 'demo.cpp', link_with: contest, dependencies: [crosswise_dep, gmp, gmpxx], build_by_default: false)
endif

threads = dependency('threads')
google_benchmark = dependency('benchmark', include_type: 'system', required: needed)
openssl = dependency('libcrypto', version: '>=3', include_type: 'system', required: needed)
sodium = dependency('libsodium', include_type: 'system', required: needed)
widths = ','.join(get_option('bench_widths'))

# Each program's other sources, its flags, and what it needs beside GMP.
programs = {
  'bench': [['contests/dynamic.cpp'], widths == '' ? [] : ['-DBENCH_WIDTHS=' + widths], [boost, gmpxx, google_benchmark]],
  'crypto': [[], [], [openssl, sodium]],
  'fields': [[], [], [openssl]],
  'huge': [['harness/peak_memory.cpp'], [], [gmpxx, threads]],
  'tune': [[], ['-DCROSSWISE_TUNABLE'], [threads]],
}
foreach name, parts : programs
  found = true
  foreach library : parts[2]
    found = found and library.found()
  endforeach
  if found
    executable(
      name,
      [name + '.cpp'] + parts[0],
      cpp_args: tuned_flags + parts[1],
      link_with: contest,
      dependencies: [crosswise_dep, gmp] + parts[2],
      build_by_default: false,
    )
  endif
endforeach

# These are built in each of the three ways.
has_flint = cpp.has_header('flint/fmpz.h')
flint = has_flint ? cpp.find_library('flint') : []
ways = {'march': [tuned_flags, crosswise_dep], 'plain': [[], crosswise_dep], 'library': [[], library_dep]}
foreach name : gmpxx.found() ? ['programs', 'sweep'] : []
  foreach way, parts : ways
    executable(
      f'@name@_@way@',
      name + '.cpp',
      cpp_args: parts[0] + '-DWITH_FLINT=@0@'.format(has_flint.to_int()),
      link_with: contest,
      dependencies: [parts[1], gmp, gmpxx, flint],
      build_by_default: false,
    )
  endforeach
endforeach

if host_machine.cpu_family() == 'x86_64' and highway.found()
  each_side = {'dependencies': [crosswise_dep, gmp], 'build_by_default': false}
  native_side = static_library('native_side', 'dispatch.cpp', cpp_args: tuned_flags + '-DNATIVE=1', kwargs: each_side)
  executable(
    'dispatch',
    files('dispatch.cpp', '../include/crosswise/dispatch.cpp'),
    cpp_args: '-DNATIVE=0',
    link_with: [contest, native_side],
    kwargs: each_side,
  )
endif

if openssl.found() and sodium.found()
  subdir('profile')
endif

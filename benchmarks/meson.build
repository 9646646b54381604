needed = get_option('benchmarks')
gmp = dependency('gmp', include_type: 'system', required: needed)
if not gmp.found()
  subdir_done()
endif

contest = static_library(
  'contest',
  files('contest.cpp', 'gmp_kernels.cpp', 'table.cpp'),
  cpp_args: tuned_flags,
  dependencies: [gmp, dependency('dl', required: false)],
  build_by_default: false,
)

executable(
  'demo',
  'demo.cpp',
  cpp_args: tuned_flags,
  link_with: contest,
  dependencies: [crosswise_dep, gmp],
  build_by_default: false,
)

executable(
  'tune',
  'tune.cpp',
  cpp_args: tuned_flags + ['-DCROSSWISE_TUNABLE'],
  link_with: contest,
  dependencies: [crosswise_dep, gmp, dependency('threads')],
  build_by_default: false,
)

if host_machine.cpu_family() == 'x86_64' and highway.found()
  executable(
    'dispatch',
    files('dispatch.cpp', 'dispatch_cases.cpp', '../include/crosswise/dispatch.cpp'),
    cpp_args: '-DCASES=dispatched_cases',
    link_with: [
      contest,
      static_library(
        'native_cases',
        'dispatch_cases.cpp',
        cpp_args: tuned_flags + ['-DCASES=native_cases'],
        dependencies: crosswise_dep,
        build_by_default: false,
      ),
    ],
    dependencies: [crosswise_dep, gmp],
    build_by_default: false,
  )
endif

openssl = dependency('libcrypto', version: '>=3', include_type: 'system', required: needed)
sodium = dependency('libsodium', include_type: 'system', required: needed)
if openssl.found() and sodium.found()
  executable(
    'crypto',
    'crypto.cpp',
    cpp_args: tuned_flags,
    link_with: contest,
    dependencies: [crosswise_dep, gmp, openssl, sodium],
    build_by_default: false,
  )
  subdir('profile')
endif

google_benchmark = dependency('benchmark', include_type: 'system', required: needed)
gmpxx = dependency('gmpxx', include_type: 'system', required: needed)
if gmpxx.found()
  executable(
    'huge',
    files('huge.cpp', 'peak_memory.cpp'),
    cpp_args: tuned_flags,
    link_with: contest,
    dependencies: [crosswise_dep, gmp, gmpxx, dependency('threads')],
    build_by_default: false,
  )
endif
if google_benchmark.found() and gmpxx.found() and boost.found()
  widths = ','.join(get_option('bench_widths'))
  executable(
    'bench',
    files('dynamic_contests.cpp', 'fixed_contests.cpp', 'main.cpp'),
    cpp_args: tuned_flags + (widths == '' ? [] : ['-DBENCH_WIDTHS=' + widths]),
    link_with: contest,
    dependencies: [crosswise_dep, boost, gmp, gmpxx, google_benchmark],
    build_by_default: false,
  )
endif

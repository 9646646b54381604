needed = get_option('benchmarks')
gmp = dependency('gmp', include_type: 'system', required: needed)
if not gmp.found()
  subdir_done()
endif

contest = static_library(
  'contest',
  'contest.cpp',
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

google_benchmark = dependency('benchmark', include_type: 'system', required: needed)
gmpxx = dependency('gmpxx', include_type: 'system', required: needed)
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

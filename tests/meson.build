catch2 = dependency('catch2', include_type: 'system', required: get_option('tests'))
if not (catch2.found() and boost.found())
  subdir_done()
endif

test_flags = get_option('checked') ? ['-DCROSSWISE_CHECKED'] : []

subdir('subjects')

harness = static_library(
  'harness',
  files('support/guarded.cpp', 'support/harness.cpp', 'support/operands.cpp', 'support/oracle.cpp'),
  dependencies: boost,
  override_options: ['optimization=1'],
)
catch2_main = static_library('main', 'support/main.cpp', dependencies: catch2, override_options: ['optimization=0'])

# The tests themselves only call the subjects and the oracle, so little optimisation is enough.
unit_tests = executable(
  'unit_tests',
  files(
    'algorithm/divide_test.cpp',
    'algorithm/multiply_test.cpp',
    'base/target_test.cpp',
    'convert/stream_test.cpp',
    'convert/text_test.cpp',
    'integer/fixed_int_test.cpp',
    'integer/operators_test.cpp',
    'kernel/kernel_test.cpp',
  ),
  cpp_args: test_flags,
  cpp_pch: 'pch/common.hpp',
  link_whole: subject_libraries,
  link_with: [harness, catch2_main],
  dependencies: [crosswise_dep, catch2, boost],
  override_options: ['optimization=0'],
)

foreach layer : ['base', 'kernel', 'algorithm', 'integer', 'convert']
  test(layer, unit_tests, args: '[@0@]'.format(layer), timeout: 600)
endforeach

test('symbols', find_program('base/symbols_test.py'), args: subject_libraries)

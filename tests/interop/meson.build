gdb_test = files('gdb_test.py', '../../tools/gdb/crosswise_printers.py')
debuggee_options = {
  'dependencies': [crosswise_dep, boost],
  'override_options': ['optimization=0', 'debug=true'],
}
test('gdb', python, args: [gdb_test, executable('debuggee', 'debuggee.cpp', kwargs: debuggee_options)], timeout: 300)

# `meson compile interop_extras` builds and runs the checks that take long to compile.
every_prime = executable(
  'debuggee_of_every_prime',
  'debuggee.cpp',
  cpp_args: '-DWITH_EVERY_PRIME',
  build_by_default: false,
  kwargs: debuggee_options,
)
boost_mixing = executable(
  'boost_mixing',
  'boost_mixing_test.cpp',
  cpp_args: test_flags,
  link_with: catch2_main,
  dependencies: [crosswise_dep, catch2, boost],
  override_options: ['optimization=0'],
  build_by_default: false,
)
alias_target(
  'interop_extras',
  run_target('run_boost_mixing', command: boost_mixing),
  run_target('run_gdb_on_every_prime', command: [python, gdb_test, every_prime]),
)

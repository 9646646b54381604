build_flags = ['-O' + get_option('optimization')] + tuned_flags + get_option('cpp_args')
quoted_flags = ' '.join(build_flags).replace('\\', '\\\\').replace('"', '\\"')

profile_harness = static_library(
  'harness',
  files('../harness/peak_memory.cpp', 'child.cpp', 'clock.cpp', 'latency.cpp', 'leakage.cpp', 'main.cpp', 'memory.cpp', 'options.cpp', 'results.cpp', 'signatures.cpp'),
  cpp_args: '-DBUILD_FLAGS="@0@"'.format(quoted_flags),
  override_options: ['optimization=1'],
  build_by_default: false,
)

# A symbol that is bound on first use would add the loader's frames to the stack.
profile_options = {
  'link_whole': profile_harness,
  'link_with': contest,
  'link_args': ['-Wl,-z,now', '-Wl,--export-dynamic-symbol=randombytes'],
  'build_by_default': false,
}
profile_needs = [dependency('threads'), dependency('dl', required: false)]

executable(
  'profile',
  files('fields.cpp', 'integers.cpp', 'powers.cpp', 'signing.cpp', 'sqisign.cpp'),
  cpp_args: tuned_flags,
  dependencies: [crosswise_dep, gmp, openssl, sodium, profile_needs],
  kwargs: profile_options,
)

# For the harness's own tests.
calibration = '../../tests/profile/'
alias_target(
  'profile_calibration',
  executable('bare_profile', calibration + 'no_subjects.cpp', dependencies: profile_needs, kwargs: profile_options),
  shared_module('known', calibration + 'known.cpp', name_prefix: '', build_by_default: false),
  shared_module('toy_scheme', calibration + 'toy_scheme.cpp', name_prefix: '', build_by_default: false),
)

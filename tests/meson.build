needed = get_option('tests')
catch2 = dependency('catch2', include_type: 'system', required: needed)
fmt = dependency('fmt', version: '>=9', include_type: 'system', required: needed)
json = dependency('nlohmann_json', include_type: 'system', required: needed)
gmpxx = dependency('gmpxx', include_type: 'system', required: needed)
openssl = dependency('libcrypto', include_type: 'system', required: needed)
python = find_program('python3', required: needed)
if not (boost.found() and catch2.found() and fmt.found() and json.found() and gmpxx.found() and openssl.found() and python.found())
  warning('The tests are left out, since something that they need was not found. -Dtests=enabled names it.')
  subdir_done()
endif

test_flags = get_option('checked') ? ['-DCROSSWISE_CHECKED'] : []
long_tests = get_option('long_tests') or get_option('thorough')
if not long_tests
  test_flags += '-DONLY_LEVEL_1'
endif

subdir('subjects')

# Files that share their headers are compiled as one, in half the time.
join = [python, files('support/join.py'), '@OUTPUT@']

harness_files = files('support/gmp_oracle.cpp', 'support/guarded.cpp', 'support/harness.cpp', 'support/operands.cpp', 'support/oracle.cpp', 'support/remote.cpp')
harness = static_library(
  'harness',
  custom_target(input: harness_files, output: 'harness.cpp', command: join + '@INPUT@'),
  dependencies: [boost, gmpxx],
  override_options: ['optimization=1'],
)
catch2_main = static_library(
  'main',
  'support/main.cpp',
  dependencies: catch2,
  override_options: ['optimization=0'],
)

case_files = {
  'integer_cases': files(
    'convert/bytes_test.cpp',
    'convert/floating_test.cpp',
    'convert/stream_faults_test.cpp',
    'convert/stream_test.cpp',
    'convert/text_test.cpp',
    'integer/bit_test.cpp',
    'integer/cheap_answers_test.cpp',
    'integer/dynamic_int_test.cpp',
    'integer/fixed_int_test.cpp',
    'integer/operators_test.cpp',
    'integer/ordinary_code_test.cpp',
    'integer/overflow_test.cpp',
    'integer/secret_test.cpp',
    'integer/short_values_test.cpp',
    'integer/standard_traits_test.cpp',
    'interop/boost_test.cpp',
    'interop/format_test.cpp',
    'interop/transfer_test.cpp',
    'number_theory/combinatorics_test.cpp',
    'number_theory/number_theory_test.cpp',
    'number_theory/primes_test.cpp',
  ),
  'modular_cases': files(
    'algorithm/divide_test.cpp',
    'algorithm/huge_test.cpp',
    'algorithm/multiply_test.cpp',
    'base/runner_test.cpp',
    'base/target_test.cpp',
    'ec/batch_test.cpp',
    'isogeny/isogeny_test.cpp',
    'isogeny/walk_test.cpp',
    'ec/rfc7748_test.cpp',
    'ec/roots_test.cpp',
    'ec/torsion_test.cpp',
    'kernel/kernel_test.cpp',
    'field/field_test.cpp',
    'field/hooks_test.cpp',
    'field/interface_test.cpp',
    'field/modulus_test.cpp',
    'field/ntt_test.cpp',
    'field/pseudo_mersenne_test.cpp',
    'field/residue_field_test.cpp',
    'field/square_root_test.cpp',
    'field/tower_test.cpp',
    'quaternion/deuring_test.cpp',
    'quaternion/quaternion_test.cpp',
    'sqisign/interface_test.cpp',
    'sqisign/signer_test.cpp',
    'sqisign/signing_test.cpp',
    'sqisign/sqisign_test.cpp',
    'vectors/ethereum_test.cpp',
    'vectors/openssl_test.cpp',
    'vectors/rfc7748_test.cpp',
  ),
}
case_flags = test_flags + [
  '-DBACK_ENDS="@0@"'.format('","'.join(tested)),
  '-DWITH_LONG_TESTS=@0@'.format(long_tests.to_int()),
  '-DOWN_RECORDS="@0@"'.format(meson.current_source_dir() / 'sqisign/records'),
  '-DPROOF_FILE="@0@"'.format(meson.project_source_root() / 'docs/PseudoMersenne.v'),
]
case_dependencies = [crosswise_dep, catch2, boost, fmt, gmpxx, json, openssl, dependency('threads')]

joined_cases = []
each_file = harness_files
foreach name, sources : case_files
  joined_cases += custom_target(input: sources, output: name + '.cpp', command: join + ['--apart', '@INPUT@'])
  each_file += sources
endforeach

# The optimised code under test is in the subjects. These files are built for a quick compile.
cases = static_library(
  'cases',
  joined_cases,
  cpp_args: case_flags,
  dependencies: case_dependencies,
  override_options: get_option('thorough') ? [] : ['optimization=0'],
)
other_flags = static_library(
  'other_flags',
  'base/other_flags.cpp',
  cpp_args: native_flags + ['-ffinite-math-only'],
  dependencies: crosswise_dep,
  override_options: ['optimization=0'],
)
unit_tests = executable(
  'unit_tests',
  'support/allocation.cpp',
  link_whole: [cases] + subject_libraries,
  link_with: [other_flags, harness, catch2_main],
  dependencies: case_dependencies,
  override_options: ['optimization=0'],
)

# Such a target gives editors and clang-tidy the command for each file.
unbuilt = {'dependencies': case_dependencies, 'override_options': ['optimization=0'], 'build_by_default': false}
static_library('each_file', each_file, cpp_args: case_flags, kwargs: unbuilt)

vectors = meson.project_source_root() / get_option('vectors')
if not import('fs').is_dir(vectors)
  message(f'There is no folder @vectors@, so the known answers are skipped, and the fuzzer of SQIsign has no records.')
endif

# The last test takes every case that is not hidden and has none of these tags.
others = '~[.]'
foreach part : ['signer', 'sqisign', 'signing', 'published_signing', 'quaternion', 'number_theory', 'sqisign_interface', 'curve', 'huge', 'modular', 'vectors', 'algorithm', 'integer', 'convert', 'std_format', 'interop', 'kernel']
  test(part, unit_tests, args: f'[@part@]', suite: part == 'vectors' ? [part] : [], env: {'CROSSWISE_VECTORS': vectors}, timeout: 900)
  others += f'~[@part@]'
endforeach
test('base', unit_tests, args: others, env: {'CROSSWISE_VECTORS': vectors}, timeout: 900)
test('runner', python, args: [files('base/runner_test.py'), unit_tests], timeout: 300)
test('layers', python, args: [files('base/layers_test.py'), meson.project_source_root()])
test('dispatch_headers', python, args: [files('../tools/dispatch_headers.py'), '--check'])
test('symbols', python, args: [files('base/symbols_test.py'), cases, other_flags, subject_libraries], timeout: 300)

# The curve layer again, on a prime that it runs in lanes, and those lanes themselves: IFMA's, and
# AVX2's narrow ones.
lane_back_ends = []
if 'ifma' in tested or 'emulated' in tested or (get_option('largest') and has[back_ends['emulated'][0]])
  lane_back_ends += 'ifma' in tested ? 'ifma' : 'emulated'
else
  message('The lanes of IFMA are not tested: -Dback_ends=native,emulated adds them.')
endif
if get_option('largest') and has['ADX']
  lane_back_ends += 'adx'
endif
lane_files = files('ec/batch_test.cpp', 'ec/torsion_test.cpp', 'isogeny/isogeny_test.cpp', 'field/lazy_lanes_test.cpp')
lane_cases = custom_target(input: lane_files, output: 'lane_cases.cpp', command: join + ['--apart', '@INPUT@'])
foreach name : lane_back_ends
  lane_flags = test_flags + back_ends[name][1]
  lanes_tests = executable(
    f'@name@_lanes',
    lane_cases,
    cpp_args: lane_flags,
    link_with: [harness, catch2_main],
    dependencies: [crosswise_dep, catch2, boost],
    override_options: ['optimization=0'],
  )
  test(f'@name@ lanes', lanes_tests, timeout: 900)
  static_library(f'each_@name@_lane_file', 'field/lazy_lanes_test.cpp', cpp_args: lane_flags, kwargs: unbuilt)
endforeach

if get_option('largest')
  # These need optimised code whatever the build is.
  largest = executable(
    'largest',
    'algorithm/largest_test.cpp',
    cpp_args: test_flags + native_flags,
    link_with: catch2_main,
    dependencies: [crosswise_dep, catch2, gmpxx, dependency('threads')],
    override_options: ['optimization=1'],
  )
  test('largest', largest, timeout: 900)
  test('examples', python, args: [files('examples_test.py'), examples['pi'], examples['lucas_lehmer']], env: {'LONG_TESTS': long_tests.to_int().to_string()}, timeout: 900)
  test('schemes', python, args: [files('vectors/schemes_test.py'), examples['ecdsa_p256'], examples['rsa_crt'], examples['pairing']], timeout: 300)
  test('sqisign_verify', python, args: [files('sqisign/example_test.py'), examples['sqisign_verify'], vectors], timeout: 300)
  test('sqisign example', python, args: [files('sqisign/signing_example_test.py'), examples['sqisign']], timeout: 300)
  test(
    'misuse',
    python,
    args: [files('integer/misuse_test.py'), cpp.cmd_array(), '-I', meson.project_source_root() / 'include'],
    timeout: 300,
  )
  if has['x86-64']
    test('back_ends', python, args: [files('base/back_ends_test.py'), meson.project_source_root(), cpp.cmd_array()], timeout: 300)
  endif

  pages = files(
    '../README.md',
    '../docs/curves.md',
    '../docs/interop.md',
    '../docs/modular.md',
    '../docs/ntt.md',
    '../docs/quaternions.md',
    '../docs/reference.md',
    '../docs/secrets.md',
    '../docs/signing.md',
    '../docs/sqisign.md',
    '../docs/tour.md',
    '../docs/towers.md',
  )
  snippets = custom_target(input: pages, output: 'snippets.cpp', command: [python, files('docs/extract.py'), '@OUTPUT@', '@INPUT@'])
  test(
    'docs',
    executable(
      'snippets',
      snippets,
      dependencies: [crosswise_dep, boost, fmt, gmpxx, openssl, dependency('threads')],
      override_options: ['optimization=0'],
    ),
  )

  subdir('interop')
endif

subdir('fuzz')

sanitizers = ['-fsanitize=fuzzer,address,undefined', '-fno-sanitize-recover=all']
has_libfuzzer = cpp.get_id() == 'clang'
if not get_option('fuzzers').require(has_libfuzzer, error_message: 'libFuzzer needs Clang').allowed()
  subdir_done()
endif

seconds = long_tests ? 15 : 3

foreach name : ['arithmetic', 'bytes', 'text']
  fuzzer = executable(
    name + '_fuzzer',
    name + '_fuzzer.cpp',
    cpp_args: test_flags + tuned_flags + sanitizers,
    link_args: sanitizers,
    link_with: harness,
    dependencies: [crosswise_dep, boost],
    override_options: ['optimization=1'],
  )
  test(name + ' fuzzer', fuzzer, args: [f'-max_total_time=@seconds@', '-max_len=400', '-seed=1'], suite: 'fuzz', timeout: 120)
endforeach

# Counting the edges of the field arithmetic would slow it tenfold, and tell the fuzzer nothing.
edges = ['-fsanitize-coverage-ignorelist=' + meson.current_source_dir() / 'uncounted.txt']
# Only IFMA verifies in lanes. Without __OPTIMIZE__ no inlining is forced, which on emulated lanes and
# under the sanitizers would take Clang over 17 GB.
lanes = get_option('back_ends') == ['emulated'] ? ['-DCROSSWISE_EMULATE_IFMA', '-U__OPTIMIZE__'] : ['-DCROSSWISE_NO_VECTOR']
test(
  'sqisign fuzzer',
  executable(
    'sqisign_fuzzer',
    'sqisign_fuzzer.cpp',
    cpp_args: test_flags + tuned_flags + sanitizers + edges + lanes,
    link_args: sanitizers,
    dependencies: crosswise_dep,
    override_options: ['optimization=1'],
  ),
  args: ['-max_total_time=@0@'.format(2 * seconds), '-max_len=34', '-len_control=0', '-seed=1'],
  env: {'CROSSWISE_VECTORS': vectors},
  suite: 'fuzz',
  timeout: 240,
)

test(
  'secret key fuzzer',
  executable(
    'secret_key_fuzzer',
    'secret_key_fuzzer.cpp',
    cpp_args: test_flags + tuned_flags + sanitizers + edges + ['-DCROSSWISE_NO_VECTOR'],
    link_args: sanitizers,
    dependencies: crosswise_dep,
    override_options: ['optimization=1'],
  ),
  args: ['-max_total_time=@0@'.format(2 * seconds), '-max_len=17', '-len_control=0', '-seed=1'],
  suite: 'fuzz',
  timeout: 240,
)

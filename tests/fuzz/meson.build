sanitizers = ['-fsanitize=fuzzer,address,undefined', '-fno-sanitize-recover=all']
has_libfuzzer = cpp.get_id() == 'clang'
if not get_option('fuzzers').require(has_libfuzzer, error_message: 'libFuzzer needs Clang').allowed()
  subdir_done()
endif

foreach name : ['arithmetic', 'bytes', 'text']
  fuzzer = executable(
    name + '_fuzzer',
    name + '_fuzzer.cpp',
    cpp_args: test_flags + native_flags + sanitizers,
    link_args: sanitizers,
    link_with: harness,
    dependencies: [crosswise_dep, boost],
    override_options: ['optimization=1'],
  )
  test(name + ' fuzzer', fuzzer, args: ['-max_total_time=10', '-max_len=400', '-seed=1'], suite: 'fuzz', timeout: 120)
endforeach

# The same sources, once for each back end. All of them link into one program.

adx = ['-mavx2', '-mfma', '-mf16c', '-mbmi', '-mbmi2', '-mlzcnt', '-madx']
avx512 = adx + ['-mavx512f', '-mavx512cd', '-mavx512vl', '-mavx512dq', '-mavx512bw']
emulate = ['-DCROSSWISE_EMULATE_IFMA']

has = {'nothing': true, 'x86-64': host_machine.cpu_family() == 'x86_64', '64-bit pointers': cpp.sizeof('void*') == 8}
foreach feature : ['SSE4_2', 'ADX', 'AVXIFMA', 'AVX512BW', 'AVX512IFMA']
  has += {feature: cpp.get_define('__@0@__'.format(feature), args: native_flags) != ''}
endforeach

# What each needs of the CPU, and its flags.
back_ends = {
  'portable32': ['nothing', ['-DCROSSWISE_LIMB_BITS=32']],
  'portable64': ['64-bit pointers', ['-DCROSSWISE_NO_ASM']],
  'adc': ['x86-64', ['-DCROSSWISE_NO_CPUID']],
  'no_flags': ['x86-64', []],
  'adx': ['ADX', adx],
  'adx_fast_math': ['ADX', adx + ['-ffast-math']],
  'avx512': ['AVX512BW', avx512],
  'avx512_fast_math': ['AVX512BW', avx512 + ['-ffast-math']],
  'ifma': ['AVX512IFMA', avx512 + ['-mavx512ifma']],
  'emulated': ['SSE4_2', native_flags + emulate],
  'emulated2': ['SSE4_2', ['-msse4.2'] + emulate],
  'avx_ifma': ['AVXIFMA', adx + ['-mavxifma']],
  'four_lane_ifma': ['AVX512IFMA', adx + ['-DCROSSWISE_FOUR_LANE_IFMA=evex']],
  'emulated_avx_ifma': ['ADX', adx + emulate + ['-DCROSSWISE_FOUR_LANE_IFMA=vex']],
  'emulated4': ['ADX', adx + emulate],
}

native = 'portable32'
foreach name : ['portable64', 'no_flags', 'adx', 'avx_ifma', 'avx512', 'ifma']
  if has[back_ends[name][0]]
    native = name
  endif
endforeach

tested = []
foreach wanted : get_option('back_ends')
  name = wanted == 'native' ? native : wanted
  need = back_ends[name][0]
  if not has[need]
    error(f'cannot test the back end @name@: it needs @need@, which this CPU lacks. The best that it can run is @native@.')
  endif
  if name not in tested
    tested += name
  endif
endforeach
assert(tested != [], '-Dback_ends names no back end to test')

summary('back ends', tested, list_sep: ', ')

subject_libraries = []
foreach name : tested
  # Functions that no kernel affects run once for each size of limb.
  generic = get_option('thorough') or name in ['portable32', tested[0]]
  every_prime = get_option('thorough') or (long_tests and name == tested[0])
  subject_libraries += static_library(
    name,
    files('back_end.cpp', 'modular.cpp', 'toolkit.cpp', 'sqisign.cpp'),
    cpp_args: test_flags + back_ends[name][1] + [
      '-DCROSSWISE_TUNABLE',
      '-DBACK_END="@0@"'.format(name),
      '-DWITH_GENERIC_FUNCTIONS=@0@'.format(generic.to_int()),
      '-DWITH_LONG_TESTS=@0@'.format(every_prime.to_int()),
    ],
    dependencies: crosswise_dep,
  )
endforeach

alias_target('subjects', subject_libraries)

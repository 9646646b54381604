# The same sources, once for each back end that this CPU can run. All of them link into one program.

adx = ['-mavx2', '-mfma', '-mf16c', '-mbmi', '-mbmi2', '-mlzcnt', '-madx']
avx512 = adx + ['-mavx512f', '-mavx512cd', '-mavx512vl', '-mavx512dq', '-mavx512bw']
emulate = ['-DCROSSWISE_EMULATE_IFMA']

cpu_has = {}
foreach feature : ['SSE4_2', 'ADX', 'AVX512BW', 'AVX512IFMA']
  cpu_has += {feature: cpp.get_define('__@0@__'.format(feature), args: native_flags) != ''}
endforeach

back_ends = {
  'portable32': [true, ['-DCROSSWISE_LIMB_BITS=32']],
  'portable64': [cpp.sizeof('void*') == 8, ['-DCROSSWISE_NO_ASM']],
  'adc': [host_machine.cpu_family() == 'x86_64', []],
  'adx': [cpu_has['ADX'], adx],
  'adx_fast_math': [cpu_has['ADX'], adx + ['-ffast-math']],
  'avx512': [cpu_has['AVX512BW'], avx512],
  'avx512_fast_math': [cpu_has['AVX512BW'], avx512 + ['-ffast-math']],
  'ifma': [cpu_has['AVX512IFMA'], avx512 + ['-mavx512ifma']],
  'emulated': [cpu_has['SSE4_2'], native_flags + emulate],
  'emulated2': [cpu_has['SSE4_2'], ['-msse4.2'] + emulate],
  'emulated4': [cpu_has['ADX'], adx + emulate],
}

native = 'portable64'
foreach name : ['adc', 'adx', 'avx512', 'ifma']
  if back_ends[name][0]
    native = name
  endif
endforeach

tested = []
foreach wanted : get_option('back_ends')
  name = wanted == 'native' ? native : wanted
  if back_ends[name][0] and name not in tested
    tested += name
  endif
endforeach

# A CPU that can run none of those asked for still has its own.
if tested == []
  tested = ['portable32']
endif

summary('back ends', tested, list_sep: ', ')

subject_libraries = []
foreach name : tested
  # Functions that no kernel affects run once for each size of limb.
  generic = get_option('thorough') or name in ['portable32', tested[0]]
  long_tests = get_option('thorough') or (get_option('long_tests') and name == tested[0])
  subject_libraries += static_library(
    name,
    files('back_end.cpp', 'modular.cpp', 'sqisign.cpp'),
    cpp_args: test_flags + back_ends[name][1] + [
      '-DCROSSWISE_TUNABLE',
      '-DBACK_END="@0@"'.format(name),
      '-DWITH_GENERIC_FUNCTIONS=@0@'.format(generic.to_int()),
      '-DWITH_LONG_TESTS=@0@'.format(long_tests.to_int()),
    ],
    dependencies: crosswise_dep,
  )
endforeach

alias_target('subjects', subject_libraries)

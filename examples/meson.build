long_examples = ['exchange', 'large_prime', 'lucas_lehmer', 'own_field', 'pi', 'rsa_crt']

examples = {}
foreach name : ['ethereum'] + (get_option('long_tests') ? long_examples : [])
  examples += {
    name: executable(name, name + '.cpp', cpp_args: tuned_flags, dependencies: crosswise_dep, build_by_default: testing),
  }
  # The tests run the other two with arguments.
  if testing and name not in ['lucas_lehmer', 'pi']
    test(name, examples[name], suite: 'examples')
  endif
endforeach

if testing and 'large_prime' in examples
  test('large_prime refuses a bad size', examples['large_prime'], args: '12x', should_fail: true, suite: 'examples')
endif

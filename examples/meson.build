tested_examples = ['ethereum']
if get_option('largest')
  tested_examples += ['exchange', 'large_prime', 'lucas_lehmer', 'own_field', 'pi', 'rsa_crt', 'sqisign', 'sqisign_verify']
endif

examples = {}
foreach name : ['ethereum', 'exchange', 'large_prime', 'lucas_lehmer', 'own_field', 'pi', 'rsa_crt', 'sqisign', 'sqisign_verify']
  tested = testing and name in tested_examples
  examples += {
    name: executable(name, name + '.cpp', cpp_args: tuned_flags, dependencies: crosswise_dep, build_by_default: tested),
  }
  # The tests run the other four with arguments.
  if tested and name not in ['lucas_lehmer', 'pi', 'sqisign', 'sqisign_verify']
    test(name, examples[name], suite: 'examples')
  endif
endforeach

if testing and 'large_prime' in tested_examples
  test('large_prime refuses a bad size', examples['large_prime'], args: '12x', should_fail: true, suite: 'examples')
endif

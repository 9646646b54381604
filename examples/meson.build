names = ['ecdsa_p256', 'ethereum', 'exchange', 'large_prime', 'lucas_lehmer', 'own_field', 'pairing', 'pi', 'rsa_crt', 'sqisign', 'sqisign_verify']
tested_examples = get_option('largest') ? names : ['ethereum']

examples = {}
foreach name : names
  tested = testing and name in tested_examples
  examples += {
    name: executable(name, name + '.cpp', cpp_args: tuned_flags, dependencies: crosswise_dep, build_by_default: tested),
  }
  # The tests run the others with arguments, or read what they print.
  if tested and name in ['ethereum', 'exchange', 'large_prime', 'own_field']
    test(name, examples[name], suite: 'examples')
  endif
endforeach

if testing and 'large_prime' in tested_examples
  test('large_prime refuses a bad size', examples['large_prime'], args: '12x', should_fail: true, suite: 'examples')
endif

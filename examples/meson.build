examples = {}
foreach name : ['ethereum', 'large_prime', 'lucas_lehmer', 'pi']
  # Unoptimised, the proof for 2^86243 - 1 would take minutes.
  options = name == 'lucas_lehmer' ? ['optimization=2'] : []
  examples += {
    name: executable(
      name,
      name + '.cpp',
      cpp_args: tuned_flags,
      dependencies: crosswise_dep,
      override_options: options,
      build_by_default: get_option('long_tests') or name in ['ethereum', 'large_prime'],
    ),
  }
endforeach

test('ethereum', examples['ethereum'], suite: 'examples')
test('large_prime', examples['large_prime'], suite: 'examples')
test('large_prime refuses a bad size', examples['large_prime'], args: '12x', should_fail: true, suite: 'examples')

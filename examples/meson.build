foreach name : ['ethereum', 'large_prime']
  example = executable(name, name + '.cpp', cpp_args: tuned_flags, dependencies: crosswise_dep)
  test(name, example, suite: 'examples')
endforeach
test('large_prime refuses a bad size', example, args: '12x', should_fail: true, suite: 'examples')

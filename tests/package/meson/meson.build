# A user's project. Its own options give no flags but the standard, so any other is from crosswise.
project('consumer', 'cpp', default_options: ['cpp_std=c++20', 'buildtype=plain', 'warning_level=0'])

core = static_library('core', 'consumer.cpp', pic: false, dependencies: dependency('crosswise', version: '>=0.1'))
executable('consumer', 'empty.cpp', link_with: core)

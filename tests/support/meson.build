support = declare_dependency(
  link_with: static_library('support', 'support.c', dependencies: core),
  include_directories: '.',
  dependencies: core)

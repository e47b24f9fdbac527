cli_session = declare_dependency(
  link_with: static_library('session', 'session.c', dependencies: support),
  include_directories: '.',
  dependencies: support)

foreach name : ['usage', 'devices', 'runs', 'kernel', 'numbers', 'faults']
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: cli_session),
    suite: 'cli', env: test_env, depends: [worker, cli, export_module, fault_driver], protocol: 'tap', timeout: 600)
endforeach

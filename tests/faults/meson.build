# Without sanitizers, so that any program can load it.
fault_driver = shared_module('fault-driver', 'fault-driver.c', 'queries.c', 'builds.c', 'launches.c',
  dependencies: [opencl.partial_dependency(compile_args: true, includes: true), libdl],
  gnu_symbol_visibility: 'hidden',
  override_options: ['b_sanitize=none'])
test_env.set('CLGAUGE_FAULT_DRIVER', fault_driver.full_path())

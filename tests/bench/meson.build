foreach name : ['calm', 'kernels', 'oclgrind', 'stopping', 'suite']
  test('bench-' + name, executable('test-' + name, 'test-' + name + '.c', 'running.c', dependencies: support),
    env: test_env, depends: [worker, fault_driver], protocol: 'tap', timeout: 900)
endforeach

test('bench-sampling',
  executable('test-sampling', 'test-sampling.c', '../../src/worker/bench/sampling.c', dependencies: support),
  env: test_env, protocol: 'tap')

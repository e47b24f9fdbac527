layout = static_library('layout', 'layout.c', dependencies: support)

# The test copies the rival away from its helper, which it then finds only through LD_LIBRARY_PATH.
odd_helper = shared_library('odd-helper', 'odd-driver.c', override_options: ['b_sanitize=none'])
rival = shared_module('odd-rival', 'odd-driver.c', c_args: '-DRIVAL', link_with: odd_helper,
  override_options: ['b_sanitize=none'])
test_env.set('CLGAUGE_RIVAL', rival.full_path())

foreach name : ['root', 'live', 'dump']
  test('doctor-' + name,
    executable('test-doctor-' + name, 'test-' + name + '.c', link_with: layout, dependencies: support),
    env: test_env, depends: [worker, fault_driver, rival], timeout: 600)
endforeach

test('doctor-system-fixes', find_program('system-fixes.sh'),
  env: test_env, depends: [cli, worker, fault_driver], timeout: 600)

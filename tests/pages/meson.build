foreach name : ['benchmarks', 'history']
  program = executable('test-' + name + '-page', 'test-' + name + '-page.c', 'page-support.c',
    dependencies: gui_harness)
  test(name + '-page', under_xvfb, args: [under_xvfb_args, program], env: gui_test_env,
    depends: [worker, fault_driver], suite: 'gui', timeout: 900)
endforeach

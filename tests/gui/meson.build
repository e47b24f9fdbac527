gui_harness = declare_dependency(
  link_with: static_library('gui-harness', 'harness.c', dependencies: [support, window.partial_dependency(
    compile_args: true, includes: true)]),
  include_directories: '.',
  dependencies: [support, window])

under_xvfb = find_program('xvfb-run')
under_xvfb_args = ['-a', '-s', '-screen 0 1280x1024x24 -noreset', 'dbus-run-session', '--']
gui_test_env = test_env
gui_test_env.set('CLGAUGE_GUI', gui.full_path())
gui_test_env.set('GDK_BACKEND', 'x11')
gui_test_env.set('LSAN_OPTIONS', 'suppressions=' + meson.current_source_dir() / 'leaks.supp')
gui_test_env.set('GIO_USE_VFS', 'local')
gui_test_env.set('GTK_USE_PORTAL', '0')

foreach name : ['window', 'files', 'faults']
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: gui_harness)
  test('gui-' + name, under_xvfb, args: [under_xvfb_args, program], env: gui_test_env,
    depends: [worker, fault_driver], suite: 'gui', timeout: 900)
endforeach

# The distribution's Python, since that is the one with pyatspi.
test('gui-desktop', under_xvfb, args: [under_xvfb_args, '/usr/bin/python3', files('test-desktop.py')],
  env: gui_test_env, depends: [worker, gui, compiled_schemas], suite: 'gui', timeout: 900)

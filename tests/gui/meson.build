gui_harness = declare_dependency(
  link_with: static_library('gui-harness', 'harness.c', dependencies: [support, window.partial_dependency(
    compile_args: true, includes: true)]),
  include_directories: '.',
  dependencies: [support, window])

under_xvfb = find_program('xvfb-run')
under_xvfb_args = ['-a', '-s', '-screen 0 1280x1024x24', 'dbus-run-session', '--']
gui_test_env = test_env
gui_test_env.set('CLGAUGE_GUI', gui.full_path())
gui_test_env.set('GDK_BACKEND', 'x11')
gui_test_env.set('GIO_USE_VFS', 'local')
gui_test_env.set('GTK_USE_PORTAL', '0')

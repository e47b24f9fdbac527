drawing_leaks = 'suppressions=' + meson.current_source_dir() / 'leaks.supp'
chart_env = test_env
chart_env.set('LSAN_OPTIONS', drawing_leaks)
test('chart', executable('test-chart', 'test-chart.c', dependencies: support), env: chart_env, timeout: 300)

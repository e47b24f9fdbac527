test('chart', executable('test-chart', 'test-chart.c', dependencies: support), env: test_env, timeout: 300)

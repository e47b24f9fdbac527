foreach name : ['choose', 'compare', 'durability', 'file', 'identity', 'interval', 'privacy', 'record', 'store']
  test('history-' + name,
    executable('test-history-' + name, 'test-' + name + '.c', 'runs.c', dependencies: support),
    env: test_env, depends: [worker], suite: 'history', timeout: 600)
endforeach

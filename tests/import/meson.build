foreach name : ['against-clinfo', 'damage', 'formats', 'real-dumps']
  test('import-' + name,
    executable('test-import-' + name, 'test-' + name + '.c', 'dumps.c', dependencies: support),
    env: test_env, depends: [worker], suite: 'import', timeout: 600)
endforeach

foreach name : ['against-clinfo', 'damage', 'formats', 'real-dumps']
  test('import-' + name,
    executable('test-import-' + name, 'test-' + name + '.c', 'dumps.c', dependencies: support),
    env: test_env, depends: [worker], suite: 'import', timeout: 600)
endforeach

# Only tools/fuzz/run.sh builds with this flag.
if get_option('c_args').contains('-fsanitize=fuzzer-no-link')
  fuzz = meson.project_source_root() / 'tools' / 'fuzz'
  foreach name : ['dumps', 'records', 'runs']
    executable('fuzz-' + name, fuzz / name + '.c', fuzz / 'fuzz.c',
      dependencies: core, link_args: '-fsanitize=fuzzer')
  endforeach
  executable('fuzz-seeds', fuzz / 'seeds.c', dependencies: support)
endif

script_test = {'suite': 'packaging', 'protocol': 'tap', 'env': test_env, 'timeout': 120}

test('layers', find_program('test-layers.sh'), depends: [worker, cli], kwargs: script_test)
test('dev', find_program('test-dev.sh'), kwargs: script_test)
if get_option('gui')
  test('desktop', find_program('test-desktop.sh'), args: [desktop_file, metainfo_file, mime_file],
    kwargs: script_test)
endif

# For ./dev timings.
executable('make-history', '../../tools/timings/make-history.c', dependencies: core)

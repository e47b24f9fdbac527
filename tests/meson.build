test_env = environment({
  'CLGAUGE_WORKER': worker.full_path(),
  'CLGAUGE_CLI': cli.full_path(),
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'POCL_CACHE_DIR': meson.current_build_dir() / 'pocl-cache',
  'LC_ALL': 'C.UTF-8',
})

subdir('support')
foreach folder : ['faults', 'model', 'bench', 'import', 'doctor', 'history', 'chart', 'report', 'cli', 'packaging']
  subdir(folder)
endforeach
if get_option('gui')
  subdir('gui')
  subdir('pages')
endif

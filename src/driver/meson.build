core_sources += files(
  'probe.c',
)
subdir('user-kernel')

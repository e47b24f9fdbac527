core_sources += files(
  'probe.c',
  'registry.c',
  'spawn.c',
  'system.c',
  'trial.c',
  'worker.c',
)
subdir('user-kernel')

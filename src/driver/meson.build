core_sources += kernel_resources
core_sources += files(
  'calm.c',
  'crowd.c',
  'jobs.c',
  'outcome.c',
  'probe.c',
  'registry.c',
  'round.c',
  'spawn.c',
  'stopping.c',
  'suite.c',
  'system.c',
  'trial.c',
  'worker.c',
  'yardstick.c',
)
subdir('user-kernel')

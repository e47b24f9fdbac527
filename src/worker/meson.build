worker_sources += files(
  'channel.c',
  'cl-error.c',
  'load.c',
  'main.c',
  'session.c',
  'trial.c',
)
subdir('bench')
subdir('query')
subdir('user-kernel')

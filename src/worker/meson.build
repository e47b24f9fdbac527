worker_sources += files('main.c')
subdir('query')
subdir('user-kernel')

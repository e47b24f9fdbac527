worker_sources += files('describe.c', 'launch.c')

worker_sources += files('request.c')

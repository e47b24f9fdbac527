worker_sources += files(
  'ask.c',
  'decode.c',
  'image-formats.c',
  'probe.c',
)

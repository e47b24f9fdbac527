model_sources += files(
  'diagnosis-keys.c',
  'file.c',
  'inventory-keys.c',
  'keys.c',
  'read.c',
  'run-keys.c',
  'write.c',
)

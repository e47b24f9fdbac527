model_sources += files(
  'base.c',
  'diagnosis.c',
  'inventory.c',
  'machine.c',
  'privacy.c',
  'record.c',
  'result.c',
  'run.c',
  'test.c',
  'text.c',
  'values.c',
)
subdir('property')
subdir('file')

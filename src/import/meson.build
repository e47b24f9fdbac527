core_sources += files(
  'dump.c',
  'field.c',
  'json-dump.c',
  'open.c',
  'paste.c',
  'text-dump.c',
  'value.c',
)

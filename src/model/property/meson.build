model_sources += files(
  'gate.c',
  'property.c',
  'table.c',
)

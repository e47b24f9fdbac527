model_sources += files(
  'diff.c',
  'format.c',
  'gate.c',
  'image-rows.c',
  'property.c',
  'rows.c',
  'search.c',
  'table.c',
)

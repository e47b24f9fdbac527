core_sources += files(
  'choose.c',
  'compare.c',
  'grouping.c',
  'history.c',
  'identity.c',
  'interval.c',
  'names.c',
  'record.c',
  'sentence.c',
  'series.c',
  'store.c',
  'upgrade.c',
)

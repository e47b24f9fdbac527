core_sources += files(
  'arguments.c',
  'fit.c',
  'numbers.c',
  'source.c',
  'user-kernel.c',
)

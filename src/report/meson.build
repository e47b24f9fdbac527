core_sources += files(
  'document.c',
  'json.c',
  'sections/comparison.c',
  'sections/devices.c',
  'sections/findings.c',
  'sections/history.c',
  'sections/results.c',
  'writers/terminal.c',
  'writers/wrap.c',
)
subdir('chart')

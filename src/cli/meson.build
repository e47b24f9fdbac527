cli_sources = files(
  'bench.c',
  'commands.c',
  'devices.c',
  'diff.c',
  'export.c',
  'history.c',
  'inspect.c',
  'kernel.c',
  'main.c',
  'options.c',
  'terminal.c',
  'watcher.c',
)
export_module_sources = files('export-module.c')

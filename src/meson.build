model_sources = []
subdir('model')
model_library = static_library('model', model_sources, include_directories: includes, dependencies: [gio, libm])
model = declare_dependency(link_with: model_library, include_directories: includes, dependencies: [gio, libm])

worker_sources = []
subdir('worker')

# What the command line loads only for export is a library of its own: all that calls Cairo or Pango.
core_sources = []
export_sources = []
foreach folder : ['driver', 'import', 'doctor', 'history', 'report']
  subdir(folder)
endforeach
core_headers = declare_dependency(include_directories: includes,
  dependencies: [gio, libm, json_glib, pangocairo.partial_dependency(compile_args: true, includes: true)])
core_library = static_library('core', core_sources, dependencies: core_headers)
export_library = static_library('export', export_sources, dependencies: core_headers)
core = declare_dependency(link_with: [export_library, core_library, model_library],
  dependencies: [core_headers, pangocairo])

subdir('cli')
if get_option('gui')
  subdir('gui')
endif

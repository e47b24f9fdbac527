model_sources = []
subdir('model')
model = declare_dependency(
  link_with: static_library('model', model_sources, include_directories: includes, dependencies: [gio, libm]),
  include_directories: includes,
  dependencies: [gio, libm])

worker_sources = []
subdir('worker')

core_sources = []
foreach folder : ['driver', 'import', 'doctor', 'history', 'report']
  subdir(folder)
endforeach
core_dependencies = [model, json_glib, pangocairo]
core = declare_dependency(
  link_with: static_library('core', core_sources, dependencies: core_dependencies),
  dependencies: core_dependencies)

subdir('cli')
if get_option('gui')
  subdir('gui')
endif

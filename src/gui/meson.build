gtk = dependency('gtk+-3.0', version: '>= 3.24')
window_sources = files('task.c')
subdir('pages')

window_dependencies = [core, gtk, declare_dependency(compile_args: [
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_3_24',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_3_24',
])]
# Linked whole, since nothing refers to a resource's constructor.
window = declare_dependency(
  link_whole: static_library('window', window_sources, dependencies: window_dependencies),
  dependencies: window_dependencies)
gui_main = files('main.c')

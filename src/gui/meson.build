gtk = dependency('gtk+-3.0', version: '>= 3.24')
window_sources = files(
  'application.c',
  'candidate.c',
  'capabilities-page.c',
  'device-chooser.c',
  'fact-list.c',
  'file-dialog.c',
  'finding-card.c',
  'overview-facts.c',
  'overview-page.c',
  'property-table.c',
  'screenshot.c',
  'selection.c',
  'settings.c',
  'sheet.c',
  'sidebar.c',
  'state.c',
  'status-view.c',
  'task.c',
  'trace.c',
  'widgets.c',
  'window-actions.c',
  'window-export.c',
  'window-open.c',
  'window.c',
)
window_sources += gnome.compile_resources('window-resources', '../../ui/window.gresource.xml',
  source_dir: ['../../ui', '../../data'], c_name: 'clg_window')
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

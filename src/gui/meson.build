gtk = dependency('gtk+-3.0', version: '>= 3.24')
window_sources = []
subdir('pages')
window = declare_dependency(dependencies: [core, gtk])
gui_main = files('main.c')

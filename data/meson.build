if not get_option('gui')
  subdir_done()
endif

datadir = get_option('datadir')
po_dir = meson.project_source_root() / 'po'

# Compiled here too, so that the window runs from the build folder.
schema = files(app_id + '.gschema.xml')
compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: schema)
install_data(schema, install_dir: datadir / 'glib-2.0/schemas')

install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')

gnome.post_install(glib_compile_schemas: true)

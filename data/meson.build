subdir('man')
subdir('completion')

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

desktop_file = i18n.merge_file(type: 'desktop', po_dir: po_dir,
  input: app_id + '.desktop.in', output: app_id + '.desktop',
  install: true, install_dir: datadir / 'applications')
metainfo_file = i18n.merge_file(po_dir: po_dir,
  input: app_id + '.metainfo.xml.in', output: app_id + '.metainfo.xml',
  install: true, install_dir: datadir / 'metainfo')
mime_file = i18n.merge_file(po_dir: po_dir,
  input: app_id + '.mime.xml.in', output: app_id + '.xml',
  install: true, install_dir: datadir / 'mime/packages')

# The launcher and the file type only matter where a desktop, and so its tools, are installed.
gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: find_program('gtk-update-icon-cache', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found())

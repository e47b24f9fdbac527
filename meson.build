project('clgauge', 'c',
  version: '0.3.2',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'])

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')
app_id = 'org.clgauge.Clgauge'

# Paths from bindir, so that an installed tree can be moved.
bin_to_prefix = []
foreach part : get_option('bindir').split('/')
  bin_to_prefix += '..'
endforeach
bin_to_prefix = '/'.join(bin_to_prefix)

config = configuration_data()
config.set_quoted('CLG_APP_ID', app_id)
config.set_quoted('CLG_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('CLG_LIBEXEC_FROM_BIN', bin_to_prefix / get_option('libexecdir') / 'clgauge')
config.set_quoted('CLG_LOCALE_FROM_BIN', bin_to_prefix / get_option('localedir'))
config.set_quoted('CLG_DATA_FROM_BIN', bin_to_prefix / get_option('datadir'))
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-D_GNU_SOURCE',
  '-D_FILE_OFFSET_BITS=64',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DCL_TARGET_OPENCL_VERSION=300',
  '-DCL_USE_DEPRECATED_OPENCL_1_1_APIS',
  '-DCL_USE_DEPRECATED_OPENCL_1_2_APIS',
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  '-Wshadow',
  '-Wmissing-prototypes',
  '-Wformat-security',
  language: 'c')

includes = include_directories('.', 'src')
gio = dependency('gio-unix-2.0', version: '>= 2.74')
gmodule = dependency('gmodule-no-export-2.0')
json_glib = dependency('json-glib-1.0')
pangocairo = dependency('pangocairo')
opencl = dependency('OpenCL')
libm = cc.find_library('m')
libdl = dependency('dl')

subdir('data')
subdir('kernels')
subdir('src')
subdir('po')

# All three programs are declared here so that they lie side by side in the build folder.
worker = executable('clgauge-worker', worker_sources,
  dependencies: [model, opencl, libdl],
  # The host's checks run over gigabytes, in loops that only this level vectorises.
  override_options: ['optimization=3'],
  install: true, install_dir: get_option('libexecdir') / 'clgauge')
cli = executable('clgauge-cli', cli_sources, link_whole: [core_library, model_library],
  dependencies: [core_headers, gmodule], export_dynamic: true, install: true)
export_module = shared_module('clgauge-export', export_module_sources, name_prefix: '', link_with: export_library,
  dependencies: [core_headers, pangocairo], install: true, install_dir: get_option('libexecdir') / 'clgauge')
if get_option('gui')
  gui = executable('clgauge', gui_main, dependencies: window, install: true)
endif

if get_option('tools')
  subdir('tools/peers')
endif
if get_option('tests')
  subdir('tests')
endif

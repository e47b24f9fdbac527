#!/bin/sh
# Starts the program of this name in ../lib, with the bundle's fonts, icons and settings.
self=$(readlink -f "$0")
bundle=${self%/bin/*}

export XDG_DATA_DIRS="$bundle/share:${XDG_DATA_DIRS:-/usr/local/share:/usr/share}"
export FONTCONFIG_FILE="$bundle/share/fonts/fonts.conf"
export PATH="$PATH:$bundle/bin"

# The machine's plug-ins and OpenGL drivers are built against its own libraries, not the bundle's.
export GIO_MODULE_DIR=/dev/null GSETTINGS_BACKEND="${GSETTINGS_BACKEND:-keyfile}"
export GDK_PIXBUF_MODULE_FILE=/dev/null GTK_EXE_PREFIX="$bundle" GDK_GL=disable
unset GIO_EXTRA_MODULES GTK_MODULES GTK3_MODULES GTK_PATH

exec "$bundle/lib/${self##*/}" "$@"

/* The desktop's file chooser, without blocking. */
#pragma once

#include <gtk/gtk.h>

/* `paths` is NULL-ended and never empty. */
typedef void (*ClgFilesFunc)(gpointer widget, const char *const *paths, gpointer data);

typedef struct {
    GtkFileChooserAction action; /* a SAVE asks before it overwrites */
    const char *title;
    const char *name;    /* the file name to suggest, or NULL */
    const char *pattern; /* "*.cl", or NULL for any file */
    const char *kind;    /* what `pattern` matches, for people */
    gboolean multiple;
    ClgFilesFunc chosen; /* not called if the user cancels, or `widget` is destroyed first */
    gpointer data;
    GDestroyNotify free_data;
} ClgFileDialog;

void clg_file_dialog_show(gpointer widget, const ClgFileDialog *dialog);

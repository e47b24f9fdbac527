/* The words on the command line. */
#pragma once

#include "model/base.h"

/* Each command takes the options of some of these groups. */
typedef enum {
    CLG_TAKES_DEVICE = 1 << 0,
    CLG_TAKES_TIMEOUT = 1 << 1,
    CLG_TAKES_DRIVER = 1 << 2,
    CLG_TAKES_ROOT = 1 << 3,
    CLG_TAKES_SUITE = 1 << 4,
    CLG_TAKES_KERNEL = 1 << 5,
    CLG_TAKES_HISTORY = 1 << 6,
    CLG_TAKES_EXPORT = 1 << 7,
    CLG_TAKES_PROBE = CLG_TAKES_DEVICE | CLG_TAKES_TIMEOUT | CLG_TAKES_DRIVER,
} ClgTakes;

/* Strings are the bytes that were typed, or NULL. */
typedef struct {
    GStrv words; /* what is not an option; never NULL after parsing */
    guint n_words;
    gboolean help, json;
    char *device, *driver, *timeout_text;
    double timeout;
    char *root;
    char *batch, *rounds, *label, *shape, *max_work_group, *save_in;
    GStrv tests, sizes;
    gboolean no_save;
    char *name, *global, *local, *build_options, *dump;
    GStrv arguments;
    char *filter;
    gboolean delete, merge, split;
    char *output, *chart;
    gboolean compare;
} ClgOptions;

void clg_options_clear(ClgOptions *options);

/* A context that fills `options` from the groups in `takes`. */
GOptionContext *clg_options_new_context(ClgOptions *options, ClgTakes takes, const char *usage);
/* `argv` begins with the program's name. Every error is CLG_ERROR_USAGE. */
gboolean clg_options_parse(ClgOptions *options, GOptionContext *context, GStrv argv, GError **error);

/* Leaves `number` as it is if `text` is NULL. */
gboolean clg_options_read_number(const char *option, const char *text, guint64 least, guint64 most,
                                 guint64 *number, GError **error);

/* What every part shares: translations, the error domain and where the program lies. */
#pragma once

#include "config.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#define CLG_ERROR clg_error_quark()
GQuark clg_error_quark(void);

typedef enum {
    CLG_ERROR_FAILED,     /* it ran and went wrong: exit 1 */
    CLG_ERROR_USAGE,      /* bad arguments, nothing to compare: exit 2 */
    CLG_ERROR_UNREADABLE, /* a file that cannot be read or understood: exit 2 */
    CLG_ERROR_NO_DEVICE,  /* no device, or none that matches: exit 3 */
} ClgError;

/* Sets a CLG_ERROR_USAGE and gives FALSE. */
static inline gboolean clg_refuse(GError **error, const char *message)
{
    g_set_error_literal(error, CLG_ERROR, CLG_ERROR_USAGE, message);
    return FALSE;
}

/* Sets the locale and the translations, and makes a failed write an error, not a signal. Call it first in
 * main(). */
void clg_init(void);

/* `relative` resolved against the folder of the running program. */
char *clg_path_from_program(const char *relative);
/* A file that is installed in libexec, or lies beside the program in a build folder. */
char *clg_path_of_part(const char *name);
char *clg_locale_folder(void);

/* A row of an enum's table: the word that files and JSON hold, and the label that people read. */
typedef struct {
    const char *word;
    const char *label;
} ClgName;

/* The index of `word` in `names`, or -1. */
int clg_name_find(const ClgName *names, gsize count, const char *word);

/* Runs the statement that follows for each item of a GPtrArray, which holds no NULL and does not grow
 * meanwhile. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declared */
#define CLG_EACH(Type, item, array)                                                                          \
    for (Type *item = NULL, **item##_at = (Type **)(array)->pdata;                                           \
         item##_at && item##_at < (Type **)(array)->pdata + (array)->len && (item = *item##_at);             \
         item##_at++)
/* NOLINTEND(bugprone-macro-parentheses) */

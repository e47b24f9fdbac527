/* A report on a subject, in any format. It needs no display, and may be made on any thread. */
#pragma once

#include "history/compare.h"
#include "model/machine.h"

/* All is borrowed. Set `machine`, `runs` or `comparison`; `machine` and `runs` go together too. */
typedef struct {
    const ClgMachine *machine;
    const ClgDevice *device; /* narrows `machine`, and the runs that come with it, to one of its devices */
    /* ClgRun, whole or not. NULL for those that come with `machine`: the ones that it holds, or for this
     * computer, each device's latest run under each driver in the history. */
    GPtrArray *runs;
    const ClgComparison *comparison;
    /* For a picture: "sort", "fft" or "fft:1024". NULL for the comparison, or else the first test. */
    const char *chart;
} ClgSubject;

typedef struct ClgReport ClgReport;

typedef struct {
    const char *suffix; /* "pdf", with no dot */
    const char *label;  /* needs _() */
    const char *mime_type;
    gboolean is_chart;
    GBytes *(*write)(const ClgReport *report, GError **error);
} ClgFormat;

extern const ClgFormat clg_formats[];
extern const gsize clg_n_formats;

/* The format that the suffix of `path` names, in any case; "md" alone will do. An unknown suffix is
 * CLG_ERROR_USAGE, with the list of formats. */
const ClgFormat *clg_format_for_path(const char *path, GError **error);

/* A chart that the subject cannot give is CLG_ERROR_USAGE, with the list of those that it can. */
GBytes *clg_export_bytes(const ClgSubject *subject, const ClgFormat *format, GError **error);
/* The format follows the suffix. After a failure, an existing file is whole. */
gboolean clg_export_file(const ClgSubject *subject, const char *path, GError **error);

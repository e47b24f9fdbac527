/* The lines of the Capabilities table, ready to show and to copy. Built on a worker thread. */
#pragma once

#include "model/inventory.h"

enum {
    CLG_SHEET_COLUMNS = 3,
    CLG_SHEET_SHOWN = 1000 /* more lines would hold up the window; searching and copying cover them all */
};

typedef struct {
    gboolean heading;
    char *markup[CLG_SHEET_COLUMNS]; /* NULL past CLG_SHEET_SHOWN */
    char *text;                      /* the cells with tabs between them */
} ClgSheetLine;

typedef struct {
    char *titles[2]; /* of the columns of values; the second is NULL unless it shows differences */
    GArray *lines;   /* ClgSheetLine; the first, if any, is a heading */
} ClgSheet;

/* The rows that match `search`. `device` may be NULL. */
ClgSheet *clg_sheet_new(const ClgPlatform *platform, const ClgDevice *device, const char *search);
ClgSheet *clg_sheet_new_for_differences(const ClgDevice *before, const ClgDevice *after, const char *search);
ClgSheet *clg_sheet_ref(ClgSheet *sheet);
void clg_sheet_unref(ClgSheet *sheet);

/* Builds an inventory from what a reader finds in a dump, in the order that every clinfo prints it: first all
 * platforms, then each platform's name again with its devices. */
#pragma once

#include "model/property/property.h"

typedef struct ClgDump ClgDump;

ClgDump *clg_dump_new(void);
void clg_dump_free(ClgDump *dump);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClgDump, clg_dump_free)

/* The numbers that the dump announces, by which a missing end is noticed. */
void clg_dump_expect_platforms(ClgDump *dump, guint64 count);
void clg_dump_expect_devices(ClgDump *dump, guint64 count);

/* Sets a property from clinfo's text for it. A property that comes again begins the next platform or device.
 * FALSE if the text is no such value, or if there is nothing that it could belong to. */
gboolean clg_dump_set(ClgDump *dump, const ClgProperty *property, const char *text);
gboolean clg_dump_has_device(const ClgDump *dump);
/* For formats that say where things begin and end. */
void clg_dump_add_platform(ClgDump *dump);
void clg_dump_end_device(ClgDump *dump);
void clg_dump_end_platform(ClgDump *dump);

/* Keeps a line that is no known property with the current platform or device; FALSE if there is none. */
gboolean clg_dump_keep_line(ClgDump *dump, const char *label, const char *value);
/* Lines that follow each other become one note. */
void clg_dump_add_message(ClgDump *dump, const char *line);
void clg_dump_end_message(ClgDump *dump);
void clg_dump_add_loader(ClgDump *dump, const char *text);

/* Whether platforms or devices that were announced are still to come. */
gboolean clg_dump_expects_more(const ClgDump *dump);
/* Whether any that were announced never came, or the last device stops short of its extensions. */
gboolean clg_dump_is_incomplete(const ClgDump *dump);
/* The last call before freeing. NULL if nothing of a dump was found. */
ClgInventory *clg_dump_finish(ClgDump *dump, gboolean cut_off);

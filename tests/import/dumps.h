/* What the tests of dumps share. */
#pragma once

#include "import/open.h"
#include "model/property/diff.h"
#include "model/property/rows.h"
#include "support.h"

/* The text of a file in dumps/. */
char *read_fixture(const char *name);
/* Asserts that the text opens. */
ClgInventory *open_text(const char *text);
/* Every row of every platform and device, and the notes. */
char *describe(const ClgInventory *inventory);
gboolean has_note(const ClgInventory *inventory, const char *part);
void assert_no_differences(const ClgDevice *before, const ClgDevice *after);

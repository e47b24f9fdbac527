/* Keeps a report short enough to paste. */
#pragma once

#include "report/document.h"

/* What `render` makes of `document`, within the 65,536 characters of a GitHub comment. To get there it thins
 * the document's long texts and tables, and then leaves out its end; the result says so. */
GBytes *clg_abridge(ClgDocument *document, char *(*render)(const ClgDocument *document));

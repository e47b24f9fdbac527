#pragma once

#include "model/base.h"

/* Whether each word of `search` occurs, in any case, in one of the NULL-terminated `texts`. */
gboolean clg_search_matches(const char *search, const char *const *texts);

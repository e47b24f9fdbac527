/* Finds libraries as the dynamic linker would, and reads what kind they are, without loading any. */
#pragma once

#include "doctor/facts/facts.h"

typedef struct ClgLinker ClgLinker;

ClgLinker *clg_linker_new(ClgFacts *facts, const char *root);
void clg_linker_free(ClgLinker *linker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClgLinker, clg_linker_free)

/* A path, or a name to look up. A foreign library is given only if there is no native one. */
ClgLibrary clg_linker_find(ClgLinker *linker, const char *name);
/* The same, among the distribution's own folders alone. */
ClgLibrary clg_linker_find_in_system(ClgLinker *linker, const char *name);
/* A native library like `name`, in any version, on the search path or where vendors install theirs. */
ClgLibrary clg_linker_find_like(ClgLinker *linker, const char *name);

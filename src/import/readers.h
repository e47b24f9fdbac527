/* Each takes cleaned text (see paste.h), and gives NULL if that is no dump of its format. */
#pragma once

#include "model/inventory.h"

/* Oblomov's clinfo, plain, --raw and --list; and the clinfo of AMD's APP SDK and ROCm. */
ClgInventory *clg_read_text_dump(const char *text);
/* clinfo --json */
ClgInventory *clg_read_json_dump(const char *text);

/* Text from elsewhere: files as other systems save them, and long output. */
#pragma once

#include "model/base.h"

/* `bytes` as UTF-8 without a byte-order mark. The mark names the encoding; with none, nothing is converted.
 */
GBytes *clg_text_decode(GBytes *bytes);
/* The same as a string, with what is not valid UTF-8 replaced. */
char *clg_text_decode_to_string(GBytes *bytes);

/* Where there is more than one line over `limit`, a count stands for those in the middle. */
GStrv clg_text_cut_middle(GStrv lines, guint limit);

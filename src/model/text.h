/* Text files as other systems save them. */
#pragma once

#include "model/base.h"

/* `bytes` as UTF-8 without a byte-order mark. The mark names the encoding; with none, nothing is converted.
 */
GBytes *clg_text_decode(GBytes *bytes);
/* The same as a string, with what is not valid UTF-8 replaced. */
char *clg_text_decode_to_string(GBytes *bytes);

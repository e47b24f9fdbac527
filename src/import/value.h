/* Reads a value as any clinfo prints it: "4294967296 (4GiB)", "1002h", "relaxed, device scope", "CL_TRUE". */
#pragma once

#include "model/property/property.h"

/* `text` is trimmed. The value is a full reference, in the form that a live query gives; NULL if it is none.
 */
GVariant *clg_value_parse(const ClgProperty *property, const char *text);
/* The error that stands in place of a value, or NULL. */
char *clg_value_parse_error(const char *text);
gboolean clg_value_parse_number(const char *text, guint64 *number);
/* All the decimal numbers outside parentheses, as guint64. */
GArray *clg_value_parse_numbers(const char *text);
/* Fills domain, bus, device and function. */
gboolean clg_value_parse_pci(const char *text, guint address[4]);

/* The name of the property's constant that `phrase` stands for, or NULL. */
const char *clg_value_find_constant(const ClgProperty *property, const char *phrase);

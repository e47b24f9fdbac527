/* Named values: the properties of a platform or device, or the conditions of a machine.
 * A value is a GVariant of type t, x, d, b, s, as or at. A name that failed has an error instead. */
#pragma once

#include "model/base.h"

typedef struct {
    GHashTable *values; /* char * -> GVariant * */
    GHashTable *errors; /* char * -> char * */
} ClgValues;

ClgValues *clg_values_new(void);
ClgValues *clg_values_ref(ClgValues *values);
void clg_values_unref(ClgValues *values);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClgValues, clg_values_unref)

/* Sinks a floating `value`. */
void clg_values_set(ClgValues *values, const char *name, GVariant *value);
/* Stores `text` as valid UTF-8; NULL stores nothing. */
void clg_values_set_string(ClgValues *values, const char *name, const char *text);
void clg_values_set_error(ClgValues *values, const char *name, const char *message);

/* The getters give NULL, 0 or FALSE for a value that is absent or of another type. */
GVariant *clg_values_get(const ClgValues *values, const char *name);
const char *clg_values_get_string(const ClgValues *values, const char *name);
guint64 clg_values_get_number(const ClgValues *values, const char *name);
gboolean clg_values_get_boolean(const ClgValues *values, const char *name);
/* Whether the list `name` (extensions, a bit field) holds `item`. */
gboolean clg_values_contains(const ClgValues *values, const char *name, const char *item);

/* Shorthands for building JSON. */
#pragma once

#include "report/json.h"

JsonArray *clg_json_add_array(JsonObject *parent, const char *key);
JsonObject *clg_json_add_object(JsonObject *parent, const char *key);
JsonObject *clg_json_append_object(JsonArray *array);

/* In these three, zero and NULL stand for "does not apply". */
void clg_json_set_figure(JsonObject *object, const char *key, double number);
void clg_json_set_count(JsonObject *object, const char *key, guint64 count);
void clg_json_set_strings(JsonObject *object, const char *key, char *const *strings);

/* A property's value. */
JsonNode *clg_json_from_value(GVariant *value);

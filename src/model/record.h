/* The protocol between a front end and its worker.
 *
 * A record is a 32-bit length in native order and a serialised GVariant `a{sv}` whose "kind" names it.
 * The worker reads one record, the request, from its standard input and writes records to CLG_RECORD_FD. */
#pragma once

#include "model/base.h"

enum {
    CLG_RECORD_FD = 3,
    CLG_RECORD_LIMIT = 32 << 20
};

/* What a worker is asking of its driver. Each stage has a deadline. */
typedef enum {
    CLG_STAGE_LOAD,
    CLG_STAGE_QUERY,
    CLG_STAGE_CONTEXT,
    CLG_STAGE_BUILD,
    CLG_STAGE_LAUNCH,
    CLG_STAGE_CHECK, /* our own work on the host, and the transfers that it needs */
    CLG_STAGE_EXIT,
    CLG_N_STAGES
} ClgStage;
extern const ClgName clg_stages[CLG_N_STAGES];

/* A floating record. Each key is followed by a GVariant, floating or not, or NULL to leave the key out. */
GVariant *clg_record_new(const char *kind, ...) G_GNUC_NULL_TERMINATED;
/* `text` as a floating string of valid UTF-8; NULL for NULL. */
GVariant *clg_record_text(const char *text);

gboolean clg_record_is(GVariant *record, const char *kind);
/* The getters give NULL or 0 for a key that is absent or of another type. The record owns the string. */
const char *clg_record_get_string(GVariant *record, const char *key);
guint64 clg_record_get_number(GVariant *record, const char *key);
double clg_record_get_double(GVariant *record, const char *key);

/* Sinks a floating `record`. */
GBytes *clg_record_encode(GVariant *record);
/* Takes the first whole record off `buffer`. NULL without an error means that more bytes are needed. */
GVariant *clg_record_take(GByteArray *buffer, GError **error);

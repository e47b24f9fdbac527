/* Keeps the user's and the machine's names out of what is shown, stored and exported. */
#pragma once

#include "model/base.h"

/* `text` as valid UTF-8, without user names, host names, home paths and UUIDs where they stand as names.
 * NULL for NULL. Applying it twice changes nothing more. */
char *clg_redact(const char *text);

/* A short hash that stands for an identifier (a machine id, a UUID, a serial number) without revealing it. */
char *clg_keyed_hash(const char *identifier);

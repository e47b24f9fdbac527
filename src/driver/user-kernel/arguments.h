/* The sizes and arguments that the user typed. Every error is CLG_ERROR_USAGE. */
#pragma once

#include "driver/user-kernel/numbers.h"

typedef enum {
    CLG_ARGUMENT_SCALAR,
    CLG_ARGUMENT_BUFFER,
    CLG_ARGUMENT_LOCAL,
} ClgArgumentKind;

typedef struct {
    ClgArgumentKind kind;
    ClgNumberType type; /* of a scalar, or of a buffer's elements */
    guint64 bytes;
    const char *fill;  /* of a buffer: "zero", "count" or "random" */
    guint8 value[128]; /* of a scalar; the largest is a long16 */
} ClgArgument;

/* An array of ClgArgument; empty for NULL. */
GArray *clg_arguments_parse(const char *text, GError **error);
/* A floating record for the worker. */
GVariant *clg_argument_to_record(const ClgArgument *argument);

typedef struct {
    guint dimensions; /* 0 if no sizes were given */
    guint64 sizes[3];
} ClgRange;

gboolean clg_range_parse(const char *text, ClgRange *range, GError **error);
guint64 clg_range_count(const ClgRange *range);
char *clg_range_format(const ClgRange *range);

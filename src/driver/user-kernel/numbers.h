/* OpenCL C's scalar and vector types, and their values as text. */
#pragma once

#include "model/base.h"

typedef struct {
    guint width; /* bytes of one number */
    guint lanes; /* 1 for a scalar */
    gboolean real;
    gboolean is_signed;
} ClgNumberType;

/* Reads "uint" or "float4". */
gboolean clg_number_type_parse(const char *name, ClgNumberType *type);
guint clg_number_type_size(const ClgNumberType *type);

/* Writes `type->width` bytes. FALSE if `text` is no number that the type can hold. */
gboolean clg_number_parse(const ClgNumberType *type, const char *text, guint8 *target);

/* Each number in `data`, exactly, and the same in every locale. */
GStrv clg_numbers_format(const ClgNumberType *type, const guint8 *data, gsize bytes);
/* Rows of `numbers`, each after the index of its first. */
char *clg_numbers_tabulate(GStrv numbers);

/* Turns a driver's answer into a value. */
#pragma once

#include "model/property/property.h"

enum {
    CLG_ANSWER_PADDING = 64
};

/* The room that an answer of this type needs, or 0 if the driver must be asked for its size. */
gsize clg_answer_size(ClgValueType type);
/* `answer` has `size` bytes and then CLG_ANSWER_PADDING zeros. The value is floating; NULL if the answer says
 * that there is none. */
GVariant *clg_answer_decode(const ClgProperty *property, const void *answer, gsize size);

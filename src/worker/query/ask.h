/* Asks one platform or device for the table's properties, and sends each answer as it comes. */
#pragma once

#include "model/property/property.h"
#include "worker/session.h"

typedef struct {
    cl_platform_id platform;
    cl_device_id device; /* NULL when the platform itself is asked */
    guint platform_position;
    guint device_position;
    ClgValues *known; /* the answers so far */
} ClgSubject;

/* Everything that needs no context. */
void clg_ask_properties(ClgSubject *subject, gboolean brief);
/* Enters the context stage, if the device has images. */
void clg_ask_image_formats(ClgSubject *subject);

/* Sends `value`, which may be floating, or else the name of `code`. */
void clg_send_answer(ClgSubject *subject, const ClgProperty *property, GVariant *value, cl_int code);

#include "worker/query/ask.h"

#include "worker/query/decode.h"

enum {
    /* Room for a list whose size the driver understates. */
    LEAST_ROOM = 4096,
    MOST_ROOM = 1 << 20
};

/* The name, so that a driver that dies halfway has given it; then what the gates read. */
static const char *const asked_first[] = {
    "CL_PLATFORM_NAME",
    "CL_PLATFORM_VERSION",
    "CL_PLATFORM_EXTENSIONS",
    "CL_DEVICE_NAME",
    "CL_DEVICE_TYPE",
    "CL_DEVICE_VERSION",
    "CL_DEVICE_EXTENSIONS",
    "CL_DEVICE_EXTENSIONS_WITH_VERSION",
    "CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_ARM",
    NULL,
};

void clg_send_answer(ClgSubject *subject, const ClgProperty *property, GVariant *value, cl_int code)
{
    const char *name = clg_cl_error_name(code);
    GVariant *error = NULL;

    if (value)
        clg_values_set(subject->known, property->name, value);
    else
        error = g_variant_new_printf("%s (%d)", name ? name : "CL_ERROR", code);
    clg_send(clg_record_new("property", "name", clg_record_text(property->name), "value", value, "error",
                            error, NULL));
}

static cl_int get_info(const ClgSubject *subject, cl_uint code, size_t room, void *answer, size_t *size)
{
    return subject->device ? clGetDeviceInfo(subject->device, code, room, answer, size)
                           : clGetPlatformInfo(subject->platform, code, room, answer, size);
}

static void ask(ClgSubject *subject, const ClgProperty *property)
{
    size_t room = clg_answer_size(property->type), size = 0;

    if (room == 0) {
        /* A failure shows in the second call. */
        get_info(subject, property->code, 0, NULL, &size);
        room = CLAMP(size, LEAST_ROOM, MOST_ROOM);
    }
    g_autofree void *answer = g_malloc0(room + CLG_ANSWER_PADDING);
    cl_int code = get_info(subject, property->code, room, answer, &size);
    GVariant *value = code == CL_SUCCESS ? clg_answer_decode(property, answer, MIN(size, room)) : NULL;

    if (value || code != CL_SUCCESS)
        clg_send_answer(subject, property, value, code);
}

static void ask_if_due(ClgSubject *subject, const ClgProperty *property, gboolean brief)
{
    if (!property->code || property->type == CLG_VALUE_IMAGE_FORMATS ||
        clg_property_is_of_platform(property) != !subject->device)
        return;
    if ((!brief || property->flags & CLG_PROPERTY_BRIEF) && clg_property_applies(property, subject->known))
        ask(subject, property);
}

void clg_ask_properties(ClgSubject *subject, gboolean brief)
{
    for (const char *const *name = asked_first; *name; name++)
        ask_if_due(subject, clg_property_find(*name), brief);
    for (gsize i = 0; i < clg_n_properties; i++)
        if (!g_strv_contains(asked_first, clg_properties[i].name))
            ask_if_due(subject, &clg_properties[i], brief);
}

/* Lists a device's image formats, which is the one question that needs a context. */
#include "worker/query/ask.h"

enum {
    MOST_FORMATS = 2048
};

static const struct {
    cl_mem_flags flags;
    const char *word;
} accesses[] = {
    {CL_MEM_READ_ONLY, "read"},
    {CL_MEM_WRITE_ONLY, "write"},
    {CL_MEM_KERNEL_READ_AND_WRITE, "read_write"},
};

static int compare_formats(gconstpointer a, gconstpointer b, gpointer unused)
{
    return strverscmp(a, b);
}

/* `formats` maps "CL_RGBA CL_FLOAT" to the words of its accesses. */
static void add_format(GTree *formats, const cl_image_format *format, const char *access)
{
    g_autofree char *order = clg_constant_name(clg_channel_orders, format->image_channel_order);
    g_autofree char *type = clg_constant_name(clg_channel_types, format->image_channel_data_type);
    g_autofree char *name = g_strjoin(" ", order, type, NULL);
    const char *before = g_tree_lookup(formats, name);

    if (!before || !g_str_has_suffix(before, access))
        g_tree_insert(formats, g_steal_pointer(&name),
                      before ? g_strjoin(",", before, access, NULL) : g_strdup(access));
}

static gboolean list_format(gpointer name, gpointer words, gpointer list)
{
    g_variant_builder_add_value(list, g_variant_new_printf("%s %s", (char *)name, (char *)words));
    return FALSE;
}

static GVariant *list_formats(const ClgSubject *subject, cl_context context, cl_mem_object_type type,
                              cl_int *code)
{
    g_autoptr(GTree) formats = g_tree_new_full(compare_formats, NULL, g_free, g_free);
    g_autofree cl_image_format *found = g_new0(cl_image_format, MOST_FORMATS);
    gboolean has_read_write =
        clg_values_get_number(subject->known, "CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS") > 0;
    GVariantBuilder list;

    for (gsize i = 0; i < G_N_ELEMENTS(accesses); i++) {
        cl_uint count = 0;
        if (accesses[i].flags == CL_MEM_KERNEL_READ_AND_WRITE && !has_read_write)
            continue;
        *code = clGetSupportedImageFormats(context, accesses[i].flags, type, MOST_FORMATS, found, &count);
        if (*code != CL_SUCCESS)
            return NULL;
        for (cl_uint j = 0; j < MIN(count, MOST_FORMATS); j++)
            add_format(formats, &found[j], accesses[i].word);
    }
    g_variant_builder_init(&list, G_VARIANT_TYPE_STRING_ARRAY);
    g_tree_foreach(formats, list_format, &list);
    return g_variant_builder_end(&list);
}

void clg_ask_image_formats(ClgSubject *subject)
{
    cl_context_properties platform[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)subject->platform, 0};
    cl_int code = CL_INVALID_CONTEXT;

    if (!clg_values_get_boolean(subject->known, "CL_DEVICE_IMAGE_SUPPORT"))
        return;
    clg_send(clg_record_new("select", "platform", g_variant_new_uint64(subject->platform_position), "device",
                            g_variant_new_uint64(subject->device_position), NULL));
    clg_enter(CLG_STAGE_CONTEXT);
    cl_context context = clCreateContext(platform, 1, &subject->device, NULL, NULL, &code);

    for (gsize i = 0; i < clg_n_properties; i++) {
        const ClgProperty *property = &clg_properties[i];
        if (property->type != CLG_VALUE_IMAGE_FORMATS || !clg_property_applies(property, subject->known))
            continue;
        GVariant *formats = context ? list_formats(subject, context, property->code, &code) : NULL;
        clg_send_answer(subject, property, formats, code);
    }
    if (context)
        clReleaseContext(context);
}

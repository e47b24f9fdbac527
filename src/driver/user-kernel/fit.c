#include "driver/user-kernel/fit.h"

enum {
    DEFAULT_WORK_ITEMS = 16
};

typedef struct {
    const char *space;    /* the strings are the record's, and empty where the driver did not tell */
    const char *declared; /* "float4*" */
    const char *name;
    ClgArgumentKind kind;
    char element[16];
    gboolean is_number; /* `element` is one of OpenCL C's own types, and `type` describes it */
    ClgNumberType type;
} Parameter;

static GArray *list_parameters(GVariant *kernel)
{
    GArray *parameters = g_array_new(FALSE, FALSE, sizeof(Parameter));
    g_autoptr(GVariantIter) iter = NULL;
    Parameter next = {0};

    g_variant_lookup(kernel, "parameters", "a(sss)", &iter);
    while (iter && g_variant_iter_next(iter, "(&s&s&s)", &next.space, &next.declared, &next.name)) {
        next.kind = *next.space ? CLG_ARGUMENT_BUFFER : CLG_ARGUMENT_SCALAR;
        if (g_str_equal(next.space, "local"))
            next.kind = CLG_ARGUMENT_LOCAL;
        g_strlcpy(next.element, next.declared, MIN(sizeof next.element, strcspn(next.declared, " *") + 1));
        next.is_number = clg_number_type_parse(next.element, &next.type);
        g_array_append_val(parameters, next);
    }
    return parameters;
}

/* An image, a sampler, a pipe or a queue. */
static gboolean is_opaque(const Parameter *parameter)
{
    gboolean is_pointer = strchr(parameter->declared, '*') != NULL;
    return !is_pointer && (*parameter->space || g_str_equal(parameter->declared, "sampler_t") ||
                           g_str_equal(parameter->declared, "queue_t"));
}

GStrv clg_fit_list_names(GPtrArray *kernels)
{
    GStrv names = g_new0(char *, kernels->len + 1);

    for (guint i = 0; i < kernels->len; i++)
        names[i] = g_strdup(clg_record_get_string(kernels->pdata[i], "name"));
    return names;
}

GVariant *clg_fit_choose_kernel(GPtrArray *kernels, const char *name, GError **error)
{
    g_auto(GStrv) names = clg_fit_list_names(kernels);
    g_autofree char *list = g_strjoinv(", ", names);
    gboolean named = name && *name;

    if (!named && kernels->len == 1)
        return kernels->pdata[0];
    for (guint i = 0; named && names[i]; i++)
        if (g_str_equal(names[i], name))
            return kernels->pdata[i];

    if (kernels->len == 0)
        g_set_error_literal(error, CLG_ERROR, CLG_ERROR_USAGE,
                            _("The file holds no kernel. A kernel is a function declared as “kernel void”."));
    else if (named)
        g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE, _("The file has no kernel called “%s”. It has: %s"),
                    name, list);
    else
        g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE,
                    _("The file has several kernels. Name one of them: %s"), list);
    return NULL;
}

char *clg_fit_suggest_arguments(GVariant *kernel, const ClgLaunch *launch)
{
    g_autoptr(GArray) parameters = list_parameters(kernel);
    g_autoptr(GString) text = g_string_new(NULL);
    guint64 length = launch->global.dimensions ? clg_range_count(&launch->global) : DEFAULT_WORK_ITEMS;

    for (guint i = 0; i < parameters->len; i++) {
        const Parameter *parameter = &g_array_index(parameters, Parameter, i);
        if (is_opaque(parameter) || (parameter->kind == CLG_ARGUMENT_SCALAR && !parameter->is_number))
            return NULL;
        g_string_append(text, i ? " " : "");
        if (parameter->kind == CLG_ARGUMENT_LOCAL)
            g_string_append(text, "local:4096");
        else if (parameter->kind == CLG_ARGUMENT_SCALAR)
            g_string_append_printf(text, "%s:1", parameter->element);
        else if (parameter->is_number)
            g_string_append_printf(text, "buffer:%s:%" G_GUINT64_FORMAT ":count", parameter->element, length);
        else
            g_string_append_printf(text, "buffer:uint16:%" G_GUINT64_FORMAT ":zero", length);
    }
    return g_strdup(text->str);
}

/* Signedness may differ, and a buffer of floats may serve as one of float4. */
static gboolean argument_fits(const ClgArgument *argument, const Parameter *parameter)
{
    if (!*parameter->declared)
        return TRUE;
    if (argument->kind != parameter->kind)
        return FALSE;
    if (!parameter->is_number || argument->kind == CLG_ARGUMENT_LOCAL)
        return TRUE;
    return argument->type.real == parameter->type.real && argument->type.width == parameter->type.width &&
           (argument->kind == CLG_ARGUMENT_BUFFER || argument->type.lanes == parameter->type.lanes);
}

static char *describe_mismatch(GArray *parameters, GArray *arguments)
{
    for (guint i = 0; i < parameters->len; i++) {
        const Parameter *parameter = &g_array_index(parameters, Parameter, i);
        if (is_opaque(parameter))
            return g_strdup_printf(
                _("The kernel takes a %s, but only numbers, buffers and local memory can be "
                  "given here."),
                parameter->declared);
    }
    if (parameters->len != arguments->len)
        return g_strdup_printf(ngettext("The kernel expects %u argument and was given %u.",
                                        "The kernel expects %u arguments and was given %u.", parameters->len),
                               parameters->len, arguments->len);
    for (guint i = 0; i < parameters->len; i++) {
        const Parameter *parameter = &g_array_index(parameters, Parameter, i);
        if (!argument_fits(&g_array_index(arguments, ClgArgument, i), parameter))
            return g_strdup_printf(_("The kernel expects %s for “%s” and was given another type."),
                                   parameter->declared, parameter->name);
    }
    return NULL;
}

gboolean clg_fit_check_arguments(GVariant *kernel, const ClgLaunch *launch, GError **error)
{
    g_autoptr(GArray) parameters = list_parameters(kernel);
    g_autofree char *mismatch = describe_mismatch(parameters, launch->arguments);
    g_autoptr(GString) declared = g_string_new(NULL);

    if (!mismatch)
        return TRUE;
    for (guint i = 0; i < parameters->len; i++) {
        const Parameter *parameter = &g_array_index(parameters, Parameter, i);
        g_string_append_printf(declared, "%s%s%s%s %s", i ? ", " : "", parameter->space,
                               *parameter->space ? " " : "", *parameter->declared ? parameter->declared : "?",
                               parameter->name);
    }
    g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE, "%s\n%s(%s)", mismatch,
                clg_record_get_string(kernel, "name"), declared->str);
    return FALSE;
}

/* One work-item for each element of the shortest buffer cannot run past the end of any. */
static guint64 count_default_work_items(GVariant *kernel, GArray *arguments)
{
    g_autoptr(GArray) parameters = list_parameters(kernel);
    guint64 shortest = G_MAXUINT64;

    for (guint i = 0; i < arguments->len; i++) {
        const ClgArgument *argument = &g_array_index(arguments, ClgArgument, i);
        const Parameter *parameter = &g_array_index(parameters, Parameter, i);
        const ClgNumberType *type = parameter->is_number ? &parameter->type : &argument->type;
        if (argument->kind == CLG_ARGUMENT_BUFFER)
            shortest = MIN(shortest, argument->bytes / clg_number_type_size(type));
    }
    return shortest == G_MAXUINT64 ? DEFAULT_WORK_ITEMS : shortest;
}

static void fill_in_sizes(GVariant *kernel, ClgLaunch *launch)
{
    ClgRange required = {0};
    guint64 *sizes = required.sizes;

    g_variant_lookup(kernel, "local", "(ttt)", &sizes[0], &sizes[1], &sizes[2]);
    if (sizes[0] && sizes[1] && sizes[2] && !launch->local.dimensions) {
        required.dimensions = MAX(launch->global.dimensions, sizes[2] > 1 ? 3U : sizes[1] > 1 ? 2U : 1U);
        launch->local = required;
    }
    if (launch->global.dimensions)
        return;
    if (launch->local.dimensions > 1) {
        launch->global = launch->local;
        return;
    }

    guint64 group = clg_range_count(&launch->local);
    guint64 groups = count_default_work_items(kernel, launch->arguments) / group;
    launch->global = (ClgRange){1, {MAX(groups, 1) * group}};
}

static gboolean check_sizes(const ClgLaunch *launch, const ClgDevice *device, const char *options,
                            GError **error)
{
    guint64 limit = clg_values_get_number(device->properties, "CL_DEVICE_MAX_WORK_GROUP_SIZE");
    gboolean uneven_allowed = strstr(options, "-cl-std=CL2") || strstr(options, "-cl-std=CL3");
    gboolean divides = launch->local.dimensions == launch->global.dimensions;
    g_autofree char *global = clg_range_format(&launch->global);
    g_autofree char *local = clg_range_format(&launch->local);
    g_autofree char *limit_text = clg_range_format(&(ClgRange){1, {limit}});

    if (!launch->local.dimensions)
        return TRUE;
    for (guint i = 0; divides && !uneven_allowed && i < launch->local.dimensions; i++)
        divides = launch->global.sizes[i] % launch->local.sizes[i] == 0;
    if (!divides)
        g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE,
                    _("The local size (%s) must have as many dimensions as the global size (%s), and divide "
                      "each."),
                    local, global);
    else if (limit && clg_range_count(&launch->local) > limit)
        g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE,
                    _("The local size (%s) is too large: this device’s work-groups hold at most %s."), local,
                    limit_text);
    else
        return TRUE;
    return FALSE;
}

static gboolean check_bytes(guint64 bytes, const ClgDevice *device, const char *property,
                            const char *complaint, GError **error)
{
    guint64 limit = clg_values_get_number(device->properties, property);
    g_autofree char *asked = g_format_size_full(bytes, G_FORMAT_SIZE_IEC_UNITS);
    g_autofree char *allowed = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);

    if (limit == 0 || bytes <= limit)
        return TRUE;
    g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE, complaint, asked, allowed);
    return FALSE;
}

gboolean clg_fit_to_device(GVariant *kernel, const ClgDevice *device, const char *options, ClgLaunch *launch,
                           GError **error)
{
    guint64 largest_buffer = 0;
    guint64 local_bytes = 0;

    for (guint i = 0; i < launch->arguments->len; i++) {
        const ClgArgument *argument = &g_array_index(launch->arguments, ClgArgument, i);
        if (argument->kind == CLG_ARGUMENT_BUFFER)
            largest_buffer = MAX(largest_buffer, argument->bytes);
        if (argument->kind == CLG_ARGUMENT_LOCAL)
            local_bytes += argument->bytes;
    }
    fill_in_sizes(kernel, launch);
    return check_sizes(launch, device, options, error) &&
           check_bytes(largest_buffer, device, "CL_DEVICE_MAX_MEM_ALLOC_SIZE",
                       _("A buffer of %s is too large: this device allows %s."), error) &&
           check_bytes(local_bytes, device, "CL_DEVICE_LOCAL_MEM_SIZE",
                       _("%s of local memory is too much: this device has %s."), error);
}

char *clg_fit_find_buffer(GVariant *kernel, const ClgLaunch *launch, const char *text, guint *position,
                          GError **error)
{
    g_autoptr(GArray) parameters = list_parameters(kernel);
    g_autoptr(GString) choices = g_string_new(NULL);

    for (*position = 0; *position < parameters->len; ++*position) {
        const char *name = g_array_index(parameters, Parameter, *position).name;
        g_autofree char *number = g_strdup_printf("%u", *position);
        if (g_array_index(launch->arguments, ClgArgument, *position).kind != CLG_ARGUMENT_BUFFER)
            continue;
        if (g_str_equal(text, name) || g_str_equal(text, number))
            return g_strdup(*name ? name : number);
        g_string_append_printf(choices, *name ? "%s%s (%s)" : "%s%s%s", choices->len ? ", " : "", number,
                               name);
    }
    if (choices->len)
        g_set_error(
            error, CLG_ERROR, CLG_ERROR_USAGE,
            _("“%s” is not a buffer of this kernel. Give the position or the name of one of these: %s"), text,
            choices->str);
    else
        g_set_error_literal(error, CLG_ERROR, CLG_ERROR_USAGE, _("This kernel has no buffer to show."));
    return NULL;
}

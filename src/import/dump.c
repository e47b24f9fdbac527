#include "import/dump.h"

#include "import/value.h"
#include "model/privacy.h"

enum {
    /* Platforms and devices together. No machine comes near it, and each costs far more than its line. */
    MOST_SUBJECTS = 4096,
    MOST_MESSAGE_BYTES = 256 << 10
};

struct ClgDump {
    ClgDriver *driver;
    ClgPlatform *platform; /* the one being described, or whose devices are being listed */
    ClgDevice *device;
    ClgDevice *last_device;
    gboolean listing;    /* past the descriptions of the platforms */
    guint next_listed;   /* the first platform whose devices have not come yet */
    char *repeated_name; /* begins either another description or a list of devices: the next line tells */
    guint subjects;
    gboolean announced;
    guint64 platforms_due;
    guint64 devices_due;
    gboolean short_of_devices;
    GHashTable *lines; /* ClgValues -> GPtrArray of its unknown lines */
    GPtrArray *messages;
    GString *message;
    gsize message_bytes;
    GString *loader;
};

ClgDump *clg_dump_new(void)
{
    ClgDump *dump = g_new0(ClgDump, 1);
    dump->driver = clg_driver_new(NULL, NULL);
    dump->lines = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    dump->messages = g_ptr_array_new_with_free_func(g_free);
    dump->message = g_string_new(NULL);
    dump->loader = g_string_new(NULL);
    return dump;
}

void clg_dump_free(ClgDump *dump)
{
    clg_driver_unref(dump->driver);
    g_free(dump->repeated_name);
    g_hash_table_unref(dump->lines);
    g_clear_pointer(&dump->messages, g_ptr_array_unref);
    g_string_free(dump->message, TRUE);
    g_string_free(dump->loader, TRUE);
    g_free(dump);
}

static gboolean has(const ClgValues *values, const char *name)
{
    return clg_values_get(values, name) || g_hash_table_contains(values->errors, name);
}

static gboolean has_room(ClgDump *dump)
{
    return ++dump->subjects <= MOST_SUBJECTS;
}

void clg_dump_add_platform(ClgDump *dump)
{
    dump->device = NULL;
    dump->listing = FALSE;
    dump->platform = has_room(dump) ? clg_driver_add_platform(dump->driver) : NULL;
}

/* Moves on to the devices of the next platform, or of the next one that has the repeated name. */
static void begin_listing(ClgDump *dump)
{
    g_autofree char *name = g_steal_pointer(&dump->repeated_name);
    GPtrArray *platforms = dump->driver->platforms;
    guint place = dump->subjects < MOST_SUBJECTS ? dump->next_listed : platforms->len;

    while (name && place < platforms->len &&
           !g_str_equal(clg_platform_get_name(platforms->pdata[place]), name))
        place++;
    /* With a name that was mangled on one of its lines, the order still tells. */
    if (place >= platforms->len && dump->subjects < MOST_SUBJECTS)
        place = MIN(dump->next_listed, platforms->len);
    if (place < platforms->len) {
        dump->platform = platforms->pdata[place];
    } else {
        clg_dump_add_platform(dump);
        if (dump->platform)
            clg_values_set_string(dump->platform->properties, "CL_PLATFORM_NAME", name);
    }
    dump->short_of_devices |= dump->devices_due > 0;
    dump->devices_due = 0;
    dump->next_listed = place + 1;
    dump->device = NULL;
    dump->listing = TRUE;
}

static void ensure_listing(ClgDump *dump)
{
    if (dump->repeated_name || !dump->listing)
        begin_listing(dump);
}

gboolean clg_dump_has_device(const ClgDump *dump)
{
    return dump->device != NULL;
}

void clg_dump_end_device(ClgDump *dump)
{
    dump->device = NULL;
}

void clg_dump_end_platform(ClgDump *dump)
{
    ensure_listing(dump);
    dump->device = NULL;
    dump->listing = FALSE;
}

void clg_dump_expect_platforms(ClgDump *dump, guint64 count)
{
    /* A second dump in the same paste adds its platforms to those of the first. */
    g_clear_pointer(&dump->repeated_name, g_free);
    dump->next_listed = dump->driver->platforms->len;
    dump->platforms_due = dump->next_listed + MIN(count, G_MAXUINT32);
    dump->platform = NULL;
    dump->device = NULL;
    dump->listing = FALSE;
    dump->announced = TRUE;
}

void clg_dump_expect_devices(ClgDump *dump, guint64 count)
{
    ensure_listing(dump);
    dump->devices_due = count;
}

static void store(ClgValues *values, const ClgProperty *property, GVariant *value, const char *error)
{
    /* Drivers leave junk in these two. */
    if (g_str_equal(property->gate, "CL_DEVICE_LUID_VALID_KHR") && !clg_property_applies(property, values))
        return;
    g_hash_table_remove(values->values, property->name);
    g_hash_table_remove(values->errors, property->name);
    if (value)
        clg_values_set(values, property->name, value);
    else
        clg_values_set_error(values, property->name, error);
}

static gboolean set_on_platform(ClgDump *dump, const ClgProperty *property, GVariant *value,
                                const char *error)
{
    gboolean again = dump->platform && (dump->listing || has(dump->platform->properties, property->name));

    if (again && value && g_str_equal(property->name, "CL_PLATFORM_NAME")) {
        if (dump->repeated_name)
            begin_listing(dump);
        dump->repeated_name = g_variant_dup_string(value, NULL);
        dump->device = NULL;
        return TRUE;
    }
    if (again || dump->repeated_name || !dump->platform)
        clg_dump_add_platform(dump);
    g_autofree char *name = g_steal_pointer(&dump->repeated_name);
    if (dump->platform) {
        clg_values_set_string(dump->platform->properties, "CL_PLATFORM_NAME", name);
        store(dump->platform->properties, property, value, error);
    }
    return TRUE;
}

static gboolean set_on_device(ClgDump *dump, const ClgProperty *property, GVariant *value, const char *error)
{
    gboolean begins =
        g_str_equal(property->name, "CL_DEVICE_NAME") || g_str_equal(property->name, "CL_DEVICE_TYPE");

    if (!dump->device && !begins)
        return FALSE;
    if (!dump->device || (begins && has(dump->device->properties, property->name))) {
        ensure_listing(dump);
        dump->device = dump->platform && has_room(dump) ? clg_platform_add_device(dump->platform) : NULL;
        dump->last_device = dump->device;
        dump->devices_due -= dump->devices_due > 0;
    }
    if (dump->device)
        store(dump->device->properties, property, value, error);
    return TRUE;
}

gboolean clg_dump_set(ClgDump *dump, const ClgProperty *property, const char *text)
{
    g_autofree char *safe = property->type == CLG_VALUE_IDENTIFIER ? g_strdup(text) : clg_redact(text);
    g_autofree char *error = clg_value_parse_error(g_strstrip(safe));
    g_autoptr(GVariant) value = error ? NULL : clg_value_parse(property, safe);

    if (!value && !error)
        return FALSE;
    return clg_property_is_of_platform(property) ? set_on_platform(dump, property, value, error)
                                                 : set_on_device(dump, property, value, error);
}

gboolean clg_dump_keep_line(ClgDump *dump, const char *label, const char *value)
{
    gboolean describing = dump->platform && !dump->listing && !dump->repeated_name;
    ClgValues *values = dump->device ? dump->device->properties
                        : describing ? dump->platform->properties
                                     : NULL;

    if (!values)
        return FALSE;
    if (!g_hash_table_contains(dump->lines, values))
        g_hash_table_insert(dump->lines, values, g_ptr_array_new_with_free_func(g_free));
    g_autofree char *folded = g_ascii_strdown(label, -1);
    gboolean secret = strstr(folded, "serial") || strstr(folded, "uuid") || strstr(folded, "luid");
    g_autofree char *line = g_strconcat(label, "  ", secret ? "<removed>" : value, NULL);
    g_ptr_array_add(g_hash_table_lookup(dump->lines, values), clg_redact(line));
    return TRUE;
}

void clg_dump_add_message(ClgDump *dump, const char *line)
{
    dump->message_bytes += strlen(line) + 1;
    if (dump->message_bytes <= MOST_MESSAGE_BYTES)
        g_string_append(g_string_append(dump->message, dump->message->len ? "\n" : ""), line);
}

void clg_dump_end_message(ClgDump *dump)
{
    if (dump->message->len)
        g_ptr_array_add(dump->messages, clg_redact(dump->message->str));
    g_string_truncate(dump->message, 0);
}

void clg_dump_add_loader(ClgDump *dump, const char *text)
{
    g_string_append(g_string_append(dump->loader, dump->loader->len ? " " : ""), text);
}

gboolean clg_dump_expects_more(const ClgDump *dump)
{
    return dump->repeated_name || dump->devices_due > 0 ||
           dump->next_listed < MAX(dump->platforms_due, dump->driver->platforms->len);
}

gboolean clg_dump_is_incomplete(const ClgDump *dump)
{
    const ClgValues *last = dump->last_device ? dump->last_device->properties : NULL;

    if (dump->short_of_devices || clg_dump_expects_more(dump))
        return TRUE;
    if (!last || !has(last, "CL_DEVICE_EXTENSIONS"))
        return last != NULL;
    GVariant *extensions = clg_values_get(last, "CL_DEVICE_EXTENSIONS");
    GVariant *revisions = clg_values_get(last, "CL_DEVICE_EXTENSIONS_WITH_VERSION");
    return extensions && revisions && g_variant_n_children(revisions) < g_variant_n_children(extensions);
}

static void store_lines(gpointer values, gpointer data, gpointer unused)
{
    GPtrArray *lines = data;
    clg_values_set(values, "CLG_OTHER_LINES", g_variant_new_strv((const char **)lines->pdata, lines->len));
}

static gboolean may_be_gpu(gconstpointer element, gconstpointer unused)
{
    const ClgDevice *device = element;
    return !clg_values_get(device->properties, "CL_DEVICE_TYPE") || clg_device_is_gpu(device);
}

static void add_notes(ClgDump *dump, ClgInventory *inventory, gboolean cut_off)
{
    GPtrArray *notes = inventory->notes;

    if (cut_off)
        g_ptr_array_add(notes, g_strdup(_("This dump is cut off: properties and devices may be missing.")));
    if (inventory->devices->len == 0)
        g_ptr_array_add(notes, g_strdup(_("This dump holds no GPU, nor any other OpenCL device.")));
    else if (!g_ptr_array_find_with_equal_func(inventory->devices, NULL, may_be_gpu, NULL))
        g_ptr_array_add(notes, g_strdup(_("This dump holds no GPU.")));
    if (dump->subjects > MOST_SUBJECTS)
        g_ptr_array_add(notes, g_strdup_printf(_("Platforms and devices past the first %d were left out."),
                                               MOST_SUBJECTS));
    clg_dump_end_message(dump);
    g_ptr_array_extend_and_steal(notes, g_steal_pointer(&dump->messages));
    if (dump->message_bytes > MOST_MESSAGE_BYTES)
        g_ptr_array_add(notes, g_strdup_printf(_("Messages past the first %d KiB were left out."),
                                               MOST_MESSAGE_BYTES >> 10));
}

ClgInventory *clg_dump_finish(ClgDump *dump, gboolean cut_off)
{
    if (!dump->announced && dump->driver->platforms->len == 0)
        return NULL;
    ClgInventory *inventory = clg_inventory_new();
    g_autofree char *loader = dump->loader->len ? clg_redact(dump->loader->str) : NULL;

    g_hash_table_foreach(dump->lines, store_lines, NULL);
    clg_inventory_add_driver(inventory, dump->driver);
    dump->driver->status = inventory->devices->len ? CLG_DRIVER_OK : CLG_DRIVER_EMPTY;
    clg_values_set_string(inventory->conditions, "loader", loader);
    if (cut_off)
        clg_values_set(inventory->conditions, "cut-off", g_variant_new_boolean(TRUE));
    add_notes(dump, inventory, cut_off);
    return inventory;
}

/* The groups of an inventory. Values are stored with their types, in GVariant's text form, so that a property
 * needs no row in this version's table to be kept. */
#include "model/file/keys.h"

#include "model/privacy.h"

static const ClgField inventory_fields[] = {
    {"no-loader", CLG_FIELD_BOOLEAN, offsetof(ClgInventory, no_loader), TRUE},
    {NULL},
};

static const ClgField driver_fields[] = {
    {"source", CLG_FIELD_TEXT, offsetof(ClgDriver, source)},
    {"library", CLG_FIELD_TEXT, offsetof(ClgDriver, library)},
    {"path", CLG_FIELD_TEXT, offsetof(ClgDriver, path)},
    {"build-id", CLG_FIELD_TEXT, offsetof(ClgDriver, build_id)},
    {"status", CLG_FIELD_WORD, offsetof(ClgDriver, status), TRUE, clg_driver_statuses, CLG_N_DRIVER_STATUSES},
    {"stage", CLG_FIELD_WORD, offsetof(ClgDriver, stage), FALSE, clg_stages, CLG_N_STAGES},
    {"signal", CLG_FIELD_UINT, offsetof(ClgDriver, signal)},
    {"message", CLG_FIELD_TEXT, offsetof(ClgDriver, message)},
    {"load-error", CLG_FIELD_TEXT, offsetof(ClgDriver, load_error)},
    {"output", CLG_FIELD_TEXT, offsetof(ClgDriver, output)},
    {NULL},
};

/* Gives a platform or device that has no properties a group all the same. */
static void write_position(ClgKeys *keys, guint position)
{
    g_key_file_set_uint64(keys->file, keys->group, "position", position);
}

static GVariant *redact_value(GVariant *value)
{
    if (g_variant_is_of_type(value, G_VARIANT_TYPE_STRING))
        return g_variant_ref_sink(g_variant_new_take_string(clg_redact(g_variant_get_string(value, NULL))));
    if (!g_variant_is_of_type(value, G_VARIANT_TYPE_STRING_ARRAY))
        return g_variant_ref(value);

    g_auto(GStrv) items = g_variant_dup_strv(value, NULL);
    for (char **item = items; *item; item++) {
        g_autofree char *original = *item;
        *item = clg_redact(original);
    }
    return g_variant_ref_sink(g_variant_new_strv((const char *const *)items, -1));
}

/* A name may come from a dump, and so hold anything. */
static char *make_key(const char *stem, const char *name)
{
    g_autofree char *redacted = clg_redact(name);
    g_autofree char *escaped = g_uri_escape_string(redacted, NULL, FALSE);
    return g_strconcat(stem, escaped, NULL);
}

static GList *sorted_names(GHashTable *table)
{
    return g_list_sort(g_hash_table_get_keys(table), (GCompareFunc)g_strcmp0);
}

static void write_values(ClgKeys *keys, const ClgValues *values)
{
    g_autoptr(GList) names = sorted_names(values->values);
    g_autoptr(GList) failed = sorted_names(values->errors);

    for (GList *name = names; name; name = name->next) {
        g_autofree char *key = make_key("value.", name->data);
        g_autoptr(GVariant) value = redact_value(clg_values_get(values, name->data));
        g_autofree char *text = g_variant_print(value, TRUE);
        g_key_file_set_value(keys->file, keys->group, key, text);
    }
    for (GList *name = failed; name; name = name->next) {
        g_autofree char *key = make_key("error.", name->data);
        clg_keys_write_text(keys, key, g_hash_table_lookup(values->errors, name->data));
    }
}

static gboolean read_value(ClgKeys *keys, const char *key, const char *name, ClgValues *values)
{
    static const char *const types[] = {"t", "x", "d", "b", "s", "as", "at", NULL};
    g_autofree char *text = g_key_file_get_value(keys->file, keys->group, key, NULL);
    g_autoptr(GVariant) value = text ? g_variant_parse(NULL, text, NULL, NULL, NULL) : NULL;

    if (!value || !g_strv_contains(types, g_variant_get_type_string(value)))
        return FALSE;
    clg_values_set(values, name, value);
    return TRUE;
}

static gboolean read_error(ClgKeys *keys, const char *key, const char *name, ClgValues *values)
{
    g_autofree char *message = clg_keys_read_text(keys, key);
    if (message)
        clg_values_set_error(values, name, message);
    return message != NULL;
}

static void read_values(ClgKeys *keys, ClgValues *values)
{
    g_auto(GStrv) all = g_key_file_get_keys(keys->file, keys->group, NULL, NULL);

    for (char **key = all; key && *key; key++) {
        gboolean is_value = g_str_has_prefix(*key, "value.");
        if (!is_value && !g_str_has_prefix(*key, "error."))
            continue;
        g_autofree char *name = g_uri_unescape_string(strchr(*key, '.') + 1, NULL);
        if (!name || !g_utf8_validate(name, -1, NULL) ||
            !(is_value ? read_value : read_error)(keys, *key, name, values))
            clg_keys_refuse(keys, *key);
    }
}

static void write_driver(ClgKeys *keys, const ClgDriver *driver, guint number)
{
    clg_keys_enter(keys, "driver %u", number);
    clg_keys_write_fields(keys, driver_fields, driver);
    for (guint p = 0; p < driver->platforms->len; p++) {
        const ClgPlatform *platform = driver->platforms->pdata[p];
        clg_keys_enter(keys, "platform %u.%u", number, p + 1);
        write_position(keys, p);
        write_values(keys, platform->properties);
        for (guint d = 0; d < platform->devices->len; d++) {
            clg_keys_enter(keys, "device %u.%u.%u", number, p + 1, d + 1);
            write_position(keys, d);
            write_values(keys, ((ClgDevice *)platform->devices->pdata[d])->properties);
        }
    }
}

void clg_keys_write_inventory(ClgKeys *keys, const ClgInventory *inventory)
{
    clg_keys_enter(keys, CLG_INVENTORY_GROUP);
    clg_keys_write_fields(keys, inventory_fields, inventory);
    clg_keys_write_list(keys, "notes", (const char *const *)inventory->notes->pdata, inventory->notes->len);
    clg_keys_enter(keys, "conditions");
    write_values(keys, inventory->conditions);
    for (guint i = 0; i < inventory->drivers->len; i++)
        write_driver(keys, inventory->drivers->pdata[i], i + 1);
}

static ClgDriver *read_driver(ClgKeys *keys, guint number)
{
    ClgDriver *driver = clg_driver_new(NULL, NULL);

    clg_keys_read_fields(keys, driver_fields, driver);
    for (guint p = 1; clg_keys_enter(keys, "platform %u.%u", number, p); p++) {
        ClgPlatform *platform = clg_driver_add_platform(driver);
        read_values(keys, platform->properties);
        for (guint d = 1; clg_keys_enter(keys, "device %u.%u.%u", number, p, d); d++)
            read_values(keys, clg_platform_add_device(platform)->properties);
    }
    return driver;
}

ClgInventory *clg_keys_read_inventory(ClgKeys *keys)
{
    ClgInventory *inventory = clg_inventory_new();

    clg_keys_enter(keys, CLG_INVENTORY_GROUP);
    clg_keys_read_fields(keys, inventory_fields, inventory);
    g_auto(GStrv) notes = clg_keys_read_list(keys, "notes");
    for (char **note = notes; note && *note; note++)
        g_ptr_array_add(inventory->notes, g_strdup(*note));
    clg_keys_enter(keys, "conditions");
    read_values(keys, inventory->conditions);
    for (guint i = 1; clg_keys_enter(keys, "driver %u", i); i++) {
        g_autoptr(ClgDriver) driver = read_driver(keys, i);
        clg_inventory_add_driver(inventory, driver);
    }
    return inventory;
}

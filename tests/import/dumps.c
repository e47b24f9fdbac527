#include "dumps.h"

char *read_fixture(const char *name)
{
    char *text;
    g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "import", "dumps", name, NULL), &text,
                                      NULL, NULL));
    return text;
}

ClgInventory *open_text(const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(GError) error = NULL;
    g_autoptr(ClgMachine) machine = clg_open_bytes(bytes, "paste", &error);

    g_assert_no_error(error);
    g_assert_cmpint(machine->origin, ==, CLG_ORIGIN_DUMP);
    return clg_inventory_ref(machine->inventory);
}

static void describe_values(GString *text, const ClgValues *values)
{
    g_autoptr(GPtrArray) groups = clg_group_rows(values);

    for (guint i = 0; i < groups->len; i++) {
        GPtrArray *rows = ((ClgRowGroup *)groups->pdata[i])->rows;
        for (guint j = 0; j < rows->len; j++) {
            const ClgRow *row = rows->pdata[j];
            g_string_append_printf(text, "%s: %s\n", row->label, row->exact ? row->exact : row->text);
        }
    }
}

char *describe(const ClgInventory *inventory)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < inventory->platforms->len; i++) {
        const ClgPlatform *platform = inventory->platforms->pdata[i];
        describe_values(text, platform->properties);
        for (guint j = 0; j < platform->devices->len; j++)
            describe_values(text, ((ClgDevice *)platform->devices->pdata[j])->properties);
    }
    for (guint i = 0; i < inventory->notes->len; i++)
        g_string_append_printf(text, "%s\n", (char *)inventory->notes->pdata[i]);
    return g_string_free(text, FALSE);
}

gboolean has_note(const ClgInventory *inventory, const char *part)
{
    for (guint i = 0; i < inventory->notes->len; i++)
        if (strstr(inventory->notes->pdata[i], part))
            return TRUE;
    return FALSE;
}

void assert_no_differences(const ClgDevice *before, const ClgDevice *after)
{
    g_autoptr(GPtrArray) differences = clg_diff_devices(before, after);

    for (guint i = 0; i < differences->len; i++) {
        const ClgDifference *difference = differences->pdata[i];
        g_test_message("%s: “%s”, “%s”", difference->property->name, difference->before_text,
                       difference->after_text);
    }
    g_assert_cmpuint(differences->len, ==, 0);
}

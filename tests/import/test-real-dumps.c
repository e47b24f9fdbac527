/* Other people's dumps, which lie beside the checkout in shared/clinfo and are no part of it. */
#include "dumps.h"

static char *shared_path(const char *name)
{
    return g_test_build_filename(G_TEST_DIST, "..", "..", "shared", "clinfo", name, NULL);
}

static gboolean skip_if_absent(void)
{
    g_autofree char *path = shared_path("expected.json");

    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        g_test_skip("there is no shared/clinfo beside the checkout");
    return g_test_failed();
}

static ClgInventory *open_shared(const char *name)
{
    g_autofree char *path = shared_path(name);
    g_autoptr(GError) error = NULL;
    g_autoptr(ClgMachine) machine = clg_open_path(path, &error);

    g_assert_no_error(error);
    return clg_inventory_ref(machine->inventory);
}

static void check_device(const ClgDevice *device, JsonObject *expected)
{
    static const char *const keys[][2] = {
        {"name", "CL_DEVICE_NAME"},
        {"driver_version", "CL_DRIVER_VERSION"},
        {"compute_units", "CL_DEVICE_MAX_COMPUTE_UNITS"},
        {"max_work_group_size", "CL_DEVICE_MAX_WORK_GROUP_SIZE"},
        {"global_mem_size", "CL_DEVICE_GLOBAL_MEM_SIZE"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        JsonNode *node = json_object_get_member(expected, keys[i][0]);
        if (JSON_NODE_HOLDS_NULL(node))
            g_assert_null(clg_values_get(device->properties, keys[i][1]));
        else if (json_node_get_value_type(node) == G_TYPE_STRING)
            g_assert_cmpstr(clg_values_get_string(device->properties, keys[i][1]), ==,
                            json_node_get_string(node));
        else
            g_assert_cmpuint(clg_values_get_number(device->properties, keys[i][1]), ==,
                             json_node_get_int(node));
    }
    /* The table knows all that these dumps say. */
    g_autofree char *unknown = clg_values_format(device->properties, "CLG_OTHER_LINES");
    g_assert_cmpstr(unknown, ==, NULL);
}

static void check_file(JsonObject *files, const char *name, JsonNode *node, gpointer unused)
{
    g_autoptr(ClgInventory) inventory = open_shared(name);
    JsonArray *platforms = json_object_get_array_member(json_node_get_object(node), "platforms");

    g_test_message("%s", name);
    for (guint i = 0; i < inventory->notes->len; i++)
        g_test_message("    %s", (char *)inventory->notes->pdata[i]);
    g_assert_cmpuint(inventory->platforms->len, ==, json_array_get_length(platforms));
    for (guint i = 0; i < inventory->platforms->len; i++) {
        const ClgPlatform *platform = inventory->platforms->pdata[i];
        JsonObject *expected = json_array_get_object_element(platforms, i);
        JsonArray *devices = json_object_get_array_member(expected, "devices");

        g_assert_cmpstr(clg_platform_get_name(platform), ==, json_object_get_string_member(expected, "name"));
        g_assert_cmpuint(platform->devices->len, ==, json_array_get_length(devices));
        for (guint j = 0; j < platform->devices->len; j++)
            check_device(platform->devices->pdata[j], json_array_get_object_element(devices, j));
    }
}

static void test_reads_the_expected_values(void)
{
    g_autofree char *path = shared_path("expected.json");
    g_autoptr(JsonParser) parser = json_parser_new();

    if (skip_if_absent())
        return;
    g_assert_true(json_parser_load_from_file(parser, path, NULL));
    json_object_foreach_member(json_node_get_object(json_parser_get_root(parser)), check_file, NULL);
}

static void test_three_formats_of_one_machine_agree(void)
{
    if (skip_if_absent())
        return;
    g_autoptr(ClgInventory) raw = open_shared("nvidia-h100-pocl-raw.txt");
    g_autoptr(ClgInventory) json = open_shared("nvidia-h100-pocl.json");
    g_autoptr(ClgInventory) plain = open_shared("nvidia-h100-pocl-human3.txt");

    for (guint i = 0; i < raw->devices->len; i++) {
        assert_no_differences(raw->devices->pdata[i], json->devices->pdata[i]);
        assert_no_differences(raw->devices->pdata[i], plain->devices->pdata[i]);
    }
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    g_test_add_func("/real-dumps/reads-the-expected-values", test_reads_the_expected_values);
    g_test_add_func("/real-dumps/three-formats-of-one-machine-agree",
                    test_three_formats_of_one_machine_agree);
    return g_test_run();
}

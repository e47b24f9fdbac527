#include "model/property/diff.h"
#include "model/property/rows.h"
#include "support.h"

/* `properties` is the text form of an a{sv}. The driver owns the device. */
static ClgDevice *add_device(ClgDriver *driver, const char *properties)
{
    ClgDevice *device = clg_platform_add_device(clg_driver_add_platform(driver));
    g_autoptr(GVariant) dictionary = g_variant_parse(G_VARIANT_TYPE_VARDICT, properties, NULL, NULL, NULL);
    GVariantIter entries;
    const char *name;
    GVariant *value;

    g_variant_iter_init(&entries, dictionary);
    while (g_variant_iter_loop(&entries, "{&sv}", &name, &value))
        clg_values_set(device->properties, name, value);
    return device;
}

static const ClgRow *search(GPtrArray *groups, const char *text)
{
    for (guint i = 0; i < groups->len; i++) {
        GPtrArray *rows = ((ClgRowGroup *)groups->pdata[i])->rows;
        for (guint j = 0; j < rows->len; j++)
            if (clg_row_matches(rows->pdata[j], text))
                return rows->pdata[j];
    }
    return NULL;
}

static void test_each_row_is_whole_and_its_own(void)
{
    g_autoptr(GHashTable) codes = g_hash_table_new(NULL, NULL);

    for (const ClgProperty *property = clg_properties; property < clg_properties + clg_n_properties;
         property++) {
        gboolean named = property->type >= CLG_VALUE_BITS && property->type <= CLG_VALUE_LONG_ENUMS;
        g_assert_true(clg_property_find(property->name) == property);
        g_assert_true(!property->code || g_hash_table_add(codes, GUINT_TO_POINTER(property->code)));
        g_assert_true(g_str_has_suffix(property->meaning, "."));
        g_assert_true(!named || property->constants);
    }
}

static void test_gates_follow_versions_and_extensions(void)
{
    static const struct {
        const char *name, *known;
        gboolean applies;
    } cases[] = {
        {"CL_DEVICE_NAME", "{}", TRUE},
        {"CL_DEVICE_PIPE_SUPPORT", "{'CL_DEVICE_VERSION': <'OpenCL 2.1 X 9.0'>}", FALSE},
        {"CL_DEVICE_PIPE_SUPPORT", "{'CL_DEVICE_VERSION': <'OpenCL 3.0 X'>}", TRUE},
        {"CL_DEVICE_PIPE_SUPPORT", "{'CL_DEVICE_VERSION': <'OpenCL 10.0'>}", TRUE},
        {"CL_DEVICE_PIPE_SUPPORT", "{'CL_DEVICE_VERSION': <'OpenCL garbled'>}", FALSE},
        {"CL_DEVICE_UUID_KHR", "{'CL_DEVICE_VERSION': <'OpenCL 3.1'>}", TRUE},
        {"CL_DEVICE_UUID_KHR", "{'CL_DEVICE_EXTENSIONS': <['cl_khr_device_uuid']>}", TRUE},
        {"CL_DEVICE_UUID_KHR", "{'CL_DEVICE_EXTENSIONS': <['cl_khr_device_uuid2']>}", FALSE},
        {"CL_DEVICE_LUID_KHR", "{'CL_DEVICE_LUID_VALID_KHR': <false>}", FALSE},
        {"CL_DEVICE_SIMD_WIDTH_AMD", "{'CL_DEVICE_EXTENSIONS': <['cl_amd_device_attribute_query']>}", FALSE},
        {"CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR",
         "{'CL_DEVICE_EXTENSIONS_WITH_VERSION': <['cl_khr_command_buffer 0.9.4']>}", FALSE},
        {"CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR",
         "{'CL_DEVICE_EXTENSIONS_WITH_VERSION': <['cl_khr_command_buffer 0.9.10']>}", TRUE},
    };
    g_autoptr(ClgDriver) driver = clg_driver_new(NULL, NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_cmpint(clg_property_applies(clg_property_find(cases[i].name),
                                             add_device(driver, cases[i].known)->properties),
                        ==, cases[i].applies);
}

static void test_rows_are_readable_and_searchable(void)
{
    g_autoptr(ClgDriver) driver = clg_driver_new(NULL, NULL);
    ClgDevice *device = add_device(
        driver,
        "{'CL_DEVICE_GLOBAL_MEM_SIZE': <@t 8589934592>, 'CL_DEVICE_TYPE': <['CL_DEVICE_TYPE_GPU']>,"
        "'CL_DEVICE_EXTENSIONS': <['cl_khr_fp64']>, 'CL_DEVICE_EXTENSIONS_WITH_VERSION': <['cl_khr_fp64 "
        "1.0.0']>,"
        "'CLG_IMAGE_FORMATS_2D': <['CL_R CL_FLOAT read', 'CL_R CL_HALF_FLOAT read']>, 'CL_FUTURE': <@t 7>}");

    clg_values_set_error(device->properties, "CL_DEVICE_WARP_SIZE_NV", "CL_INVALID_VALUE (-30)");
    g_autoptr(GPtrArray) groups = clg_group_rows(device->properties);
    g_assert_cmpstr(search(groups, "MEMORY global")->exact, ==, "8589934592");
    g_assert_cmpstr(search(groups, "8.0 gib")->name, ==, "CL_DEVICE_GLOBAL_MEM_SIZE");
    g_assert_cmpstr(search(groups, "cl_device_type")->text, ==, "GPU");
    g_assert_cmpstr(search(groups, "fp64")->text, ==, "1.0.0");
    g_assert_nonnull(strstr(search(groups, "fp64")->meaning, "Double"));
    g_assert_cmpstr(search(groups, "read only")->text, ==, "FLOAT, HALF_FLOAT (2D)");
    g_assert_cmpstr(search(groups, "future")->text, ==, "7");
    g_assert_true(search(groups, "warp")->failed);
    g_assert_null(search(groups, "memory fp64"));
}

static void test_long_lists_are_summed_up(void)
{
    g_autoptr(ClgDriver) driver = clg_driver_new(NULL, NULL);
    ClgDevice *device = add_device(
        driver,
        "{'CL_DEVICE_SUB_GROUP_SIZES_INTEL': <@at [1, 2, 3, 4, 5, 8, 9]>,"
        "'CLG_IMAGE_FORMATS_2D': <['CL_R CL_FLOAT read', 'CL_RG CL_FLOAT read', 'CL_A CL_FLOAT write']>}");
    g_autofree char *sizes = clg_values_format(device->properties, "CL_DEVICE_SUB_GROUP_SIZES_INTEL");
    g_autofree char *formats = clg_values_format(device->properties, "CLG_IMAGE_FORMATS_2D");

    g_assert_cmpstr(sizes, ==, "1–5, 8, 9");
    g_assert_cmpstr(formats, ==, "R, RG (read only): FLOAT; A (write only): FLOAT");
}

static void test_differences_are_only_what_changed(void)
{
    g_autoptr(ClgDriver) driver = clg_driver_new(NULL, NULL);
    ClgDevice *before = add_device(
        driver,
        "{'CL_DEVICE_GLOBAL_MEM_SIZE': <@t 8589934592>, 'CL_DEVICE_NAME': <'A'>,"
        "'CL_DEVICE_EXTENSIONS': <['a', 'b']>, 'CL_DEVICE_EXTENSIONS_WITH_VERSION': <['a 1.0.0', 'b 1.0.0']>,"
        "'CL_DEVICE_IL_VERSION': <['x', 'y']>, 'CL_DEVICE_GLOBAL_FREE_MEMORY_AMD': <@at [1]>}");
    ClgDevice *after = add_device(
        driver,
        "{'CL_DEVICE_GLOBAL_MEM_SIZE': <@t 8589934593>,"
        "'CL_DEVICE_EXTENSIONS': <['c', 'b']>, 'CL_DEVICE_EXTENSIONS_WITH_VERSION': <['c 1.0.0', 'b 1.0.0']>,"
        "'CL_DEVICE_IL_VERSION': <['y', 'x']>, 'CL_DEVICE_GLOBAL_FREE_MEMORY_AMD': <@at [2]>}");
    g_autoptr(GPtrArray) differences = clg_diff_devices(before, after);

    g_assert_cmpuint(differences->len, ==, 2);
    const ClgDifference *size = differences->pdata[0], *extensions = differences->pdata[1];
    g_assert_cmpstr(size->before_text, !=, size->after_text);
    g_assert_cmpstrv(extensions->lost, ((const char *[]){"a", NULL}));
    g_assert_cmpstrv(extensions->gained, ((const char *[]){"c", NULL}));
    g_assert_true(clg_difference_matches(size, "memory"));
}

static void test_counterpart_survives_a_new_name(void)
{
    g_autoptr(ClgDriver) driver = clg_driver_new(NULL, NULL);
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    ClgDevice *old =
        add_device(driver, "{'CL_DEVICE_NAME': <'pthread-X'>, 'CL_DEVICE_TYPE': <['CL_DEVICE_TYPE_CPU']>}");

    g_ptr_array_add(
        candidates,
        add_device(driver, "{'CL_DEVICE_NAME': <'Y'>, 'CL_DEVICE_TYPE': <['CL_DEVICE_TYPE_GPU']>}"));
    g_ptr_array_add(
        candidates,
        add_device(driver, "{'CL_DEVICE_NAME': <'cpu-X'>, 'CL_DEVICE_TYPE': <['CL_DEVICE_TYPE_CPU']>}"));
    g_assert_true(clg_diff_find_counterpart(old, candidates) == candidates->pdata[1]);
}

static void test_nvidia_slot_holds_device_and_function(void)
{
    g_autoptr(ClgDriver) driver = clg_driver_new(NULL, NULL);
    g_autofree char *address = clg_device_pci_address(
        add_device(driver, "{'CL_DEVICE_PCI_BUS_ID_NV': <@t 65>, 'CL_DEVICE_PCI_SLOT_ID_NV': <@t 9>}"));

    g_assert_cmpstr(address, ==, "0000:41:01.1");
    g_assert_null(clg_device_pci_address(add_device(driver, "{}")));
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    g_test_add_func("/property/each-row-is-whole-and-its-own", test_each_row_is_whole_and_its_own);
    g_test_add_func("/property/gates-follow-versions-and-extensions",
                    test_gates_follow_versions_and_extensions);
    g_test_add_func("/property/rows-are-readable-and-searchable", test_rows_are_readable_and_searchable);
    g_test_add_func("/property/long-lists-are-summed-up", test_long_lists_are_summed_up);
    g_test_add_func("/property/nvidia-slot-holds-device-and-function",
                    test_nvidia_slot_holds_device_and_function);
    g_test_add_func("/diff/differences-are-only-what-changed", test_differences_are_only_what_changed);
    g_test_add_func("/diff/counterpart-survives-a-new-name", test_counterpart_survives_a_new_name);
    return g_test_run();
}

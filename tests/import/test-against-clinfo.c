/* Holds what the worker reads from real drivers against what clinfo prints for them. */
#include "driver/probe.h"
#include "dumps.h"

static char *run_clinfo(const char *icd, const char *option)
{
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "OCL_ICD_VENDORS", icd, TRUE);
    char *arguments[] = {"clinfo", (char *)option, NULL}, *output;

    g_assert_true(g_spawn_sync(NULL, arguments, environment, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                               NULL, NULL, &output, NULL, NULL, NULL));
    return output;
}

/* Reads the lines without our own reader, so that a mistake shared with it cannot hide. */
static void check_raw_lines(const char *raw, const ClgDevice *device)
{
    g_autoptr(GRegex) regex = g_regex_new("^\\[\\w+/0\\] +(CL_D\\w+) +(.*?) *$", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    guint compared = 0;

    for (g_regex_match(regex, raw, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1), *theirs = g_match_info_fetch(match, 2);
        GVariant *value = clg_values_get(device->properties, name);
        const ClgProperty *property = clg_property_find(name);

        g_test_message("%s", name);
        g_assert_nonnull(property);
        if (*theirs == '<' || !clg_property_applies(property, device->properties))
            continue;
        g_assert_nonnull(value);
        g_autofree char *ours = clg_property_format_exact(name, value);
        if (g_variant_is_of_type(value, G_VARIANT_TYPE_UINT64))
            g_assert_cmpuint(g_variant_get_uint64(value), ==, g_ascii_strtoull(theirs, NULL, 0));
        else if (property->type == CLG_VALUE_TEXT || property->type == CLG_VALUE_BOOLEAN ||
                 property->type == CLG_VALUE_BITS || property->type == CLG_VALUE_ENUM)
            g_assert_cmpstr(ours, ==, theirs);
        compared++;
    }
    g_assert_cmpuint(compared, >, 80);
}

static void test_agrees_with_clinfo(gconstpointer icd)
{
    static const char *const options[] = {"--raw", "--human", "--json"};
    g_autofree char *clinfo = g_find_program_in_path("clinfo");

    if (!clinfo || !g_file_test(icd, G_FILE_TEST_EXISTS)) {
        g_test_skip("clinfo or the driver is not installed");
        return;
    }
    g_autoptr(ClgInventory) live = clg_probe(&(ClgProbeOptions){.driver = icd, .timeout = 300}, NULL, NULL);
    g_assert_cmpuint(live->devices->len, ==, 1);
    for (gsize i = 0; i < G_N_ELEMENTS(options); i++) {
        g_autofree char *output = run_clinfo(icd, options[i]);
        g_autoptr(ClgInventory) dump = open_text(output);

        if (i == 0)
            check_raw_lines(output, live->devices->pdata[0]);
        g_assert_cmpuint(dump->devices->len, ==, 1);
        g_assert_false(has_note(dump, "cut off"));
        assert_no_differences(live->devices->pdata[0], dump->devices->pdata[0]);
    }
}

static void test_lists_image_formats_unless_brief(void)
{
    for (gboolean brief = FALSE; brief <= TRUE; brief++) {
        g_autoptr(ClgInventory) live =
            clg_probe(&(ClgProbeOptions){.timeout = 300, .brief = brief}, NULL, NULL);
        const ClgValues *values = ((ClgDevice *)live->devices->pdata[0])->properties;
        g_autofree char *formats = clg_values_format(values, "CLG_IMAGE_FORMATS_2D");

        g_assert_nonnull(clg_values_get_string(values, "CL_DRIVER_VERSION"));
        /* Every device that has images must have this order. */
        g_assert_cmpint(formats && strstr(formats, "RGBA"), ==, !brief);
    }
}

int main(int argc, char **argv)
{
    /* PoCL otherwise derives its memory sizes from what is free at the moment. */
    g_setenv("POCL_MEMORY_LIMIT", "1", TRUE);
    g_setenv("RUSTICL_ENABLE", "llvmpipe", TRUE);
    clg_test_init(&argc, &argv);
    g_test_add_data_func("/clinfo/agrees-on-pocl", "/etc/OpenCL/vendors/pocl.icd", test_agrees_with_clinfo);
    g_test_add_data_func("/clinfo/agrees-on-rusticl", "/etc/OpenCL/vendors/rusticl.icd",
                         test_agrees_with_clinfo);
    g_test_add_func("/query/lists-image-formats-unless-brief", test_lists_image_formats_unless_brief);
    return g_test_run();
}

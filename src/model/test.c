#include "model/test.h"

const ClgName clg_shapes[CLG_N_SHAPES] = {
    [CLG_SHAPE_AUTO] = {"auto", N_("Automatic")},
    [CLG_SHAPE_GPU] = {"gpu", N_("GPU shape")},
    [CLG_SHAPE_CPU] = {"cpu", N_("CPU shape")},
};

/* clang-format off */
#define CLG_LADDER_OPERATIONS {1 << 22, 1 << 25, 1 << 28, 1ULL << 31, 1ULL << 34, 1ULL << 38}
#define CLG_LADDER_MEMORY {1 << 22, 1 << 25, 1 << 28, 1ULL << 33}
#define CLG_LADDER_TRANSFER {1 << 22, 1 << 26}
/* clang-format on */

const ClgTest clg_tests[] = {
#define CLG_TEST(symbol, ...) {__VA_ARGS__},
#include "model/tests.def"
#undef CLG_TEST
};
const guint clg_n_tests = G_N_ELEMENTS(clg_tests);

const ClgTest *clg_test_find(const char *name)
{
    for (guint i = 0; i < clg_n_tests; i++)
        if (g_strcmp0(clg_tests[i].name, name) == 0)
            return &clg_tests[i];
    return NULL;
}

static void add_once(GPtrArray *tests, const ClgTest *test)
{
    if (!g_ptr_array_find(tests, test, NULL))
        g_ptr_array_add(tests, (gpointer)test);
}

static void add_set(GPtrArray *tests, ClgSet set)
{
    for (guint i = 0; i < clg_n_tests; i++)
        if (clg_tests[i].set <= set)
            add_once(tests, &clg_tests[i]);
}

GPtrArray *clg_tests_in_set(ClgSet set)
{
    GPtrArray *tests = g_ptr_array_new();
    add_set(tests, set);
    return tests;
}

static void refuse_name(const char *name, GError **error)
{
    g_autoptr(GString) known = g_string_new("all");
    for (guint i = 0; i < clg_n_tests; i++)
        g_string_append_printf(known, ", %s", clg_tests[i].name);
    g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE, _("There is no test called “%s”. The tests are: %s."),
                name, known->str);
}

GPtrArray *clg_tests_parse(const char *names, GError **error)
{
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    g_auto(GStrv) parts = g_strsplit(names, ",", -1);

    if (!parts[0]) {
        refuse_name(names, error);
        return NULL;
    }
    for (char **part = parts; *part; part++) {
        const ClgTest *test = clg_test_find(g_strstrip(*part));
        if (test) {
            add_once(tests, test);
        } else if (g_str_equal(*part, "all")) {
            add_set(tests, CLG_SET_FULL);
        } else {
            refuse_name(*part, error);
            return NULL;
        }
    }
    return g_steal_pointer(&tests);
}

guint64 clg_test_buffer_bytes(const ClgTest *test, guint64 amount)
{
    switch (test->size_kind) {
    case CLG_SIZE_KEYS:
        return amount * sizeof(guint32);
    case CLG_SIZE_LENGTH:
        return amount * 2 * sizeof(float);
    case CLG_SIZE_BYTES:
        return MIN(amount, CLG_MAX_SWEPT_BUFFER);
    default:
        return 0;
    }
}

gboolean clg_test_needs_rung(const ClgTest *test, guint64 size, guint64 batch)
{
    return (test->size_kind == CLG_SIZE_LENGTH ? batch : size) == 0;
}

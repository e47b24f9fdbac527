/* Hello-world printf. Lines may come in any order, but each must come exactly once.
 * On a processor, the time of a few lines is mostly that of waking a thread, so a fast one prints
 * more. A GPU's driver formats the lines on the host, so there more lines would time the host's clock. */
#include "model/text.h"
#include "worker/bench/printing.h"

enum {
    BILLIONS = 5,
    FEW_LINES = 16, /* they fit the smallest buffer that a device may have */
    LAUNCH_LINES = 256,
    BUFFER_FOR_LINE = 256,
    SHOWN_OF_MANY = 4
};

static gboolean prepare(ClgBench *bench, GError **error)
{
    guint64 buffer = clg_session_get_number(bench->session, CL_DEVICE_PRINTF_BUFFER_SIZE, sizeof(size_t));
    /* A launch is one group: some builds of PoCL 5.0 garble the lines of groups that run at once. */
    clg_bench_plan_work_group(bench, MIN(bench->size, LAUNCH_LINES));

    if (bench->size > FEW_LINES && buffer < bench->size * BUFFER_FOR_LINE)
        return clg_bench_unsupported(error, _("The device cannot print so many lines at once."));
    clg_bench_note(bench, "lines", bench->size);
    return clg_printing_prepare(bench, error) &&
           clg_bench_build_kernel(bench, "", "printf.cl", "hello", error);
}

static gboolean execute(ClgBench *bench, GError **error)
{
    for (guint launch = 0; launch < bench->size / bench->planned_work_group; launch++)
        if (!clg_bench_launch(bench, bench->kernel, 1, error, {.number = BILLIONS + launch}))
            return FALSE;
    return TRUE;
}

static gboolean refuse(ClgBench *bench, const char *expected, const char *actual, GError **error)
{
    bench->output = g_strdup_printf(_("Expected: %s\nActual:   %s"), expected ? expected : _("(nothing)"),
                                    actual ? actual : _("(nothing)"));
    return clg_bench_wrong(error, _("The kernel’s printf output is not what it should be."));
}

static gboolean check(ClgBench *bench, GError **error)
{
    g_autoptr(GPtrArray) lines = clg_printing_read_lines("Hello");
    g_auto(GStrv) expected = g_new0(char *, bench->size + 1);
    const char *missing = NULL;

    for (guint line = 0, items = bench->planned_work_group; line < bench->size; line++) {
        guint place;

        expected[line] = g_strdup_printf("Hello from (%u, 0) of (%u, 1), number %llu", line % items, items,
                                         (BILLIONS + line / items) * 1000000000ULL + line % items);
        if (g_ptr_array_find_with_equal_func(lines, expected[line], g_str_equal, &place))
            g_ptr_array_remove_index(lines, place);
        else if (!missing)
            missing = expected[line];
    }
    if (missing || lines->len)
        return refuse(bench, missing, lines->len ? lines->pdata[0] : NULL, error);

    g_auto(GStrv) shown = clg_text_cut_middle(expected, bench->size > FEW_LINES ? SHOWN_OF_MANY : FEW_LINES);
    bench->output = g_strjoinv("\n", shown);
    return TRUE;
}

const ClgBenchClass clg_bench_printf = {sizeof(ClgPrinting),  prepare, execute,
                                        clg_printing_capture, check,   clg_printing_clear};

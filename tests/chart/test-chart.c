/* The charts, judged by their pixels and their tables. CLGAUGE_TEST_PICTURES names a folder to keep them in.
 */
#include "report/chart/chart.h"
#include "support.h"

#include <math.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

static const char device[] = "Example Graphics 9000";

static ClgRun *add_run(GPtrArray *runs, const char *version, double seconds)
{
    g_ptr_array_add(runs, clg_test_run(device, version, seconds));
    return runs->pdata[runs->len - 1];
}

static void set_status(ClgRun *run, guint index, ClgStatus status)
{
    ((ClgResult *)run->results->pdata[index])->status = status;
}

static void add_round(ClgRun *run, guint index, double seconds)
{
    clg_result_add_round(run->results->pdata[index], &seconds, 1);
}

static ClgChart *chart_of(GPtrArray *runs, guint test)
{
    g_autoptr(ClgHistory) history = clg_history_new(runs, NULL);
    g_autoptr(GPtrArray) series = clg_series_list(history->devices->pdata[0]);

    g_assert_cmpuint(history->devices->len, ==, 1);
    return clg_chart_new_series(series->pdata[test]);
}

static const char *cell(const ClgChart *chart, guint item, guint column)
{
    return ((GStrv)clg_chart_get_table(chart)->pdata[item + 1])[column];
}

static cairo_surface_t *paint(const ClgChart *chart, int width, const ClgPalette *palette, const char *name)
{
    int height = (int)clg_chart_get_height(chart);
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_t *cr = cairo_create(picture);
    const char *folder = g_getenv("CLGAUGE_TEST_PICTURES");

    clg_chart_draw(cr, width, height, chart, palette);
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_destroy(cr);
    if (folder && name) {
        g_autofree char *path = g_strdup_printf("%s/chart-%s.png", folder, name);
        cairo_surface_write_to_png(picture, path);
    }
    return picture;
}

static gboolean has_color(cairo_surface_t *picture, int x, int y, const ClgColor *color)
{
    const guint8 *row = cairo_image_surface_get_data(picture) + y * cairo_image_surface_get_stride(picture);
    guint32 pixel = ((const guint32 *)row)[x];

    return fabs((pixel >> 16 & 255) - 255 * color->red) < 12 &&
           fabs((pixel >> 8 & 255) - 255 * color->green) < 12 && fabs((pixel & 255) - 255 * color->blue) < 12;
}

/* The first pixel of `color` in an item's strip, row by row; x is -1 if there is none. */
static cairo_rectangle_int_t find_color(const ClgChart *chart, cairo_surface_t *picture, guint item,
                                        const ClgColor *color)
{
    cairo_rectangle_t area = clg_chart_get_item_area(chart, cairo_image_surface_get_width(picture),
                                                     cairo_image_surface_get_height(picture), item);

    for (int y = (int)area.y; y < area.y + area.height; y++)
        for (int x = (int)area.x; x < area.x + area.width; x++)
            if (has_color(picture, x, y, color))
                return (cairo_rectangle_int_t){x, y};
    return (cairo_rectangle_int_t){-1, -1};
}

static void assert_nothing_touches_the_edge(cairo_surface_t *picture, const ClgPalette *palette)
{
    int width = cairo_image_surface_get_width(picture), height = cairo_image_surface_get_height(picture);

    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x += y == 0 || y == height - 1 ? 1 : width - 1)
            g_assert_true(has_color(picture, x, y, &palette->background));
}

static void test_versions_in_natural_order(void)
{
    g_autoptr(GPtrArray) runs = clg_run_array_new();
    ClgRun *fast = add_run(runs, "10.1", 0.002);

    add_round(add_run(runs, "9.9", 0.004), 0, 0.006);
    add_run(runs, "10.1", 0.0022);
    g_autoptr(ClgChart) chart = chart_of(runs, 0);
    g_autoptr(cairo_surface_t) picture = paint(chart, 720, &clg_palette_light, "two");
    g_autofree char *description = clg_chart_describe_item(chart, 0);

    g_assert_cmpuint(clg_chart_get_n_items(chart), ==, 2);
    g_assert_cmpstr(cell(chart, 0, 0), ==, "9.9");
    g_assert_cmpstr(cell(chart, 1, 1), ==, "524 Mkeys/s");
    g_assert_true(clg_chart_get_item_run(chart, 1) == fast);
    g_assert_nonnull(strstr(description, "All rounds: 175 – 262\n"));

    int slow = find_color(chart, picture, 0, &clg_palette_light.figure).y;
    int quick = find_color(chart, picture, 1, &clg_palette_light.figure).y;
    g_assert_cmpint(quick, >, 0);
    g_assert_cmpint(slow - quick, >, 40);
}

static void test_one_run_is_drawn(void)
{
    g_autoptr(GPtrArray) runs = clg_run_array_new();

    add_run(runs, "3.1", 0.004);
    g_autoptr(ClgChart) chart = chart_of(runs, 3);
    g_autoptr(cairo_surface_t) picture = paint(chart, 720, &clg_palette_dark, "one");
    g_assert_cmpstr(cell(chart, 0, 1), ==, "0.0500 ms");
    g_assert_cmpint(find_color(chart, picture, 0, &clg_palette_dark.figure).x, >, 0);
    assert_nothing_touches_the_edge(picture, &clg_palette_dark);
}

static void test_failures_are_marked_and_have_no_figure(void)
{
    g_autoptr(GPtrArray) runs = clg_run_array_new();
    const ClgPalette *palette = &clg_palette_light;

    add_run(runs, "1", 0.004);
    set_status(add_run(runs, "2", 0.001), 0, CLG_STATUS_WRONG);
    set_status(add_run(runs, "3", 0.001), 0, CLG_STATUS_UNSUPPORTED);
    add_run(runs, "4", 0.003);
    set_status(add_run(runs, "4", 0.001), 0, CLG_STATUS_CRASHED);
    g_autoptr(ClgChart) chart = chart_of(runs, 0);
    g_autoptr(cairo_surface_t) picture = paint(chart, 720, palette, "failures");

    for (guint i = 0; i < 4; i++) {
        g_assert_cmpint(find_color(chart, picture, i, &palette->loss).x >= 0, ==, i == 1 || i == 3);
        g_assert_cmpint(find_color(chart, picture, i, &palette->figure).x >= 0, ==, i == 0 || i == 3);
    }
    g_assert_cmpstr(cell(chart, 1, 1), ==, "wrong");
    g_assert_cmpstr(cell(chart, 3, 4), ==, "2 (1 failed)");
}

static void check_hits(const ClgChart *chart, double width)
{
    double height = clg_chart_get_height(chart);

    for (guint i = 0; i < clg_chart_get_n_items(chart); i++) {
        cairo_rectangle_t area = clg_chart_get_item_area(chart, width, height, i);
        g_assert_cmpint(
            clg_chart_hit(chart, width, height, area.x + area.width / 2, area.y + area.height / 2), ==,
            (int)i);
    }
    g_assert_cmpint(clg_chart_hit(chart, width, height, width / 2, 5), ==, -1);
    g_assert_cmpint(clg_chart_hit(chart, width, height, width, height / 2), ==, -1);
}

static void test_any_number_of_versions_fits(void)
{
    static const guint counts[] = {1, 3, 8, 14, 40, 200};
    static const char *const tails[] = {"",
                                        ".0 (HSA1.1,LC) git-4f2a9c1d7e <nightly> & a very long tail indeed"};
    g_autoptr(GRand) random = g_rand_new_with_seed(7);

    for (gsize k = 0; k < 2 * G_N_ELEMENTS(counts); k++) {
        g_autoptr(GPtrArray) runs = clg_run_array_new();
        g_autofree char *name = g_strdup_printf("%u%s", counts[k / 2], k % 2 ? "-long" : "");
        const ClgPalette *palette = k % 2 ? &clg_palette_dark : &clg_palette_light;

        for (guint i = 0; i < counts[k / 2]; i++) {
            g_autofree char *version = g_strdup_printf("%u.%u%s", 5 + i / 12, i % 12, tails[k % 2]);
            double seconds = 0.004 / (1 + i / 100.0) * g_rand_double_range(random, 0.95, 1.05);
            ClgRun *run = add_run(runs, version, seconds);

            add_round(run, 0, seconds * g_rand_double_range(random, 1, 1.4));
            set_status(run, 0, i % 37 == 6 ? CLG_STATUS_HUNG : CLG_STATUS_OK);
        }
        g_autoptr(ClgChart) chart = chart_of(runs, 0);
        g_assert_cmpuint(clg_chart_get_n_items(chart), ==, counts[k / 2]);
        for (int width = CLG_CHART_MIN_WIDTH; width < 1200; width += 220) {
            g_autoptr(cairo_surface_t) picture = paint(chart, width, palette, width == 720 ? name : NULL);
            assert_nothing_touches_the_edge(picture, palette);
            check_hits(chart, width);
        }
    }
}

static void test_gain_and_loss_lie_on_either_side(void)
{
    g_autoptr(ClgRun) before = clg_test_run(device, "3.1", 0.004);
    g_autoptr(ClgRun) after = clg_test_run(device, "7.1", 0.002);
    const ClgPalette *palette = &clg_palette_light;

    for (int round = 0; round < 5; round++)
        add_round(before, 1, 0.0015);
    set_status(after, 3, CLG_STATUS_WRONG);
    g_autoptr(ClgComparison) comparison = clg_compare(before, after, NULL, NULL);
    g_autoptr(ClgChart) chart = clg_chart_new_comparison(comparison);
    g_autoptr(cairo_surface_t) picture = paint(chart, 720, palette, "comparison");
    g_autoptr(cairo_surface_t) narrow =
        paint(chart, CLG_CHART_MIN_WIDTH, &clg_palette_dark, "comparison-narrow");

    g_assert_cmpstr(clg_chart_get_title(chart), ==, "7.1 against 3.1");
    g_assert_cmpstr(cell(chart, 0, 4), ==, "faster");
    g_assert_cmpstr(cell(chart, 1, 4), ==, "slower");
    g_assert_cmpstr(cell(chart, 3, 4), ==, "broken");
    int gain = find_color(chart, picture, 0, &palette->figure).x,
        loss = find_color(chart, picture, 1, &palette->loss).x;
    g_assert_cmpint(loss, >, 0);
    g_assert_cmpint(gain, >, loss);
    g_assert_cmpint(find_color(chart, picture, 2, &palette->loss).x, ==, -1);
    g_assert_cmpint(find_color(chart, picture, 3, &palette->loss).x, >, 0);
    assert_nothing_touches_the_edge(narrow, &clg_palette_dark);
    check_hits(chart, 720);
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    g_test_add_func("/chart/versions-in-natural-order", test_versions_in_natural_order);
    g_test_add_func("/chart/one-run-is-drawn", test_one_run_is_drawn);
    g_test_add_func("/chart/failures-are-marked-and-have-no-figure",
                    test_failures_are_marked_and_have_no_figure);
    g_test_add_func("/chart/any-number-of-versions-fits", test_any_number_of_versions_fits);
    g_test_add_func("/chart/gain-and-loss-lie-on-either-side", test_gain_and_loss_lie_on_either_side);
    return g_test_run();
}

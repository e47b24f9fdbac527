#include "history/series.h"

#include "history/names.h"

void clg_series_free(gpointer data)
{
    ClgSeries *series = data;
    g_free(series->name);
    g_ptr_array_unref(series->builds);
    g_array_unref(series->points);
    g_free(series);
}

static void point_clear(gpointer data)
{
    clg_run_unref(((ClgPoint *)data)->run);
}

static ClgSeries *series_new(const ClgResult *example)
{
    ClgSeries *series = g_new0(ClgSeries, 1);

    series->name = clg_result_format_name(example);
    series->example = example;
    series->builds = g_ptr_array_new_with_free_func(g_free);
    series->points = g_array_new(FALSE, FALSE, sizeof(ClgPoint));
    g_array_set_clear_func(series->points, point_clear);
    return series;
}

static void add_point(ClgSeries *series, const ClgBuild *build, ClgRun *run, const ClgResult *result)
{
    if (series->builds->len == 0 ||
        !g_str_equal(series->builds->pdata[series->builds->len - 1], build->label))
        g_ptr_array_add(series->builds, g_strdup(build->label));
    ClgPoint point = {series->builds->len - 1, clg_run_ref(run), result};
    g_array_append_val(series->points, point);
}

static guint hash_work(gconstpointer data)
{
    const ClgResult *result = data;
    return g_str_hash(result->test) + 31 * (guint)result->size + 7 * (guint)result->batch;
}

static int compare_work(const ClgResult *a, const ClgResult *b)
{
    int order = strcmp(a->test, b->test);

    if (order == 0)
        order = (a->size > b->size) - (a->size < b->size);
    if (order == 0)
        order = (a->batch > b->batch) - (a->batch < b->batch);
    return order ? order : (a->revision > b->revision) - (a->revision < b->revision);
}

static gboolean equal_work(gconstpointer a, gconstpointer b)
{
    return compare_work(a, b) == 0;
}

static long place_of(const ClgResult *result)
{
    const ClgTest *test = clg_test_find(result->test);
    return test ? test - clg_tests : (long)clg_n_tests;
}

static int compare_series(gconstpointer a, gconstpointer b)
{
    const ClgResult *left = (*(ClgSeries *const *)a)->example, *right = (*(ClgSeries *const *)b)->example;
    int order = (int)(place_of(left) - place_of(right));
    return order ? order : compare_work(left, right);
}

static gboolean is_vague(const ClgResult *result)
{
    return result->status != CLG_STATUS_OK && (result->size == 0 || result->batch == 0);
}

/* A test that ended before its work was picked is a failure on each chart that it might have joined. */
static gboolean might_be(const ClgResult *vague, const ClgResult *example)
{
    return g_str_equal(vague->test, example->test) && (vague->size == 0 || vague->size == example->size);
}

static void place_result(GPtrArray *list, GHashTable *by_work, const ClgBuild *build, ClgRun *run,
                         const ClgResult *result)
{
    ClgSeries *series = g_hash_table_lookup(by_work, result);
    gboolean placed = FALSE;

    for (guint i = 0; !series && is_vague(result) && i < list->len; i++) {
        ClgSeries *candidate = list->pdata[i];
        guint count = candidate->points->len;
        if (!might_be(result, candidate->example))
            continue;
        if (count == 0 || g_array_index(candidate->points, ClgPoint, count - 1).run != run)
            add_point(candidate, build, run, result);
        placed = TRUE;
    }
    if (placed)
        return;
    if (!series) {
        series = series_new(result);
        g_ptr_array_add(list, series);
    }
    add_point(series, build, run, result);
}

/* Two charts may have one title because their test has changed, or its size is not shown. */
static void tell_apart(GPtrArray *list)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) revisions = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) sizes = g_ptr_array_new_with_free_func(g_free);

    CLG_EACH (ClgSeries, series, list) {
        g_ptr_array_add(names, series->name);
        g_ptr_array_add(revisions, g_strdup_printf(_("revision %u"), series->example->revision));
        g_ptr_array_add(sizes, g_strdup_printf(_("size %llu"), (unsigned long long)series->example->size));
    }
    clg_names_distinguish(names, revisions);
    clg_names_distinguish(names, sizes);
    for (guint i = 0; i < list->len; i++)
        ((ClgSeries *)list->pdata[i])->name = names->pdata[i];
}

GPtrArray *clg_series_list(const ClgKnownDevice *device)
{
    GPtrArray *list = g_ptr_array_new_with_free_func(clg_series_free);
    g_autoptr(GHashTable) by_work = g_hash_table_new(hash_work, equal_work);

    for (guint i = 0; i < device->runs->len; i++) {
        GPtrArray *results = ((ClgRun *)device->runs->pdata[i])->results;
        for (guint j = 0; j < results->len; j++) {
            if (is_vague(results->pdata[j]) || g_hash_table_contains(by_work, results->pdata[j]))
                continue;
            g_ptr_array_add(list, series_new(results->pdata[j]));
            g_hash_table_insert(by_work, results->pdata[j], list->pdata[list->len - 1]);
        }
    }
    CLG_EACH (const ClgBuild, build, device->builds) {
        CLG_EACH (ClgRun, run, build->runs)
            for (guint j = 0; j < run->results->len; j++)
                place_result(list, by_work, build, run, run->results->pdata[j]);
    }
    g_ptr_array_sort(list, compare_series);
    tell_apart(list);
    return list;
}

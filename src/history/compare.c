#include "history/compare.h"

#include "history/sentence.h"
#include "history/store.h"
#include "model/property/diff.h"

#include <math.h>

/* A smaller difference in the load average is less than one busy core. */
static const double telling_load = 1;

static void compared_free(gpointer data)
{
    ClgComparedResult *result = data;
    g_free(result->change);
    g_free(result->note);
    g_free(result);
}

static void other_change_free(gpointer data)
{
    ClgOtherChange *change = data;
    g_free(change->label);
    g_free(change->before);
    g_free(change->after);
    g_free(change);
}

/* A test that ended early may not have picked its size or batch, and then stands for any. */
static gboolean fits(const ClgResult *a, const ClgResult *b, guint64 of_a, guint64 of_b)
{
    return of_a == of_b || (of_a == 0 && a->status != CLG_STATUS_OK) ||
           (of_b == 0 && b->status != CLG_STATUS_OK);
}

static gboolean same_size(const ClgResult *a, const ClgResult *b)
{
    return g_str_equal(a->test, b->test) && fits(a, b, a->size, b->size);
}

static gboolean same_amount(const ClgResult *a, const ClgResult *b)
{
    return same_size(a, b) && fits(a, b, a->batch, b->batch);
}

static gboolean same_test(const ClgResult *a, const ClgResult *b)
{
    return g_str_equal(a->test, b->test);
}

static gboolean same_for_sure(const ClgResult *a, const ClgResult *b)
{
    return same_test(a, b) && a->size == b->size && a->batch == b->batch;
}

typedef gboolean (*Likeness)(const ClgResult *a, const ClgResult *b);

static const ClgResult *find_like(GPtrArray *results, const ClgResult *wanted, Likeness alike,
                                  GHashTable *taken)
{
    for (guint i = 0; i < results->len; i++)
        if (alike(results->pdata[i], wanted) && !g_hash_table_contains(taken, results->pdata[i]))
            return results->pdata[i];
    return NULL;
}

static void add_pair(GPtrArray *pairs, const ClgResult *before, const ClgResult *after)
{
    ClgComparedResult pair = {.before = before, .after = after};
    g_ptr_array_add(pairs, g_memdup2(&pair, sizeof pair));
}

/* The closest likenesses are paired first. What is left over stands alone, or beside a test that ended before
 * it had a size. */
static void pair_results(GPtrArray *pairs, GPtrArray *before, GPtrArray *after)
{
    static const Likeness likenesses[] = {same_for_sure, same_amount, same_size, same_test};
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) none = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < after->len; i++)
        add_pair(pairs, NULL, after->pdata[i]);
    for (gsize step = 0; step < G_N_ELEMENTS(likenesses); step++) {
        for (guint i = 0; i < after->len; i++) {
            ClgComparedResult *pair = pairs->pdata[i];
            if (!pair->before && (pair->before = find_like(before, pair->after, likenesses[step], taken)))
                g_hash_table_add(taken, (gpointer)pair->before);
        }
    }
    for (guint i = 0; i < after->len; i++) {
        ClgComparedResult *pair = pairs->pdata[i];
        if (!pair->before)
            pair->before = find_like(before, pair->after, same_amount, none);
    }
    for (guint i = 0; i < before->len; i++)
        if (!g_hash_table_contains(taken, before->pdata[i]))
            add_pair(pairs, before->pdata[i], find_like(after, before->pdata[i], same_amount, none));
}

static char *explain_mismatch(const ClgResult *before, const ClgResult *after)
{
    if (before->revision != after->revision)
        return g_strdup(_("The test itself has changed between these versions of clgauge."));
    if (same_amount(before, after))
        return NULL;

    g_autofree char *earlier = clg_result_format_size(before);
    if (!*earlier)
        return g_strdup(_("The two runs did different amounts of work."));
    return g_strdup_printf(_("The earlier run did different work: %s."), earlier);
}

/* The wrong cases of `a` that `b` does not have, or NULL. */
static char *cases_only_in(const ClgResult *a, const ClgResult *b)
{
    g_autoptr(GString) list = g_string_new("");

    for (char **name = a->wrong_cases; name && *name; name++)
        if (!b->wrong_cases || !g_strv_contains((const char *const *)b->wrong_cases, *name))
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", *name);
    return list->len ? g_strdup(list->str) : NULL;
}

static gboolean ran_its_cases(const ClgResult *result)
{
    const ClgTest *test = clg_test_find(result->test);
    return result->wrong_cases || (test && test->by_case && result->status == CLG_STATUS_OK);
}

static ClgChange judge_cases(ClgComparedResult *pair)
{
    g_autofree char *broken = cases_only_in(pair->after, pair->before);
    g_autofree char *fixed = cases_only_in(pair->before, pair->after);

    if (broken && fixed)
        pair->note = g_strdup_printf(_("Now wrong: %s. Now right: %s."), broken, fixed);
    else if (broken)
        pair->note = g_strdup_printf(_("Now wrong: %s."), broken);
    else if (fixed)
        pair->note = g_strdup_printf(_("Now right: %s."), fixed);
    return broken ? CLG_CHANGE_BROKEN : fixed ? CLG_CHANGE_FIXED : CLG_CHANGE_UNCHANGED;
}

/* A feature that an upgrade takes away is broken. One that another device lacks is not. */
static ClgChange judge_status(ClgComparedResult *pair, gboolean one_device)
{
    const ClgResult *before = pair->before, *after = pair->after;
    const ClgResult *lacking = after->status == CLG_STATUS_OK ? before : after;
    g_autofree char *states =
        g_strdup_printf(_("Before: %s. After: %s."), _(clg_statuses[before->status].label),
                        _(clg_statuses[after->status].label));

    pair->note = g_strjoin(" ", states, lacking->message, NULL);
    if ((before->status == CLG_STATUS_OK) == (after->status == CLG_STATUS_OK) ||
        (!one_device && lacking->status == CLG_STATUS_UNSUPPORTED))
        return CLG_CHANGE_NOT_COMPARABLE;
    return after->status == CLG_STATUS_OK ? CLG_CHANGE_FIXED : CLG_CHANGE_BROKEN;
}

/* Gives each verdict that needs no statistics, and INCONCLUSIVE for the others. */
static ClgChange judge(ClgComparedResult *pair, gboolean one_device)
{
    if (!pair->before || !pair->after) {
        pair->note = g_strdup(pair->after ? _("The earlier run does not have this test.")
                                          : _("The later run does not have this test."));
        return CLG_CHANGE_NOT_COMPARABLE;
    }
    pair->note = explain_mismatch(pair->before, pair->after);
    if (pair->note)
        return CLG_CHANGE_NOT_COMPARABLE;
    if (ran_its_cases(pair->before) && ran_its_cases(pair->after))
        return judge_cases(pair);
    if (clg_result_seconds(pair->before) <= 0 || clg_result_seconds(pair->after) <= 0)
        return judge_status(pair, one_device);
    if (pair->before->plan && pair->after->plan && !g_str_equal(pair->before->plan, pair->after->plan))
        pair->note =
            g_strdup_printf(_("The plan changed from “%s” to “%s”."), pair->before->plan, pair->after->plan);
    return CLG_CHANGE_INCONCLUSIVE;
}

static void judge_results(ClgComparison *comparison, gboolean one_device)
{
    GPtrArray *pairs = comparison->results;
    guint timed = 0;

    CLG_EACH (ClgComparedResult, pair, pairs) {
        gboolean only_before_is_whole = pair->before && pair->after && pair->after->status != CLG_STATUS_OK &&
                                        same_amount(pair->before, pair->after) && pair->before->size;

        pair->subject = !pair->after || only_before_is_whole ? pair->before : pair->after;
        pair->interval.verdict = judge(pair, one_device);
        timed += pair->interval.verdict == CLG_CHANGE_INCONCLUSIVE;
    }
    CLG_EACH (ClgComparedResult, pair, pairs)
        if (pair->interval.verdict == CLG_CHANGE_INCONCLUSIVE)
            pair->interval = clg_interval(pair->before, pair->after, comparison->circumstances, timed);
}

/* Takes `before` and `after`. */
static void add_other_change(GPtrArray *changes, const char *label, char *before, char *after)
{
    ClgOtherChange change = {g_strdup(label), before, after};
    g_ptr_array_add(changes, g_memdup2(&change, sizeof change));
}

static GPtrArray *compare_conditions(const ClgValues *earlier, const ClgValues *later)
{
    GPtrArray *changes = g_ptr_array_new_with_free_func(other_change_free);

    for (guint i = 0; i < CLG_N_CONDITIONS; i++) {
        const char *before = clg_values_get_string(earlier, clg_conditions[i].word);
        const char *after = clg_values_get_string(later, clg_conditions[i].word);

        if (!before || !after || g_str_equal(before, after))
            continue;
        if (g_str_equal(clg_conditions[i].word, "load") &&
            fabs(g_ascii_strtod(before, NULL) - g_ascii_strtod(after, NULL)) < telling_load)
            continue;
        add_other_change(changes, _(clg_conditions[i].label), g_strdup(before), g_strdup(after));
    }
    return changes;
}

/* Noted when most of the timed tests saw it. The earlier run's clock is 100%. */
static void compare_clocks(ClgComparison *comparison)
{
    g_autofree double *ratios = g_new(double, comparison->results->len);
    ClgCircumstances circumstances = comparison->circumstances;
    guint count = 0;

    CLG_EACH (const ClgComparedResult, pair, comparison->results)
        if (pair->interval.speedup > 0)
            ratios[count++] = (1 + clg_clock_handicap(pair->before, pair->after, circumstances)) /
                              (1 + clg_clock_handicap(pair->after, pair->before, circumstances));
    double ratio = count ? clg_median(ratios, count) : 1;
    if (ratio != 1)
        add_other_change(comparison->conditions, _("Processor clock"), g_strdup("100%"),
                         g_strdup_printf("%.0f%%", 100 * ratio));
}

ClgComparison *clg_compare(ClgRun *before, ClgRun *after, const ClgHistory *history, GError **error)
{
    g_autoptr(ClgRun) earlier = clg_store_load_whole(before, error);
    g_autoptr(ClgRun) later = earlier ? clg_store_load_whole(after, error) : NULL;

    if (!later)
        return NULL;
    ClgComparison *comparison = g_atomic_rc_box_new0(ClgComparison);
    ClgMatch match = clg_history_match(history, &earlier->identity, &later->identity);

    comparison->before = clg_run_ref(earlier);
    comparison->after = clg_run_ref(later);
    comparison->circumstances = clg_circumstances_of(earlier, later);
    comparison->results = g_ptr_array_new_with_free_func(compared_free);
    pair_results(comparison->results, earlier->results, later->results);
    judge_results(comparison, match != CLG_MATCH_NONE);
    comparison->conditions = compare_conditions(earlier->inventory->conditions, later->inventory->conditions);
    compare_clocks(comparison);
    comparison->capabilities = clg_diff_devices(clg_run_get_device(earlier), clg_run_get_device(later));
    clg_comparison_put_in_words(comparison, match);
    return comparison;
}

ClgComparison *clg_comparison_ref(ClgComparison *comparison)
{
    return g_atomic_rc_box_acquire(comparison);
}

static void comparison_clear(gpointer data)
{
    ClgComparison *comparison = data;
    g_ptr_array_unref(comparison->results);
    g_ptr_array_unref(comparison->conditions);
    g_ptr_array_unref(comparison->capabilities);
    clg_run_unref(comparison->before);
    clg_run_unref(comparison->after);
    g_free(comparison->before_name);
    g_free(comparison->after_name);
    g_free(comparison->sentence);
    g_free(comparison->advice);
    g_free(comparison->doubt);
    g_free(comparison->caveat);
}

void clg_comparison_unref(ClgComparison *comparison)
{
    g_atomic_rc_box_release_full(comparison, comparison_clear);
}

gboolean clg_comparison_has_problem(const ClgComparison *comparison)
{
    CLG_EACH (const ClgComparedResult, compared, comparison->results) {
        ClgChange verdict = compared->interval.verdict;
        if (verdict == CLG_CHANGE_SLOWER || verdict == CLG_CHANGE_BROKEN)
            return TRUE;
    }
    return FALSE;
}

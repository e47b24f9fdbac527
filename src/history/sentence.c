#include "history/sentence.h"

#include "history/names.h"

/* More tests than this with one verdict are counted, not named. */
enum {
    MOST_NAMED = 3
};

static char *describe_change(const ClgInterval *interval)
{
    double speedup = interval->speedup;

    if (interval->verdict == CLG_CHANGE_FASTER)
        return speedup >= 2 ? g_strdup_printf(_("%.1f times as fast"), speedup)
                            /* xgettext:c-format */
                            : g_strdup_printf(_("%.0f%% faster"), 100 * (speedup - 1));
    if (interval->verdict == CLG_CHANGE_SLOWER)
        return speedup <= 0.5 ? g_strdup_printf(_("%.1f times as slow"), 1 / speedup)
                              : g_strdup_printf(_("%.0f%% slower"), 100 * (1 - speedup));
    return g_strdup(_(clg_changes[interval->verdict].label));
}

/* "sort", or "fft 1024" where the test has several sizes. */
static char *short_name(GPtrArray *results, const ClgResult *subject)
{
    for (guint i = 0; subject->size && i < results->len; i++) {
        const ClgResult *other = ((ClgComparedResult *)results->pdata[i])->subject;
        if (other != subject && g_str_equal(other->test, subject->test))
            return g_strdup_printf("%s %" G_GUINT64_FORMAT, subject->test, subject->size);
    }
    return g_strdup(subject->test);
}

static char *count_clause(ClgChange verdict, guint count)
{
    switch (verdict) {
    case CLG_CHANGE_FASTER:
        return g_strdup_printf(ngettext("%u test is faster", "%u tests are faster", count), count);
    case CLG_CHANGE_SLOWER:
        return g_strdup_printf(ngettext("%u test is slower", "%u tests are slower", count), count);
    case CLG_CHANGE_UNCHANGED:
        return g_strdup_printf(ngettext("%u test is unchanged", "%u tests are unchanged", count), count);
    case CLG_CHANGE_INCONCLUSIVE:
        return g_strdup_printf(ngettext("%u test is inconclusive", "%u tests are inconclusive", count),
                               count);
    case CLG_CHANGE_BROKEN:
        return g_strdup_printf(ngettext("%u test is broken", "%u tests are broken", count), count);
    case CLG_CHANGE_FIXED:
        return g_strdup_printf(ngettext("%u test is fixed", "%u tests are fixed", count), count);
    default:
        return g_strdup_printf(ngettext("%u test is not comparable", "%u tests are not comparable", count),
                               count);
    }
}

static guint count_verdict(GPtrArray *results, ClgChange verdict)
{
    guint count = 0;
    CLG_EACH (const ClgComparedResult, compared, results)
        count += compared->interval.verdict == verdict;
    return count;
}

static void add_clauses(GStrvBuilder *clauses, GPtrArray *results, ClgChange verdict, guint most_named)
{
    guint count = count_verdict(results, verdict);

    if (count > most_named) {
        g_autofree char *clause = count_clause(verdict, count);
        g_strv_builder_add(clauses, clause);
        return;
    }
    CLG_EACH (const ClgComparedResult, result, results) {
        if (result->interval.verdict != verdict)
            continue;
        g_autofree char *name = short_name(results, result->subject);
        /* Translators: a test's name, then "18% faster", "2.4 times as slow", "broken" or "fixed" */
        g_autofree char *clause = g_strdup_printf(C_("verdict", "%s is %s"), name, result->change);
        g_strv_builder_add(clauses, clause);
    }
}

static char *list_verdicts(GPtrArray *results)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    if (results->len == 0)
        return g_strdup(_("neither run has a result"));
    add_clauses(builder, results, CLG_CHANGE_FASTER, MOST_NAMED);
    add_clauses(builder, results, CLG_CHANGE_SLOWER, MOST_NAMED);
    add_clauses(builder, results, CLG_CHANGE_BROKEN, MOST_NAMED);
    add_clauses(builder, results, CLG_CHANGE_FIXED, MOST_NAMED);
    add_clauses(builder, results, CLG_CHANGE_UNCHANGED, 0);
    add_clauses(builder, results, CLG_CHANGE_INCONCLUSIVE, 0);
    add_clauses(builder, results, CLG_CHANGE_NOT_COMPARABLE, 0);
    g_auto(GStrv) clauses = g_strv_builder_end(builder);
    /* Translators: what stands between the parts of "sort is 18% faster, printf is broken" */
    return g_strjoinv(C_("list", ", "), clauses);
}

/* Takes both details. */
static void distinguish(GPtrArray *names, char *before, char *after)
{
    g_autoptr(GPtrArray) details = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(details, before);
    g_ptr_array_add(details, after);
    clg_names_distinguish(names, details);
}

static void name_sides(ClgComparison *comparison, gboolean two_devices)
{
    const ClgRun *before = comparison->before, *after = comparison->after;
    g_autoptr(GPtrArray) identities = g_ptr_array_new();

    g_ptr_array_add(identities, (gpointer)&before->identity);
    g_ptr_array_add(identities, (gpointer)&after->identity);
    g_autoptr(GPtrArray) names = clg_name_drivers(identities);
    g_autoptr(GPtrArray) devices = clg_name_devices(identities);

    for (guint i = 0; two_devices && i < 2; i++) {
        g_autofree char *driver = names->pdata[i];
        /* Translators: a device, then a driver's version */
        names->pdata[i] = g_strdup_printf(_("%s with driver %s"), (char *)devices->pdata[i], driver);
    }
    distinguish(names, g_strdup(before->label), g_strdup(after->label));
    distinguish(names, clg_run_format_date(before), clg_run_format_date(after));
    distinguish(names, g_strdup(_("before")), g_strdup(_("after")));
    comparison->before_name = g_steal_pointer(&names->pdata[0]);
    comparison->after_name = g_steal_pointer(&names->pdata[1]);
}

static char *advise(const ClgComparison *comparison)
{
    ClgCircumstances circumstances = comparison->circumstances;
    gboolean weak_before = clg_is_handicapped(circumstances.before),
             weak_after = clg_is_handicapped(circumstances.after);
    gboolean explained = weak_before || weak_after, drifting = FALSE;

    if (count_verdict(comparison->results, CLG_CHANGE_INCONCLUSIVE) == 0)
        return NULL;
    for (guint i = 0; i < comparison->results->len && !explained; i++) {
        const ClgComparedResult *result = comparison->results->pdata[i];
        if (result->interval.verdict != CLG_CHANGE_INCONCLUSIVE)
            continue;
        if (clg_drifts_far(result->before, result->after)) {
            drifting = TRUE;
            continue;
        }
        weak_before |= !clg_result_is_confirmed(result->before) ||
                       clg_clock_handicap(result->before, result->after, circumstances) > 0;
        weak_after |= !clg_result_is_confirmed(result->after) ||
                      clg_clock_handicap(result->after, result->before, circumstances) > 0;
    }
    if (circumstances.paired)
        return g_strdup(
            _("To settle the inconclusive tests, close other programs and compare the two drivers "
              "again with more rounds."));
    /* The later driver is the one that can still be measured. */
    if (weak_after)
        return g_strdup(
            _("To settle the inconclusive tests, close other programs and run them again with more "
              "rounds."));
    if (weak_before)
        return g_strdup(_("The earlier run is too uncertain to settle the inconclusive tests. Close other "
                          "programs, and measure both drivers again with more rounds."));
    if (drifting)
        return g_strdup(_("Some tests vary too much on this machine to compare across runs. To settle them, "
                          "install both drivers and compare them in alternating rounds."));
    return g_strdup(
        _("The inconclusive tests lie too near the limit of 5 percent to call. To settle them, install both "
          "drivers and compare them in alternating rounds."));
}

/* Where a test is inconclusive, the advice already says what to do. */
static char *express_doubt(const ClgComparison *comparison)
{
    for (guint i = 0; i < comparison->results->len && !comparison->advice; i++) {
        const ClgComparedResult *result = comparison->results->pdata[i];
        ClgChange verdict = result->interval.verdict;

        /* Other programs can only slow a side down. */
        if ((verdict == CLG_CHANGE_FASTER && !clg_result_is_confirmed(result->before)) ||
            (verdict == CLG_CHANGE_SLOWER && !clg_result_is_confirmed(result->after)))
            return g_strdup(_("Not every figure of these runs is confirmed, so other programs may have "
                              "caused the difference. Close them and run again."));
    }
    return NULL;
}

void clg_comparison_put_in_words(ClgComparison *comparison, ClgMatch match)
{
    const ClgIdentity *before = &comparison->before->identity, *after = &comparison->after->identity;
    gboolean two_devices = match == CLG_MATCH_NONE && (clg_identity_same_family(before, after) ||
                                                       !clg_identity_same_hardware(before, after));

    CLG_EACH (ClgComparedResult, result, comparison->results)
        result->change = describe_change(&result->interval);
    name_sides(comparison, two_devices);
    g_autofree char *verdicts = list_verdicts(comparison->results);
    /* Translators: the later side, the earlier side, then "sort is 18% faster, printf is broken" */
    comparison->sentence =
        g_strdup_printf(two_devices ? _("%s against %s: %s.") : _("Driver %s against %s: %s."),
                        comparison->after_name, comparison->before_name, verdicts);
    comparison->advice = advise(comparison);
    comparison->doubt = express_doubt(comparison);
    if (two_devices)
        comparison->caveat =
            g_strdup(_("These are two different devices, so the driver may not be the cause."));
    else if (match == CLG_MATCH_GUESS)
        comparison->caveat = g_strdup_printf(_("It is only a guess that “%s” is the same device as “%s”."),
                                             after->device, before->device);
}

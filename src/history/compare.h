/* Did the upgrade make it faster, slower or wrong? A comparison does not change once built. */
#pragma once

#include "history/history.h"
#include "history/interval.h"

typedef struct {
    const ClgResult *before; /* either may be NULL */
    const ClgResult *after;
    const ClgResult *subject; /* whichever of the two best names the test, size and batch; never NULL */
    ClgInterval interval;
    char *change; /* "18% faster", "2.4 times as fast", or else the verdict's label */
    char *note;   /* why it is broken or not comparable, what to do, that the plan differs; or NULL */
} ClgComparedResult;

/* Something besides the driver that differs, as text for people. */
typedef struct {
    char *label;
    char *before;
    char *after;
} ClgOtherChange;

typedef struct {
    ClgRun *before; /* whole */
    ClgRun *after;
    ClgCircumstances circumstances;
    char *before_name; /* "3.1": the two always differ, by build, platform, device or date if need be */
    char *after_name;
    char *sentence;        /* "Driver 7.1 against 3.1: sort is 18% faster, 9 tests are unchanged." */
    char *advice;          /* what to do about inconclusive results, or NULL */
    char *doubt;           /* that a change rests on an unconfirmed figure, or NULL */
    char *caveat;          /* that the two are different devices, or one only by a guess; or NULL */
    GPtrArray *results;    /* ClgComparedResult */
    GPtrArray *conditions; /* ClgOtherChange: kernel, loader, governor, battery, load… */
    GPtrArray
        *capabilities; /* the differences between the two devices, as model/property/diff.h gives them */
} ClgComparison;

/* Loads either run whole if it is a summary, which is all that can fail. `history` (optional) supplies the
 * user's corrections of identity. */
ClgComparison *clg_compare(ClgRun *before, ClgRun *after, const ClgHistory *history, GError **error);
ClgComparison *clg_comparison_ref(ClgComparison *comparison);
void clg_comparison_unref(ClgComparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClgComparison, clg_comparison_unref)

/* Whether a test is slower or broken: exit 1. */
gboolean clg_comparison_has_problem(const ClgComparison *comparison);

/* Of the `runs` (oldest first) under the driver of `driver`, the best to set against `after`, or with NULL
 * against a run to come: the most work in common, then the most confirmed figures, then the newest. */
ClgRun *clg_compare_find_best(GPtrArray *runs, const ClgIdentity *driver, const ClgRun *after);
/* The run that best stands for the driver before that of `after`, on its device; NULL if there is none. */
ClgRun *clg_compare_find_before(const ClgKnownDevice *device, const ClgRun *after);

/* What `compare [BEFORE AFTER]` means: at least one ClgComparison. A side is a run file, a driver version, a
 * label or a run's id; with two NULLs, the newest run stands against the driver before it. Two versions
 * give a comparison for each device that has run both. `devices` is from clg_history_select(), or NULL for
 * all. Nothing to compare is CLG_ERROR_USAGE. */
GPtrArray *clg_compare_choose(const ClgHistory *history, GPtrArray *devices, const char *before,
                              const char *after, GError **error);

/* One test at one size within a run, and the figure that its rounds give. */
#pragma once

#include "model/test.h"

typedef enum {
    CLG_STATUS_OK,
    CLG_STATUS_WRONG,
    CLG_STATUS_FAILED,
    CLG_STATUS_CRASHED,
    CLG_STATUS_HUNG,
    CLG_STATUS_UNSUPPORTED,
    CLG_N_STATUSES
} ClgStatus;
extern const ClgName clg_statuses[CLG_N_STATUSES];

enum {
    CLG_MIN_ROUNDS = 5,     /* a figure with fewer is never confirmed */
    CLG_AGREEING_ROUNDS = 3 /* that a figure rests on */
};

typedef struct {
    char *test;
    guint revision;
    guint64 size;  /* 0 where the test ended before a size was picked */
    guint64 batch; /* 0 for a test that has none */
    guint rung;    /* of the test's ladder, from 1; 0 where the user chose the work */
    ClgStatus status;
    char *unit;
    double work;       /* of one execution, so that work / seconds is in `unit`; 0 where `unit` is a time */
    double pace;       /* see worker/bench/pace.h: what three of its rounds reached; 0 if not measured */
    char *plan;        /* how the work was fitted to the device, untranslated, or NULL */
    char *message;     /* why it is not ok, or that the plan stepped down; or NULL */
    GStrv wrong_cases; /* of a by_case test: the names of the cases that came out wrong; or NULL */
    GArray *rounds;    /* double: each round's median, in seconds */
    /* The rest is absent from a run's summary. */
    GPtrArray *samples; /* for each round, a GArray of double: seconds for one execution */
    char *log;          /* the build log, or what the driver printed as it died; or NULL */
    char *output;       /* what the kernel printed, or expected and actual lines; or NULL */
} ClgResult;

ClgResult *clg_result_new(const char *test);
ClgResult *clg_result_copy(const ClgResult *result);
void clg_result_free(ClgResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClgResult, clg_result_free)

/* Appends one round's samples and their median. */
void clg_result_add_round(ClgResult *result, const double *samples, gsize count);
void clg_result_remove_round(ClgResult *result, guint index);

/* Whether it is ok and has a round. The figures below are 0 otherwise. */
gboolean clg_result_has_score(const ClgResult *result);
/* Whether it is wrong, failed, crashed or hung. */
gboolean clg_result_is_problem(const ClgResult *result);
/* The time of the round that ranks `rank` in speed, from 0; the slowest where there are fewer. */
double clg_result_ranked_round(const ClgResult *result, guint rank);
/* The median of the fastest round. */
double clg_result_seconds(const ClgResult *result);
/* Work that no process list shows, such as a host's other guests', makes rounds lag behind the fastest. This
 * is the share by which they do, or 0 if the result is calm or ended calmly. */
double clg_result_unrest(const ClgResult *result);
/* What an execution of `seconds` is in the result's unit. */
double clg_result_value_of(const ClgResult *result, double seconds);
double clg_result_value(const ClgResult *result);
/* How much slower than the fastest round the rounds that confirm it are: 0.02 is 2%. */
double clg_result_spread(const ClgResult *result);
/* Whether enough rounds agree on the figure for it to serve as a baseline. */
gboolean clg_result_is_confirmed(const ClgResult *result);

/* For people, in their language: "FFT"; "1024 points × 2048" (may be empty); "FFT, 1024 points × 2048";
 * "254 Mkeys/s" or else the status; "1.2% over 5 rounds" (may be empty). */
const char *clg_result_get_title(const ClgResult *result);
char *clg_result_format_size(const ClgResult *result);
char *clg_result_format_name(const ClgResult *result);
char *clg_result_format_value(const ClgResult *result);
char *clg_result_format_spread(const ClgResult *result);
/* Three significant digits, never an exponent. */
char *clg_format_number(double number);
char *clg_format_seconds(double seconds);

/* How many times as slow `pace` is as `reference`; 1 if either is not known. */
double clg_pace_ratio(double pace, double reference);
/* The share by which it is slower; 0 if the two are alike. */
double clg_pace_lag(double pace, double reference);

/* The one that ranks `rank` from the least, from 0; the greatest where there are fewer. */
double clg_ranked(const double *numbers, gsize count, gsize rank);
double clg_median(const double *numbers, gsize count);
/* Whether a time or an amount of work lies in the range that files hold, where no ratio of two overflows. */
static inline gboolean clg_is_measurable(double number)
{
    return number > 1e-30 && number < 1e30;
}

/* How a worker ended, and what it printed. */
#pragma once

#include "model/record.h"
#include "model/result.h"

typedef enum {
    CLG_END_DONE,
    CLG_END_FAILED,    /* it could not start, or reported an error */
    CLG_END_NO_LOADER, /* it could not start for want of libOpenCL.so.1 */
    CLG_END_CRASHED,
    CLG_END_HUNG,
    CLG_END_CANCELLED,
} ClgEnd;

typedef struct {
    ClgEnd end;
    ClgStage stage; /* the last that it entered */
    int signal;     /* that killed it, or 0 */
    char *message;  /* unless done: a sentence with the driver, the stage and the signal or cause */
    char *output;   /* its standard output, as valid UTF-8 */
    char *chatter;  /* its standard error, as valid UTF-8 and redacted */
    gboolean output_cut;
} ClgOutcome;

void clg_outcome_clear(ClgOutcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClgOutcome, clg_outcome_clear)
/* Everything that the driver printed, redacted; NULL for nothing. */
char *clg_outcome_get_printed(const ClgOutcome *outcome);
/* Appends the same to `log`, which may hold NULL. */
void clg_outcome_add_to_log(const ClgOutcome *outcome, char **log);
/* What an outcome means for the test that was running. */
ClgStatus clg_outcome_to_status(const ClgOutcome *outcome);

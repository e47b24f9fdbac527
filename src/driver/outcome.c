#include "driver/outcome.h"

#include "model/privacy.h"

void clg_outcome_clear(ClgOutcome *outcome)
{
    g_clear_pointer(&outcome->message, g_free);
    g_clear_pointer(&outcome->output, g_free);
    g_clear_pointer(&outcome->chatter, g_free);
}

ClgStatus clg_outcome_to_status(const ClgOutcome *outcome)
{
    switch (outcome->end) {
    case CLG_END_DONE:
        return CLG_STATUS_OK;
    case CLG_END_CRASHED:
        return CLG_STATUS_CRASHED;
    case CLG_END_HUNG:
        return CLG_STATUS_HUNG;
    default:
        return CLG_STATUS_FAILED;
    }
}

char *clg_outcome_get_printed(const ClgOutcome *outcome)
{
    g_autofree char *output = clg_redact(outcome->output);
    g_autofree char *printed = g_strstrip(g_strconcat(output, "\n", outcome->chatter, NULL));
    return *printed ? g_steal_pointer(&printed) : NULL;
}

void clg_outcome_add_to_log(const ClgOutcome *outcome, char **log)
{
    g_autofree char *printed = clg_outcome_get_printed(outcome);
    g_autofree char *earlier = *log;

    *log = earlier ? g_strjoin("\n", earlier, printed, NULL) : g_steal_pointer(&printed);
}

#include "driver/probe.h"
#include "driver/worker.h"
#include "model/privacy.h"

static void on_record(GVariant *record, gpointer data)
{
    ClgResult *result = data;

    if (clg_record_is(record, "result") && !result->log) {
        result->status = MIN(clg_record_get_number(record, "status"), CLG_N_STATUSES - 1);
        result->log = clg_redact(clg_record_get_string(record, "log"));
    }
}

ClgResult *clg_trial(const ClgDevice *device, const char *const *environment, double timeout, ClgStage *stage,
                     GCancellable *cancellable)
{
    ClgResult *result = clg_result_new("trial");
    g_auto(ClgOutcome) outcome = {0};
    ClgWorkerOptions options = {.device = device,
                                .environment = environment,
                                .timeout = timeout,
                                .on_record = on_record,
                                .data = result};

    clg_worker_run(clg_record_new("trial", NULL), &options, cancellable, &outcome);
    if (stage)
        *stage = outcome.stage;
    if (outcome.end == CLG_END_DONE)
        return result;
    if (result->status == CLG_STATUS_OK)
        result->status = clg_outcome_to_status(&outcome);
    result->message = g_steal_pointer(&outcome.message);
    clg_outcome_add_to_log(&outcome, &result->log);
    return result;
}

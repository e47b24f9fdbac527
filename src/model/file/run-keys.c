/* A run's groups. The results stand in columns, because a group for each would take GKeyFile several times
 * as long to read, and the history reads every head. */
#include "model/file/keys.h"

enum {
    ID_LENGTH = 32,
    RESULT_LIMIT = 4096
};
static const gint64 year_9999 = 253370764800LL * G_USEC_PER_SEC;

static const ClgField run_fields[] = {
    {"id", CLG_FIELD_TEXT, offsetof(ClgRun, id), TRUE},
    {"created", CLG_FIELD_UINT64, offsetof(ClgRun, created), TRUE},
    {"label", CLG_FIELD_TEXT, offsetof(ClgRun, label)},
    {"paired", CLG_FIELD_TEXT, offsetof(ClgRun, paired)},
    {"cancelled", CLG_FIELD_BOOLEAN, offsetof(ClgRun, cancelled)},
    {"crowded", CLG_FIELD_BOOLEAN, offsetof(ClgRun, crowded)},
    {"throttled", CLG_FIELD_BOOLEAN, offsetof(ClgRun, throttled)},
    {"duration", CLG_FIELD_DOUBLE, offsetof(ClgRun, duration)},
    {"yardstick", CLG_FIELD_DOUBLE, offsetof(ClgRun, yardstick)},
    {NULL},
};

static const ClgField identity_fields[] = {
    {"device", CLG_FIELD_TEXT, offsetof(ClgIdentity, device), TRUE},
    {"platform", CLG_FIELD_TEXT, offsetof(ClgIdentity, platform)},
    {"driver-version", CLG_FIELD_TEXT, offsetof(ClgIdentity, driver_version), TRUE},
    {"build-id", CLG_FIELD_TEXT, offsetof(ClgIdentity, build_id)},
    {"machine", CLG_FIELD_TEXT, offsetof(ClgIdentity, machine)},
    {"uuid", CLG_FIELD_TEXT, offsetof(ClgIdentity, uuid)},
    {"pci", CLG_FIELD_TEXT, offsetof(ClgIdentity, pci)},
    {"type", CLG_FIELD_TEXT, offsetof(ClgIdentity, type)},
    {"vendor-id", CLG_FIELD_UINT, offsetof(ClgIdentity, vendor_id)},
    {"ordinal", CLG_FIELD_UINT, offsetof(ClgIdentity, ordinal)},
    {NULL},
};

static const ClgField result_columns[] = {
    {"test", CLG_FIELD_TEXT, offsetof(ClgResult, test), TRUE},
    {"revision", CLG_FIELD_UINT, offsetof(ClgResult, revision), TRUE},
    {"size", CLG_FIELD_UINT64, offsetof(ClgResult, size), TRUE},
    {"batch", CLG_FIELD_UINT64, offsetof(ClgResult, batch), TRUE},
    {"rung", CLG_FIELD_UINT, offsetof(ClgResult, rung), TRUE},
    {"status", CLG_FIELD_WORD, offsetof(ClgResult, status), TRUE, clg_statuses, CLG_N_STATUSES},
    {"unit", CLG_FIELD_TEXT, offsetof(ClgResult, unit)},
    {"work", CLG_FIELD_DOUBLE, offsetof(ClgResult, work), TRUE},
    {"plan", CLG_FIELD_TEXT, offsetof(ClgResult, plan)},
    {"message", CLG_FIELD_TEXT, offsetof(ClgResult, message)},
    {NULL},
};

static const ClgField optional_column[] = {{"pace", CLG_FIELD_DOUBLE, offsetof(ClgResult, pace)}, {NULL}};

static const ClgField detail_fields[] = {
    {"log", CLG_FIELD_TEXT, offsetof(ClgResult, log)},
    {"output", CLG_FIELD_TEXT, offsetof(ClgResult, output)},
    {NULL},
};

typedef struct {
    char text[32];
} Key;

/* Keys count from 1. */
static const char *numbered(Key *key, const char *stem, guint index)
{
    g_snprintf(key->text, sizeof key->text, "%s-%u", stem, index + 1);
    return key->text;
}

static void write_head(ClgKeys *keys, const ClgRun *run)
{
    Key key;

    clg_keys_enter(keys, "run");
    clg_keys_write_fields(keys, run_fields, run);
    clg_keys_enter(keys, "identity");
    clg_keys_write_fields(keys, identity_fields, &run->identity);
    clg_keys_enter(keys, "results");
    clg_keys_write_columns(keys, result_columns, run->results);
    clg_keys_write_columns(keys, optional_column, run->results);
    for (guint i = 0; i < run->results->len; i++) {
        const ClgResult *result = run->results->pdata[i];
        clg_keys_write_times(keys, numbered(&key, "rounds", i), result->rounds);
        if (result->wrong_cases)
            clg_keys_write_list(keys, numbered(&key, "wrong-cases", i), (const char **)result->wrong_cases,
                                g_strv_length(result->wrong_cases));
    }
}

void clg_keys_write_run(ClgKeys *keys, const ClgRun *run)
{
    Key key;

    write_head(keys, run);
    clg_keys_write_inventory(keys, run->inventory);
    for (guint i = 0; i < run->results->len; i++) {
        const ClgResult *result = run->results->pdata[i];
        clg_keys_enter(keys, "result %u", i + 1);
        for (guint round = 0; round < result->samples->len; round++)
            clg_keys_write_times(keys, numbered(&key, "samples", round), result->samples->pdata[round]);
        clg_keys_write_fields(keys, detail_fields, result);
    }
}

/* Each result has a line of rounds. Past the limit, the columns do not fit and are refused. */
static void read_results(ClgKeys *keys, GPtrArray *results)
{
    Key key;

    clg_keys_enter(keys, "results");
    for (guint i = 0; i < RESULT_LIMIT; i++) {
        g_autoptr(ClgResult) result = clg_result_new(NULL);
        if (!clg_keys_read_times(keys, numbered(&key, "rounds", i), result->rounds))
            break;
        result->wrong_cases = clg_keys_read_list(keys, numbered(&key, "wrong-cases", i));
        g_ptr_array_add(results, g_steal_pointer(&result));
    }
    clg_keys_read_columns(keys, result_columns, results);
    if (clg_keys_has(keys, optional_column->key))
        clg_keys_read_columns(keys, optional_column, results);
}

ClgRun *clg_keys_read_summary(ClgKeys *keys)
{
    ClgRun *run = clg_run_new();

    clg_keys_enter(keys, "run");
    clg_keys_read_fields(keys, run_fields, run);
    /* The id becomes part of file names. */
    if (!run->id || strspn(run->id, "0123456789abcdef") != ID_LENGTH || run->id[ID_LENGTH])
        clg_keys_refuse(keys, "id");
    if (run->created < 0 || run->created > year_9999)
        clg_keys_refuse(keys, "created");
    clg_keys_enter(keys, "identity");
    clg_keys_read_fields(keys, identity_fields, &run->identity);
    read_results(keys, run->results);
    return run;
}

static void read_samples(ClgKeys *keys, ClgResult *result)
{
    Key key;

    for (guint round = 0; round < result->rounds->len && !keys->damage; round++) {
        GArray *samples = g_array_new(FALSE, FALSE, sizeof(double));
        g_ptr_array_add(result->samples, samples);
        if (!clg_keys_read_times(keys, numbered(&key, "samples", round), samples) || samples->len == 0)
            clg_keys_refuse(keys, key.text);
    }
}

ClgRun *clg_keys_read_run(ClgKeys *keys)
{
    ClgRun *run = clg_keys_read_summary(keys);

    run->inventory = clg_keys_read_inventory(keys);
    if (!clg_run_get_device(run)) {
        clg_keys_enter(keys, "device 1.1.1");
        clg_keys_refuse(keys, "position");
    }
    for (guint i = 0; i < run->results->len; i++) {
        clg_keys_enter(keys, "result %u", i + 1);
        read_samples(keys, run->results->pdata[i]);
        clg_keys_read_fields(keys, detail_fields, run->results->pdata[i]);
    }
    return run;
}

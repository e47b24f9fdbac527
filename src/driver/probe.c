#include "driver/probe.h"

#include "driver/registry.h"
#include "driver/system.h"
#include "driver/worker.h"
#include "model/privacy.h"

enum {
    MAX_PARALLEL_WORKERS = 32
};

/* One driver's answer, filled on a pool thread. */
typedef struct {
    ClgDriver *driver;
    ClgValues *current; /* what the next "property" record belongs to */
    char *loader_name;
    char *loader_path;
    gboolean no_loader;
    gboolean arrived; /* set on the caller's thread, once the pool thread has let go */
} Answer;

typedef struct {
    const ClgProbeOptions *options;
    GCancellable *cancellable;
    GAsyncQueue *arrivals;
} Probe;

static void answer_clear(gpointer data)
{
    Answer *answer = data;
    clg_driver_unref(answer->driver);
    g_free(answer->loader_name);
    g_free(answer->loader_path);
}

static void keep_string(char **target, GVariant *record, const char *key)
{
    if (!*target)
        *target = g_strdup(clg_record_get_string(record, key));
}

static void take_property(ClgValues *values, GVariant *record)
{
    const char *name = clg_record_get_string(record, "name");
    const char *failure = clg_record_get_string(record, "error");
    g_autoptr(GVariant) value = g_variant_lookup_value(record, "value", NULL);

    if (values && name && value)
        clg_values_set(values, name, value);
    else if (values && name && failure)
        clg_values_set_error(values, name, failure);
}

static ClgValues *find_selected(const ClgDriver *driver, GVariant *record)
{
    guint64 platform = clg_record_get_number(record, "platform");
    guint64 device = clg_record_get_number(record, "device");

    if (platform >= driver->platforms->len)
        return NULL;
    GPtrArray *devices = ((ClgPlatform *)driver->platforms->pdata[platform])->devices;
    return device < devices->len ? ((ClgDevice *)devices->pdata[device])->properties : NULL;
}

static void on_record(GVariant *record, gpointer data)
{
    Answer *answer = data;
    ClgDriver *driver = answer->driver;

    if (clg_record_is(record, "property")) {
        take_property(answer->current, record);
    } else if (clg_record_is(record, "platform")) {
        answer->current = clg_driver_add_platform(driver)->properties;
    } else if (clg_record_is(record, "device") && driver->platforms->len) {
        answer->current =
            clg_platform_add_device(driver->platforms->pdata[driver->platforms->len - 1])->properties;
    } else if (clg_record_is(record, "select")) {
        answer->current = find_selected(driver, record);
    } else if (clg_record_is(record, "driver")) {
        keep_string(&driver->path, record, "path");
        keep_string(&driver->build_id, record, "build-id");
        keep_string(&driver->load_error, record, "load-error");
    } else if (clg_record_is(record, "loader")) {
        keep_string(&answer->loader_name, record, "name");
        keep_string(&answer->loader_path, record, "path");
    }
}

static ClgDriverStatus status_of(const ClgDriver *driver, ClgEnd end)
{
    if (end != CLG_END_DONE)
        return end == CLG_END_CRASHED ? CLG_DRIVER_CRASHED
               : end == CLG_END_HUNG  ? CLG_DRIVER_HUNG
                                      : CLG_DRIVER_FAILED;
    CLG_EACH (const ClgPlatform, platform, driver->platforms)
        if (platform->devices->len)
            return CLG_DRIVER_OK;
    return CLG_DRIVER_EMPTY;
}

static void ask(Answer *answer, const char *library, const ClgProbeOptions *options,
                GCancellable *cancellable)
{
    ClgDriver *driver = answer->driver;
    g_auto(ClgOutcome) outcome = {0};
    ClgWorkerOptions worker = {.library = library,
                               .environment = options->environment,
                               .timeout = options->timeout,
                               .on_record = on_record,
                               .data = answer};
    gboolean brief = options->brief || !library;

    clg_worker_run(clg_record_new("probe", "brief", g_variant_new_boolean(brief), NULL), &worker, cancellable,
                   &outcome);
    driver->status = status_of(driver, outcome.end);
    driver->stage = outcome.stage;
    driver->signal = outcome.signal;
    driver->message = g_steal_pointer(&outcome.message);
    driver->output = clg_outcome_get_printed(&outcome);
    driver->loader = clg_redact(answer->loader_name ? answer->loader_name : answer->loader_path);
    answer->no_loader = outcome.end == CLG_END_NO_LOADER;
}

static void ask_on_pool(gpointer item, gpointer data)
{
    Answer *answer = item;
    Probe *probe = data;

    if (answer->driver->status == CLG_DRIVER_OK)
        ask(answer, answer->driver->library, probe->options, probe->cancellable);
    g_async_queue_push(probe->arrivals, answer);
}

static gboolean has_path(const ClgInventory *inventory, const char *path)
{
    for (guint i = 0; path && i < inventory->drivers->len; i++)
        if (g_strcmp0(((ClgDriver *)inventory->drivers->pdata[i])->path, path) == 0)
            return TRUE;
    return FALSE;
}

static void add_answer(ClgInventory *inventory, const Answer *answer)
{
    if (answer->loader_name || !clg_values_get(inventory->conditions, "loader"))
        clg_values_set_string(inventory->conditions, "loader", answer->driver->loader);
    inventory->no_loader |= answer->no_loader;
    if (!has_path(inventory, answer->driver->path))
        clg_inventory_add_driver(inventory, answer->driver);
}

static ClgInventory *gather(const GArray *answers)
{
    ClgInventory *inventory = clg_inventory_new();

    clg_system_read_conditions(inventory->conditions);
    for (guint i = 0; i < answers->len; i++) {
        const Answer *answer = &g_array_index(answers, Answer, i);
        if (answer->arrived)
            add_answer(inventory, answer);
        else
            g_ptr_array_add(inventory->pending, g_strdup(answer->driver->library));
    }
    return inventory;
}

static GArray *list_questions(const ClgProbeOptions *options, GError **error)
{
    g_autoptr(GArray) answers = g_array_new(FALSE, TRUE, sizeof(Answer));

    g_array_set_clear_func(answers, answer_clear);
    if (options->driver) {
        Answer answer = {.driver = clg_registry_open(options->driver, error)};
        return answer.driver ? g_array_append_val(g_steal_pointer(&answers), answer) : NULL;
    }
    g_autoptr(GPtrArray) drivers = clg_registry_list();
    for (guint i = 0; i < drivers->len; i++)
        g_array_append_vals(answers, &(Answer){.driver = clg_driver_ref(drivers->pdata[i])}, 1);
    return g_steal_pointer(&answers);
}

ClgInventory *clg_probe(const ClgProbeOptions *options, GCancellable *cancellable, GError **error)
{
    g_autoptr(GArray) answers = list_questions(options, error);
    g_autoptr(GAsyncQueue) arrivals = g_async_queue_new();
    Probe probe = {options, cancellable, arrivals};

    if (!answers)
        return NULL;
    GThreadPool *pool = g_thread_pool_new(ask_on_pool, &probe, MAX_PARALLEL_WORKERS, FALSE, NULL);
    for (guint i = 0; i < answers->len; i++)
        g_thread_pool_push(pool, &g_array_index(answers, Answer, i), NULL);
    for (guint left = answers->len; left > 0; left--) {
        ((Answer *)g_async_queue_pop(arrivals))->arrived = TRUE;
        if (left > 1 && options->on_progress && !g_cancellable_is_cancelled(cancellable)) {
            g_autoptr(ClgInventory) so_far = gather(answers);
            options->on_progress(so_far, options->data);
        }
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return NULL;

    ClgInventory *inventory = gather(answers);
    if (answers->len == 0) {
        /* With no driver to ask, no worker has shown whether there is a loader. */
        g_autoptr(ClgInventory) plain = clg_probe_unisolated(options, cancellable);
        inventory->no_loader = plain->no_loader;
        clg_values_set_string(inventory->conditions, "loader",
                              clg_values_get_string(plain->conditions, "loader"));
    }
    return inventory;
}

ClgInventory *clg_probe_unisolated(const ClgProbeOptions *options, GCancellable *cancellable)
{
    ClgInventory *inventory = clg_inventory_new();
    Answer answer = {.driver = clg_driver_new(NULL, "libOpenCL.so.1")};

    ask(&answer, NULL, options, cancellable);
    add_answer(inventory, &answer);
    clg_values_set_string(inventory->conditions, "loader-path", answer.loader_path);
    answer_clear(&answer);
    return inventory;
}

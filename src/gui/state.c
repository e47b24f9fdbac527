#include "gui/state.h"

#include "doctor/doctor.h"
#include "driver/registry.h"
#include "gui/task.h"
#include "history/store.h"

struct _ClgState {
    GObject parent;
    GPtrArray *machines;
    ClgSelection selection;
    /* The row that the user chose, with a reference to its machine. The selection returns to it when a new
     * probe has got that far. */
    ClgSelection chosen;
    ClgHistory *history;
    gboolean probing;
    guint runs;
};

G_DEFINE_FINAL_TYPE(ClgState, clg_state, G_TYPE_OBJECT)

static ClgMachine *live_machine_new(ClgInventory *inventory, ClgDiagnosis *diagnosis)
{
    return clg_machine_new(CLG_ORIGIN_LIVE, _("This computer"), inventory, diagnosis);
}

static void report_inventory(ClgInventory *inventory, gpointer task)
{
    clg_task_report(task, live_machine_new(inventory, NULL));
}

/* So that a driver which hangs has its row from the start. */
static void report_registered(ClgTask *task)
{
    g_autoptr(GPtrArray) drivers = clg_registry_list();
    g_autoptr(ClgInventory) inventory = clg_inventory_new();

    CLG_EACH (const ClgDriver, driver, drivers)
        if (driver->library)
            g_ptr_array_add(inventory->pending, g_strdup(driver->library));
    report_inventory(inventory, task);
}

static gpointer examine(ClgTask *task, gpointer input, GCancellable *cancellable, GError **error)
{
    ClgProbeOptions options = {.on_progress = report_inventory, .data = task};

    report_registered(task);
    g_autoptr(ClgInventory) inventory = clg_probe(&options, cancellable, error);
    if (!inventory)
        return NULL;
    report_inventory(inventory, task);
    g_autoptr(ClgDiagnosis) diagnosis = clg_doctor_examine(inventory, &(ClgProbeOptions){0}, cancellable);
    return live_machine_new(inventory, diagnosis);
}

static void replace_live(gpointer owner, gpointer machine)
{
    ClgState *self = owner;
    g_autoptr(ClgMachine) earlier = self->machines->pdata[0];
    gboolean selected = self->selection.machine == earlier;

    self->machines->pdata[0] = clg_machine_ref(machine);
    if (selected)
        self->selection = clg_selection_find_again(&self->chosen, machine);
    g_signal_emit_by_name(self, "machines-changed");
    if (selected)
        g_signal_emit_by_name(self, "selection-changed");
}

static void on_examined(gpointer owner, gpointer input, gpointer machine, const GError *error)
{
    ClgState *self = owner;

    self->probing = FALSE;
    replace_live(self, machine ? machine : clg_state_get_live(self));
    if (error)
        clg_state_notify(self, GTK_MESSAGE_ERROR, error->message);
}

static gpointer read_store(ClgTask *task, gpointer known, GCancellable *cancellable, GError **error)
{
    return clg_store_reload(known);
}

static void on_history_loaded(gpointer owner, gpointer input, gpointer history, const GError *error)
{
    ClgState *self = owner;
    G_GNUC_UNUSED g_autoptr(ClgHistory) earlier = self->history;

    self->history = clg_history_ref(history);
    g_signal_emit_by_name(self, "history-changed");
}

static void load_history(ClgState *self, ClgHistory *known)
{
    static const ClgJob job = {.work = read_store,
                               .done = on_history_loaded,
                               .free_input = (GDestroyNotify)clg_history_unref,
                               .free_result = (GDestroyNotify)clg_history_unref,
                               .latest_only = TRUE};

    clg_task_start(self, &job, known ? clg_history_ref(known) : NULL);
}

void clg_state_reload_history(ClgState *self)
{
    load_history(self, self->history);
}

void clg_state_refresh(ClgState *self)
{
    static const ClgJob job = {.work = examine,
                               .done = on_examined,
                               .progress = replace_live,
                               .free_result = (GDestroyNotify)clg_machine_unref,
                               .free_update = (GDestroyNotify)clg_machine_unref,
                               .latest_only = TRUE};

    self->probing = TRUE;
    clg_task_start(self, &job, NULL);
    load_history(self, NULL);
}

ClgHistory *clg_state_get_history(ClgState *self)
{
    return self->history;
}

GPtrArray *clg_state_get_machines(ClgState *self)
{
    return self->machines;
}

ClgMachine *clg_state_get_live(ClgState *self)
{
    return self->machines->pdata[0];
}

gboolean clg_state_is_probing(ClgState *self)
{
    return self->probing;
}

void clg_state_add_machines(ClgState *self, GPtrArray *machines)
{
    if (machines->len == 0)
        return;
    for (guint i = 0; i < machines->len; i++)
        g_ptr_array_add(self->machines, clg_machine_ref(machines->pdata[i]));
    g_signal_emit_by_name(self, "machines-changed");
    clg_state_select(self, &(ClgSelection){machines->pdata[0]});
}

void clg_state_close_machine(ClgState *self, ClgMachine *machine)
{
    G_GNUC_UNUSED g_autoptr(ClgMachine) closed = clg_machine_ref(machine);

    if (self->selection.machine == machine)
        clg_state_select(self, &(ClgSelection){clg_state_get_live(self)});
    g_ptr_array_remove(self->machines, machine);
    g_signal_emit_by_name(self, "machines-changed");
}

const ClgSelection *clg_state_get_selection(ClgState *self)
{
    return &self->selection;
}

void clg_state_select(ClgState *self, const ClgSelection *selection)
{
    if (clg_selection_equal(selection, &self->selection))
        return;

    G_GNUC_UNUSED g_autoptr(ClgMachine) earlier = self->chosen.machine;
    self->chosen = self->selection = *selection;
    clg_machine_ref(self->chosen.machine);
    g_signal_emit_by_name(self, "selection-changed");
}

void clg_state_begin_run(ClgState *self)
{
    if (self->runs++ == 0)
        g_signal_emit_by_name(self, "busy-changed");
}

void clg_state_end_run(ClgState *self, const char *outcome)
{
    g_return_if_fail(self->runs > 0);
    g_signal_emit_by_name(self, "run-ended", outcome);
    if (--self->runs == 0)
        g_signal_emit_by_name(self, "busy-changed");
}

gboolean clg_state_is_busy(ClgState *self)
{
    return self->runs > 0;
}

void clg_state_request_run(ClgState *self, const ClgRun *repeat)
{
    g_signal_emit_by_name(self, "run-requested", repeat);
}

void clg_state_request_cancel(ClgState *self)
{
    g_signal_emit_by_name(self, "cancel-requested");
}

void clg_state_request_compare(ClgState *self, ClgRun *before, ClgRun *after)
{
    g_signal_emit_by_name(self, "compare-requested", before, after);
}

void clg_state_notify(ClgState *self, GtkMessageType type, const char *text)
{
    g_signal_emit_by_name(self, "notice", type, text);
}

ClgState *clg_state_new(void)
{
    return g_object_new(CLG_TYPE_STATE, NULL);
}

static void clg_state_finalize(GObject *object)
{
    ClgState *self = CLG_STATE(object);

    g_ptr_array_unref(self->machines);
    clg_machine_unref(self->chosen.machine);
    g_clear_pointer(&self->history, clg_history_unref);
    G_OBJECT_CLASS(clg_state_parent_class)->finalize(object);
}

static void clg_state_class_init(ClgStateClass *class)
{
    static const struct {
        const char *name;
        guint count;
        GType arguments[2];
    } signals[] = {
        {"machines-changed"},
        {"selection-changed"},
        {"history-changed"},
        {"busy-changed"},
        {"run-requested", 1, {G_TYPE_POINTER}},
        {"run-ended", 1, {G_TYPE_STRING}},
        {"cancel-requested"},
        {"compare-requested", 2, {G_TYPE_POINTER, G_TYPE_POINTER}},
        {"notice", 2, {G_TYPE_INT, G_TYPE_STRING}},
    };

    G_OBJECT_CLASS(class)->finalize = clg_state_finalize;
    for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
        g_signal_newv(signals[i].name, CLG_TYPE_STATE, G_SIGNAL_RUN_LAST, NULL, NULL, NULL, NULL, G_TYPE_NONE,
                      signals[i].count, (GType *)signals[i].arguments);
}

static void clg_state_init(ClgState *self)
{
    g_autoptr(ClgInventory) nothing = clg_inventory_new();

    self->machines = g_ptr_array_new_with_free_func((GDestroyNotify)clg_machine_unref);
    g_ptr_array_add(self->machines, live_machine_new(nothing, NULL));
    self->selection.machine = clg_state_get_live(self);
    self->chosen.machine = clg_machine_ref(self->selection.machine);
    self->probing = TRUE;
}

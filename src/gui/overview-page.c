#include "gui/overview-page.h"

#include "gui/finding-card.h"
#include "gui/overview-facts.h"
#include "gui/task.h"
#include "history/upgrade.h"

enum {
    FINDINGS_AT_ONCE = 6
};

/* What the history has to say of the selected devices. */
typedef struct {
    ClgSelection row; /* narrowed to the device that it is about; holds a reference to its machine */
    ClgHistory *history;
    ClgUpgrade *upgrade;
} Offer;

struct _ClgOverviewPage {
    GtkBox parent;
    GtkScrolledWindow *scroller;
    GtkImage *verdict_icon;
    GtkLabel *verdict;
    GtkLabel *verdict_detail;
    GtkContainer *findings;
    GtkButton *more_button;
    GtkWidget *report_button;
    GtkWidget *offer_card;
    GtkLabel *offer_text;
    GtkLabel *offer_detail;
    GtkButton *offer_button;
    GtkWidget *compare_button;
    GtkContainer *facts;
    ClgState *state;
    Offer *offer; /* its task fills it in while `offer_card` is hidden */
    guint findings_shown;
    gboolean stale;
};

G_DEFINE_FINAL_TYPE(ClgOverviewPage, clg_overview_page, GTK_TYPE_BOX)

static char *describe_machine(const ClgMachine *machine)
{
    if (machine->origin == CLG_ORIGIN_RUN)
        return g_strdup(_("This is a saved run."));
    if (machine->origin != CLG_ORIGIN_LIVE)
        return g_strdup(_("This is a snapshot of a computer."));
    if (machine->inventory->devices->len == 0 || machine->inventory->pending->len > 0)
        return g_strdup(_("Looking for OpenCL devices…"));
    return g_strdup(_("Checking that the devices compute correctly…"));
}

/* The sentence for a row of which the doctor has none. */
static char *describe_row(const ClgSelection *row)
{
    g_autoptr(GPtrArray) devices = clg_selection_list_devices(row);

    if (row->pending)
        return g_strdup(_("This driver has not answered yet."));
    if (row->gpu)
        return g_strdup_printf(_("No OpenCL driver offers %s."), row->gpu->name);
    if (!row->driver)
        return describe_machine(row->machine);
    if (row->device && clg_selection_get_tone(row) == CLG_TONE_QUIET)
        return g_strdup_printf(_("Checking that %s computes correctly…"), clg_device_get_name(row->device));
    if (row->device)
        return g_strdup(clg_device_get_name(row->device));
    if (row->driver->status > CLG_DRIVER_EMPTY)
        return g_strdup(_("This driver does not work."));
    if (devices->len == 0)
        return g_strdup(_("This driver offers no device."));
    return g_strdup_printf(ngettext("%s offers %u device.", "%s offers %u devices.", devices->len),
                           clg_platform_get_name(row->platform), devices->len);
}

static char *describe_source(const ClgSelection *row)
{
    if (row->pending)
        return g_strdup(
            _("It will be stopped if it takes too long. The other drivers work in the meantime."));
    if (row->driver && row->driver->message)
        return g_strdup(row->driver->message);
    if (row->machine->origin == CLG_ORIGIN_DUMP)
        return g_strdup_printf(_("Imported from “%s”. What clinfo did not print is left out."),
                               row->machine->name);
    if (row->machine->origin != CLG_ORIGIN_LIVE)
        return g_strdup_printf(_("Opened from “%s”."), row->machine->name);
    return NULL;
}

static void show_verdict(ClgOverviewPage *self, const ClgSelection *row)
{
    const ClgVerdict *verdict = clg_selection_get_verdict(row);
    g_autofree char *sentence = verdict ? g_strdup(verdict->sentence) : describe_row(row);
    g_autofree char *source = describe_source(row);
    ClgTone tone = clg_selection_get_tone(row);

    clg_image_set_tone(self->verdict_icon, tone);
    gtk_widget_set_visible(self->report_button, tone == CLG_TONE_BAD || tone == CLG_TONE_WARNING);
    clg_label_show_text(self->verdict, sentence);
    clg_label_show_text(self->verdict_detail, source);
}

static void show_more_findings(ClgOverviewPage *self)
{
    g_autoptr(GPtrArray) findings = clg_selection_list_findings(clg_state_get_selection(self->state));
    guint end = MIN(findings->len, self->findings_shown + FINDINGS_AT_ONCE);
    guint left = findings->len - end;
    g_autofree char *label = g_strdup_printf(ngettext("%u More Finding", "%u More Findings", left), left);

    while (self->findings_shown < end)
        gtk_container_add(self->findings, clg_finding_card_new(findings->pdata[self->findings_shown++]));
    gtk_widget_set_visible(GTK_WIDGET(self->findings), end > 0);
    gtk_button_set_label(self->more_button, label);
    gtk_widget_set_visible(GTK_WIDGET(self->more_button), left > 0);
}

static void offer_clear(gpointer data)
{
    Offer *offer = data;
    clg_machine_unref(offer->row.machine);
    clg_history_unref(offer->history);
    g_clear_pointer(&offer->upgrade, clg_upgrade_free);
}

static void offer_unref(gpointer offer)
{
    g_atomic_rc_box_release_full(offer, offer_clear);
}

static gpointer find_offer(ClgTask *task, gpointer input, GCancellable *cancellable, GError **error)
{
    Offer *offer = input;
    ClgMachine *machine = offer->row.machine;
    g_autoptr(GPtrArray) devices = clg_selection_list_devices(&offer->row);
    ClgDevice *device;

    offer->upgrade = clg_upgrade_find_most_urgent(offer->history, machine, devices, &device);
    if (offer->upgrade)
        offer->row = (ClgSelection){machine, device->platform->driver, device->platform, device};
    return NULL;
}

static void show_offer_and_facts(ClgOverviewPage *self)
{
    const ClgSelection *row = clg_state_get_selection(self->state);
    const ClgUpgrade *upgrade = self->offer ? self->offer->upgrade : NULL;
    gboolean offered = upgrade && upgrade->action;

    gtk_widget_set_visible(self->offer_card, offered);
    if (offered) {
        const char *about = row->device ? NULL : clg_device_get_name(self->offer->row.device);
        clg_label_show_text(self->offer_text, upgrade->sentence);
        clg_label_show_text(self->offer_detail, upgrade->guess ? upgrade->guess : about);
        gtk_button_set_label(self->offer_button, upgrade->action);
        clg_widget_set_class(GTK_WIDGET(self->offer_button), "suggested-action",
                             upgrade->state == CLG_UPGRADE_CHANGED);
    }
    clg_container_clear(self->facts);
    clg_overview_add_facts(self->facts, row,
                           !upgrade          ? NULL
                           : upgrade->latest ? upgrade->latest
                                             : upgrade->before);
}

static void on_offer_found(gpointer owner, gpointer offer, gpointer result, const GError *error)
{
    ClgOverviewPage *self = owner;

    if (offer == self->offer)
        show_offer_and_facts(self);
}

static void fill(ClgOverviewPage *self)
{
    static const ClgJob job = {
        .work = find_offer, .done = on_offer_found, .free_input = offer_unref, .latest_only = TRUE};
    const ClgSelection *row = clg_state_get_selection(self->state);
    ClgHistory *history = clg_state_get_history(self->state);
    gboolean live = row->machine->origin == CLG_ORIGIN_LIVE;

    self->stale = !gtk_widget_get_mapped(GTK_WIDGET(self));
    if (self->stale)
        return;
    show_verdict(self, row);
    clg_container_clear(self->findings);
    self->findings_shown = 0;
    show_more_findings(self);
    gtk_widget_set_visible(self->compare_button, !live && clg_selection_pick_device(row));

    g_clear_pointer(&self->offer, offer_unref);
    if (!live || !history || !row->machine->diagnosis) {
        show_offer_and_facts(self);
        return;
    }
    gtk_widget_hide(self->offer_card);
    clg_container_clear(self->facts);
    self->offer = g_atomic_rc_box_new(Offer);
    *self->offer = (Offer){*row, clg_history_ref(history)};
    clg_machine_ref(row->machine);
    clg_task_start(self, &job, g_atomic_rc_box_acquire(self->offer));
}

static void on_selection_changed(ClgOverviewPage *self)
{
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
    fill(self);
}

static void on_map(ClgOverviewPage *self)
{
    if (self->stale)
        fill(self);
}

static void on_busy_changed(ClgOverviewPage *self)
{
    gtk_widget_set_sensitive(GTK_WIDGET(self->offer_button), !clg_state_is_busy(self->state));
}

static void on_offer(ClgOverviewPage *self)
{
    Offer *offer = g_atomic_rc_box_acquire(self->offer); /* selecting its device fills the page anew */
    const ClgUpgrade *upgrade = offer->upgrade;

    clg_state_select(self->state, &offer->row);
    if (upgrade->state == CLG_UPGRADE_MEASURED)
        clg_state_request_compare(self->state, upgrade->before, upgrade->latest);
    else
        clg_state_request_run(self->state, upgrade->state == CLG_UPGRADE_CHANGED ? upgrade->before : NULL);
    offer_unref(offer);
}

GtkWidget *clg_overview_page_new(ClgState *state)
{
    ClgOverviewPage *self = g_object_new(CLG_TYPE_OVERVIEW_PAGE, NULL);

    self->state = g_object_ref(state);
    self->stale = TRUE;
    g_signal_connect_object(state, "selection-changed", G_CALLBACK(on_selection_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(state, "history-changed", G_CALLBACK(fill), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(state, "busy-changed", G_CALLBACK(on_busy_changed), self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}

static void clg_overview_page_dispose(GObject *object)
{
    ClgOverviewPage *self = CLG_OVERVIEW_PAGE(object);

    g_clear_object(&self->state);
    g_clear_pointer(&self->offer, offer_unref);
    G_OBJECT_CLASS(clg_overview_page_parent_class)->dispose(object);
}

static void clg_overview_page_class_init(ClgOverviewPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = clg_overview_page_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("overview-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgOverviewPage, scroller);
    gtk_widget_class_bind_template_child(widget_class, ClgOverviewPage, verdict_icon);
    gtk_widget_class_bind_template_child(widget_class, ClgOverviewPage, verdict);
    gtk_widget_class_bind_template_child(widget_class, ClgOverviewPage, verdict_detail);
    gtk_widget_class_bind_template_child(widget_class, ClgOverviewPage, findings);
    gtk_widget_class_bind_template_child(widget_class, ClgOverviewPage, more_button);
    gtk_widget_class_bind_template_child(widget_class, ClgOverviewPage, report_button);
    gtk_widget_class_bind_template_child(widget_class, ClgOverviewPage, offer_card);
    gtk_widget_class_bind_template_child(widget_class, ClgOverviewPage, offer_text);
    gtk_widget_class_bind_template_child(widget_class, ClgOverviewPage, offer_detail);
    gtk_widget_class_bind_template_child(widget_class, ClgOverviewPage, offer_button);
    gtk_widget_class_bind_template_child(widget_class, ClgOverviewPage, compare_button);
    gtk_widget_class_bind_template_child(widget_class, ClgOverviewPage, facts);
    gtk_widget_class_bind_template_callback(widget_class, show_more_findings);
    gtk_widget_class_bind_template_callback(widget_class, on_offer);
    gtk_widget_class_bind_template_callback(widget_class, on_map);
}

static void clg_overview_page_init(ClgOverviewPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

#include "gui/window-actions.h"

#include "gui/capabilities-page.h"
#include "gui/widgets.h"
#include "gui/window-export.h"
#include "gui/window-open.h"

static void refresh(ClgWindow *self)
{
    clg_state_refresh(clg_window_get_state(self));
}

static void run(ClgWindow *self)
{
    clg_state_request_run(clg_window_get_state(self), NULL);
}

static void cancel(ClgWindow *self)
{
    clg_state_request_cancel(clg_window_get_state(self));
}

static void close_file(ClgWindow *self)
{
    ClgState *state = clg_window_get_state(self);
    clg_state_close_machine(state, clg_state_get_selection(state)->machine);
}

static void export(ClgWindow *self)
{
    clg_window_save_report(self, "pdf");
}

static ClgCapabilitiesPage *show_capabilities(ClgWindow *self)
{
    clg_window_show_page(self, "capabilities");
    return CLG_CAPABILITIES_PAGE(clg_window_get_page(self, "capabilities"));
}

static void search(ClgWindow *self)
{
    clg_capabilities_page_focus_search(show_capabilities(self));
}

static void compare_with_mine(ClgWindow *self)
{
    clg_capabilities_page_compare_with_live(show_capabilities(self));
}

static void show_shortcuts(ClgWindow *self)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(CLG_UI("shortcuts.ui"));
    GtkWindow *shortcuts = GTK_WINDOW(gtk_builder_get_object(builder, "shortcuts"));

    gtk_window_set_transient_for(shortcuts, GTK_WINDOW(self));
    gtk_window_present(shortcuts);
}

static void show_about(ClgWindow *self)
{
    gtk_show_about_dialog(GTK_WINDOW(self), "program-name", "clgauge", "version", CLG_VERSION,
                          "logo-icon-name", CLG_APP_ID, "license-type", GTK_LICENSE_MIT_X11, "comments",
                          _("See whether your GPU is detected, what it can do and how fast its driver is"),
                          NULL);
}

static void quit(ClgWindow *self)
{
    gtk_window_close(GTK_WINDOW(self));
}

static const struct {
    const char *name;
    void (*activate)(ClgWindow *self);
    const char *accelerator;
} actions[] = {
    {"refresh", refresh, "F5"},
    {"run", run, "<Primary>r"},
    {"cancel", cancel, "<Primary>period"},
    {"open", clg_window_ask_to_open, "<Primary>o"},
    {"paste", clg_window_paste}, /* the window takes Ctrl+V only where no entry does */
    {"close-file", close_file, "<Primary>w"},
    {"export", export, "<Primary>s"},
    {"copy-report", clg_window_copy_report, "<Primary><Shift>c"},
    {"save-screenshot", clg_window_save_screenshot, "<Primary><Shift>s"},
    {"copy-screenshot", clg_window_copy_screenshot},
    {"search", search, "<Primary>f"},
    {"compare-with-mine", compare_with_mine},
    {"focus-tree", clg_window_focus_tree, "F9"},
    {"menu", clg_window_show_menu, "F10"},
    {"shortcuts", show_shortcuts, "<Primary>question"},
    {"about", show_about},
    {"quit", quit, "<Primary>q"},
};

static void on_page(GSimpleAction *action, GVariant *name, gpointer self)
{
    clg_window_show_page(self, g_variant_get_string(name, NULL));
}

static void on_export_as(GSimpleAction *action, GVariant *suffix, gpointer self)
{
    clg_window_save_report(self, g_variant_get_string(suffix, NULL));
}

static void enable(ClgWindow *self, const char *name, gboolean enabled)
{
    g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), name)),
                                enabled);
}

static void update_enabled(ClgWindow *self)
{
    ClgState *state = clg_window_get_state(self);
    const ClgMachine *machine = clg_state_get_selection(state)->machine;
    gboolean busy = clg_state_is_busy(state);
    gboolean live = machine->origin == CLG_ORIGIN_LIVE;
    gboolean has_devices = clg_state_get_live(state)->inventory->devices->len > 0;
    /* A report without its verdict is the wrong one to pass on. */
    gboolean judged = !live || !clg_state_is_probing(state);

    enable(self, "refresh", !busy);
    enable(self, "run", !busy && live && has_devices);
    enable(self, "cancel", busy);
    enable(self, "close-file", !live);
    enable(self, "compare-with-mine", has_devices);
    enable(self, "export", judged);
    enable(self, "export-as", judged);
    enable(self, "copy-report", judged);
}

void clg_window_add_actions(ClgWindow *self)
{
    static const GActionEntry with_targets[] = {{"page", on_page, "s"}, {"export-as", on_export_as, "s"}};
    static const char *const signals[] = {"machines-changed", "selection-changed", "busy-changed"};

    g_action_map_add_action_entries(G_ACTION_MAP(self), with_targets, G_N_ELEMENTS(with_targets), self);
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(actions[i].name, NULL);
        g_signal_connect_swapped(action, "activate", G_CALLBACK(actions[i].activate), self);
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
    }
    for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
        g_signal_connect_object(clg_window_get_state(self), signals[i], G_CALLBACK(update_enabled), self,
                                G_CONNECT_SWAPPED);
    update_enabled(self);
}

void clg_window_set_accelerators(GtkApplication *application)
{
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++) {
        g_autofree char *action = g_strconcat("win.", actions[i].name, NULL);
        gtk_application_set_accels_for_action(application, action,
                                              (const char *[]){actions[i].accelerator, NULL});
    }
    for (guint i = 0; i < G_N_ELEMENTS(clg_pages); i++) {
        g_autofree char *action = g_strconcat("win.page::", clg_pages[i].word, NULL);
        g_autofree char *accelerator = g_strdup_printf("<Alt>%u", i + 1);
        gtk_application_set_accels_for_action(application, action, (const char *[]){accelerator, NULL});
    }
}

#include "gui/window.h"

#include "gui/capabilities-page.h"
#include "gui/overview-page.h"
#include "gui/pages/benchmarks-page.h"
#include "gui/pages/history-page.h"
#include "gui/sidebar.h"
#include "gui/widgets.h"
#include "gui/window-actions.h"
#include "gui/window-export.h"
#include "gui/window-open.h"

enum {
    NOTICE_SECONDS = 6,
    LONG_RUN_SECONDS = 15
};

const ClgName clg_pages[] = {
    {"overview", N_("Overview")},
    {"capabilities", N_("Capabilities")},
    {"benchmarks", N_("Benchmarks")},
    {"history", N_("History")},
};

struct _ClgWindow {
    GtkApplicationWindow parent;
    GtkWidget *run_button;
    GtkWidget *cancel_button;
    GtkMenuButton *menu_button;
    GtkMenuButton *export_button;
    GMenu *formats_menu;
    ClgSidebar *sidebar;
    GtkInfoBar *notice_bar;
    GtkLabel *notice_text;
    GtkStack *pages;
    ClgState *state;
    guint notice_timeout;
    guint inhibitor;
    gint64 run_began;
};

G_DEFINE_FINAL_TYPE(ClgWindow, clg_window, GTK_TYPE_APPLICATION_WINDOW)

static gboolean hide_notice(gpointer data)
{
    ClgWindow *self = data;

    g_clear_handle_id(&self->notice_timeout, g_source_remove);
    gtk_widget_hide(GTK_WIDGET(self->notice_bar));
    return G_SOURCE_REMOVE;
}

static void show_notice(ClgWindow *self, GtkMessageType type, const char *text)
{
    g_autofree char *shown = clg_text_for_display(text, 600);

    hide_notice(self);
    gtk_info_bar_set_message_type(self->notice_bar, type);
    gtk_label_set_text(self->notice_text, shown);
    gtk_widget_show(GTK_WIDGET(self->notice_bar));
    if (type == GTK_MESSAGE_INFO)
        self->notice_timeout = g_timeout_add_seconds(NOTICE_SECONDS, hide_notice, self);
}

static void on_busy_changed(ClgWindow *self)
{
    GtkApplication *application = gtk_window_get_application(GTK_WINDOW(self));
    GtkSettings *settings = gtk_widget_get_settings(GTK_WIDGET(self));
    gboolean busy = clg_state_is_busy(self->state);

    gtk_widget_set_visible(self->run_button, !busy);
    gtk_widget_set_visible(self->cancel_button, busy);
    /* Even a blinking cursor is drawn by the GPU under test. */
    if (busy)
        g_object_set(settings, "gtk-cursor-blink", FALSE, NULL);
    else
        gtk_settings_reset_property(settings, "gtk-cursor-blink");
    if (busy) {
        self->run_began = g_get_monotonic_time();
        self->inhibitor = gtk_application_inhibit(
            application, GTK_WINDOW(self), GTK_APPLICATION_INHIBIT_SUSPEND, _("A benchmark is running"));
    } else if (self->inhibitor) {
        gtk_application_uninhibit(application, self->inhibitor);
        self->inhibitor = 0;
    }
}

static void on_run_ended(ClgWindow *self, const char *outcome)
{
    if (!outcome || gtk_window_is_active(GTK_WINDOW(self)) ||
        g_get_monotonic_time() - self->run_began < LONG_RUN_SECONDS * G_TIME_SPAN_SECOND)
        return;

    g_autoptr(GNotification) notification = g_notification_new(_("The benchmark has ended"));
    g_notification_set_body(notification, outcome);
    g_application_send_notification(G_APPLICATION(gtk_window_get_application(GTK_WINDOW(self))), "run-ended",
                                    notification);
}

static void show_benchmarks(ClgWindow *self)
{
    clg_window_show_page(self, "benchmarks");
}

static void show_history(ClgWindow *self)
{
    clg_window_show_page(self, "history");
}

static gboolean on_first_draw(ClgWindow *self)
{
    g_signal_handlers_disconnect_by_func(self, on_first_draw, NULL);
    clg_state_refresh(self->state);
    return GDK_EVENT_PROPAGATE;
}

static gboolean clg_window_key_press(GtkWidget *widget, GdkEventKey *event)
{
    if (GTK_WIDGET_CLASS(clg_window_parent_class)->key_press_event(widget, event))
        return GDK_EVENT_STOP;
    if (gdk_keyval_to_lower(event->keyval) != GDK_KEY_v || !(event->state & GDK_CONTROL_MASK))
        return GDK_EVENT_PROPAGATE;
    clg_window_paste(CLG_WINDOW(widget));
    return GDK_EVENT_STOP;
}

ClgState *clg_window_get_state(ClgWindow *self)
{
    return self->state;
}

GtkWidget *clg_window_get_page(ClgWindow *self, const char *name)
{
    return gtk_stack_get_child_by_name(self->pages, name);
}

const char *clg_window_get_shown_page(ClgWindow *self)
{
    return gtk_stack_get_visible_child_name(self->pages);
}

void clg_window_show_page(ClgWindow *self, const char *name)
{
    gtk_stack_set_visible_child_name(self->pages, name);
}

void clg_window_focus_tree(ClgWindow *self)
{
    clg_sidebar_focus(self->sidebar);
}

void clg_window_show_menu(ClgWindow *self)
{
    gtk_button_clicked(GTK_BUTTON(self->menu_button));
}

void clg_window_clear_view(ClgWindow *self)
{
    gtk_widget_hide(GTK_WIDGET(gtk_menu_button_get_popover(self->export_button)));
    hide_notice(self);
}

ClgWindow *clg_window_new(GtkApplication *application)
{
    return g_object_new(CLG_TYPE_WINDOW, "application", application, NULL);
}

static void clg_window_dispose(GObject *object)
{
    ClgWindow *self = CLG_WINDOW(object);

    g_clear_handle_id(&self->notice_timeout, g_source_remove);
    g_object_run_dispose(G_OBJECT(self->state)); /* abandons its tasks, and tells no page of anything more */
    G_OBJECT_CLASS(clg_window_parent_class)->dispose(object);
}

static void clg_window_finalize(GObject *object)
{
    g_object_unref(CLG_WINDOW(object)->state);
    G_OBJECT_CLASS(clg_window_parent_class)->finalize(object);
}

static void clg_window_class_init(ClgWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = clg_window_dispose;
    G_OBJECT_CLASS(class)->finalize = clg_window_finalize;
    widget_class->key_press_event = clg_window_key_press;
    g_type_ensure(CLG_TYPE_SIDEBAR);
    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("window.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgWindow, run_button);
    gtk_widget_class_bind_template_child(widget_class, ClgWindow, cancel_button);
    gtk_widget_class_bind_template_child(widget_class, ClgWindow, menu_button);
    gtk_widget_class_bind_template_child(widget_class, ClgWindow, export_button);
    gtk_widget_class_bind_template_child(widget_class, ClgWindow, formats_menu);
    gtk_widget_class_bind_template_child(widget_class, ClgWindow, sidebar);
    gtk_widget_class_bind_template_child(widget_class, ClgWindow, notice_bar);
    gtk_widget_class_bind_template_child(widget_class, ClgWindow, notice_text);
    gtk_widget_class_bind_template_child(widget_class, ClgWindow, pages);
    gtk_widget_class_bind_template_callback(widget_class, hide_notice);
}

static void clg_window_init(ClgWindow *self)
{
    static GtkWidget *(*const page_new[])(ClgState *) = {clg_overview_page_new, clg_capabilities_page_new,
                                                         clg_benchmarks_page_new, clg_history_page_new};

    self->state = clg_state_new();
    gtk_widget_init_template(GTK_WIDGET(self));
    /* Before the pages connect, so that each is on show by the time that it hears of a request. */
    g_signal_connect_swapped(self->state, "run-requested", G_CALLBACK(show_benchmarks), self);
    g_signal_connect_swapped(self->state, "compare-requested", G_CALLBACK(show_history), self);
    g_signal_connect_swapped(self->state, "notice", G_CALLBACK(show_notice), self);
    g_signal_connect_swapped(self->state, "busy-changed", G_CALLBACK(on_busy_changed), self);
    g_signal_connect_swapped(self->state, "run-ended", G_CALLBACK(on_run_ended), self);
    g_signal_connect_after(self, "draw", G_CALLBACK(on_first_draw), NULL);

    clg_sidebar_set_state(self->sidebar, self->state);
    for (gsize i = 0; i < G_N_ELEMENTS(clg_pages); i++) {
        GtkWidget *page = page_new[i](self->state);
        gtk_widget_show(page);
        gtk_stack_add_titled(self->pages, page, clg_pages[i].word, _(clg_pages[i].label));
    }
    clg_export_fill_menu(self->formats_menu);
    clg_window_add_actions(self);
    clg_window_accept_drops(self);
    clg_sidebar_focus(self->sidebar);
}

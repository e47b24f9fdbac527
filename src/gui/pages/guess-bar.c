#include "gui/pages/guess-bar.h"

#include "gui/pages/history-edit.h"
#include "gui/widgets.h"

struct _ClgGuessBar {
    GtkInfoBar parent;
    GtkLabel *guess_text;
    GtkWidget *guess_answers;

    ClgState *state;
    ClgHistory *history;
    const ClgKnownDevice *device;
};

G_DEFINE_FINAL_TYPE(ClgGuessBar, clg_guess_bar, GTK_TYPE_INFO_BAR)

void clg_guess_bar_set(ClgGuessBar *self, ClgState *state, ClgHistory *history, const ClgKnownDevice *device)
{
    G_GNUC_UNUSED g_autoptr(ClgHistory) earlier = self->history;

    g_set_object(&self->state, state);
    self->history = clg_history_ref(history);
    self->device = device;
    clg_label_show_text(self->guess_text, device ? device->guess : NULL);
    gtk_widget_set_visible(GTK_WIDGET(self), device && device->guess);
    /* Corrections are kept with the history, so they do not apply to opened files. */
    gtk_widget_set_visible(self->guess_answers, history == clg_state_get_history(state));
}

static void answer(ClgGuessBar *self, const ClgKnownDevice *maker)
{
    g_autoptr(GPtrArray) runs = g_ptr_array_new();

    g_ptr_array_add(runs, (gpointer)self->device->guessed);
    clg_edit_start(self, self->state,
                   &(ClgEdit){CLG_EDIT_ASSIGN, runs, .device = maker, .history = self->history});
}

static void on_same(ClgGuessBar *self)
{
    answer(self, self->device);
}

static void on_different(ClgGuessBar *self)
{
    answer(self, NULL);
}

static void clg_guess_bar_finalize(GObject *object)
{
    ClgGuessBar *self = CLG_GUESS_BAR(object);

    g_clear_object(&self->state);
    g_clear_pointer(&self->history, clg_history_unref);
    G_OBJECT_CLASS(clg_guess_bar_parent_class)->finalize(object);
}

static void clg_guess_bar_class_init(ClgGuessBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = clg_guess_bar_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("pages/guess-bar.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgGuessBar, guess_text);
    gtk_widget_class_bind_template_child(widget_class, ClgGuessBar, guess_answers);
    gtk_widget_class_bind_template_callback(widget_class, on_same);
    gtk_widget_class_bind_template_callback(widget_class, on_different);
}

static void clg_guess_bar_init(ClgGuessBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

#include "gui/pages/test-picker.h"

#include "driver/suite.h"

#include <math.h>

struct _ClgTestPicker {
    GtkBox parent;
    GtkLabel *ticked_summary;
    GtkListBox *test_rows;
    gboolean *ticked; /* for each of clg_tests */
    GPtrArray *boxes; /* likewise, once the list has been shown */
};

G_DEFINE_FINAL_TYPE(ClgTestPicker, clg_test_picker, GTK_TYPE_BOX)

char *clg_tests_format_duration(GPtrArray *tests)
{
    double seconds = clg_suite_estimate(&(ClgSuiteOptions){.tests = tests});

    if (seconds < 90)
        return g_strdup_printf(_("about %.0f s"), seconds < 10 ? ceil(seconds) : 5 * round(seconds / 5));
    return g_strdup_printf(_("about %.0f min"), seconds / 60);
}

GPtrArray *clg_test_picker_list(ClgTestPicker *self)
{
    GPtrArray *tests = g_ptr_array_new();

    for (guint i = 0; i < clg_n_tests; i++)
        if (self->ticked[i])
            g_ptr_array_add(tests, (gpointer)&clg_tests[i]);
    return tests;
}

gboolean clg_test_picker_is_set(ClgTestPicker *self, ClgSet set)
{
    for (guint i = 0; i < clg_n_tests; i++)
        if (self->ticked[i] != (clg_tests[i].set <= set))
            return FALSE;
    return TRUE;
}

static void show_ticks(ClgTestPicker *self)
{
    g_autoptr(GPtrArray) tests = clg_test_picker_list(self);
    g_autofree char *duration = clg_tests_format_duration(tests);
    /* Translators: %s is a duration, such as "about 10 s" */
    g_autofree char *summary =
        g_strdup_printf(ngettext("%u ticked, %s on each device", "%u ticked, %s on each device", tests->len),
                        tests->len, duration);

    gtk_label_set_text(self->ticked_summary, tests->len ? summary : _("Tick at least one test"));
    for (guint i = 0; i < self->boxes->len; i++)
        gtk_toggle_button_set_active(self->boxes->pdata[i], self->ticked[i]);
    g_signal_emit_by_name(self, "changed");
}

void clg_test_picker_tick_set(ClgTestPicker *self, ClgSet set)
{
    for (guint i = 0; i < clg_n_tests; i++)
        self->ticked[i] = clg_tests[i].set <= set;
    show_ticks(self);
}

static void on_toggled(ClgTestPicker *self, GtkToggleButton *box)
{
    guint index;

    if (!g_ptr_array_find(self->boxes, box, &index) ||
        self->ticked[index] == gtk_toggle_button_get_active(box))
        return;
    self->ticked[index] = !self->ticked[index];
    show_ticks(self);
}

static void on_row_activated(ClgTestPicker *self, GtkListBoxRow *row)
{
    gtk_button_clicked(self->boxes->pdata[gtk_list_box_row_get_index(row)]);
}

static void add_row(ClgTestPicker *self, guint index)
{
    const ClgTest *test = &clg_tests[index];
    g_autofree char *markup = clg_markup_two_lines(_(test->title), _(test->meaning), FALSE);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", markup, "use-markup", TRUE, "wrap", TRUE,
                                    "xalign", 0.0, "margin-start", 8, NULL);
    GtkWidget *box = g_object_new(GTK_TYPE_CHECK_BUTTON, "child", label, "active", self->ticked[index], NULL);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "can-focus", FALSE, NULL);

    g_object_set(gtk_widget_get_accessible(box), "accessible-name", _(test->title), "accessible-description",
                 _(test->meaning), NULL);
    g_signal_connect_swapped(box, "toggled", G_CALLBACK(on_toggled), self);
    g_ptr_array_add(self->boxes, box);
    gtk_widget_show_all(row);
    gtk_container_add(GTK_CONTAINER(self->test_rows), row);
}

/* The rows wait until they are seen, so that the window opens sooner. */
static void clg_test_picker_map(GtkWidget *widget)
{
    ClgTestPicker *self = CLG_TEST_PICKER(widget);

    while (self->boxes->len < clg_n_tests)
        add_row(self, self->boxes->len);
    GTK_WIDGET_CLASS(clg_test_picker_parent_class)->map(widget);
}

static void clg_test_picker_finalize(GObject *object)
{
    ClgTestPicker *self = CLG_TEST_PICKER(object);

    g_free(self->ticked);
    g_ptr_array_unref(self->boxes);
    G_OBJECT_CLASS(clg_test_picker_parent_class)->finalize(object);
}

static void clg_test_picker_class_init(ClgTestPickerClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = clg_test_picker_finalize;
    widget_class->map = clg_test_picker_map;
    g_signal_new("changed", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("pages/test-picker.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgTestPicker, ticked_summary);
    gtk_widget_class_bind_template_child(widget_class, ClgTestPicker, test_rows);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void clg_test_picker_init(ClgTestPicker *self)
{
    self->ticked = g_new0(gboolean, clg_n_tests);
    self->boxes = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}

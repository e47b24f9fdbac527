#include "gui/pages/comparison-view.h"

#include "gui/pages/chart-view.h"
#include "gui/pages/table-view.h"
#include "model/property/diff.h"
#include "report/sections.h"

struct _ClgComparisonView {
    GtkBox parent;
    GtkImage *comparison_icon;
    GtkLabel *comparison_sentence;
    GtkLabel *comparison_runs;
    GtkLabel *comparison_caveat;
    GtkLabel *comparison_advice;
    GtkLabel *comparison_doubt;
    ClgChartView *comparison_chart;
    GtkLabel *comparison_notes;
    GtkLabel *changes_text;
    ClgTableView *conditions_table;
    GtkExpander *capabilities_expander;
    ClgTableView *capabilities_table;

    ClgState *state;
    ClgComparison *comparison;
};

G_DEFINE_FINAL_TYPE(ClgComparisonView, clg_comparison_view, GTK_TYPE_BOX)

static void add_row(GPtrArray *rows, const char *label, const char *before, const char *after)
{
    g_ptr_array_add(
        rows, g_strdupv((char **)(const char *[]){label, before ? before : "", after ? after : "", NULL}));
}

static GPtrArray *rows_new(const char *subject)
{
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);

    add_row(rows, subject, _("Before"), _("After"));
    return rows;
}

static void show_capabilities(ClgComparisonView *self)
{
    if (!gtk_expander_get_expanded(self->capabilities_expander))
        return;

    g_autoptr(GPtrArray) rows = rows_new(_("Capability"));
    CLG_EACH (const ClgDifference, difference, self->comparison->capabilities)
        add_row(rows, difference->label, difference->before_text, difference->after_text);
    clg_table_view_set(self->capabilities_table, _("Capabilities that differ"), rows);
}

static void show_other_changes(ClgComparisonView *self)
{
    const GPtrArray *conditions = self->comparison->conditions;
    guint differences = self->comparison->capabilities->len;
    g_autoptr(GPtrArray) rows = rows_new(_("Condition"));
    g_autofree char *count = g_strdup_printf(
        ngettext("%u capability differs", "%u capabilities differ", differences), differences);

    CLG_EACH (const ClgOtherChange, change, conditions)
        add_row(rows, change->label, change->before, change->after);
    clg_label_show_text(self->changes_text, conditions->len
                                                ? _("These may be the cause, rather than the driver.")
                                                : _("The recorded conditions are the same."));
    clg_table_view_set(self->conditions_table, _("Conditions that differ"), rows);
    g_object_set(self->capabilities_expander, "label", count, "visible", differences > 0, NULL);
    show_capabilities(self);
}

static void show_notes(ClgComparisonView *self)
{
    g_autoptr(GString) markup = g_string_new(NULL);

    CLG_EACH (const ClgComparedResult, result, self->comparison->results) {
        if (!result->note)
            continue;
        g_autofree char *name = clg_result_format_name(result->subject);
        g_autofree char *lines = clg_markup_two_lines(name, result->note, FALSE);
        g_string_append_printf(markup, "%s%s", markup->len ? "\n<span size='30%'>\n</span>" : "", lines);
    }
    gtk_label_set_markup(self->comparison_notes, markup->str);
    gtk_widget_set_visible(GTK_WIDGET(self->comparison_notes), markup->len > 0);
}

static char *name_run(const ClgRun *run)
{
    g_autofree char *date = clg_run_format_date(run);
    return run->label ? g_strdup_printf("%s (%s)", date, run->label) : g_steal_pointer(&date);
}

void clg_comparison_view_set(ClgComparisonView *self, ClgState *state, ClgComparison *comparison)
{
    G_GNUC_UNUSED g_autoptr(ClgComparison) earlier = self->comparison;
    g_autoptr(ClgChart) chart = clg_chart_new_comparison(comparison);
    g_autofree char *before = name_run(comparison->before);
    g_autofree char *after = name_run(comparison->after);
    g_autofree char *runs = g_strdup_printf(_("Before: %s · After: %s"), before, after);

    g_set_object(&self->state, state);
    self->comparison = clg_comparison_ref(comparison);
    clg_image_set_tone(self->comparison_icon, clg_comparison_get_tone(comparison));
    clg_label_show_text(self->comparison_sentence, comparison->sentence);
    clg_label_show_text(self->comparison_runs, runs);
    clg_label_show_text(self->comparison_caveat, comparison->caveat);
    clg_label_show_text(self->comparison_advice, comparison->advice);
    clg_label_show_text(self->comparison_doubt, comparison->doubt);
    clg_chart_view_set(self->comparison_chart, state, chart);
    clg_chart_view_pin_table(self->comparison_chart);
    show_notes(self);
    show_other_changes(self);
}

static void on_swap(ClgComparisonView *self)
{
    clg_state_request_compare(self->state, self->comparison->after, self->comparison->before);
}

static void clg_comparison_view_finalize(GObject *object)
{
    ClgComparisonView *self = CLG_COMPARISON_VIEW(object);

    g_clear_object(&self->state);
    g_clear_pointer(&self->comparison, clg_comparison_unref);
    G_OBJECT_CLASS(clg_comparison_view_parent_class)->finalize(object);
}

static void clg_comparison_view_class_init(ClgComparisonViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = clg_comparison_view_finalize;
    g_type_ensure(CLG_TYPE_CHART_VIEW);
    g_type_ensure(CLG_TYPE_TABLE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("pages/comparison-view.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgComparisonView, comparison_icon);
    gtk_widget_class_bind_template_child(widget_class, ClgComparisonView, comparison_sentence);
    gtk_widget_class_bind_template_child(widget_class, ClgComparisonView, comparison_runs);
    gtk_widget_class_bind_template_child(widget_class, ClgComparisonView, comparison_caveat);
    gtk_widget_class_bind_template_child(widget_class, ClgComparisonView, comparison_advice);
    gtk_widget_class_bind_template_child(widget_class, ClgComparisonView, comparison_doubt);
    gtk_widget_class_bind_template_child(widget_class, ClgComparisonView, comparison_chart);
    gtk_widget_class_bind_template_child(widget_class, ClgComparisonView, comparison_notes);
    gtk_widget_class_bind_template_child(widget_class, ClgComparisonView, changes_text);
    gtk_widget_class_bind_template_child(widget_class, ClgComparisonView, conditions_table);
    gtk_widget_class_bind_template_child(widget_class, ClgComparisonView, capabilities_expander);
    gtk_widget_class_bind_template_child(widget_class, ClgComparisonView, capabilities_table);
    gtk_widget_class_bind_template_callback(widget_class, on_swap);
    gtk_widget_class_bind_template_callback(widget_class, show_capabilities);
}

static void clg_comparison_view_init(ClgComparisonView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

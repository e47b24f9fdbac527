#include "gui/property-table.h"

#include "gui/widgets.h"

/* After a column of markup for each of the sheet's. */
enum {
    COLUMN_HEADING = CLG_SHEET_COLUMNS,
    COLUMN_LINE,
    N_COLUMNS
};

struct _ClgPropertyTable {
    GtkBox parent;
    GtkTreeView *table;
    GtkLabel *cut_note;
    GMenuModel *table_menu;
    GtkMenu *menu;
    ClgSheet *sheet;
    guint rewrap_source;
};

G_DEFINE_FINAL_TYPE(ClgPropertyTable, clg_property_table, GTK_TYPE_BOX)

static const ClgSheetLine *line_at(ClgPropertyTable *self, guint index)
{
    return &g_array_index(self->sheet->lines, ClgSheetLine, index);
}

static GtkTreeModel *model_new(ClgPropertyTable *self)
{
    GtkTreeStore *store = gtk_tree_store_new(N_COLUMNS, G_TYPE_STRING, G_TYPE_STRING, G_TYPE_STRING,
                                             G_TYPE_BOOLEAN, G_TYPE_UINT);
    GtkTreeIter group;

    for (guint i = 0; i < MIN(self->sheet->lines->len, CLG_SHEET_SHOWN); i++) {
        const ClgSheetLine *line = line_at(self, i);
        gtk_tree_store_insert_with_values(store, line->heading ? &group : NULL, line->heading ? NULL : &group,
                                          -1, 0, line->markup[0], 1, line->markup[1], 2, line->markup[2],
                                          COLUMN_HEADING, line->heading, COLUMN_LINE, i, -1);
    }
    return GTK_TREE_MODEL(store);
}

void clg_property_table_set_sheet(ClgPropertyTable *self, ClgSheet *sheet)
{
    guint cut = MAX(sheet->lines->len, CLG_SHEET_SHOWN) - CLG_SHEET_SHOWN;
    g_autofree char *note =
        g_strdup_printf(ngettext("%u more row is not shown. Search for it, or copy the table.",
                                 "%u more rows are not shown. Search for them, or copy the table.", cut),
                        cut);

    g_clear_pointer(&self->sheet, clg_sheet_unref);
    self->sheet = clg_sheet_ref(sheet);
    for (int i = 0; i < 2; i++) {
        GtkTreeViewColumn *column = gtk_tree_view_get_column(self->table, i + 1);
        gtk_tree_view_column_set_visible(column, sheet->titles[i] != NULL);
        gtk_label_set_text(GTK_LABEL(gtk_tree_view_column_get_widget(column)),
                           sheet->titles[i] ? sheet->titles[i] : "");
        gtk_tree_view_column_set_title(column, sheet->titles[i] ? sheet->titles[i] : "");
    }
    g_autoptr(GtkTreeModel) model = model_new(self);
    gtk_tree_view_set_model(self->table, model);
    gtk_tree_view_expand_all(self->table);
    clg_label_show_text(self->cut_note, cut ? note : NULL);
}

static int room_for_text(ClgPropertyTable *self, GtkTreeViewColumn *column, GtkCellRenderer *cell)
{
    g_autoptr(GtkTreePath) heading = gtk_tree_path_new_first();
    GdkRectangle area;
    int padding, separator;

    gtk_tree_view_get_cell_area(self->table, heading, column, &area);
    gtk_cell_renderer_get_padding(cell, &padding, NULL);
    gtk_widget_style_get(GTK_WIDGET(self->table), "horizontal-separator", &separator, NULL);
    int indent = gtk_tree_view_column_get_width(column) - separator - area.width;
    /* A row is indented twice as far as its heading. */
    return MAX(area.width - indent - 2 * padding, 60);
}

/* A cell's height is measured at the width that it is told, so each follows its column. */
static gboolean rewrap(gpointer data)
{
    ClgPropertyTable *self = data;

    for (int i = 0; i < CLG_SHEET_COLUMNS; i++) {
        GtkTreeViewColumn *column = gtk_tree_view_get_column(self->table, i);
        g_autoptr(GList) cells = gtk_cell_layout_get_cells(GTK_CELL_LAYOUT(column));
        int wanted = room_for_text(self, column, cells->data);
        int width;

        g_object_get(cells->data, "wrap-width", &width, NULL);
        if (width == wanted || !gtk_tree_view_column_get_visible(column))
            continue;
        g_object_set(cells->data, "wrap-width", wanted, NULL);
        gtk_tree_view_column_queue_resize(column);
    }
    self->rewrap_source = 0;
    return G_SOURCE_REMOVE;
}

static void on_column_resized(ClgPropertyTable *self)
{
    if (!self->rewrap_source && gtk_widget_get_realized(GTK_WIDGET(self)))
        self->rewrap_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, rewrap, self, NULL);
}

/* A heading stands for its whole group. */
static void mark_line(GtkTreeModel *model, GtkTreePath *path, GtkTreeIter *iter, gpointer marks)
{
    guint index;
    gtk_tree_model_get(model, iter, COLUMN_LINE, &index, -1);
    ((gboolean *)marks)[index] = TRUE;
}

static void copy_lines(ClgPropertyTable *self, gboolean all)
{
    g_autofree gboolean *marks = g_new0(gboolean, self->sheet->lines->len);
    g_autoptr(GString) text = g_string_new(NULL);
    gboolean whole_group = FALSE;

    gtk_tree_selection_selected_foreach(gtk_tree_view_get_selection(self->table), mark_line, marks);
    for (guint i = 0; i < self->sheet->lines->len; i++) {
        const ClgSheetLine *line = line_at(self, i);
        if (line->heading)
            whole_group = all || marks[i];
        if (whole_group || marks[i])
            g_string_append_c(g_string_append(text, line->text), '\n');
    }
    if (text->len)
        clg_copy_text(GTK_WIDGET(self), text->str);
}

void clg_property_table_copy_all(ClgPropertyTable *self)
{
    copy_lines(self, TRUE);
}

static void on_copy(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    copy_lines(self, g_str_equal(g_action_get_name(G_ACTION(action)), "copy-all"));
}

static gboolean on_key_press(ClgPropertyTable *self, GdkEventKey *event)
{
    if (event->keyval != GDK_KEY_c ||
        (event->state & gtk_accelerator_get_default_mod_mask()) != GDK_CONTROL_MASK)
        return GDK_EVENT_PROPAGATE;
    copy_lines(self, FALSE);
    return GDK_EVENT_STOP;
}

static gboolean on_popup_menu(ClgPropertyTable *self)
{
    gtk_menu_popup_at_widget(self->menu, GTK_WIDGET(self->table), GDK_GRAVITY_CENTER, GDK_GRAVITY_CENTER,
                             NULL);
    return GDK_EVENT_STOP;
}

static gboolean on_button_press(ClgPropertyTable *self, GdkEvent *event)
{
    g_autoptr(GtkTreePath) path = NULL;

    if (!gdk_event_triggers_context_menu(event))
        return GDK_EVENT_PROPAGATE;
    if (gtk_tree_view_get_path_at_pos(self->table, event->button.x, event->button.y, &path, NULL, NULL,
                                      NULL) &&
        !gtk_tree_selection_path_is_selected(gtk_tree_view_get_selection(self->table), path))
        gtk_tree_view_set_cursor(self->table, path, NULL, FALSE);
    gtk_menu_popup_at_pointer(self->menu, event);
    return GDK_EVENT_STOP;
}

static void clg_property_table_finalize(GObject *object)
{
    ClgPropertyTable *self = CLG_PROPERTY_TABLE(object);

    g_clear_pointer(&self->sheet, clg_sheet_unref);
    G_OBJECT_CLASS(clg_property_table_parent_class)->finalize(object);
}

static void clg_property_table_unrealize(GtkWidget *widget)
{
    g_clear_handle_id(&CLG_PROPERTY_TABLE(widget)->rewrap_source, g_source_remove);
    GTK_WIDGET_CLASS(clg_property_table_parent_class)->unrealize(widget);
}

static void clg_property_table_class_init(ClgPropertyTableClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = clg_property_table_finalize;
    widget_class->unrealize = clg_property_table_unrealize;
    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("property-table.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgPropertyTable, table);
    gtk_widget_class_bind_template_child(widget_class, ClgPropertyTable, cut_note);
    gtk_widget_class_bind_template_child(widget_class, ClgPropertyTable, table_menu);
    gtk_widget_class_bind_template_callback(widget_class, on_column_resized);
    gtk_widget_class_bind_template_callback(widget_class, on_key_press);
    gtk_widget_class_bind_template_callback(widget_class, on_button_press);
    gtk_widget_class_bind_template_callback(widget_class, on_popup_menu);
}

static void clg_property_table_init(ClgPropertyTable *self)
{
    static const GActionEntry entries[] = {{"copy", on_copy}, {"copy-all", on_copy}};
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();

    gtk_widget_init_template(GTK_WIDGET(self));
    g_action_map_add_action_entries(G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries), self);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "table", G_ACTION_GROUP(actions));
    self->menu = GTK_MENU(gtk_menu_new_from_model(self->table_menu));
    gtk_menu_attach_to_widget(self->menu, GTK_WIDGET(self->table), NULL);
    for (int i = 1; i < CLG_SHEET_COLUMNS; i++)
        gtk_tree_view_column_set_widget(gtk_tree_view_get_column(self->table, i),
                                        g_object_new(GTK_TYPE_LABEL, "visible", TRUE, "ellipsize",
                                                     PANGO_ELLIPSIZE_END, "xalign", 0.0, NULL));
    g_signal_connect_swapped(self, "map", G_CALLBACK(on_column_resized), self);
}

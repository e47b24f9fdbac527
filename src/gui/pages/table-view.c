#include "gui/pages/table-view.h"

enum {
    ROW_LIMIT = 1000,  /* the last of them are shown */
    ROWS_IN_VIEW = 24, /* a longer table scrolls, so that only what is seen is laid out */
    SCROLLING_HEIGHT = 360,
    CELL_LIMIT = 900,
    WRAP_WIDTH = 205,
};

struct _ClgTableView {
    GtkScrolledWindow parent;
    GtkTreeView *table_rows;
};

G_DEFINE_FINAL_TYPE(ClgTableView, clg_table_view, GTK_TYPE_SCROLLED_WINDOW)

static void set_columns(ClgTableView *self, GStrv headings)
{
    GtkTreeViewColumn *column;

    while ((column = gtk_tree_view_get_column(self->table_rows, 0)))
        gtk_tree_view_remove_column(self->table_rows, column);
    for (int i = 0; headings[i]; i++) {
        GtkCellRenderer *cell =
            g_object_new(GTK_TYPE_CELL_RENDERER_TEXT, "xpad", 6, "ypad", 4, "yalign", 0.0, "wrap-mode",
                         PANGO_WRAP_WORD_CHAR, "wrap-width", WRAP_WIDTH, NULL);

        column = gtk_tree_view_column_new_with_attributes(headings[i], cell, "text", i, NULL);
        gtk_tree_view_column_set_expand(column, TRUE);
        gtk_tree_view_append_column(self->table_rows, column);
    }
}

void clg_table_view_set(ClgTableView *self, const char *name, const GPtrArray *rows)
{
    int columns = (int)g_strv_length(rows->pdata[0]);
    g_autofree GType *types = g_new(GType, columns);

    for (int i = 0; i < columns; i++)
        types[i] = G_TYPE_STRING;
    g_autoptr(GtkListStore) store = gtk_list_store_newv(columns, types);
    for (guint row = rows->len - MIN(rows->len - 1, ROW_LIMIT); row < rows->len; row++) {
        GStrv cells = rows->pdata[row];
        GtkTreeIter iter;

        gtk_list_store_append(store, &iter);
        for (int i = 0; i < columns; i++) {
            g_autofree char *text = clg_text_for_display(cells[i], CELL_LIMIT);
            gtk_list_store_set(store, &iter, i, text, -1);
        }
    }
    gboolean scrolls = rows->len > ROWS_IN_VIEW;
    g_object_set(self, "vscrollbar-policy", scrolls ? GTK_POLICY_AUTOMATIC : GTK_POLICY_NEVER,
                 "min-content-height", scrolls ? SCROLLING_HEIGHT : -1, NULL);
    gtk_tree_view_set_model(self->table_rows, NULL);
    set_columns(self, rows->pdata[0]);
    gtk_tree_view_set_model(self->table_rows, GTK_TREE_MODEL(store));
    atk_object_set_name(gtk_widget_get_accessible(GTK_WIDGET(self->table_rows)), name);
    gtk_widget_set_visible(GTK_WIDGET(self), rows->len > 1);
}

static void clg_table_view_class_init(ClgTableViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("pages/table-view.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgTableView, table_rows);
}

static void clg_table_view_init(ClgTableView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

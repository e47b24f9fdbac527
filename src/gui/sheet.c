#include "gui/sheet.h"

#include "gui/widgets.h"
#include "model/property/diff.h"
#include "model/property/rows.h"

typedef struct {
    const char *text;
    const char *detail;
} Cell;

typedef struct {
    ClgSheet *sheet;
    const char *heading; /* the last one added */
} Builder;

static void line_clear(gpointer data)
{
    ClgSheetLine *line = data;
    for (int i = 0; i < CLG_SHEET_COLUMNS; i++)
        g_free(line->markup[i]);
    g_free(line->text);
}

static ClgSheet *sheet_new(void)
{
    ClgSheet *sheet = g_atomic_rc_box_new0(ClgSheet);
    sheet->lines = g_array_new(FALSE, FALSE, sizeof(ClgSheetLine));
    g_array_set_clear_func(sheet->lines, line_clear);
    return sheet;
}

static char *join_fields(const char *const *fields)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; fields[i]; i++) {
        g_autofree char *clean = clg_document_clean(fields[i]);
        g_string_append(text, i ? "\t" : "");
        g_string_append(text, g_strdelimit(clean, "\n", ' '));
    }
    return g_string_free(text, FALSE);
}

static void append(ClgSheet *sheet, gboolean heading, const Cell *cells, const char *const *copied)
{
    ClgSheetLine line = {heading, .text = join_fields(copied)};

    for (int i = 0; i < CLG_SHEET_COLUMNS && sheet->lines->len < CLG_SHEET_SHOWN; i++)
        line.markup[i] = clg_markup_two_lines(cells[i].text, cells[i].detail, heading);
    g_array_append_val(sheet->lines, line);
}

/* `copied` is a NULL-ended list of the fields that copying the line gives. */
static void add_line(Builder *builder, const char *heading, const Cell *cells, const char *const *copied)
{
    ClgSheet *sheet = builder->sheet;

    if (g_strcmp0(heading, builder->heading) != 0)
        append(sheet, TRUE, (Cell[CLG_SHEET_COLUMNS]){{heading}}, (const char *[]){heading, NULL});
    builder->heading = heading;
    append(sheet, FALSE, cells, copied);
}

static void add_row(Builder *builder, const char *heading, const ClgRow *row)
{
    g_autofree char *raw = row->exact ? g_strconcat(row->name, " = ", row->exact, NULL) : g_strdup(row->name);
    g_autofree char *value = row->failed ? g_strdup_printf(_("Failed: %s"), row->text) : g_strdup(row->text);

    add_line(builder, heading, (Cell[CLG_SHEET_COLUMNS]){{row->label, row->meaning}, {value, raw}},
             (const char *[]){row->label, value, row->name, row->exact, NULL});
}

static void add_properties(Builder *builder, const ClgValues *properties, const char *search)
{
    g_autoptr(GPtrArray) groups = clg_group_rows(properties);

    CLG_EACH (const ClgRowGroup, group, groups)
        CLG_EACH (const ClgRow, row, group->rows)
            if (clg_row_matches(row, search))
                add_row(builder, group->title, row);
}

ClgSheet *clg_sheet_new(const ClgPlatform *platform, const ClgDevice *device, const char *search)
{
    Builder builder = {sheet_new()};

    builder.sheet->titles[0] =
        clg_text_for_display(device ? clg_device_get_name(device) : clg_platform_get_name(platform), 200);
    if (device)
        add_properties(&builder, device->properties, search);
    add_properties(&builder, platform->properties, search);
    return builder.sheet;
}

static void add_extensions(Builder *builder, const ClgDifference *difference, gboolean gained,
                           const char *search)
{
    const char *before = gained ? _("No") : _("Yes");
    const char *after = gained ? _("Yes") : _("No");
    char *change = gained ? _("gained") : _("lost");
    char *property = (char *)difference->property->name;

    for (char **name = gained ? difference->gained : difference->lost; *name; name++)
        if (clg_row_matches(&(ClgRow){property, *name, "", change}, search))
            add_line(builder, difference->label,
                     (Cell[]){{*name, clg_extension_get_meaning(*name)}, {before}, {after, change}},
                     (const char *[]){*name, before, after, property, NULL});
}

static void add_difference(Builder *builder, const ClgDifference *difference, const char *search)
{
    const char *name = difference->property->name;
    gboolean list = difference->lost != NULL;

    if (list && g_str_has_suffix(name, "_EXTENSIONS")) {
        add_extensions(builder, difference, TRUE, search);
        add_extensions(builder, difference, FALSE, search);
    } else if (clg_difference_matches(difference, search)) {
        add_line(
            builder, _(clg_groups[difference->property->group].label),
            (Cell[]){{difference->label, name},
                     {difference->before_text, list && *difference->lost ? _("only here") : NULL},
                     {difference->after_text, list && *difference->gained ? _("only here") : NULL}},
            (const char *[]){difference->label, difference->before_text, difference->after_text, name, NULL});
    }
}

static char *title_of(const ClgDevice *device)
{
    g_autofree char *title = g_strdup_printf(_("%s\nDriver %s"), clg_device_get_name(device),
                                             clg_device_get_driver_version(device));
    return clg_text_for_display(title, 200);
}

ClgSheet *clg_sheet_new_for_differences(const ClgDevice *before, const ClgDevice *after, const char *search)
{
    g_autoptr(GPtrArray) differences = clg_diff_devices(before, after);
    Builder builder = {sheet_new()};

    builder.sheet->titles[0] = title_of(before);
    builder.sheet->titles[1] = title_of(after);
    for (guint i = 0; i < differences->len; i++)
        add_difference(&builder, differences->pdata[i], search);
    return builder.sheet;
}

ClgSheet *clg_sheet_ref(ClgSheet *sheet)
{
    return g_atomic_rc_box_acquire(sheet);
}

static void sheet_clear(gpointer data)
{
    ClgSheet *sheet = data;
    g_free(sheet->titles[0]);
    g_free(sheet->titles[1]);
    g_array_unref(sheet->lines);
}

void clg_sheet_unref(ClgSheet *sheet)
{
    g_atomic_rc_box_release_full(sheet, sheet_clear);
}

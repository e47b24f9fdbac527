#include "history/search.h"

enum {
    SHORTEST_ID = 6
};

static char *fold(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    return g_str_is_ascii(valid) ? g_ascii_strdown(valid, -1) : g_utf8_casefold(valid, -1);
}

static gboolean holds_words(const ClgRun *run, char **words)
{
    g_autofree char *date = clg_run_format_date(run);
    const char *parts[] = {run->label, run->identity.device, run->identity.platform,
                           run->identity.driver_version};
    g_autoptr(GString) text = g_string_new(date);

    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        g_string_append(g_string_append_c(text, ' '), parts[i] ? parts[i] : "");
    CLG_EACH (const ClgResult, result, run->results)
        g_string_append(g_string_append_c(text, ' '), result->test);

    g_autofree char *folded = fold(text->str);
    for (char **word = words; *word; word++)
        if (!strstr(folded, *word))
            return FALSE;
    return TRUE;
}

ClgHistory *clg_history_filter(const ClgHistory *history, const char *text)
{
    g_autofree char *folded = fold(text);
    g_auto(GStrv) words = g_strsplit(folded, " ", -1);
    g_autoptr(GPtrArray) runs = g_ptr_array_new();

    for (guint i = 0; i < history->runs->len; i++)
        if (!*words || holds_words(history->runs->pdata[i], words))
            g_ptr_array_add(runs, history->runs->pdata[i]);
    return clg_history_narrow(history, runs);
}

static gboolean is_named(const ClgRun *run, const char *text, const char *base)
{
    const char *slash = run->file ? strrchr(run->file, '/') : NULL;
    return (slash && g_str_equal(slash + 1, base)) ||
           (strlen(text) >= SHORTEST_ID && g_str_has_prefix(run->id, text));
}

ClgRun *clg_history_find_run(const ClgHistory *history, const char *text, GError **error)
{
    g_autofree char *base = g_path_get_basename(text);
    g_autofree char *shown = g_utf8_make_valid(text, -1);
    ClgRun *found = NULL;

    for (guint i = 0; i < history->runs->len; i++) {
        if (!is_named(history->runs->pdata[i], text, base))
            continue;
        if (found) {
            g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE, _("The ids of several runs begin with “%s”."),
                        shown);
            return NULL;
        }
        found = history->runs->pdata[i];
    }
    if (!found)
        g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE,
                    _("The history has no run “%s”. Name a run by its file or its id."), shown);
    return found;
}

static gboolean was_called(const ClgKnownDevice *device, const char *wanted)
{
    for (guint i = 0; i <= device->builds->len; i++) {
        g_autofree char *name =
            fold(i ? clg_runs_newest(((ClgBuild *)device->builds->pdata[i - 1])->runs)->identity.device
                   : device->name);
        if (strstr(name, wanted))
            return TRUE;
    }
    return FALSE;
}

GPtrArray *clg_history_select(const ClgHistory *history, const char *text, const ClgInventory *live,
                              GError **error)
{
    g_autoptr(GPtrArray) devices = g_ptr_array_new();
    g_autofree char *wanted = fold(text);
    guint64 index;

    if (live && live->devices->len &&
        g_ascii_string_to_unsigned(wanted, 10, 1, live->devices->len, &index, NULL)) {
        const ClgKnownDevice *device = clg_history_find_live(history, live->devices->pdata[index - 1]);
        if (device)
            g_ptr_array_add(devices, (gpointer)device);
        return g_steal_pointer(&devices);
    }
    for (guint i = 0; i < history->devices->len; i++)
        if (was_called(history->devices->pdata[i], wanted))
            g_ptr_array_add(devices, history->devices->pdata[i]);
    if (text && devices->len == 0) {
        g_autofree char *shown = g_utf8_make_valid(text, -1);
        g_set_error(error, CLG_ERROR, CLG_ERROR_NO_DEVICE, _("No device in the history matches “%s”."),
                    shown);
        return NULL;
    }
    return g_steal_pointer(&devices);
}

#include "report/export.h"

#include "model/file/write.h"
#include "report/report.h"
#include "report/writers.h"

const ClgFormat clg_formats[] = {
    {"pdf", N_("PDF report"), "application/pdf", FALSE, clg_write_pdf},
    {"html", N_("Web page"), "text/html", FALSE, clg_write_html},
    {"md", N_("Markdown for a bug report"), "text/markdown", FALSE, clg_write_markdown},
    {"txt", N_("Plain text"), "text/plain", FALSE, clg_write_text},
    {"csv", N_("Results for a spreadsheet"), "text/csv", FALSE, clg_write_csv},
    {"json", N_("JSON for scripts"), "application/json", FALSE, clg_write_json},
    {"png", N_("Chart as a picture"), "image/png", TRUE, clg_write_png},
    {"svg", N_("Chart as a drawing"), "image/svg+xml", TRUE, clg_write_svg},
    {"clgauge", N_("File for another clgauge"), "application/x-clgauge", FALSE, clg_write_clgauge},
};
const gsize clg_n_formats = G_N_ELEMENTS(clg_formats);

const ClgFormat *clg_format_for_path(const char *path, GError **error)
{
    const char *dot = strrchr(path, '.');
    g_autoptr(GString) list = g_string_new(NULL);

    for (gsize i = 0; i < clg_n_formats; i++) {
        if (g_ascii_strcasecmp(dot ? dot + 1 : path, clg_formats[i].suffix) == 0)
            return &clg_formats[i];
        g_string_append_printf(list, "\n  .%-8s %s", clg_formats[i].suffix, _(clg_formats[i].label));
    }
    g_autofree char *name = g_filename_display_basename(path);
    g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE, _("The name “%s” must end in one of these formats:%s"),
                name, list->str);
    return NULL;
}

GBytes *clg_export_bytes(const ClgSubject *subject, const ClgFormat *format, GError **error)
{
    g_autoptr(ClgReport) report = clg_report_new(subject);
    return format->write(report, error);
}

gboolean clg_export_file(const ClgSubject *subject, const char *path, GError **error)
{
    const ClgFormat *format = clg_format_for_path(path, error);
    g_autoptr(GBytes) bytes = format ? clg_export_bytes(subject, format, error) : NULL;

    return bytes && clg_file_write(path, bytes, error);
}

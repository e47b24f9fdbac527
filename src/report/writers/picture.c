/* One chart, as PNG or SVG. */
#include "report/writers/picture.h"

#include "report/report.h"
#include "report/writers.h"

#include <cairo-svg.h>
#include <math.h>

enum {
    PNG_SCALE = 2 /* sharp on a dense screen */
};

cairo_status_t clg_picture_collect(void *string, const unsigned char *data, unsigned int length)
{
    g_string_append_len(string, (const char *)data, length);
    return CAIRO_STATUS_SUCCESS;
}

GBytes *clg_picture_finish(cairo_surface_t *surface, GString *out, GError **error)
{
    cairo_surface_finish(surface);
    cairo_status_t status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);

    g_autoptr(GBytes) bytes = g_string_free_to_bytes(out);
    if (status == CAIRO_STATUS_SUCCESS)
        return g_steal_pointer(&bytes);
    g_set_error(error, CLG_ERROR, CLG_ERROR_FAILED, _("The report could not be drawn: %s."),
                cairo_status_to_string(status));
    return NULL;
}

static void draw(cairo_surface_t *surface, const ClgChart *chart, double width, double scale)
{
    cairo_t *cr = cairo_create(surface);
    cairo_scale(cr, scale, scale);
    clg_chart_draw(cr, width, ceil(clg_chart_get_height(chart)), chart, &clg_palette_light);
    cairo_destroy(cr);
}

GBytes *clg_picture_svg(const ClgChart *chart, double width, GError **error)
{
    GString *out = g_string_new(NULL);
    cairo_surface_t *surface = cairo_svg_surface_create_for_stream(clg_picture_collect, out, width,
                                                                   ceil(clg_chart_get_height(chart)));

    cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    draw(surface, chart, width, 1);
    return clg_picture_finish(surface, out, error);
}

GBytes *clg_write_svg(const ClgReport *report, GError **error)
{
    g_autoptr(ClgChart) chart = clg_report_choose_chart(report, error);
    return chart ? clg_picture_svg(chart, CLG_CHART_WIDTH, error) : NULL;
}

GBytes *clg_picture_png(const ClgChart *chart, GError **error)
{
    GString *out = g_string_new(NULL);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, PNG_SCALE * CLG_CHART_WIDTH,
                                                          PNG_SCALE * (int)ceil(clg_chart_get_height(chart)));
    draw(surface, chart, CLG_CHART_WIDTH, PNG_SCALE);
    cairo_surface_write_to_png_stream(surface, clg_picture_collect, out);
    return clg_picture_finish(surface, out, error);
}

GBytes *clg_write_png(const ClgReport *report, GError **error)
{
    g_autoptr(ClgChart) chart = clg_report_choose_chart(report, error);
    return chart ? clg_picture_png(chart, error) : NULL;
}

#include "report/report.h"
#include "report/writers.h"
#include "report/writers/abridge.h"

enum {
    WIDTH = 100
};

static char *render(const ClgDocument *document)
{
    return clg_write_terminal(document, WIDTH, FALSE);
}

GBytes *clg_write_text(const ClgReport *report, GError **error)
{
    g_autoptr(ClgDocument) document = clg_report_compose(report, FALSE);
    return clg_abridge(document, render);
}
